/* stdio makes its system calls out of LD_PRELOAD's reach, so its streams are replaced by ones whose
 * writes and closes can fail. Their buffers are small, so that a short output has several writes.
 */
#include <errno.h>
#include <stdio.h>
#include <unistd.h>

#include "shim.h"

typedef struct {
    int fd;
    FILE *stream;
    char buffer[1024];
} channel;

static channel standard_output, file_output;

static ssize_t write_channel(void *cookie, const char *bytes, size_t count)
{
    const channel *out = cookie;
    return fails("write", ENOSPC) ? 0 : write(out->fd, bytes, count);
}

static int close_channel(void *cookie)
{
    const channel *out = cookie;
    return close(out->fd);
}

static FILE *open_channel(channel *out, int fd)
{
    cookie_io_functions_t calls = {.write = write_channel, .close = close_channel};
    out->fd = fd;
    out->stream = fopencookie(out, "w", calls);
    if (out->stream)
        setvbuf(out->stream, out->buffer, _IOFBF, sizeof out->buffer);
    return out->stream;
}

FILE *fdopen(int fd, const char *)
{
    return open_channel(&file_output, fd);
}

int fileno(FILE *stream)
{
    if (stream == standard_output.stream)
        return standard_output.fd;
    return stream == file_output.stream ? file_output.fd : fileno_unlocked(stream);
}

/* Before the plan is read, so that this allocation never fails. */
[[gnu::constructor(101)]] static void replace_standard_output(void)
{
    stdout = open_channel(&standard_output, STDOUT_FILENO);
}
