/* Saving a proof: into a new file beside its place, which is synced and then renamed. */
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/error.h"
#include "base/file.h"
#include "prove/proof_file.h"

enum { NAMES_TRIED = 1000 };

static wythoff_status may_replace(const char *target, bool force, wythoff_error *error)
{
    bool exists, is_proof = false;
    TRY(file_look_at_target(target, "a proof", &exists, error));
    if (exists && !force)
        TRY(wythoff_is_proof_file(target, &is_proof, error));
    if (!exists || force || is_proof)
        return WYTHOFF_OK;
    return FAIL(
        error, WYTHOFF_INVALID,
        "%s exists and is not a wythoff proof; choose another name, or replace it with `force`",
        target);
}

/* Not mkstemp(), whose file would ignore the umask. */
static wythoff_status create_beside(const char *target, char *name, size_t capacity, int *fd,
                                    wythoff_error *error)
{
    errno = EEXIST;
    for (int number = 0; *fd < 0 && errno == EEXIST && number < NAMES_TRIED; number++) {
        snprintf(name, capacity, "%s.new%d", target, number);
        *fd = file_open(name, O_WRONLY | O_CREAT | O_EXCL);
    }
    return *fd < 0 ? FAIL_ERRNO(error, file_blame(errno), errno, "can't write %s", target)
                   : WYTHOFF_OK;
}

/* With no text, it goes only as far as making the new file. */
static wythoff_status replace_with(const char *target, const buffer *text, bool force,
                                   wythoff_error *error)
{
    char name[PATH_MAX + 16];
    int fd = -1;
    TRY(may_replace(target, force, error));
    TRY(create_beside(target, name, sizeof name, &fd, error));
    wythoff_status status =
        text ? file_write(fd, target, 0, text->data, text->length, error) : WYTHOFF_OK;
    if (text && !status)
        status = file_sync(fd, target, error);
    if (close(fd) && errno != EINTR && !status)
        status = FAIL_ERRNO(error, WYTHOFF_SYSTEM, errno, "can't write %s", target);
    if (text && !status)
        status = file_replace(name, target, error);
    if (!text || status)
        unlink(name);
    return status;
}

static wythoff_status save_text(const char *path, const buffer *text, bool force,
                                wythoff_error *error)
{
    char *target;
    TRY(file_target(path, &target, error));
    wythoff_status status = replace_with(target, text, force, error);
    free(target);
    return status;
}

wythoff_status proof_may_save(const char *path, bool force, wythoff_error *error)
{
    return save_text(path, nullptr, force, error);
}

wythoff_status wythoff_proof_save(const wythoff_proof *proof, const char *path, bool force,
                                  wythoff_error *error)
{
    REQUIRE(error, proof, path);
    buffer text = {};
    proof_write(proof, &text);
    wythoff_status status = text.failed ? FAIL_MEMORY(error) : save_text(path, &text, force, error);
    buffer_free(&text);
    return status;
}
