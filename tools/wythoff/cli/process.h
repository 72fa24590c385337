/* The state that a process has only one of: its signals, and the ways in which it can end.
 *
 * A closed pipe ends it quietly, by SIGPIPE. A file past the size limit is a failed write, not a
 * signal. When OpenMP's runtime or GMP runs out of resources, it exits with 3.
 */
#ifndef CLI_PROCESS_H
#define CLI_PROCESS_H

#include "wythoff.h"

void process_start(void);

/* Gives the exit code for `status`, or dies by the signal that cancelled the work. */
int process_finish(wythoff_status status);

/* Names a file to remove if the process ends before its time; nullptr for none. */
void process_remove_on_death(const char *path);

/* From now on SIGINT, SIGTERM and SIGHUP only ask for the work to stop. */
void process_defer_signals(void);
bool process_should_stop(void);

#endif
