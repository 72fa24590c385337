/* An open table. Nothing in it changes but the pool of idle readers. */
#ifndef STORE_TABLE_STATE_H
#define STORE_TABLE_STATE_H

#include <stdatomic.h>

#include "format/block.h"

enum { IDLE_READERS = 64 };

typedef struct table_reader table_reader;

struct wythoff_table {
    table_file file;
    table_trailer trailer;
    wythoff_info info;
    void *root; /* the entries of the index's top page */
    size_t root_entries;
    unsigned stream;               /* the one whose pairs are this table's P-positions */
    uint64_t first_pair;           /* the pairs of the streams before it */
    _Atomic(table_reader *) *idle; /* IDLE_READERS places, each a reader or nullptr */
};

#endif
