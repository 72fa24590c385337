/* A library for LD_PRELOAD that makes the system fail, underneath the program as it is shipped.
 *
 *   FAULT="KIND N"     the Nth alloc, open, read, write, fsync, close or rename fails
 *   FAULT="stutter 0"  each read, write, open and fsync is interrupted once; transfers are short
 *   FAULT_LOG=FILE     gets a line for the fault, and one for each thing still held at the exit
 *   FAKE_ROOT=FOLDER   stands for / in the paths of control groups
 *   FAKE_DISK=BYTES    is the room on every disk
 *   FAKE_LOCK=ERRNO    is how every flock fails
 *   FAKE_SWAP=FILE     takes the place of the first file to be renamed, at the last moment
 */
#ifndef FAULTS_SHIM_H
#define FAULTS_SHIM_H

/* Counts a call, and says whether it is to fail. If so, errno is `code`. */
bool fails(const char *kind, int code);

bool stutters(void);

/* Adds a line to the log. It allocates nothing. */
void note(const char *what, const char *detail);

#endif
