#include "store/partial.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <unistd.h>

#include "base/error.h"
#include "base/file.h"
#include "store/resume.h"

static wythoff_status name_files(partial *work, const char *path, wythoff_error *error)
{
    TRY(file_target(path, &work->target, error));
    size_t bytes = strlen(work->target) + sizeof ".partial";
    if (!(work->path = malloc(bytes)))
        return FAIL_MEMORY(error);
    snprintf(work->path, bytes, "%s.partial", work->target);
    return WYTHOFF_OK;
}

static wythoff_status may_replace(const char *target, bool force, wythoff_error *error)
{
    bool exists;
    TRY(file_look_at_target(target, "a table", &exists, error));
    if (!exists || force)
        return WYTHOFF_OK;
    int fd = file_open(target, O_RDONLY);
    if (fd < 0)
        return FAIL_ERRNO(error, WYTHOFF_SYSTEM, errno, "can't tell whether %s is a table", target);
    uint8_t start[8];
    size_t got;
    wythoff_status status = file_read(fd, target, 0, start, sizeof start, &got, error);
    close(fd);
    if (!status && !header_begins(start, got))
        return FAIL(error, WYTHOFF_INVALID,
                    "%s exists and is not a wythoff table; choose another name, or replace it "
                    "with `force`",
                    target);
    return status;
}

static wythoff_status open_file(table_file *file, wythoff_error *error)
{
    file->fd = file_open(file->name, O_RDWR | O_NOFOLLOW);
    if (file->fd < 0)
        return FAIL_ERRNO(error, file_blame(errno), errno, "can't write %s", file->name);
    return WYTHOFF_OK;
}

static bool leads_to_our_file(const partial *work, const char *path)
{
    struct stat named;
    return !lstat(path, &named) && named.st_dev == work->opened.st_dev &&
           named.st_ino == work->opened.st_ino;
}

static bool means_no_locks(int code)
{
    return code == ENOSYS || code == ENOLCK || code == EOPNOTSUPP || code == EINVAL;
}

static wythoff_status refuse_second_run(const partial *work, wythoff_error *error)
{
    return FAIL(error, WYTHOFF_INVALID,
                "another run is writing %s; wait for it, or choose another name", work->path);
}

static wythoff_status lock_file(partial *work, const table_file *file, wythoff_error *error)
{
    work->locked = !flock(file->fd, LOCK_EX | LOCK_NB);
    if (!work->locked && errno == EWOULDBLOCK)
        return refuse_second_run(work, error);
    /* NOLINTNEXTLINE(clang-analyzer-unix.StdCLibraryFunctions): the file is open */
    if ((!work->locked && !means_no_locks(errno)) || fstat(file->fd, &work->opened))
        return FAIL_ERRNO(error, WYTHOFF_SYSTEM, errno, "can't lock %s", work->path);
    /* The run that had the lock may have just renamed this very file into place. */
    if (!leads_to_our_file(work, work->path))
        return refuse_second_run(work, error);
    if (!S_ISREG(work->opened.st_mode))
        return FAIL(error, WYTHOFF_INVALID, "can't write %s: it is not a file", work->path);
    return WYTHOFF_OK;
}

/* Deals with what an earlier run left. Leaves out->end 0, and no file, if none of it is kept. */
static wythoff_status take_over(partial *work, const wythoff_job *job, writer *out, meter *progress,
                                wythoff_error *error)
{
    TRY(open_file(&out->file, error));
    TRY(lock_file(work, &out->file, error));
    uint64_t bytes = (uint64_t)work->opened.st_size;
    if (bytes && job->resume)
        TRY(resume_point(out, bytes, progress, error));
    else if (bytes && !job->force)
        return FAIL(error, WYTHOFF_INVALID,
                    "%s holds unfinished work; go on with `resume`, or throw it away with `force`",
                    work->path);
    if (out->end)
        return WYTHOFF_OK;
    if (unlink(work->path))
        return FAIL_ERRNO(error, WYTHOFF_SYSTEM, errno, "can't replace %s", work->path);
    close(out->file.fd);
    out->file.fd = -1;
    return WYTHOFF_OK;
}

static wythoff_status create(partial *work, writer *out, wythoff_error *error)
{
    out->file.fd = file_open(work->path, O_RDWR | O_CREAT | O_EXCL);
    if (out->file.fd < 0 && errno == EEXIST)
        return refuse_second_run(work, error);
    if (out->file.fd < 0)
        return FAIL_ERRNO(error, file_blame(errno), errno, "can't write %s", work->path);
    return lock_file(work, &out->file, error);
}

/* What the first rank, or a lone process, does to open the file. */
static wythoff_status open_as_leader(partial *work, const wythoff_job *job, writer *out,
                                     meter *progress, wythoff_error *error)
{
    struct stat earlier;
    TRY(may_replace(work->target, job->force, error));
    if (!lstat(work->path, &earlier))
        TRY(take_over(work, job, out, progress, error));
    if (!out->end)
        TRY(create(work, out, error));
    work->ours = true;
    if (!work->locked)
        meter_note(progress, "this file system has no locks, so a second run that writes the same "
                             "file won't be noticed; going on without one");
    if (!out->end)
        return writer_start(out, error);
    /* With no lock, the rest may be another run's work in progress. It is written over instead. */
    return work->locked ? writer_cut(out, error) : WYTHOFF_OK;
}

wythoff_status partial_open(partial *work, const char *path, const wythoff_job *job, writer *out,
                            meter *progress, wythoff_error *error)
{
    *work = (partial){};
    out->file.fd = -1;
    bool leader = ranks_this_one(out->ranks) == 0;
    wythoff_status status = name_files(work, path, error);
    out->file.name = work->path;
    if (leader && !status)
        status = open_as_leader(work, job, out, progress, error);
    if (!out->ranks)
        return status;
    TRY(ranks_agree(out->ranks, status, error));
    out->ranks->broadcast(&out->end, sizeof out->end, 0);
    out->ranks->broadcast(&out->next, sizeof out->next, 0);
    return ranks_agree(out->ranks, leader ? WYTHOFF_OK : open_file(&out->file, error), error);
}

/* Closes the file, and reports what close() says, while `lock` keeps the lock. */
static wythoff_status close_file(table_file *file, int *lock, wythoff_status status,
                                 wythoff_error *error)
{
    if (file->fd < 0)
        return status;
    *lock = fcntl(file->fd, F_DUPFD_CLOEXEC, 0);
    bool failed = *lock < 0 || (close(file->fd) && errno != EINTR);
    if (failed && !status)
        status = FAIL_ERRNO(error, WYTHOFF_SYSTEM, errno, "can't write %s", file->name);
    if (*lock < 0)
        *lock = file->fd;
    return status;
}

static wythoff_status refuse_replaced_file(const partial *work, wythoff_error *error)
{
    return FAIL(error, WYTHOFF_SYSTEM,
                "%s was removed or replaced while this run wrote it, so %s is left as it was",
                work->path, work->target);
}

/* No call renames a file only if it is a given one. So the file first moves to a name that no other
 * run knows, and is looked at there, where it can't be swapped. */
static wythoff_status publish_through(const partial *work, const char *private_name,
                                      wythoff_error *error)
{
    if (rename(work->path, private_name)) {
        int code = errno;
        unlink(private_name);
        return FAIL_ERRNO(error, WYTHOFF_SYSTEM, code, "can't rename %s to %s", work->path,
                          work->target);
    }
    wythoff_status status = leads_to_our_file(work, private_name)
                                ? file_replace(private_name, work->target, error)
                                : refuse_replaced_file(work, error);
    if (status && !access(private_name, F_OK))
        (void)rename(private_name, work->path);
    return status;
}

static wythoff_status publish(const partial *work, wythoff_error *error)
{
    if (!leads_to_our_file(work, work->path))
        return refuse_replaced_file(work, error);
    char private_name[PATH_MAX + sizeof ".XXXXXX"];
    snprintf(private_name, sizeof private_name, "%s.XXXXXX", work->target);
    int fd = mkstemp(private_name);
    if (fd < 0)
        return FAIL_ERRNO(error, WYTHOFF_SYSTEM, errno, "can't write %s", work->target);
    close(fd);
    return publish_through(work, private_name, error);
}

/* Returns whether the file stays. */
static bool keep_or_remove(const partial *work, const writer *out, const meter *progress,
                           wythoff_error *error)
{
    struct stat left;
    if (!leads_to_our_file(work, work->path) || stat(work->path, &left))
        return false;
    if ((uint64_t)left.st_size <= header_bytes(&out->file.header)) {
        unlink(work->path);
        return false;
    }
    if (error)
        error_write(
            error, 0, "%s; %s was %u%% done, and %s keeps %s", error->message, progress->stage,
            (unsigned)((uint128)MIN(progress->done, progress->total) * 100 / progress->total),
            work->path, describe_work(&out->file.header, out->next).text);
    return true;
}

wythoff_status partial_close(partial *work, writer *out, wythoff_status status,
                             const meter *progress, bool *kept, wythoff_error *error)
{
    int lock = -1;
    status = ranks_agree(out->ranks, close_file(&out->file, &lock, status, error), error);
    if (work->ours && !status)
        status = publish(work, error);
    *kept = work->ours && status && keep_or_remove(work, out, progress, error);
    if (lock >= 0) {
        (void)flock(lock, LOCK_UN); /* closing would leave the lock with any child forked since */
        close(lock);
    }
    free(work->target);
    free(work->path);
    return ranks_agree(out->ranks, status, error);
}
