/* Where results go: standard output, or a file that appears only once it is whole.
 *
 * Write with stdio, whose errors stick, and check now and then so that a long job stops early.
 */
#ifndef CLI_OUTPUT_H
#define CLI_OUTPUT_H

#include <stdio.h>

#include "cli/draft.h"

typedef struct {
    FILE *stream;
    const char *name; /* what a message calls it */
    draft file;       /* its target is nullptr when the stream is written directly */
} output;

/* Opens `path`; nullptr or "-" is standard output. A file is written beside its target, through any
 * symbolic link; a pipe or a device is written directly. Refuses to write over `table`, the path of
 * the command's input, which may be nullptr. One output may be open at a time. */
wythoff_status output_open(output *out, const char *path, const char *table, wythoff_error *error);

/* Whether every write so far has worked. Cheap: it doesn't flush. */
wythoff_status output_check(const output *out, wythoff_error *error);

/* Ends an output that was opened. If `status` is WYTHOFF_OK it puts the file in place, and
 * otherwise removes it. Gives the first failure. */
wythoff_status output_close(output *out, wythoff_status status, wythoff_error *error);

/* isatty, but it leaves errno alone, which may hold the cause of a write that has failed. */
bool is_terminal(int fd);

/* Flushes standard output and checks it. */
wythoff_status flush_stdout(wythoff_error *error);

/* The same at the end, when it also asks for the errors that NFS reports only on closing. */
wythoff_status finish_stdout(wythoff_error *error);

#endif
