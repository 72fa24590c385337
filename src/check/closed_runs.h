/* Runs: long stretches of one direction's lines that a thread has found to be closed.
 *
 * A run vouches for all its lines, or only for the even or the odd ones. Two of the second kind can
 * close a stretch of a column together, as they often do under gdwn:5,8:
 *
 *     diagonals    x . x . x . x . x . x .
 *     rows         . x . x x x . x . x x x
 *
 * Lines stay closed, so a run serves the later columns too, and grows at both ends as they need it.
 */
#ifndef CHECK_CLOSED_RUNS_H
#define CHECK_CLOSED_RUNS_H

#include "base/cpu.h"
#include "check/line_history.h"

enum { MOST_RUNS = 16 };

/* Which lines of a word, or which rows of a window. */
constexpr uint64_t ALL_PLACES = UINT64_MAX;
constexpr uint64_t EVEN_PLACES = UINT64_MAX / 3;
constexpr uint64_t ODD_PLACES = ~EVEN_PLACES;

typedef struct {
    size_t direction;
    uint64_t from, to; /* without `to` */
} closed_run;

/* The latest runs of one kind. Starts zeroed. */
typedef struct {
    closed_run at[MOST_RUNS];
    size_t count, next_replaced;
} run_list;

typedef struct {
    run_list whole, even, odd;
} closed_runs;

/* How many lines at the bottom of a window are closed, up to 63. */
ALWAYS_INLINE uint64_t closed_at_bottom(uint64_t window)
{
    return (uint64_t)__builtin_ctzll(~window | UINT64_C(1) << 63);
}

/* The first open line from `line` on, among the `places` of the window that starts there. Notes the
 * run up to it, and doesn't go through a known one again. */
uint64_t runs_next_open(closed_runs *runs, const history_view *view, size_t direction,
                        uint64_t line, uint64_t places);

/* The end of a whole run that row y is known to lie in; or y. Row 0 is on line first[direction]. A
 * run that seems to end below row `top` is first moved on, by up to a window. */
ALWAYS_INLINE uint64_t runs_jump(closed_runs *runs, const history_view *view, const uint64_t *first,
                                 uint64_t y, uint64_t top)
{
    for (closed_run *run = runs->whole.at; run < runs->whole.at + runs->whole.count; run++) {
        uint64_t line = first[run->direction] + y;
        if (line >= run->from && line < run->to) {
            if (y + run->to - line < top)
                run->to += closed_at_bottom(history_window(view, run->to));
            return y + run->to - line;
        }
    }
    return y;
}

#endif
