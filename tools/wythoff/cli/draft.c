#if defined(__linux__) && !defined(_GNU_SOURCE)
/* NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
#define _GNU_SOURCE /* for O_TMPFILE */
#endif

#include "cli/draft.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "base/error.h"
#include "base/file.h"
#include "cli/process.h"

/* A hidden name doesn't grow from the target's, which may be as long as a name can be. */
#define HIDDEN_PREFIX ".wythoff-unfinished-"

enum { NAME_BYTES = 64, MOST_ATTEMPTS = 1000, ABANDONED_AFTER_SECONDS = 3600 };

static const char *folder_of(draft *file)
{
    snprintf(file->hidden + file->folder_length, NAME_BYTES, ".");
    return file->hidden;
}

/* A writer holds a lock. Some file systems have none, so the file must have lain idle as well. */
static bool is_abandoned(int folder, const char *name)
{
    struct stat found;
    if (fstatat(folder, name, &found, AT_SYMLINK_NOFOLLOW) || !S_ISREG(found.st_mode) ||
        found.st_uid != geteuid() || found.st_mtime > time(nullptr) - ABANDONED_AFTER_SECONDS)
        return false;
    int fd = openat(folder, name, O_RDONLY | O_NOFOLLOW | O_NONBLOCK);
    if (fd < 0)
        return false;
    struct flock lock = {.l_type = F_RDLCK, .l_whence = SEEK_SET};
    bool locked = !fcntl(fd, F_GETLK, &lock) && lock.l_type != F_UNLCK;
    close(fd);
    return !locked;
}

static void remove_abandoned(draft *file)
{
    DIR *folder = opendir(folder_of(file));
    if (!folder)
        return;
    int fd = dirfd(folder);
    for (const struct dirent *entry; fd >= 0 && (entry = readdir(folder));)
        if (!strncmp(entry->d_name, HIDDEN_PREFIX, strlen(HIDDEN_PREFIX)) &&
            is_abandoned(fd, entry->d_name))
            unlinkat(fd, entry->d_name, 0);
    closedir(folder);
}

typedef struct {
    char text[32];
} descriptor_path;

/* The one path by which a file without a name can be given one. */
static descriptor_path path_of(int fd)
{
    descriptor_path path;
    snprintf(path.text, sizeof path.text, "/proc/self/fd/%d", fd);
    return path;
}

/* Gives -1 where that can't be done. */
static int open_nameless(draft *file)
{
#ifdef O_TMPFILE
    int fd = file_open(folder_of(file), O_TMPFILE | O_WRONLY);
    if (fd < 0 || !access(path_of(fd).text, F_OK))
        return fd;
    close(fd);
#else
    (void)file;
#endif
    return -1;
}

/* Puts the file `nameless`, or a new one if that is -1, at a hidden name that is free. Gives its
 * descriptor, or -1 with errno set. */
static int take_hidden_name(draft *file, int nameless)
{
    int fd = -1;
    for (int attempt = 0; fd < 0; attempt++) {
        if (attempt && (errno != EEXIST || attempt == MOST_ATTEMPTS))
            return -1;
        snprintf(file->hidden + file->folder_length, NAME_BYTES, HIDDEN_PREFIX "%ld-%d",
                 (long)getpid(), attempt);
        if (nameless < 0)
            fd = file_open(file->hidden, O_WRONLY | O_CREAT | O_EXCL);
        else if (!linkat(AT_FDCWD, path_of(nameless).text, AT_FDCWD, file->hidden,
                         AT_SYMLINK_FOLLOW))
            fd = nameless;
    }
    file->named = true;
    process_remove_on_death(file->hidden);
    return fd;
}

static wythoff_status create(draft *file, const char *path, int *fd, wythoff_error *error)
{
    const char *slash = strrchr(file->target, '/');
    file->folder_length = slash ? (size_t)(slash - file->target) + 1 : 0;
    file->hidden = malloc(file->folder_length + NAME_BYTES);
    if (!file->hidden)
        return FAIL_MEMORY(error);
    memcpy(file->hidden, file->target, file->folder_length);

    remove_abandoned(file);
    *fd = open_nameless(file);
    if (*fd < 0)
        *fd = take_hidden_name(file, -1);
    if (*fd < 0)
        return FAIL_ERRNO(error, file_blame(errno), errno, "can't write %s", path);

    /* Some file systems have no locks, or no permissions. Older Linux kernels ignore the umask for
     * a file without a name. */
    (void)fcntl(*fd, F_SETLK, &(struct flock){.l_type = F_WRLCK, .l_whence = SEEK_SET});
    mode_t mask = umask(0);
    umask(mask);
    (void)fchmod(*fd, 0666 & ~mask);
    return WYTHOFF_OK;
}

wythoff_status draft_open(draft *file, const char *path, int *fd, wythoff_error *error)
{
    *file = (draft){};
    TRY(file_target(path, &file->target, error));
    wythoff_status status = create(file, path, fd, error);
    return status == WYTHOFF_OK ? status : draft_close(file, status, error);
}

/* A link can't replace a file, so even a nameless draft reaches its target by a rename. */
wythoff_status draft_keep(draft *file, int fd, wythoff_error *error)
{
    if (file->named || take_hidden_name(file, fd) >= 0)
        return WYTHOFF_OK;
    return FAIL_ERRNO(error, WYTHOFF_SYSTEM, errno, "can't write %s", file->target);
}

wythoff_status draft_close(draft *file, wythoff_status status, wythoff_error *error)
{
    if (status == WYTHOFF_OK)
        status = file_replace(file->hidden, file->target, error);
    if (status != WYTHOFF_OK && file->named)
        unlink(file->hidden);
    process_remove_on_death(nullptr);
    free(file->hidden);
    free(file->target);
    *file = (draft){};
    return status;
}
