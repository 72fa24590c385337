/* The time to get d units done is taken to grow as d^p, for a power p from 1 to 2.
 *
 * Say that a job of 1,000 units gets to these points:
 *
 *     seconds          1     2     4     16
 *     done            10    14    20     40
 *     ms for a unit      250   333   600
 *
 * The times of the first two stretches are as 14^p - 10^p to 20^p - 14^p for p near 2, and so it is
 * with the last two. The last took 12 s for 40^2 - 20^2, so 1000^2 - 40^2 will take 9,984 s. The
 * mean pace would have promised 384 s. Only differences of times count, so this holds for resumed
 * work.
 *
 * A power that is a little too high makes the forecast far too long. So the lower of the two powers
 * is taken: a machine that gets busy slows the work once, and growth slows it again and again.
 */
#include "cli/progress_forecast.h"

#include <math.h>
#include <string.h>

#include "base/arith.h"

/* Steeper work, as under some conditions, is forecast too short. */
constexpr double STEEPEST_POWER = 2.0;
constexpr double NOISE = 1.15; /* a pace that slows by less than this factor counts as level */
constexpr double LONGEST_MS = 1e18;

enum { HALVINGS = 20 };

forecast forecast_start(milestone start)
{
    return (forecast){start, start, {start, start, start, start}};
}

void forecast_note(forecast *history, milestone reached)
{
    if (reached.done <= history->latest.done)
        return;
    history->latest = reached;
    milestone *newest = &history->marks[FORECAST_MARKS - 1];
    if (reached.ms - history->start.ms > 2 * (newest->ms - history->start.ms)) {
        memmove(history->marks, history->marks + 1, (FORECAST_MARKS - 1) * sizeof *newest);
        *newest = reached;
    }
}

/* How long the stretch from b to `end` takes, if time grows as this power. */
static double predicted_ms(milestone a, milestone b, uint64_t end, double power)
{
    double at_a = pow((double)a.done, power), at_b = pow((double)b.done, power);
    return (double)(b.ms - a.ms) * (pow((double)end, power) - at_b) / MAX(at_b - at_a, 1);
}

/* The power by which the stretch from a to b predicts the one from b to c. */
static double power_between(milestone a, milestone b, milestone c)
{
    double low = 1, high = STEEPEST_POWER, taken = (double)(c.ms - b.ms);
    if (a.done == b.done || taken <= NOISE * predicted_ms(a, b, c.done, 1))
        return 1;
    for (int i = 0; i < HALVINGS; i++) {
        double middle = (low + high) / 2;
        if (predicted_ms(a, b, c.done, middle) < taken)
            low = middle;
        else
            high = middle;
    }
    return high;
}

uint64_t forecast_ms_left(const forecast *history, uint64_t total)
{
    /* The newest mark may be too close to the latest milestone to show a pace. */
    const milestone *marks = history->marks, latest = history->latest;
    if (latest.done == marks[2].done)
        return NO_FORECAST;
    double power = fmin(power_between(marks[0], marks[1], marks[2]),
                        power_between(marks[1], marks[2], latest));
    return (uint64_t)fmin(predicted_ms(marks[2], latest, MAX(total, latest.done), power),
                          LONGEST_MS);
}
