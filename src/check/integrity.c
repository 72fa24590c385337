/* Checking that a file is whole and agrees with itself.
 *
 * The index is built again from the heads, and must come out byte for byte as it is stored. Then
 * every block is decoded and held against its head. After that, no search can be misled.
 */
#include <inttypes.h>

#include "base/bits.h"
#include "base/error.h"
#include "base/file.h"
#include "check/check.h"
#include "check/payload.h"
#include "format/encoder.h"
#include "format/strips.h"
#include "store/index.h"
#include "store/reader.h"

typedef struct {
    const checking *job;
    bool mirrors;
    sections cut;
    uint64_t first; /* this rank's first section */
} file_check;

/* What checking one section takes. */
typedef struct {
    const file_check *state;
    table_reader *reader;
    block loaded;
    buffer room;
} section_check;

static wythoff_status compare_halves(const checking *job, table_reader *reader, const block *tile,
                                     buffer *room, wythoff_error *error)
{
    wythoff_window area = tile->area;
    size_t stride = dense_stride(area), words = area.width * stride;
    const uint64_t *stored = tile->body.data;
    uint64_t *expected = buffer_reuse(room, words * sizeof *expected);
    if (!expected)
        return FAIL_MEMORY(error);
    TRY(reader_window_bits(reader, area, expected, error));
    for (size_t i = 0; i < words; i++)
        if (stored[i] != expected[i])
            return FAIL(error, WYTHOFF_DAMAGED,
                        "%s is wrong at (%" PRIu64 ", %" PRIu64
                        ") or at its mirror image: it stores different outcomes for the two",
                        job->table->file.name, area.x + i / stride,
                        area.y + i % stride * 64 + lowest_bit(stored[i] ^ expected[i]));
    return WYTHOFF_OK;
}

static wythoff_status check_block(void *context, const walk *blocks, wythoff_error *error)
{
    section_check *work = context;
    const file_check *state = work->state;
    table_reader *reader = work->reader;
    block *loaded = &work->loaded;
    const table_header *header = &blocks->file->header;
    const walk_state *at = &blocks->at;
    TRY(walk_load(blocks, &reader->decoder, loaded, error));
    if (is_tiled(header, at->kind)) {
        wythoff_window tile = strip_tile(header, at->kind, at->strip, at->place);
        if (memcmp(&tile, &loaded->area, sizeof tile) != 0)
            return FAIL_DAMAGED(error, blocks->file->name, "the block", at->offset,
                                "is out of order");
    }
    if (at->kind != KIND_OUTCOMES)
        return WYTHOFF_OK;
    TRY(check_payload(blocks->file, &reader->decoder, loaded, &work->room, error));
    if (state->mirrors && header->layout == WYTHOFF_LAYOUT_DENSE)
        return compare_halves(state->job, reader, loaded, &work->room, error);
    return WYTHOFF_OK;
}

static wythoff_status check_section(void *context, uint64_t item, unsigned, wythoff_error *error)
{
    const file_check *state = context;
    section_check work = {.state = state};
    TRY(reader_take(state->job->table, &work.reader, error));
    wythoff_status status =
        section_visit(&state->cut, state->first + item, check_block, &work, error);
    block_free(&work.loaded);
    buffer_free(&work.room);
    return reader_return(work.reader, status);
}

static wythoff_status compare_index(const table_file *file, uint64_t offset, const void *bytes,
                                    size_t count, wythoff_error *error)
{
    uint8_t stored[4096];
    for (size_t done = 0; done < count; done += sizeof stored) {
        size_t length = MIN(sizeof stored, count - done), got, same = 0;
        const uint8_t *built = (const uint8_t *)bytes + done;
        TRY(file_read(file->fd, file->name, offset + done, stored, length, &got, error));
        if (got == length && !memcmp(stored, built, length))
            continue;
        while (same < got && stored[same] == built[same])
            same++;
        return FAIL_DAMAGED(error, file->name, "the index", offset + done + same,
                            "doesn't match the blocks, and would mislead a query");
    }
    return WYTHOFF_OK;
}

static wythoff_status check_index(file_check *state, wythoff_error *error)
{
    const checking *job = state->job;
    uint64_t end;
    meter_start(job->progress, "checking the index", 0,
                2 * state->cut.end / ranks_count(job->ranks));
    TRY(sections_find(&state->cut, error));
    TRY(index_build(&state->cut, compare_index, &end, error));
    /* Queries start from the file's last trailer, so that must be the one just compared. */
    wythoff_status status = WYTHOFF_OK;
    if (ranks_this_one(job->ranks) == 0 && end != job->table->trailer.bytes)
        status = FAIL_DAMAGED(error, job->table->file.name, "the index", end,
                              "goes on past its trailer, and would mislead a query");
    return ranks_agree(job->ranks, status, error);
}

static wythoff_status check_blocks(file_check *state, wythoff_error *error)
{
    const checking *job = state->job;
    uint64_t count = sections_count(&state->cut);
    state->first = ranks_share(job->ranks, count, 0);
    meter_start(job->progress, "checking the blocks", 0, state->cut.end / ranks_count(job->ranks));
    wythoff_status status = parallel_for(ranks_share(job->ranks, count, 1) - state->first,
                                         job->threads, check_section, state, error);
    return ranks_agree(job->ranks, status, error);
}

wythoff_status check_file(const checking *job, bool mirrors, wythoff_error *error)
{
    file_check state = {.job = job,
                        .mirrors = mirrors,
                        .cut = {&job->table->file, job->table->trailer.index_offset, job->ranks,
                                job->threads, .progress = job->progress}};
    wythoff_status status = check_index(&state, error);
    if (!status && !job->sound_blocks)
        status = check_blocks(&state, error);
    sections_free(&state.cut);
    return status;
}
