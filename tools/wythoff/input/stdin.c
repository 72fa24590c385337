#include "input/stdin.h"

#include <errno.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/error.h"
#include "base/file.h"

enum {
    PLENTY_BYTES = 4096, /* what most programs send down a pipe at a time */
    PATIENCE_MS = 2000,  /* since poll() waits on some inputs that read() refuses */
    FOR_EVER = -1
};

static void wait_for_input(int milliseconds)
{
    poll(&(struct pollfd){.fd = STDIN_FILENO, .events = POLLIN}, 1, milliseconds);
}

bool stdin_has_plenty(void)
{
    int bytes;
    wait_for_input(PATIENCE_MS);
    return !ioctl(STDIN_FILENO, FIONREAD, &bytes) && (unsigned)bytes >= PLENTY_BYTES;
}

wythoff_status stdin_read(void *, void *bytes, size_t capacity, size_t *got, wythoff_error *error)
{
    ssize_t count;
    while ((count = read(STDIN_FILENO, bytes, capacity)) < 0) {
        if (errno == EAGAIN) /* some parents hand down a pipe that doesn't block */
            wait_for_input(FOR_EVER);
        else if (errno != EINTR)
            return FAIL_ERRNO(error, file_blame(errno), errno, "can't read standard input");
    }
    *got = (size_t)count;
    return WYTHOFF_OK;
}
