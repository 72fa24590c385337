/* Which call is to fail, and the log. */
#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "shim.h"

/* nullptr while the loader and the libraries start, which the program has no say in. */
static const char *fault;

/* Kept, because the environment is gone by the time that leaks are noted. */
static const char *log_path;

[[gnu::constructor]] static void read_plan(void)
{
    fault = getenv("FAULT");
    log_path = getenv("FAULT_LOG");
}

static bool is_planned(const char *kind)
{
    return fault && !strncmp(fault, kind, strlen(kind));
}

bool fails(const char *kind, int code)
{
    static atomic_long calls;
    if (!is_planned(kind) || ++calls != strtol(fault + strlen(kind), nullptr, 10))
        return false;
    note("failed", kind);
    errno = code;
    return true;
}

bool stutters(void)
{
    return is_planned("stutter");
}

void note(const char *what, const char *detail)
{
    char line[256];
    snprintf(line, sizeof line, "%s %.200s\n", what, detail);
    long fd = syscall(SYS_openat, AT_FDCWD, log_path, O_WRONLY | O_APPEND | O_CREAT, 0666);
    syscall(SYS_write, fd, line, strlen(line));
    syscall(SYS_close, fd);
}
