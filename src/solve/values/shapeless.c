#include "solve/values/shapeless.h"

#include <stdlib.h>

#include "rules/definition.h"
#include "solve/values/polygon.h"
#include "solve/values/value_counts.h"

/* The counts for a period above 1 may take this much. */
constexpr uint64_t PERIODIC_BYTES = UINT64_C(512) << 20;

enum { OPTIONS_PER_STEP = 16 }; /* of the pace, where no condition is evaluated */

struct shapeless {
    const wythoff_rules *rules;
    buffer counted, listed; /* of polygon */
    uint64_t period;        /* a multiple of each counted polygon's */
    size_t kinds;           /* of option: 1, or for depth 2, the second being those that are P */
    uint64_t words;         /* for a bit for each possible value */
    uint64_t total;         /* of `columns`: by column, then by y mod period, then by kind */
    value_counts *columns;
    uint32_t *counts; /* those of all the columns, */
    uint64_t *bits;   /* and their sets */
};

static uint64_t counts_bytes(const shapeless *moves, uint64_t rows, uint64_t period)
{
    uint64_t bytes = sizeof(value_counts) + moves->words * (64 * sizeof(uint32_t) + 8);
    return capped_mul(capped_mul(capped_mul(bytes, moves->kinds), rows), period);
}

static void add_polygon(shapeless *moves, const table_header *header, const clause *source)
{
    polygon added;
    polygon_of(source, &added);
    uint64_t period = UINT64_MAX;
    if (added.period < header->size)
        period = capped_mul(
            added.period / (uint64_t)common_factor((int64_t)added.period, (int64_t)moves->period),
            moves->period);
    bool counted = !source->loose && (period == moves->period ||
                                      counts_bytes(moves, header->rows, period) <= PERIODIC_BYTES);
    buffer_append(counted ? &moves->counted : &moves->listed, &added, sizeof added);
    moves->period = counted ? period : moves->period;
}

/* Returns false if memory runs out. */
static bool divide_moves(const table_header *header, block_kind kind, bool use_shapes,
                         move_shapes *shapes, shapeless *moves)
{
    const wythoff_rules *rules = header->rules;
    *moves = (shapeless){.rules = rules,
                         .period = 1,
                         .kinds = kind == KIND_DEPTH ? 2 : 1,
                         .words = bits_words(header->size + header->rows)};
    *shapes = rules->shapes;
    if (use_shapes && shapes->complete)
        return true;
    /* A clause stays among the shaped ones if it leaves their shapes complete. */
    buffer shaped = {};
    for (size_t i = 0; i < rules_clause_count(rules) && !shaped.failed; i++) {
        size_t length = shaped.length;
        buffer_append(&shaped, rules_clause(rules, i), sizeof(clause));
        shapes_recognise(shaped.data, BUFFER_COUNT(&shaped, clause), shapes);
        if (!use_shapes || !shapes->complete) {
            shaped.length = length;
            add_polygon(moves, header, rules_clause(rules, i));
        }
    }
    shapes_recognise(shaped.data, BUFFER_COUNT(&shaped, clause), shapes);
    bool failed = shaped.failed || moves->counted.failed || moves->listed.failed;
    buffer_free(&shaped);
    moves->total = moves->counted.length ? header->rows * moves->period * moves->kinds : 0;
    return !failed;
}

static void free_parts(shapeless *moves)
{
    buffer_free(&moves->counted);
    buffer_free(&moves->listed);
    free(moves->columns);
    free(moves->counts);
    free(moves->bits);
}

uint64_t shapeless_memory(const table_header *header, block_kind kind, bool use_shapes,
                          move_shapes *shapes)
{
    shapeless moves;
    (void)divide_moves(header, kind, use_shapes, shapes, &moves); /* the job will report that */
    uint64_t bytes = moves.counted.length ? counts_bytes(&moves, header->rows, moves.period) : 0;
    bytes = capped_add(bytes, 2 * (moves.counted.length + moves.listed.length));
    free_parts(&moves);
    return bytes;
}

bool shapeless_new(const table_header *header, block_kind kind, bool use_shapes,
                   move_shapes *shapes, shapeless **rest)
{
    shapeless *moves = *rest = malloc(sizeof *moves);
    if (!moves || !divide_moves(header, kind, use_shapes, shapes, moves))
        return false;
    if (!moves->counted.length && !moves->listed.length) {
        shapeless_free(moves);
        *rest = nullptr;
        return true;
    }
    if (!moves->total)
        return true;
    moves->columns = calloc(moves->total, sizeof *moves->columns);
    moves->counts = calloc(moves->total * moves->words, 64 * sizeof *moves->counts);
    moves->bits = calloc(moves->total * moves->words, sizeof *moves->bits);
    return moves->columns && moves->counts && moves->bits;
}

void shapeless_free(shapeless *moves)
{
    if (moves)
        free_parts(moves);
    free(moves);
}

/* What the visitors of a counted clause work on. */
typedef struct {
    const value_cells *cells;
    value_counts *counts; /* one for each kind of option */
    bool by_outcome;
    pace *loop;
} counting;

static inline bool count_options(const counting *job, option_run run, bool by_outcome, bool gaining)
{
    const value_cells cells = *job->cells;
    value_counts *first = job->counts;
    wythoff_position option = run.first;
    for (uint64_t n = 0; n < run.count; n++, option.x += run.step.x, option.y += run.step.y) {
        uint64_t cell = cell_of(&cells, option);
        value_counts *counts = by_outcome && cell_is_lost(&cells, cell) ? first + 1 : first;
        if (!gaining)
            count_down(counts, cells.values[cell]);
        else if (!count_up(counts, cells.values[cell]))
            return false;
    }
    return pace_step(job->loop, 1 + run.count / OPTIONS_PER_STEP);
}

/* Nearly all the time goes here, so each of the four cases gets a loop of its own. */
[[gnu::flatten]] static bool count_gained(void *context, option_run run)
{
    const counting *job = context;
    return job->by_outcome ? count_options(job, run, true, true)
                           : count_options(job, run, false, true);
}

[[gnu::flatten]] static bool count_dropped(void *context, option_run run)
{
    const counting *job = context;
    return job->by_outcome ? count_options(job, run, true, false)
                           : count_options(job, run, false, false);
}

/* Moves the column's counts up to this position, and returns them; or nullptr, to stop. A column
 * begins with all its options, so a resumed job has nothing to rebuild. */
static value_counts *counts_at(shapeless *moves, const value_cells *cells, wythoff_position at,
                               pace *loop)
{
    uint64_t number = (at.x * moves->period + at.y % moves->period) * moves->kinds;
    value_counts *counts = &moves->columns[number];
    bool fresh = !counts->next_y;
    wythoff_position before = {at.x, counts->next_y - 1};
    for (size_t kind = 0; fresh && kind < moves->kinds; kind++) {
        uint64_t offset = (number + kind) * moves->words;
        counts[kind] = (value_counts){
            .counts = moves->counts + 64 * offset,
            .present = {.words = moves->bits + offset, .count = (uint32_t)moves->words},
            .first_word = UINT32_MAX};
    }
    counting job = {cells, counts, moves->kinds == 2, loop};
    const polygon *first = moves->counted.data;
    const polygon *end = first + BUFFER_COUNT(&moves->counted, polygon);
    /* All the gains come first, so that fewer counts pass through 0. */
    for (const polygon *area = first; area < end; area++)
        if (!(fresh ? polygon_visit(area, at, count_gained, &job)
                    : polygon_visit_difference(area, at, before.y, count_gained, &job)))
            return nullptr;
    for (const polygon *area = first; area < end && !fresh; area++)
        if (!polygon_visit_difference(area, before, at.y, count_dropped, &job))
            return nullptr;
    for (size_t kind = 0; kind < moves->kinds; kind++)
        counts_tighten(&counts[kind]);
    counts->next_y = at.y + 1;
    return counts;
}

/* What the visitors of a listed clause work on. */
typedef struct {
    const shapeless *moves;
    const value_cells *cells;
    wythoff_position at;
    pace *loop;
    const clause *source; /* of the runs */

    depths *nearest_and_deepest; /* for depth, */
    bool want_losses;            /* with the outcome of the options that this pass looks at */

    option_values *values; /* for Grundy values, */
    valueset *listed;      /* with the one of those sets that may be added to, */
    uint64_t floor;        /* and the mex before any option was listed */
} listing;

static bool is_option(const listing *job, wythoff_position to)
{
    if (!job->source->loose)
        return true;
    move_values values = values_for(job->at, to);
    return pace_step(job->loop, 1) && term_holds(job->moves->rules, job->source->term, &values);
}

static bool list_values(void *context, option_run run)
{
    const listing *job = context;
    const option_values *so_far = job->values;
    wythoff_position option = run.first;
    for (uint64_t n = 0; n < run.count; n++, option.x += run.step.x, option.y += run.step.y) {
        uint32_t value = job->cells->values[cell_of(job->cells, option)];
        bool is_new =
            value >= job->floor &&
            !(valueset_word(so_far->sets, so_far->set_count, value / 64) >> value % 64 & 1);
        if (is_new && is_option(job, option) && !valueset_add(job->listed, value))
            return false;
    }
    return pace_step(job->loop, 1 + run.count / OPTIONS_PER_STEP);
}

static bool list_depths(void *context, option_run run)
{
    const listing *job = context;
    depths *so_far = job->nearest_and_deepest;
    wythoff_position option = run.first;
    for (uint64_t n = 0; n < run.count; n++, option.x += run.step.x, option.y += run.step.y) {
        depths more = depths_of(job->cells, cell_of(job->cells, option));
        /* As in merge_depths(), taking 1 away puts "no such option" last. */
        bool matters = job->want_losses ? more.nearest_loss - 1 < so_far->nearest_loss - 1
                                        : more.deepest > so_far->deepest;
        if (matters && is_option(job, option))
            merge_depths(so_far, more);
    }
    return pace_step(job->loop, 1 + run.count / OPTIONS_PER_STEP);
}

static bool list_options(listing *job, run_visitor *visit)
{
    const polygon *areas = job->moves->listed.data;
    for (size_t i = 0; i < BUFFER_COUNT(&job->moves->listed, polygon); i++) {
        job->source = areas[i].source;
        if (!polygon_visit(&areas[i], job->at, visit, job))
            return false;
    }
    return true;
}

bool shapeless_add_values(shapeless *moves, const value_cells *cells, wythoff_position at,
                          option_values *options, valueset *listed, pace *loop)
{
    if (moves->total) {
        value_counts *counts = counts_at(moves, cells, at, loop);
        if (!counts)
            return false;
        if (counts_any(counts)) /* a set with words stands for some option */
            options->sets[options->set_count++] = &counts->present;
    }
    options->sets[options->set_count++] = listed;
    listing job = {moves, cells, at, loop, .values = options, .listed = listed};
    if (moves->listed.length)
        job.floor =
            valueset_mex(options->sets, options->set_count, options->leaps, options->leap_count);
    return pace_step(loop, 1) && list_options(&job, list_values);
}

bool shapeless_add_depths(shapeless *moves, const value_cells *cells, wythoff_position at,
                          depths *options, pace *loop)
{
    if (moves->total) {
        const value_counts *wins = counts_at(moves, cells, at, loop);
        if (!wins)
            return false;
        const value_counts *losses = wins + 1;
        merge_depths(options, (depths){counts_any(wins) ? counts_greatest(wins) + 1 : 0,
                                       counts_any(losses) ? counts_least(losses) + 1 : 0});
    }
    /* Few options are P, and only if none is do the others matter. */
    listing job = {moves, cells, at, loop, .nearest_and_deepest = options, .want_losses = true};
    if (!pace_step(loop, 1) || !list_options(&job, list_depths))
        return false;
    job.want_losses = false;
    return options->nearest_loss || list_options(&job, list_depths);
}
