/* Along a line, y/x closes in on the slope as the board grows. In a wedge it goes on swinging
 * between two edges. Here are the flatter beams of two games, by the y/x of their outer pairs:
 *
 *     size        25,000              100,000
 *     gdwn:1,2    1.4764 to 1.4796    1.4773 to 1.4784
 *     gdwn:3,5    1.5150 to 1.5663    1.5123 to 1.5658
 *
 * The first narrows, and is a line. The second is a wedge, and a line fitted to it would tilt with
 * the part of the swing at which the board ends. Its edges move in their third decimal, so two have
 * settled: 1.51 to 1.57.
 */
#include "analyze/beam_history.h"

#include "analyze/real.h"
#include "base/arith.h"

/* A wedge keeps this part of the spread of y/x that it had on each smaller board. Over three
 * doublings a line of fixed breadth keeps 1/8, and one that wanders like a random walk about 1/3.
 */
constexpr double WEDGE_KEEPS = 0.7;

/* Edges are set by a few pairs, and can agree on two boards by chance. So they are never taken to
 * be surer than this part of the width. */
constexpr double EDGE_DOUBT = 0.1;

/* Rounding y to a whole number makes a line stray by about this much. */
constexpr double LEAST_STRAY = 0.25;

enum { MOST_DECIMALS = 12 };

void history_add(beam_history *history, wythoff_position pair, unsigned halvings, double weight)
{
    double x = (double)pair.x, y = (double)pair.y, median = history->outer->median_slope;
    for (unsigned n = 0; n <= halvings && n < BOARDS_COMPARED; n++)
        fit_add(&history->boards[n].heights, x, y - median * x, weight);
    if (halvings == BOARDS_COMPARED || pair.x == 0)
        return;
    beam_on_board *board = &history->boards[halvings];
    board->least_slope = board->slopes.weight > 0 ? MIN(board->least_slope, y / x) : y / x;
    board->most_slope = MAX(board->most_slope, y / x);
    fit_add(&board->slopes, x, y / x - median, weight);
}

bool history_is_wedge(const beam_history *history)
{
    const cluster *outer = history->outer;
    double spread = fit_spread(&history->boards[0].slopes), earlier = 0;
    for (unsigned n = 1; n < BOARDS_COMPARED; n++)
        earlier = MAX(earlier, fit_spread(&history->boards[n].slopes));
    /* One step in x and one in y: the grid alone can scatter pairs that far. */
    bool broad = spread * outer->least_x > outer->median_slope + 1;
    return outer->hollow || (broad && spread >= WEDGE_KEEPS * earlier);
}

/* How far the slope moved in the last two doublings, or how far the pairs leave it open. */
static double slope_doubt(const beam_history *history)
{
    const beam_on_board *boards = history->boards;
    double doubt = LEAST_STRAY / history->outer->most_x;
    doubt = MAX(doubt, fit_spread(&boards[0].slopes));
    for (unsigned n = 1; n <= 2; n++)
        doubt = MAX(doubt, absolute(fit_slope(&boards[n].heights) - fit_slope(&boards[0].heights)));
    return doubt;
}

/* How far an edge moved in the last doubling. */
static double edge_doubt(const beam_history *history)
{
    const cluster *outer = history->outer;
    const beam_on_board *half = &history->boards[1];
    double moved = MAX(absolute(outer->least_slope - half->least_slope),
                       absolute(outer->most_slope - half->most_slope));
    return MAX(moved, EDGE_DOUBT * (outer->most_slope - outer->least_slope));
}

int history_decimals(const beam_history *history)
{
    const cluster *outer = history->outer;
    bool wedge = history_is_wedge(history);
    double doubt = wedge ? edge_doubt(history) : slope_doubt(history);
    double coarsest = MIN(outer->least_slope - outer->floor, outer->ceiling - outer->most_slope);
    if (wedge)
        coarsest = MIN(coarsest, outer->most_slope - outer->least_slope);
    /* One more decimal is given if its unit is no less than the doubt, or if the last one's is too
     * coarse to tell the beam from its neighbours. */
    int decimals = 1;
    for (uint64_t scale = 10; decimals < MOST_DECIMALS; scale *= 10) {
        double unit = 1 / (double)scale, next_unit = 1 / (double)(scale * 10);
        if (next_unit < doubt && unit <= coarsest)
            break;
        decimals++;
    }
    return decimals;
}
