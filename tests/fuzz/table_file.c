#include "table_file.h"

#include <stdio.h>
#include <unistd.h>

#include "base/file.h"

int file_holding(const void *data, size_t size)
{
    static int fd = -1;
    assert(fd >= 0 || file_scratch(&fd, nullptr) == WYTHOFF_OK);
    assert(file_write(fd, "", 0, data, size, nullptr) == WYTHOFF_OK);
    assert(ftruncate(fd, (off_t)size) == 0);
    return fd;
}

const char *path_holding(const void *data, size_t size)
{
    static char path[32];
    snprintf(path, sizeof path, "/dev/fd/%d", file_holding(data, size));
    return path;
}
