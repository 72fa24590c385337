/* The exhaustive check: every position in turn, with nothing skipped.
 *
 * By rules, it goes row by row and keeps a plain count of the P-positions on each line. In
 * Wythoff's game, when it comes to (2, 3) it has passed (0, 0), (1, 2) and (2, 1). Row 3 holds none
 * of them, column 2 holds one, and so does the diagonal y - x = 1. Two options are P, so it must be
 * N.
 */
#include <stdlib.h>

#include "base/error.h"
#include "base/memory.h"
#include "check/check.h"
#include "check/known_formulas.h"
#include "check/line_index.h"
#include "check/row_ring.h"
#include "check/shape_facts.h"

enum { ROWS_PER_READ = 1 << 14 };

static wythoff_status column_by_formula(void *context, uint64_t x, unsigned, wythoff_error *error)
{
    const checking *job = context;
    const wythoff_info *info = &job->table->info;
    formula form;
    formula_for(info->rules, &form);
    uint64_t next_pair = formula_next(&form, x, x);
    uint8_t stored[ROWS_PER_READ];
    for (uint64_t bottom = x; bottom < info->size; bottom += ROWS_PER_READ) {
        wythoff_window piece = {x, bottom, 1, MIN(ROWS_PER_READ, info->size - bottom)};
        TRY(wythoff_read_outcomes(job->table, piece, stored, error));
        for (uint64_t y = bottom; y < bottom + piece.height; y++) {
            if (stored[y - bottom] != (y == next_pair))
                return wrong_outcome(job, (wythoff_position){x, y}, y != next_pair, "the formula",
                                     error);
            if (y == next_pair)
                next_pair = formula_next(&form, x, y + 1);
        }
    }
    return meter_add(job->progress, 1, error);
}

/* The P-positions so far: on each line, and within the band or a reflection of each diagonal. */
typedef struct {
    const wythoff_rules *rules;
    row_ring outcomes;
    line_index lines[MAX_MOVES];
    uint16_t *on_line[MAX_MOVES];
    bool *in_band;         /* by y - x: has the band reached a P-position from this diagonal? */
    bool *on_antidiagonal; /* by x + y */
} p_positions;

/* Under block no option is counted twice; otherwise it only matters whether there is one. */
static unsigned count_p_options(p_positions *seen, uint64_t x, uint64_t y)
{
    const wythoff_rules *rules = seen->rules;
    unsigned count = 0;
    for (size_t i = 0; i < rules->shapes.slide_count; i++)
        count += seen->on_line[i][line_index_at(&seen->lines[i], x, y)];
    for (const move *leap = rules->shapes.leaps;
         leap < rules->shapes.leaps + rules->shapes.leap_count; leap++)
        if (leap->dx <= x && leap->dy <= y)
            count += rows_at(&seen->outcomes, x - leap->dx, y - leap->dy);
    /* The band is that of (x - 1, y - 1), and the moves that take just one from either heap. */
    for (uint64_t more = 1; x > 0 && more <= rules->shapes.band; more++)
        seen->in_band[y - x] |= (more <= y && rows_at(&seen->outcomes, x - 1, y - more)) ||
                                (more <= x && rows_at(&seen->outcomes, x - more, y - 1));
    return count + seen->in_band[y - x] +
           (rules->shapes.reflect && x > 0 && seen->on_antidiagonal[y - x]);
}

static void record(p_positions *seen, uint64_t x, uint64_t y)
{
    for (size_t i = 0; i < seen->rules->shapes.slide_count; i++) {
        seen->on_line[i][line_index_at(&seen->lines[i], x, y)]++;
        seen->on_line[i][line_index_at(&seen->lines[i], y, x)] += x != y;
    }
    seen->on_antidiagonal[x + y] = true;
}

static wythoff_status board_by_rules(const checking *job, p_positions *seen, wythoff_error *error)
{
    const wythoff_info *info = &job->table->info;
    for (uint64_t y = 0; y < info->size; y++) {
        TRY(rows_advance(&seen->outcomes, y, error));
        for (uint64_t x = 0; x <= y && x < info->rows; x++) {
            wythoff_position at = {x, y};
            bool p = count_p_options(seen, x, y) < info->rules->options_to_win &&
                     (!info->rules->misere || has_any_move(&info->rules->shapes, x, y));
            if (p != rows_at(&seen->outcomes, x, y))
                return wrong_outcome(job, at, !p, "the rules", error);
            if (p)
                record(seen, x, y);
        }
        TRY(meter_add(job->progress, 1, error));
    }
    return WYTHOFF_OK;
}

static wythoff_status exhaustive_by_rules(const checking *job, wythoff_error *error)
{
    const table_header *header = &job->table->file.header;
    p_positions seen = {.rules = header->rules};
    uint64_t bytes = rows_memory(header, KIND_OUTCOMES) + 3 * header->size * sizeof(bool);
    for (size_t i = 0; i < header->rules->shapes.slide_count; i++) {
        seen.lines[i] = line_index_for(header->rules->shapes.slides[i], header->size);
        bytes += seen.lines[i].count * sizeof(uint16_t);
    }
    TRY(memory_check("checking this table", bytes, job->threads, error));
    bool ok = rows_init(&seen.outcomes, job->table, KIND_OUTCOMES) &&
              (seen.in_band = calloc(header->size, sizeof(bool))) &&
              (seen.on_antidiagonal = calloc(2 * header->size, sizeof(bool)));
    for (size_t i = 0; i < header->rules->shapes.slide_count; i++)
        ok = ok && (seen.on_line[i] = calloc(seen.lines[i].count, sizeof(uint16_t)));
    wythoff_status status = ok ? board_by_rules(job, &seen, error) : FAIL_MEMORY(error);
    for (size_t i = 0; i < header->rules->shapes.slide_count; i++)
        free(seen.on_line[i]);
    free(seen.in_band);
    free(seen.on_antidiagonal);
    rows_free(&seen.outcomes);
    return explain_memory(status, "checking each position", error);
}

wythoff_status check_exhaustive(const checking *job, wythoff_method by, wythoff_error *error)
{
    const wythoff_info *info = &job->table->info;
    bool by_formula = by == WYTHOFF_BY_FORMULA;
    meter_start(job->progress, "checking each position", 0, by_formula ? info->rows : info->size);
    if (by_formula)
        return parallel_for(info->rows, job->threads, column_by_formula, (void *)job, error);
    return exhaustive_by_rules(job, error);
}
