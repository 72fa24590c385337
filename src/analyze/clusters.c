/* The outer pairs, sorted by y/x, are cut into clusters in two steps.
 *
 * The first cuts at gaps: empty stretches of y/x that are wider than any in a lattice of as many
 * points. That leaves pairs that fill an area in one piece, but also beams that lie close together.
 * The second cuts each piece at a hole: a stretch that is empty, but for a few stragglers, and wide
 * for that piece. Then it tries each side again. Take gdwn:31,50 at size 100,000:
 *
 *     y/x   1.601      1.609              1.621      1.628
 *             ###########                   ###########
 *
 * The 0.8% between the two is no gap, since 19,000 pairs need 1.4%. But it is half of the piece's
 * width, so it is a hole. Neither side has another, and so there are two clusters.
 *
 * Parallel lines leave a hole too. blocking:3 has pairs on y = 2x + 1 and y = 2x + 2, and none
 * between. They go in one direction, and so they stay one cluster.
 *
 * A cluster is a beam if it is narrow, long and not rare.
 */
#include "analyze/clusters.h"

#include <math.h> /* only for INFINITY */
#include <stdlib.h>

#include "analyze/fit.h"
#include "analyze/outer.h"
#include "analyze/real.h"
#include "base/arith.h"
#include "base/error.h"
#include "base/invariant.h"

/* These compare slopes by their logarithms, so they are relative: 0.01 is about 1%. */
constexpr double NARROWEST_GAP = 0.01;
constexpr double WIDEST_GAP = 0.15;
constexpr double WIDEST_BEAM = 0.15;

/* The least ratio of a beam's last outer x to its first. A whole ray has 2. */
constexpr double SHORTEST_BEAM = 1.4;

/* A hole's least part of the width of its piece. */
constexpr double NARROWEST_HOLE = 0.25;

/* Two rays from the corner have a divergence of 1, and parallel lines have 0. */
constexpr double LEAST_DIVERGENCE = 0.25;

enum {
    FEWEST_PAIRS = 4,
    FEWEST_BESIDE_HOLE = 16,  /* fewer leave holes by chance */
    PAIRS_PER_STRAGGLER = 20, /* of a hole's smaller side, in the hole; of a beam, on each flank */
    PAIRS_PER_OUTLIER = 500,  /* this part at each end of a piece doesn't count towards its width */
    PAIRS_PER_STREAK = 10     /* a side with a smaller part of its piece may be left in no beam */
};

typedef struct {
    size_t outer_pairs;
    cluster *beams;
    size_t count;
    double last_slope; /* the steepest in any beam or filled area so far; 0 if there is none */
} beam_search;

static outer_list part_of(outer_list piece, size_t from, size_t end)
{
    return (outer_list){piece.pairs + from, end - from};
}

static cluster summarize(outer_list piece)
{
    cluster c = {.least_slope = piece.pairs[0].slope,
                 .median_slope = piece.pairs[piece.count / 2].slope,
                 .most_slope = piece.pairs[piece.count - 1].slope,
                 .least_x = INFINITY};
    for (size_t i = 0; i < piece.count; i++) {
        c.least_x = MIN(c.least_x, piece.pairs[i].x);
        c.most_x = MAX(c.most_x, piece.pairs[i].x);
    }
    return c;
}

/* A lattice of n points has rays too: each holds up to about sqrt(n) of them, with a gap of about
 * 1 / sqrt(n) on either side. A beam must beat both. */
static double lattice_bound(size_t outer_pairs)
{
    return square_root((double)MAX(outer_pairs, 1));
}

static bool is_long_and_common(const beam_search *search, outer_list piece)
{
    cluster c = summarize(piece);
    return piece.count >= MAX(FEWEST_PAIRS, divide_up(search->outer_pairs, WYTHOFF_MAX_BEAMS)) &&
           (double)piece.count >= lattice_bound(search->outer_pairs) &&
           c.most_x >= SHORTEST_BEAM * c.least_x;
}

static bool is_narrow(outer_list piece)
{
    size_t skipped = piece.count / PAIRS_PER_STRAGGLER;
    double least = piece.pairs[skipped].slope, most = piece.pairs[piece.count - 1 - skipped].slope;
    return most / least <= exponential(WIDEST_BEAM);
}

/* Heights are measured from the ray of slope `base`, which keeps them small and so precise. */
static line_fit fit_heights(outer_list piece, double base)
{
    line_fit fit = {};
    for (const outer_pair *pair = piece.pairs; pair < piece.pairs + piece.count; pair++)
        fit_add(&fit, pair->x, (pair->slope - base) * pair->x, 1);
    return fit;
}

static bool are_parallel(outer_list below, outer_list above)
{
    double base = above.pairs[0].slope;
    line_fit lower = fit_heights(below, base), upper = fit_heights(above, base);
    double x = (lower.mean_x + upper.mean_x) / 2;
    double apart = fit_at(&upper, x) - fit_at(&lower, x);
    return absolute(fit_slope(&upper) - fit_slope(&lower)) * x < LEAST_DIVERGENCE * apart;
}

/* Stores the pairs on each side of the widest hole, if there is one. Stragglers inside it are on
 * neither side. */
static bool find_hole(outer_list piece, outer_list *below, outer_list *above)
{
    const outer_pair *pairs = piece.pairs;
    size_t outliers = piece.count / PAIRS_PER_OUTLIER, margin = MAX(outliers, FEWEST_BESIDE_HOLE);
    size_t under = 0, over = 0; /* the pairs that bound the widest stretch */
    double widest = 0;
    for (size_t i = margin - 1; i + margin < piece.count; i++) {
        size_t next = i + 1 + MIN(i + 1, piece.count - i - 1) / PAIRS_PER_STRAGGLER;
        if (pairs[next].slope - pairs[i].slope > widest) {
            widest = pairs[next].slope - pairs[i].slope;
            under = i;
            over = next;
        }
    }
    double piece_width = pairs[piece.count - 1 - outliers].slope - pairs[outliers].slope;
    if (widest <= NARROWEST_HOLE * piece_width)
        return false;
    /* The stretch took in as many pairs as it could. Give back those that adjoin a side. */
    double lowest = pairs[under].slope + widest / 4, highest = pairs[over].slope - widest / 4;
    while (pairs[under + 1].slope < lowest)
        under++;
    while (pairs[over - 1].slope > highest)
        over--;
    *below = part_of(piece, 0, under + 1);
    *above = part_of(piece, over, piece.count);
    return true;
}

/* One beam that swings from side to side can leave a hole, with a short stretch of it on each side.
 * Cutting there would lose it. */
static bool can_part_with(const beam_search *search, outer_list side, outer_list piece)
{
    return side.count < piece.count / PAIRS_PER_STREAK || is_long_and_common(search, side);
}

/* A cluster that is too wide for a beam is a filled area. It still bounds the beams beside it,
 * which would otherwise count its pairs as their own. */
static void add_cluster(beam_search *search, cluster c, bool narrow)
{
    double parting = (search->last_slope + c.least_slope) / 2;
    c.floor = search->last_slope > 0 ? parting : 0;
    c.ceiling = INFINITY;
    if (search->count) {
        cluster *previous = &search->beams[search->count - 1];
        previous->ceiling = MIN(previous->ceiling, parting);
    }
    search->last_slope = c.most_slope;
    if (narrow) {
        INVARIANT(search->count < WYTHOFF_MAX_BEAMS);
        search->beams[search->count++] = c;
    }
}

/* Each cut takes an eighth or more off the width, so the calls nest a few hundred deep at most. */
static void cut_at_holes(beam_search *search, outer_list piece)
{
    if (!is_long_and_common(search, piece))
        return;
    outer_list below, above;
    cluster c = summarize(piece);
    c.hollow = find_hole(piece, &below, &above) && !are_parallel(below, above);
    if (c.hollow && can_part_with(search, below, piece) && can_part_with(search, above, piece)) {
        cut_at_holes(search, below);
        cut_at_holes(search, above);
    } else {
        add_cluster(search, c, is_narrow(piece));
    }
}

static void cut_at_gaps(beam_search *search, outer_list outer)
{
    double gap = MIN(MAX(2 / lattice_bound(outer.count), NARROWEST_GAP), WIDEST_GAP);
    double gap_ratio = exponential(gap);
    for (size_t from = 0, end = 1; end <= outer.count; end++) {
        if (end == outer.count || outer.pairs[end].slope / outer.pairs[end - 1].slope > gap_ratio) {
            cut_at_holes(search, part_of(outer, from, end));
            from = end;
        }
    }
}

wythoff_status clusters_find(const sample *plan, cluster beams[WYTHOFF_MAX_BEAMS], size_t *count,
                             wythoff_error *error)
{
    outer_list outer;
    TRY(outer_collect(plan, &outer, error));
    beam_search search = {.outer_pairs = outer.count, .beams = beams};
    cut_at_gaps(&search, outer);
    free(outer.pairs);
    *count = search.count;
    return WYTHOFF_OK;
}
