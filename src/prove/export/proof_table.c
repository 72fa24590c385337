/* What a proof says of one board or window, as a scratch table.
 *
 * Threads list and encode whole strips, a round of them at a time, and each round is written in
 * order. The strips are a solver's, so a table of the same pairs has the same blocks, which compare
 * quickly. A strip without pairs has no block, so a far window costs no more than a near one.
 */
#include <stdlib.h>
#include <unistd.h>

#include "base/error.h"
#include "base/file.h"
#include "base/memory.h"
#include "format/cut.h"
#include "format/strips.h"
#include "prove/export/listed_pairs.h"
#include "prove/proof.h"
#include "store/table.h"
#include "store/writer.h"

enum { STRIPS_PER_THREAD = 16 }; /* in a round */

/* What one thread keeps from strip to strip. */
typedef struct {
    block_encoder encoder;
    buffer room, runs;
    char apart[64]; /* so that no two threads write to one cache line */
} strip_maker;

typedef struct {
    heap_range columns, rows; /* of the pairs to list */
    bool is_window;           /* rather than a whole board */
    pair_lister lister;
    writer out;
    meter progress;
    uint64_t first_strip; /* of this round */
    strip_maker *makers;  /* one for each thread */
    buffer *blocks;       /* one for each strip of a round */
} board_drawing;

static size_t round_strips(const board_drawing *work)
{
    return (size_t)work->out.threads * STRIPS_PER_THREAD;
}

static wythoff_status make_strip(void *context, uint64_t item, unsigned thread,
                                 wythoff_error *error)
{
    board_drawing *work = context;
    strip_maker *maker = &work->makers[thread];
    const table_header *header = maker->encoder.header = &work->out.file.header;
    uint64_t strip = work->first_strip + item, first = strip * strip_width(header);
    pace loop = pace_start(&work->progress);
    maker->runs.length = 0;
    heap_range columns = {MAX(first, work->columns.first),
                          MIN(first + strip_width(header), work->columns.end)};
    list_pairs(&work->lister, columns, &maker->room, &loop, &maker->runs);
    if (maker->runs.failed)
        return FAIL_MEMORY(error);
    if (!loop.cancelled)
        encode_strip_paced(&maker->encoder, strip, maker->runs.data,
                           BUFFER_COUNT(&maker->runs, pair_run), &loop, &work->blocks[item]);
    TRY(pace_status(&loop, error));
    return meter_add(&work->progress, 1, error);
}

static wythoff_status write_board(void *context, wythoff_error *error)
{
    board_drawing *work = context;
    uint64_t width = strip_width(&work->out.file.header);
    uint64_t strips = divide_up(work->columns.end, width);
    work->first_strip = work->columns.first / width;
    meter_start(&work->progress, "listing the pairs", 0, strips - work->first_strip);
    TRY(writer_start(&work->out, error));
    for (; work->first_strip < strips; work->first_strip += round_strips(work)) {
        size_t count = MIN(strips - work->first_strip, round_strips(work));
        TRY(parallel_for(count, work->out.threads, make_strip, work, error));
        TRY(writer_append(&work->out, WYTHOFF_OK, work->blocks, count, error));
    }
    return writer_finish(&work->out, &work->progress, error);
}

static wythoff_status draw_board(board_drawing *work, const wythoff_proof *proof, uint32_t level,
                                 wythoff_table **table, wythoff_error *error)
{
    table_file *scratch = &work->out.file;
    work->makers = calloc(work->out.threads, sizeof *work->makers);
    work->blocks = calloc(round_strips(work), sizeof *work->blocks);
    if (!work->makers || !work->blocks ||
        !lister_start(&work->lister, &proof->numbers, proof->levels[level], work->rows))
        return FAIL_MEMORY(error);
    TRY(file_scratch(&scratch->fd, error));
    wythoff_status status = parallel_lead(work->out.threads, write_board, work, error);
    level_view view = {.level = level, .is_window = work->is_window};
    if (!status)
        return table_adopt(scratch->fd, proof->name, level || view.is_window ? &view : nullptr,
                           table, error);
    close(scratch->fd);
    return status;
}

static void drawing_free(board_drawing *work)
{
    for (size_t i = 0; work->makers && i < work->out.threads; i++) {
        encoder_free(&work->makers[i].encoder);
        buffer_free(&work->makers[i].room);
        buffer_free(&work->makers[i].runs);
    }
    for (size_t i = 0; work->blocks && i < round_strips(work); i++)
        buffer_free(&work->blocks[i]);
    free(work->makers);
    free(work->blocks);
    free(work->lister.hopeful);
}

/* Each thread holds a strip's runs, and a few words for each pair of one column. */
static wythoff_status check_memory(const board_drawing *work, wythoff_error *error)
{
    table_header part = work->out.file.header; /* as if what is listed lay at the corner */
    part.rows = work->columns.end - work->columns.first;
    part.size = work->rows.end - work->rows.first;
    uint64_t runs = most_runs_in(&part, strip_width(&part));
    uint64_t items = capped_add(runs, capped_mul(most_pairs_in(&part, 1), 2));
    uint64_t each = capped_add(capped_mul(items, sizeof(pair_run)), cut_memory(&part));
    uint64_t at_once = MIN(work->out.threads, strip_count(&part, KIND_OUTCOMES) + 1);
    return memory_check("listing the pairs of this board", capped_mul(each, at_once),
                        work->out.threads, error);
}

static wythoff_status draw_part(const wythoff_proof *proof, uint32_t level, heap_range columns,
                                heap_range rows, bool is_window, const wythoff_run *run,
                                wythoff_table **table, wythoff_error *error)
{
    TRY(proof_has_level(proof, level, error));
    TRY(size_check(rows.end, error));
    unsigned strip_log = strip_log_for(proof->rules, WYTHOFF_LAYOUT_AUTO);
    /* A move of `reflect` can leave a thin board, so no table has one. */
    bool square = is_window && proof->rules->shapes.reflect;
    table_header header = {.rules = proof->rules,
                           .size = rows.end,
                           .rows = square ? rows.end : columns.end,
                           .strip_log = strip_log_with_levels(strip_log, level + 1)};
    board_drawing work = {.columns = columns,
                          .rows = rows,
                          .is_window = is_window,
                          .out = {.file = {.name = "the scratch table", .header = header}},
                          .progress = meter_of_run(run)};
    TRY(header_allow(&header, error));
    TRY(parallel_threads(run ? run->threads : 0, &work.out.threads, error));
    TRY(check_memory(&work, error));
    wythoff_status status = draw_board(&work, proof, level, table, error);
    drawing_free(&work);
    return status;
}

wythoff_status wythoff_proof_table(const wythoff_proof *proof, uint32_t level, uint64_t size,
                                   uint64_t rows, const wythoff_run *run, wythoff_table **table,
                                   wythoff_error *error)
{
    REQUIRE(error, table);
    *table = nullptr;
    REQUIRE(error, proof);
    heap_range columns = {0, rows ? MIN(rows, size) : size};
    return draw_part(proof, level, columns, (heap_range){0, size}, false, run, table, error);
}

/* A pair is a position with its smaller heap first. That heap lies between the smaller of the
 * window's two starts and the smaller of its two ends; the larger heap, between the larger ones. */
wythoff_status wythoff_proof_window(const wythoff_proof *proof, uint32_t level,
                                    wythoff_window window, const wythoff_run *run,
                                    wythoff_table **table, wythoff_error *error)
{
    REQUIRE(error, table);
    *table = nullptr;
    REQUIRE(error, proof);
    uint64_t right = capped_add(window.x, window.width), top = capped_add(window.y, window.height);
    if (!window.width || !window.height || MAX(right, top) > WYTHOFF_MAX_SIZE)
        return FAIL(error, WYTHOFF_INVALID,
                    "a `window` of a proof must not be empty, and must end by 2^50; single "
                    "positions can be asked at any distance");
    heap_range columns = {MIN(window.x, window.y), MIN(right, top)};
    heap_range rows = {MAX(window.x, window.y), MAX(right, top)};
    return draw_part(proof, level, columns, rows, true, run, table, error);
}
