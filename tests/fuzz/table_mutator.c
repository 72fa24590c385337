/* Changing a table so that the change gets past the checksums, deflate and the index.
 *
 * Every input is a real .wtb file, so `wythoff` can be run on whatever the fuzzer finds.
 */
#include "../library/reseal.h"
#include "base/error.h"
#include "base/file.h"
#include "store/table.h"
#include "store/walk.h"
#include "store/writer.h"
#include "table_file.h"

typedef enum { CHANGE_ANY_BYTES, CHANGE_BEFORE_INDEX, CHANGE_PAYLOAD, CHANGES } change;

enum { MOST_GROWTH = 64 };

static void mutate_block(const walk *blocks, buffer *out)
{
    block_decoder from = {};
    block_encoder to = {.header = &blocks->file->header};
    block loaded = {};
    block_head head = blocks->head;
    size_t bytes = walk_load(blocks, &from, &loaded, nullptr) ? 0 : head.raw_bytes;
    buffer_append(&to.raw, from.raw.data, bytes);
    buffer_extend(&to.raw, MOST_GROWTH);
    to.raw.length = LLVMFuzzerMutate(to.raw.data, bytes, to.raw.length);
    encoder_emit(&to, &head, PACK_MATCHES, out);
    encoder_free(&to);
    decoder_free(&from);
    block_free(&loaded);
}

/* Copies the header and the blocks that can be walked, changing the one that covers `target`. */
static void copy_blocks(const table_file *file, const uint8_t *data, size_t size, size_t target,
                        buffer *out)
{
    walk blocks;
    walk_start(&blocks, file, size);
    buffer_append(out, data, blocks.at.next);
    while (walk_next(&blocks, nullptr) == WYTHOFF_OK)
        if (blocks.at.offset <= target && target < blocks.at.next)
            mutate_block(&blocks, out);
        else
            buffer_append(out, data + blocks.at.offset, blocks.at.next - blocks.at.offset);
}

/* Gives the blocks the index that belongs to them. Leaves the data alone if there is none. */
static wythoff_status rebuild(uint8_t *data, size_t *size, size_t capacity, size_t target)
{
    writer out = {.file = {.fd = file_holding(data, *size), .name = ""}};
    TRY(table_read_header(&out.file, nullptr, nullptr));
    buffer blocks = {};
    copy_blocks(&out.file, data, *size, target, &blocks);
    file_holding(blocks.data, out.end = blocks.length);
    buffer_free(&blocks);
    wythoff_status status = writer_finish(&out, &(meter){}, nullptr);
    wythoff_rules_free(out.file.header.rules);
    TRY(status);
    return file_read(out.file.fd, "", 0, data, capacity, size, nullptr);
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed)
{
    change chosen = seed % CHANGES;
    size_t target = size ? seed / CHANGES % size : 0;
    if (chosen == CHANGE_PAYLOAD && rebuild(data, &size, capacity, target) == WYTHOFF_OK)
        return size;
    /* Within a few bytes, so that the offsets of everything else stay true. */
    size_t span = MIN(size - target, 16);
    if (span)
        LLVMFuzzerMutate(data + target, span, span);
    reseal(data, size);
    if (chosen == CHANGE_BEFORE_INDEX)
        rebuild(data, &size, capacity, SIZE_MAX);
    return size;
}
