/* The sets of Grundy values on the lines of Wythoff's game, in pages.
 *
 * A *layer* is 64 values, from a multiple of 64, and a *bundle* is 64 neighbouring lines. A page is
 * one layer of one bundle: a word for each line, with a bit for each value that the line has. Most
 * pages are all zeros or all ones, and those take no memory beside their slot.
 *
 * Two bounds say which layers matter at (x, y). A move lowers x + y, so v <= x + y. Going up from
 * the diagonal, a column skips at most v smaller values, x rows and x diagonals before it has v, so
 * y <= v + 3x. So each bundle has a ring of slots, and on a thin board the bundles are in rings
 * too. The memory then depends on the rows alone.
 */
#ifndef SOLVE_VALUES_LINE_PAGES_H
#define SOLVE_VALUES_LINE_PAGES_H

#include "format/header.h"

enum { BUNDLE_LINES = 64, LAYER_VALUES = 64 };

/* Starts zeroed. */
typedef struct {
    uint64_t layer;  /* that it holds. For any other layer, the slot stands for an empty page */
    uint64_t common; /* values that all the lines have */
    uint64_t *words; /* one for each line; nullptr if each is just `common` */
} page_slot;

typedef struct {
    uint64_t size, rows;
    uint64_t slots; /* of one bundle; a layer has the one at layer % slots */
    uint64_t column_bundles, row_bundles, diagonal_bundles;
    page_slot *pages;
} line_pages;

/* `height` is how far above the lowest unfinished row the work may be. After a failure, too, the
 * pages must be freed. */
bool line_pages_init(line_pages *lines, const table_header *header, uint64_t height);
void line_pages_free(line_pages *lines);
uint64_t line_pages_memory(const table_header *header, uint64_t height);

/* The bundle of the lines on which a heap is `heap`. By symmetry, row n up to the diagonal is the
 * beginning of column n, so the two are one line. */
page_slot *heap_bundle(const line_pages *lines, uint64_t heap);
page_slot *diagonal_bundle(const line_pages *lines, uint64_t y_less_x);

/* Empties a bundle whose lines have ended, for the next that has its place in the ring. */
void bundle_clear(const line_pages *lines, page_slot *bundle);

static inline uint64_t page_common(const page_slot *slot, uint64_t layer)
{
    return slot->layer == layer ? slot->common : 0;
}

void page_load(const page_slot *slot, uint64_t layer, uint64_t words[BUNDLE_LINES]);

/* These two return false if memory runs out. */
bool page_store(page_slot *slot, uint64_t layer, const uint64_t words[BUNDLE_LINES]);
bool bundle_add(const line_pages *lines, page_slot *bundle, uint64_t line, uint32_t value);

#endif
