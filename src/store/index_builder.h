/* Making the pages of the index, and the trailer, from the blocks in order.
 *
 * The index is a tree of pages. An entry says where a block or a page lies, and the range of each
 * key (x, y, y - x, ...) among the pairs beneath it. A search goes down only where those ranges
 * meet its region, so one index serves columns, rows and diagonals alike.
 *
 * The tree grows as a counter does. Each block adds an entry to the open page at tier 0; a page
 * that fills is written, and carries one entry to the tier above. With 70 blocks in one lane:
 *
 *     after block 32    page A is written, for blocks 1 to 32
 *     after block 64    page B, for 33 to 64
 *     at the end        page C, for 65 to 70; page D, for A, B and C; and the root, for D
 *
 * So only the open page of each tier is held in memory. Each lane of each stream has a tree of its
 * own, so that a page's ranges stay as tight as one beam's, and so has each kind of value. The root
 * joins them.
 */
#ifndef STORE_INDEX_BUILDER_H
#define STORE_INDEX_BUILDER_H

#include "store/walk.h"

/* One for each lane of outcomes, then one for each kind of value. */
enum { TREES = LANES + KINDS - 1 };

/* Takes the bytes that belong at `offset`: to write them, or to compare them. Several threads may
 * call it at once. */
typedef wythoff_status index_sink(const table_file *file, uint64_t offset, const void *bytes,
                                  size_t count, wythoff_error *error);

/* Starts zeroed but for the first three. */
typedef struct {
    const table_file *file;
    index_sink *sink;
    uint64_t out_offset;
    buffer out;                        /* finished pages, which belong at out_offset */
    buffer pages[TREES][MAX_TIER + 1]; /* of entries, as they are in memory */
    buffer root;
    unsigned stream; /* that the lanes' trees are for */
} index_builder;

/* Room for an entry under any rules. */
typedef struct {
    alignas(index_entry) uint8_t bytes[sizeof(index_entry) + MAX_KEYS * sizeof(range)];
} entry_room;

/* Adds the block that the walk stands on. */
wythoff_status builder_add_block(index_builder *index, const walk *blocks, wythoff_error *error);

/* Passes on the last pages, the root and the trailer. Then out_offset is the end of the file. */
wythoff_status builder_finish(index_builder *index, const walk *blocks, wythoff_error *error);
void builder_free(index_builder *index);

static inline bool is_in_first_tree(const block_head *head)
{
    return head->kind == KIND_OUTCOMES && head->stream == 0 && head->lane == 0;
}

/* After exactly 32^tier blocks, all in the first tree: passes on their pages, and gives the entry
 * that stands for them. */
wythoff_status builder_take_branch(index_builder *index, unsigned tier, entry_room *top,
                                   wythoff_error *error);

/* Goes on as if it had itself been given those blocks, whose pages end at `pages_end`. */
wythoff_status builder_add_branch(index_builder *index, const entry_room *top, uint64_t pages_end,
                                  wythoff_error *error);

#endif
