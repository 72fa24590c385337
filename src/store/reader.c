#include "store/reader.h"

#include <stdlib.h>

#include "base/error.h"
#include "store/index_page.h"

wythoff_status reader_take(const wythoff_table *table, table_reader **taken, wythoff_error *error)
{
    for (int i = 0; i < IDLE_READERS; i++)
        if (table->idle[i] && (*taken = atomic_exchange(&table->idle[i], nullptr)))
            return WYTHOFF_OK;
    *taken = calloc(1, sizeof **taken);
    if (!*taken)
        return FAIL_MEMORY(error);
    (*taken)->table = table;
    (*taken)->stream = table->stream;
    return WYTHOFF_OK;
}

wythoff_status reader_return(table_reader *taken, wythoff_status status)
{
    for (int i = 0; i < IDLE_READERS; i++) {
        table_reader *none = nullptr;
        if (atomic_compare_exchange_strong(&taken->table->idle[i], &none, taken))
            return status;
    }
    reader_free(taken);
    return status;
}

void reader_free(table_reader *idle)
{
    if (!idle)
        return;
    decoder_free(&idle->decoder);
    for (int i = 0; i < CACHED_BLOCKS; i++)
        block_free(&idle->blocks[i]);
    for (int i = 0; i < CACHED_LEAVES; i++)
        free(idle->leaves[i].entries);
    for (int tier = 0; tier < MAX_TIER; tier++)
        for (int i = 0; i < CACHED_BRANCHES; i++)
            free(idle->branches[tier][i].entries);
    free(idle);
}

static wythoff_status find_page(table_reader *reader, const index_entry *parent,
                                cached_page **found, wythoff_error *error)
{
    const table_header *header = &reader->table->file.header;
    /* Neighbouring pages get neighbouring numbers, and so different slots. */
    uint64_t number = parent->offset / (PAGE_ENTRIES * entry_bytes(header));
    cached_page *page = parent->tier == 1
                            ? &reader->leaves[number % CACHED_LEAVES]
                            : &reader->branches[parent->tier - 1][number % CACHED_BRANCHES];
    *found = page;
    if (page->offset == parent->offset && page->crc == parent->crc && page->kind == parent->kind &&
        page->stream == parent->stream)
        return WYTHOFF_OK;
    page->offset = 0;
    if (!page->entries && !(page->entries = malloc(PAGE_ENTRIES * entry_stride(header))))
        return FAIL_MEMORY(error);
    TRY(index_page_read(reader->table, parent, page->entries, &page->count, error));
    page->offset = parent->offset;
    page->crc = parent->crc;
    page->kind = parent->kind;
    page->stream = parent->stream;
    return WYTHOFF_OK;
}

/* The first of the page's entries, from number `from` on, that touches the region, or page->count.
 * A search passes over most entries, and here it does so with the region's bounds in registers. */
static size_t next_touching(const table_header *header, const cached_page *page, size_t from,
                            const board_region *region)
{
    while (from < page->count &&
           !region_touches(region, entry_at(header, page->entries, from)->ranges))
        from++;
    return from;
}

/* `reached` has the last offset met at each tier. Offsets must rise, or a forged index could lead
 * to the same pages over and over. */
static wythoff_status descend(search *state, const index_entry *entry, uint64_t *reached,
                              wythoff_error *error)
{
    const table_file *file = &state->reader->table->file;
    if (entry->offset <= reached[entry->tier])
        return FAIL_DAMAGED(error, file->name, "the index",
                            state->reader->table->trailer.index_offset, "is out of order");
    reached[entry->tier] = entry->offset;
    if (entry->tier == 0)
        return state->visit(state, entry, error);
    cached_page *page;
    TRY(find_page(state->reader, entry, &page, error));
    for (size_t i = 0; !state->done; i++) {
        i = next_touching(&file->header, page, i, &state->region);
        if (i == page->count)
            break;
        TRY(descend(state, entry_at(&file->header, page->entries, i), reached, error));
    }
    return WYTHOFF_OK;
}

wythoff_status reader_visit_blocks(search *state, wythoff_error *error)
{
    const wythoff_table *table = state->reader->table;
    for (size_t i = 0; i < table->root_entries && !state->done; i++) {
        const index_entry *top = entry_at(&table->file.header, table->root, i);
        uint64_t reached[MAX_TIER + 1] = {};
        bool wanted = top->kind == state->kind &&
                      (top->kind != KIND_OUTCOMES || top->stream == state->reader->stream);
        if (wanted && region_touches(&state->region, top->ranges))
            TRY(descend(state, top, reached, error));
    }
    return WYTHOFF_OK;
}

static wythoff_status check_listed(const table_file *file, const index_entry *entry,
                                   const block_head *head, wythoff_error *error)
{
    if (head->kind == entry->kind && head->stream == entry->stream && head->crc == entry->crc &&
        !memcmp(head->ranges, entry->ranges, file->header.rules->key_count * sizeof(range)))
        return WYTHOFF_OK;
    return FAIL_DAMAGED(error, file->name, "the block", entry->offset,
                        "is not the block that the index lists there");
}

wythoff_status reader_load(table_reader *reader, const index_entry *entry, block *loaded,
                           wythoff_error *error)
{
    const table_file *file = &reader->table->file;
    if (loaded->offset != entry->offset)
        TRY(block_load(&reader->decoder, file, entry->offset, entry->bytes, entry->crc, loaded,
                       error));
    return check_listed(file, entry, &loaded->head, error);
}

wythoff_status reader_packed(table_reader *reader, const index_entry *entry, block_head *head,
                             const uint8_t **payload, wythoff_error *error)
{
    const table_file *file = &reader->table->file;
    TRY(block_read(&reader->decoder, file, entry->offset, entry->bytes, entry->crc, head, error));
    *payload = (const uint8_t *)reader->decoder.stored.data + head_bytes(&file->header);
    return check_listed(file, entry, head, error);
}

wythoff_status reader_block(table_reader *reader, const index_entry *entry, block **found,
                            wythoff_error *error)
{
    size_t slot = 0;
    while (slot < CACHED_BLOCKS && reader->blocks[slot].offset != entry->offset)
        slot++;
    if (slot == CACHED_BLOCKS)
        slot = reader->next_block++ % CACHED_BLOCKS;
    *found = &reader->blocks[slot];
    return reader_load(reader, entry, *found, error);
}
