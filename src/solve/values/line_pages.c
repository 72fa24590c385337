#include "solve/values/line_pages.h"

#include <stdlib.h>

#include "base/bits.h"

enum {
    PAGE_BYTES = BUNDLE_LINES * sizeof(uint64_t),
    SPARE_SLOTS = 8 /* as the bounds are taken at the corners of squares, and rounded to layers */
};

static line_pages layout_of(const table_header *header, uint64_t height)
{
    uint64_t size = header->size, rows = header->rows;
    uint64_t all = divide_up(size, BUNDLE_LINES), columns = divide_up(rows, BUNDLE_LINES);
    return (line_pages){.size = size,
                        .rows = rows,
                        .slots = MIN(size + rows, 4 * rows) / LAYER_VALUES + SPARE_SLOTS,
                        .column_bundles = columns,
                        .row_bundles = MIN(all - columns, height / BUNDLE_LINES),
                        .diagonal_bundles = MIN(all, columns + height / BUNDLE_LINES)};
}

static uint64_t slot_count(const line_pages *lines)
{
    return capped_mul(lines->column_bundles + lines->row_bundles + lines->diagonal_bundles,
                      lines->slots);
}

uint64_t line_pages_memory(const table_header *header, uint64_t height)
{
    /* Measured: under a quarter of the slots have words at any one time. */
    line_pages lines = layout_of(header, height);
    return capped_mul(slot_count(&lines), sizeof(page_slot) + PAGE_BYTES / 4);
}

bool line_pages_init(line_pages *lines, const table_header *header, uint64_t height)
{
    *lines = layout_of(header, height);
    lines->pages = calloc(slot_count(lines), sizeof *lines->pages);
    return lines->pages != nullptr;
}

static void clear_slots(page_slot *slots, uint64_t count)
{
    for (page_slot *slot = slots; slot < slots + count; slot++)
        if (slot->words || slot->common) {
            free(slot->words);
            *slot = (page_slot){};
        }
}

void line_pages_free(line_pages *lines)
{
    if (lines->pages)
        clear_slots(lines->pages, slot_count(lines));
    free(lines->pages);
}

page_slot *heap_bundle(const line_pages *lines, uint64_t heap)
{
    uint64_t number = heap / BUNDLE_LINES;
    if (number >= lines->column_bundles)
        number = lines->column_bundles + number % lines->row_bundles;
    return lines->pages + number * lines->slots;
}

page_slot *diagonal_bundle(const line_pages *lines, uint64_t y_less_x)
{
    uint64_t number = y_less_x / BUNDLE_LINES % lines->diagonal_bundles;
    return lines->pages + (lines->column_bundles + lines->row_bundles + number) * lines->slots;
}

void bundle_clear(const line_pages *lines, page_slot *bundle)
{
    clear_slots(bundle, lines->slots);
}

void page_load(const page_slot *slot, uint64_t layer, uint64_t words[BUNDLE_LINES])
{
    if (slot->layer == layer && slot->words) {
        memcpy(words, slot->words, PAGE_BYTES);
        return;
    }
    uint64_t common = page_common(slot, layer);
    for (int line = 0; line < BUNDLE_LINES; line++)
        words[line] = common;
}

bool page_store(page_slot *slot, uint64_t layer, const uint64_t words[BUNDLE_LINES])
{
    uint64_t in_all = ALL_ONES, in_any = 0;
    for (int line = 0; line < BUNDLE_LINES; line++) {
        in_all &= words[line];
        in_any |= words[line];
    }
    slot->layer = layer;
    slot->common = in_all;
    if (in_all == in_any) {
        free(slot->words);
        slot->words = nullptr;
        return true;
    }
    if (!slot->words && !(slot->words = malloc(PAGE_BYTES)))
        return false;
    memcpy(slot->words, words, PAGE_BYTES);
    return true;
}

bool bundle_add(const line_pages *lines, page_slot *bundle, uint64_t line, uint32_t value)
{
    uint64_t layer = value / LAYER_VALUES, bit = UINT64_C(1) << value % LAYER_VALUES;
    page_slot *slot = &bundle[layer % lines->slots];
    line %= BUNDLE_LINES;
    /* This leaves `common` short, which is safe, until the line's word is full. */
    if (slot->layer == layer && slot->words && (slot->words[line] |= bit) != ALL_ONES)
        return true;
    uint64_t words[BUNDLE_LINES];
    page_load(slot, layer, words);
    words[line] |= bit;
    return page_store(slot, layer, words);
}
