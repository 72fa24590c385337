/* Opening and closing a table. Opening reads only the header, the trailer and the index's root. */
#ifndef STORE_TABLE_H
#define STORE_TABLE_H

#include "store/table_state.h"

/* One stream of a file, opened as a table whose P-positions are those of one Grundy level. */
typedef struct {
    unsigned stream, level;
    bool is_window; /* it has only a window's pairs; at level 0 it then shows as a plain table */
} level_view;

/* Opens the table in `fd`, and owns that even if it fails. `view` is usually nullptr. */
wythoff_status table_adopt(int fd, const char *name, const level_view *view, wythoff_table **table,
                           wythoff_error *error);

/* Opens a level that the table stores as a stream. The caller owns *view. */
wythoff_status table_open_stream(const wythoff_table *table, unsigned stream, wythoff_table **view,
                                 wythoff_error *error);

/* Reads the header of a file, finished or not. *crc, unless nullptr, gets its checksum. */
wythoff_status table_read_header(table_file *file, uint32_t *crc, wythoff_error *error);

#endif
