/* Whole reads and writes, and replacing a file safely.
 *
 * Short transfers and EINTR are retried, and no write raises SIGXFSZ. `name` is what a message
 * calls the file.
 */
#ifndef BASE_FILE_H
#define BASE_FILE_H

#include "wythoff.h"

/* Reads up to `bytes`; *got is less only at the end of the file. */
wythoff_status file_read(int fd, const char *name, uint64_t offset, void *data, size_t bytes,
                         size_t *got, wythoff_error *error);
wythoff_status file_write(int fd, const char *name, uint64_t offset, const void *data, size_t bytes,
                          wythoff_error *error);
wythoff_status file_sync(int fd, const char *name, wythoff_error *error);

/* Starts a part of the file on its way to the disk, where the system can. It promises nothing, but
 * leaves less for file_sync() to do. */
void file_start_sync(int fd, uint64_t offset, uint64_t bytes);

/* open(2), closed on exec. It never waits for the other end of a pipe. */
int file_open(const char *path, int flags);

/* A path that the user got wrong is WYTHOFF_INVALID; any other errno value is WYTHOFF_SYSTEM. */
wythoff_status file_blame(int code);

/* Follows `path` through symbolic links to the file that writing should replace, which need not
 * exist yet. The caller frees *target. */
wythoff_status file_target(const char *path, char **target, wythoff_error *error);

/* Sets *exists, and refuses a target that is no plain file. `what` is to go there: "a table". */
wythoff_status file_look_at_target(const char *target, const char *what, bool *exists,
                                   wythoff_error *error);

/* Renames a finished, synced file over `target`, and syncs the folder. The new file takes the
 * permissions of the one that it replaces. */
wythoff_status file_replace(const char *finished, const char *target, wythoff_error *error);

/* Makes a new file under TMPDIR, and opens it. The caller removes `path`. */
wythoff_status file_temporary(char *path, size_t capacity, int *fd, wythoff_error *error);

/* The same, already without a name. */
wythoff_status file_scratch(int *fd, wythoff_error *error);

/* The bytes that the file system of `fd` can still take; UINT64_MAX if it doesn't say. */
uint64_t file_room(int fd);

/* The same for a file yet to be made at `path`, or under TMPDIR if that is nullptr. */
uint64_t file_room_for(const char *path);

#endif
