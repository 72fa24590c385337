/* Failing the calls on files, a mock disk and mock control groups, and files never closed. */
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/statvfs.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "shim.h"

enum { SHORT_TRANSFER = 7, MOST_FILES = 64 };

static bool is_interrupted(void)
{
    static thread_local bool was;
    was = stutters() && !was;
    if (was)
        errno = EINTR;
    return was;
}

static long transfer(long call, const char *kind, int code, int fd, const void *data, size_t bytes,
                     off_t offset)
{
    if (is_interrupted() || fails(kind, code))
        return -1;
    bytes = stutters() && bytes > SHORT_TRANSFER ? SHORT_TRANSFER : bytes;
    return syscall(call, fd, data, bytes, offset);
}

ssize_t read(int fd, void *data, size_t bytes)
{
    return transfer(SYS_read, "read", EIO, fd, data, bytes, 0);
}

ssize_t pread64(int fd, void *data, size_t bytes, off_t offset)
{
    return transfer(SYS_pread64, "read", EIO, fd, data, bytes, offset);
}

ssize_t pwrite64(int fd, const void *data, size_t bytes, off_t offset)
{
    return transfer(SYS_pwrite64, "write", ENOSPC, fd, data, bytes, offset);
}

/* A real one would only make the tests wait. */
int fsync(int)
{
    return is_interrupted() || fails("fsync", EIO) ? -1 : 0;
}

/* As on Linux, the descriptor is gone even after a failure. */
int close(int fd)
{
    long result = syscall(SYS_close, fd);
    return fails("close", EIO) ? -1 : (int)result;
}

int flock(int fd, int operation)
{
    const char *code = getenv("FAKE_LOCK");
    if (!code)
        return (int)syscall(SYS_flock, fd, operation);
    errno = (int)strtol(code, nullptr, 10);
    return -1;
}

int rename(const char *from, const char *to)
{
    const char *stranger = getenv("FAKE_SWAP");
    if (stranger)
        renameat(AT_FDCWD, stranger, AT_FDCWD, from);
    return fails("rename", EIO) ? -1 : renameat(AT_FDCWD, from, AT_FDCWD, to);
}

int linkat(int from_folder, const char *from, int to_folder, const char *to, int flags)
{
    if (fails("rename", EIO))
        return -1;
    return (int)syscall(SYS_linkat, from_folder, from, to_folder, to, flags);
}

int open64(const char *path, int flags, ...)
{
    va_list more;
    va_start(more, flags);
    mode_t mode = flags & O_CREAT || (flags & O_TMPFILE) == O_TMPFILE ? va_arg(more, mode_t) : 0;
    va_end(more);
    char mocked[PATH_MAX];
    const char *root = strstr(path, "/cgroup") ? getenv("FAKE_ROOT") : nullptr;
    snprintf(mocked, sizeof mocked, "%s%s", root ? root : "", path);
    return is_interrupted() || fails("open", EMFILE) ? -1 : openat(AT_FDCWD, mocked, flags, mode);
}

int mkstemp64(char *pattern)
{
    return fails("open", EMFILE) ? -1 : mkostemp(pattern, 0);
}

int fstatvfs64(int, struct statvfs64 *disk)
{
    const char *room = getenv("FAKE_DISK");
    *disk = (struct statvfs64){.f_frsize = 1, .f_blocks = -1};
    disk->f_bavail = room ? strtoul(room, nullptr, 10) : disk->f_blocks;
    return 0;
}

static int count_open_files(void)
{
    int count = 0;
    for (int fd = 0; fd < MOST_FILES; fd++)
        count += fcntl(fd, F_GETFD) >= 0;
    return count;
}

static int inherited_files;

[[gnu::constructor]] static void count_inherited_files(void)
{
    inherited_files = count_open_files();
}

[[gnu::destructor]] static void note_open_files(void)
{
    if (count_open_files() > inherited_files)
        note("held", "a file");
}
