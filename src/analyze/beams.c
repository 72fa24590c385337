/* Measuring a table's beams reads the pairs three times.
 *
 * 1. The outer pairs show in which directions there are beams (clusters.c).
 * 2. Each pair joins the nearest beam, if that is within reach. This gives each beam its share, its
 *    line and its shape (beam_history.c).
 * 3. Each pair's distance from its beam's line gives the strays.
 *
 * In gdwn:1,2 the outer pairs gather near 1.478 and 2.248, so the beams part at 1.863. The pair
 * (7, 10) lies below that and joins the first; (11, 25) joins the second. Under slide:1,2 the one
 * beam has slope 1, and (0, 900) is out of its reach and counts as in no beam.
 */
#include <math.h> /* only for INFINITY */
#include <stdlib.h>

#include "analyze/beam_history.h"
#include "analyze/outer.h"
#include "analyze/real.h"
#include "base/arith.h"
#include "base/error.h"
#include "base/meter.h"

/* Near the corner a pair may stray this much further than those of the outer cluster suggest. */
constexpr int SLACK_POSITIONS = 4;

typedef struct {
    beam_history history;
    double reach; /* in y, from the cluster's median ray */
    double shared_weight, squared_stray;
} beam_tally;

typedef struct {
    const wythoff_info *info;
    wythoff_beam_summary *summary;
    double shared_weight, weight_elsewhere;
    cluster clusters[WYTHOFF_MAX_BEAMS];
    beam_tally tallies[WYTHOFF_MAX_BEAMS];
    wythoff_beam beams[WYTHOFF_MAX_BEAMS];
} fitting;

static double height_above(double slope, wythoff_position pair)
{
    return (double)pair.y - slope * (double)pair.x;
}

/* The nearest beam if it is within reach, else summary->count. */
static size_t beam_of(const fitting *state, wythoff_position pair)
{
    const cluster *outer = state->clusters;
    size_t count = state->summary->count, i = 0;
    while (i < count && outer[i].ceiling < INFINITY && height_above(outer[i].ceiling, pair) > 0)
        i++;
    if (i == count || height_above(outer[i].floor, pair) < 0)
        return count;
    double distance = absolute(height_above(outer[i].median_slope, pair));
    return distance <= state->tallies[i].reach ? i : count;
}

static void add_to_beam(void *context, wythoff_position pair, double weight)
{
    fitting *state = context;
    double shared = pair.x < state->summary->shared_columns ? weight : 0;
    size_t i = beam_of(state, pair);
    state->summary->pairs_read++;
    state->shared_weight += shared;
    if (i == state->summary->count) {
        state->weight_elsewhere += shared;
        return;
    }
    beam_tally *tally = &state->tallies[i];
    tally->shared_weight += shared;
    history_add(&tally->history, pair, halvings_holding(state->info, pair, BOARDS_COMPARED),
                weight);
}

static void add_stray(void *context, wythoff_position pair, double weight)
{
    fitting *state = context;
    size_t i = beam_of(state, pair);
    if (i == state->summary->count)
        return;
    wythoff_beam *line = &state->beams[i];
    double stray = absolute(height_above(line->slope, pair) - line->intercept);
    line->most_stray = MAX(line->most_stray, stray);
    state->tallies[i].squared_stray += weight * stray * stray;
}

static void start_tallies(fitting *state)
{
    wythoff_beam_summary *summary = state->summary;
    summary->shared_columns = state->info->rows;
    for (size_t i = 0; i < summary->count; i++) {
        const cluster *outer = &state->clusters[i];
        double breadth = (outer->most_slope - outer->least_slope) * outer->most_x;
        state->tallies[i].history.outer = outer;
        state->tallies[i].reach = 2 * breadth + SLACK_POSITIONS + outer->most_slope;
        uint64_t on_board = rounded_up((double)state->info->size / outer->most_slope);
        summary->shared_columns = MIN(summary->shared_columns, on_board);
    }
}

static double ratio(double part, double whole)
{
    return whole > 0 ? part / whole : 0;
}

/* All but the strays, which are measured from the line that this gives. */
static wythoff_beam measure_beam(const fitting *state, size_t i)
{
    const beam_history *history = &state->tallies[i].history;
    wythoff_beam found = {.wedge = history_is_wedge(history),
                          .slope = history->outer->median_slope,
                          .least_slope = history->outer->least_slope,
                          .most_slope = history->outer->most_slope,
                          .decimals = history_decimals(history),
                          .share = ratio(state->tallies[i].shared_weight, state->shared_weight)};
    if (!found.wedge) {
        found.slope += fit_slope(&history->boards[0].heights);
        found.intercept = fit_at(&history->boards[0].heights, 0);
    }
    return found;
}

static wythoff_status fit_beams(fitting *state, const sample *plan, wythoff_error *error)
{
    wythoff_beam_summary *summary = state->summary;
    TRY(clusters_find(plan, state->clusters, &summary->count, error));
    start_tallies(state);
    TRY(sample_walk(plan, "fitting lines", add_to_beam, state, error));
    summary->elsewhere = ratio(state->weight_elsewhere, state->shared_weight);
    for (size_t i = 0; i < summary->count; i++)
        state->beams[i] = measure_beam(state, i);
    if (summary->count)
        TRY(sample_walk(plan, "measuring strays", add_stray, state, error));
    for (size_t i = 0; i < summary->count; i++) {
        const beam_tally *tally = &state->tallies[i];
        double weight = tally->history.boards[0].heights.weight;
        state->beams[i].rms_stray = square_root(ratio(tally->squared_stray, weight));
    }
    return WYTHOFF_OK;
}

wythoff_status wythoff_find_beams(const wythoff_table *table, const wythoff_run *run,
                                  wythoff_beam *beams, size_t capacity,
                                  wythoff_beam_summary *summary, wythoff_error *error)
{
    REQUIRE(error, table, summary);
    if (capacity > 0)
        REQUIRE(error, beams);
    *summary = (wythoff_beam_summary){};
    meter progress = meter_of_run(run);
    sample plan;
    TRY(sample_plan(table, &progress, &plan, error));
    fitting *state = calloc(1, sizeof *state);
    if (!state)
        return FAIL_MEMORY(error);
    state->info = wythoff_table_info(table);
    state->summary = summary;
    wythoff_status status = fit_beams(state, &plan, error);
    for (size_t i = 0; i < MIN(summary->count, capacity); i++)
        beams[i] = state->beams[i];
    free(state);
    return status;
}
