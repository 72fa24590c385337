#include "base/memory.h"

#include <ctype.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#include "base/arith.h"
#include "base/error.h"
#include "base/file.h"
#include "base/parallel.h"

enum { MIB = 1 << 20 };

/* A file that can't be read is empty: it sets no limit. Only Linux has these files. */
static void read_text(const char *path, char *text, size_t capacity)
{
    size_t got = 0;
    int fd = file_open(path, O_RDONLY);
    if (fd >= 0) {
        if (file_read(fd, path, 0, text, capacity - 1, &got, nullptr))
            got = 0;
        close(fd);
    }
    text[got] = '\0';
}

/* The lowest limit of the control group on the line with `label`, and of those above it. */
static uint64_t group_limit(const char *groups, const char *label, const char *mount,
                            const char *file)
{
    const char *group = strstr(groups, label);
    if (!group)
        return UINT64_MAX;
    group += strlen(label);
    uint64_t limit = UINT64_MAX;
    for (int length = (int)strcspn(group, "\n"); length >= 0; length--) {
        if (group[length] != '/' && group[length] != '\n')
            continue;
        char path[PATH_MAX], text[32];
        snprintf(path, sizeof path, "%s%.*s/%s", mount, length, group, file);
        read_text(path, text, sizeof text);
        if (isdigit((unsigned char)text[0]))
            limit = MIN(limit, strtoull(text, nullptr, 10));
    }
    return limit;
}

static uint64_t resident_limit(void)
{
    char groups[4096];
    read_text("/proc/self/cgroup", groups, sizeof groups);
    uint64_t v2 = group_limit(groups, "0::", "/sys/fs/cgroup", "memory.max");
    uint64_t v1 = group_limit(groups, ":memory:", "/sys/fs/cgroup/memory", "memory.limit_in_bytes");
    uint64_t machine =
        capped_mul((uint64_t)sysconf(_SC_PHYS_PAGES), (uint64_t)sysconf(_SC_PAGESIZE));
    return MIN(machine, MIN(v1, v2));
}

static uint64_t soft_limit(int resource)
{
    struct rlimit limit;
    bool none = getrlimit(resource, &limit) || limit.rlim_cur == RLIM_INFINITY;
    return none ? UINT64_MAX : limit.rlim_cur;
}

/* Unless OpenMP chooses a size, a thread's stack follows ulimit. */
static uint64_t stack_bytes(void)
{
    uint64_t size = parallel_stack_bytes();
    if (size)
        return size;
    size = soft_limit(RLIMIT_STACK);
    return size == UINT64_MAX ? UINT64_C(2) * MIB : size;
}

/* Stacks count against ulimit, which caps addresses, but hardly touch real memory. */
static uint64_t stacks(unsigned threads)
{
    return capped_mul(threads - 1, stack_bytes());
}

static uint64_t address_limit(void)
{
    uint64_t addresses = soft_limit(RLIMIT_AS), data = soft_limit(RLIMIT_DATA);
    return MIN(addresses, data);
}

uint64_t memory_room(unsigned threads)
{
    uint64_t addresses = address_limit(), resident = resident_limit();
    uint64_t taken = capped_add(stacks(threads), UINT64_C(6) * MIB); /* the program's own code */
    return MIN(resident, addresses > taken ? addresses - taken : 0);
}

wythoff_status memory_check(const char *work, uint64_t bytes, unsigned threads,
                            wythoff_error *error)
{
    uint64_t room = memory_room(threads), limit = address_limit();
    if (bytes <= room)
        return WYTHOFF_OK;
    if (bytes <= memory_room(1))
        return FAIL(error, WYTHOFF_SYSTEM,
                    "%s needs %s of memory with the stacks of %u threads, and ulimit allows %s; "
                    "use fewer threads",
                    work, byte_size(capped_add(bytes, stacks(threads))).text, threads,
                    byte_size(limit).text);
    return FAIL(error, WYTHOFF_SYSTEM, "%s needs %s of memory, and %s is available", work,
                byte_size(bytes).text, byte_size(room).text);
}
