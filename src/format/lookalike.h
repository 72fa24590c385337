/* Files that stand where a table should: one that was packed or copied as text, or a pointer. */
#ifndef FORMAT_LOOKALIKE_H
#define FORMAT_LOOKALIKE_H

#include <stddef.h>
#include <stdint.h>

/* Given a file's first bytes, says what it is and what to do about it. nullptr if that isn't known,
 * and for any file that begins as a table should. */
const char *lookalike_advice(const uint8_t *bytes, size_t count);

#endif
