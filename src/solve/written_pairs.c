#include "solve/written_pairs.h"

#include <stdlib.h>

#include "base/bits.h"
#include "base/error.h"
#include "format/encoder.h"
#include "format/strips.h"
#include "store/walk.h"

enum {
    PAIRS_AT_ONCE = 256,
    RUNS_PER_STEP = 16,       /* of reading, sorting or merging, for the pace */
    RUNS_AT_ONCE = 1 << 14,   /* a pass over the runs looks for a cancel after so many */
    FEW_LEVELS = 4,           /* up to so many, reading them again is as quick as keeping unions */
    UNIONS_BYTES = 256 << 20, /* enough for Wythoff's 255 levels at size 1e6 */
};

typedef struct {
    walk blocks;
    bool ended;
} stream_walk;

/* The runs that the levels below `end` have between them in one strip. */
typedef struct {
    pair_run *runs;
    size_t count;
    unsigned end;
} strip_union;

static bool keeps_unions(const table_header *header)
{
    return header->level_count > FEW_LEVELS;
}

void level_unions_free(level_unions *unions)
{
    for (size_t i = 0; i < BUFFER_COUNT(&unions->strips, strip_union); i++)
        free(((strip_union *)unions->strips.data)[i].runs);
    buffer_free(&unions->strips);
    buffer_free(&unions->starts);
}

uint64_t most_lower_runs_in(const table_header *header, uint64_t columns)
{
    uint64_t every_word = capped_mul(MIN(columns, header->rows), divide_up(header->size, 64));
    return MIN(capped_mul(most_runs_in(header, columns), header->level_count - 1), every_word);
}

uint64_t lower_levels_memory(const table_header *header)
{
    /* Our three buffers of runs change places, so each may come to hold a strip's union. */
    uint64_t strip = capped_mul(most_lower_runs_in(header, strip_width(header)), sizeof(pair_run));
    uint64_t block_pairs = MIN(most_pairs_in(header, strip_width(header)), MAX_BLOCK_PAIRS);
    uint64_t reading = header->level_count * (sizeof(stream_walk) + sizeof(walk_state)) +
                       block_pairs * sizeof(wythoff_position) +
                       strip_width(header) * sizeof(size_t);
    uint64_t bytes = buffer_memory(capped_add(capped_mul(strip, 4), reading));
    if (!keeps_unions(header))
        return bytes;
    uint64_t unions =
        capped_add(capped_mul(most_lower_runs_in(header, header->rows), sizeof(pair_run)),
                   buffer_memory(strip_count(header, KIND_OUTCOMES) * sizeof(strip_union)));
    return capped_add(bytes, MIN(unions, UNIONS_BYTES));
}

wythoff_status written_pairs_open(const solver_job *job, unsigned first, unsigned end,
                                  written_pairs *reader, wythoff_error *error)
{
    stream_walk next = {.ended = false};
    const walk_state *at = &next.blocks.at;
    reader->header = &job->out->file.header;
    reader->end = end;
    reader->unions = first == 0 && keeps_unions(reader->header) ? job->unions : nullptr;
    reader->loop = pace_start(job->progress);
    walk_start(&next.blocks, &job->out->file, job->out->end);
    buffer *starts = reader->unions ? &reader->unions->starts : nullptr;
    size_t known = starts ? BUFFER_COUNT(starts, walk_state) : 0;
    for (unsigned wanted = first;
         wanted < end && walk_has_more(&next.blocks) && pace_step(&reader->loop, 1);) {
        size_t found = BUFFER_COUNT(&reader->walks, stream_walk);
        if (found < known)
            next.blocks.at = ((const walk_state *)starts->data)[found];
        const walk_state before = *at;
        TRY(walk_next(&next.blocks, error));
        if (at->kind == KIND_OUTCOMES && at->stream >= wanted && at->stream < end) {
            buffer_append(&reader->walks, &next, sizeof next);
            if (starts && found >= known)
                buffer_append(starts, &before, sizeof before);
        }
        if (reader->walks.failed || (starts && starts->failed))
            return FAIL_MEMORY(error);
        wanted = MAX(wanted, at->stream + 1);
    }
    return pace_status(&reader->loop, error);
}

void written_pairs_close(written_pairs *reader)
{
    decoder_free(&reader->decoder);
    block_free(&reader->loaded);
    buffer_free(&reader->walks);
    buffer_free(&reader->older);
    buffer_free(&reader->newest);
    buffer_free(&reader->spare);
    buffer_free(&reader->column_places);
}

static void swap_buffers(buffer *a, buffer *b)
{
    buffer was_a = *a;
    *a = *b;
    *b = was_a;
}

static wythoff_status step_on(stream_walk *stream, wythoff_error *error)
{
    const walk_state before = stream->blocks.at;
    stream->ended = !walk_has_more(&stream->blocks);
    if (stream->ended)
        return WYTHOFF_OK;
    TRY(walk_next(&stream->blocks, error));
    stream->ended =
        stream->blocks.at.kind != before.kind || stream->blocks.at.stream != before.stream;
    return WYTHOFF_OK;
}

/* As runs_add() for each pair, but with one look at the buffer's room. */
static void add_pairs(buffer *runs, const wythoff_position *pairs, size_t count)
{
    runs_add(runs, pairs[0].x, pairs[0].y);
    pair_run *room = buffer_extend(runs, count * sizeof *room);
    if (!room || runs->failed)
        return;
    pair_run *last = room - 1;
    for (size_t i = 1; i < count; i++) {
        uint64_t x = pairs[i].x, y = pairs[i].y, bit = UINT64_C(1) << y % 64;
        if (__builtin_expect(x == pairs[i - 1].x && y / 64 == pairs[i - 1].y / 64, 0))
            last->bits |= bit;
        else
            *++last = (pair_run){x, y - y % 64, bit};
    }
    runs->length = (size_t)(last + 1 - (pair_run *)runs->data) * sizeof *last;
}

/* Appends the runs of the block that the walk stands on. */
static wythoff_status read_block(written_pairs *reader, const walk *blocks, buffer *runs,
                                 wythoff_error *error)
{
    uint64_t size = reader->header->size;
    TRY(walk_load(blocks, &reader->decoder, &reader->loaded, error));
    block_scan scan =
        scan_start(&reader->loaded, region_window((wythoff_window){0, 0, size, size}));
    wythoff_position pairs[PAIRS_AT_ONCE];
    for (size_t count; pace_step(&reader->loop, PAIRS_AT_ONCE / RUNS_PER_STEP) &&
                       (count = scan_read(&scan, pairs, PAIRS_AT_ONCE));)
        add_pairs(runs, pairs, count);
    return runs->failed ? FAIL_MEMORY(error) : pace_status(&reader->loop, error);
}

/* Counts one run's work. Cheaper than a step of the pace for each. */
static bool goes_on(written_pairs *reader, size_t runs_done)
{
    return runs_done % RUNS_AT_ONCE || pace_step(&reader->loop, RUNS_AT_ONCE / RUNS_PER_STEP);
}

/* A strip's blocks are rising ranges of y, so a stable sort by x puts its runs in order. */
static wythoff_status sort_by_column(written_pairs *reader, buffer *unsorted, wythoff_error *error)
{
    const pair_run *runs = unsorted->data;
    size_t count = BUFFER_COUNT(unsorted, pair_run), width = strip_width(reader->header);
    size_t *places = buffer_reuse(&reader->column_places, (width + 1) * sizeof *places);
    pair_run *sorted = buffer_reuse(&reader->spare, count * sizeof *sorted);
    if (!places || !sorted)
        return FAIL_MEMORY(error);
    memset(places, 0, (width + 1) * sizeof *places);
    for (size_t i = 0; i < count && goes_on(reader, i); i++)
        places[(runs[i].x & (width - 1)) + 1]++;
    for (size_t column = 0; column < width; column++)
        places[column + 1] += places[column];
    for (size_t i = 0; i < count && goes_on(reader, i); i++)
        sorted[places[runs[i].x & (width - 1)]++] = runs[i];
    swap_buffers(unsorted, &reader->spare);
    return pace_status(&reader->loop, error);
}

/* Replaces `runs` with those of one stream in the strip, in order. */
static wythoff_status read_stream(written_pairs *reader, stream_walk *stream, uint64_t strip,
                                  buffer *runs, wythoff_error *error)
{
    size_t blocks = 0;
    runs->length = 0;
    while (!stream->ended && stream->blocks.at.strip <= strip && pace_step(&reader->loop, 1)) {
        if (stream->blocks.at.strip == strip) {
            TRY(read_block(reader, &stream->blocks, runs, error));
            blocks++;
        }
        TRY(step_on(stream, error));
    }
    return blocks > 1 ? sort_by_column(reader, runs, error) : pace_status(&reader->loop, error);
}

/* Two numbers in one, so that runs are put in order by one comparison. */
static uint128 place_of(const pair_run *run)
{
    return (uint128)run->x << 64 | run->y;
}

/* Appends the union of two lists of runs. `older` gets a last one that is after all the others. */
static wythoff_status merge(written_pairs *reader, buffer *older, const buffer *newer, buffer *runs,
                            wythoff_error *error)
{
    size_t old_count = BUFFER_COUNT(older, pair_run), count = BUFFER_COUNT(newer, pair_run);
    buffer_append(older, &(pair_run){.x = UINT64_MAX}, sizeof(pair_run));
    pair_run *out = buffer_extend(runs, (old_count + count) * sizeof *out);
    if (!out || older->failed)
        return FAIL_MEMORY(error);
    const pair_run *old = older->data, *old_end = old + old_count, *more = newer->data;
    for (size_t i = 0; i < count && goes_on(reader, i);) {
        for (size_t end = MIN(i + RUNS_AT_ONCE, count); i < end; i++) {
            pair_run next = more[i];
            while (place_of(old) < place_of(&next))
                *out++ = *old++;
            if (place_of(old) == place_of(&next))
                next.bits |= old++->bits;
            *out++ = next;
        }
    }
    runs->length = (size_t)(out - (pair_run *)runs->data) * sizeof *out;
    buffer_append(runs, old, (size_t)(old_end - old) * sizeof *old);
    pace_step(&reader->loop, old_count / RUNS_PER_STEP);
    return runs->failed ? FAIL_MEMORY(error) : pace_status(&reader->loop, error);
}

/* The strip's union, of no level at first. nullptr if there is no room for one. */
static strip_union *find_union(level_unions *unions, uint64_t strip)
{
    const uint64_t entry_bytes = buffer_memory(sizeof(strip_union));
    if (!unions)
        return nullptr;
    if (strip == BUFFER_COUNT(&unions->strips, strip_union) &&
        unions->bytes + entry_bytes <= UNIONS_BYTES) {
        buffer_append(&unions->strips, &(strip_union){}, sizeof(strip_union));
        unions->bytes += entry_bytes;
    }
    bool found = strip < BUFFER_COUNT(&unions->strips, strip_union);
    return found ? (strip_union *)unions->strips.data + strip : nullptr;
}

/* Leaves the union as it was if there is no room for the new one, which is never smaller. */
static void keep_union(level_unions *unions, strip_union *kept, const pair_run *runs, size_t count,
                       unsigned end)
{
    uint64_t bytes = unions->bytes + (count - kept->count) * sizeof *runs;
    pair_run *copy = bytes <= UNIONS_BYTES ? realloc(kept->runs, count * sizeof *runs) : nullptr;
    if (!copy)
        return;
    memcpy(copy, runs, count * sizeof *runs);
    *kept = (strip_union){copy, count, end};
    unions->bytes = bytes;
}

/* Adds the level in reader->newest to those in reader->older, and leaves it empty. */
static wythoff_status fold_in_newest(written_pairs *reader, wythoff_error *error)
{
    if (!reader->older.length) {
        swap_buffers(&reader->older, &reader->newest);
    } else if (reader->newest.length) {
        reader->spare.length = 0;
        TRY(merge(reader, &reader->older, &reader->newest, &reader->spare, error));
        swap_buffers(&reader->older, &reader->spare);
    }
    reader->newest.length = 0;
    return WYTHOFF_OK;
}

wythoff_status written_pairs_append(written_pairs *reader, uint64_t strip, buffer *runs,
                                    wythoff_error *error)
{
    strip_union *kept = find_union(reader->unions, strip);
    reader->older.length = reader->newest.length = 0;
    if (kept)
        buffer_append(&reader->older, kept->runs, kept->count * sizeof(pair_run));
    if (reader->older.failed)
        return FAIL_MEMORY(error);
    for (size_t i = 0; i < BUFFER_COUNT(&reader->walks, stream_walk); i++) {
        stream_walk *stream = (stream_walk *)reader->walks.data + i;
        if (stream->ended || (kept && stream->blocks.at.stream < kept->end))
            continue;
        TRY(fold_in_newest(reader, error));
        TRY(read_stream(reader, stream, strip, &reader->newest, error));
    }
    size_t before = BUFFER_COUNT(runs, pair_run);
    TRY(merge(reader, &reader->older, &reader->newest, runs, error));
    size_t count = BUFFER_COUNT(runs, pair_run) - before;
    if (kept && count)
        keep_union(reader->unions, kept, (pair_run *)runs->data + before, count, reader->end);
    return WYTHOFF_OK;
}

wythoff_status written_pairs_read(written_pairs *reader, uint64_t strip, buffer *runs,
                                  wythoff_error *error)
{
    runs->length = 0;
    return written_pairs_append(reader, strip, runs, error);
}
