#include "solve/general/open_heights.h"

void open_heights_reset(open_heights *column, heights section)
{
    column->window = section;
    column->first_word = section.low / 64;
    memset(column->closed, 0,
           (size_t)(section.high / 64 + 1 - column->first_word) * sizeof(uint64_t));
}

/* The bits of the word from height 64 * word that lie in the run. */
static uint64_t run_mask(heights run, int64_t word)
{
    return low_bits((uint64_t)(run.high + 1 - 64 * word)) &
           ~low_bits((uint64_t)MAX(run.low - 64 * word, 0));
}

static bool pace_words(pace *loop, heights run)
{
    return pace_step(loop, (uint64_t)(run.high - run.low) / HEIGHTS_PER_STEP);
}

static void close_run(open_heights *column, heights run, pace *loop)
{
    /* A run that reaches an end of the window costs nothing, however long it is. */
    if (run.low == column->window.low)
        column->window.low = run.high + 1;
    else if (run.high == column->window.high)
        column->window.high = run.low - 1;
    else if (pace_words(loop, run))
        for (int64_t word = run.low / 64; word <= run.high / 64; word++)
            *closed_word(column, word) |= run_mask(run, word);
}

/* The remainders repeat, so one period of them is worked out, and each word is cut from that. */
static void close_pattern(open_heights *column, const reach *by, wythoff_position source,
                          heights run)
{
    int64_t first_word = run.low / 64, period = by->period, phase = 0, phase_step = 64 % period;
    uint128 pattern = 0; /* bit n is height 64 * first_word + n */
    for (int64_t n = 0; n < period; n++)
        pattern |= (uint128)reach_has_remainders(by, source, 64 * first_word + n) << n;
    for (int64_t length = period; length < 128; length *= 2)
        /* NOLINTNEXTLINE(clang-analyzer-core.BitwiseShift): the period is positive */
        pattern |= pattern << length;
    for (int64_t word = first_word; pattern && word <= run.high / 64; word++) {
        *closed_word(column, word) |= (uint64_t)(pattern >> phase) & run_mask(run, word);
        phase += phase_step - (phase + phase_step < period ? 0 : period);
    }
}

void close_heights(open_heights *column, const reach *by, wythoff_position source, heights run,
                   pace *loop)
{
    if (by->period == 1) { /* no remainder depends on y */
        if (reach_has_remainders(by, source, run.low))
            close_run(column, run, loop);
    } else if (by->period && run.high - run.low > by->period) {
        if (pace_words(loop, run))
            close_pattern(column, by, source, run);
    } else if (pace_words(loop, run)) {
        for (; (run.low = first_open_height(column, run)) <= run.high && pace_step(loop, 1);
             run.low++)
            if (reach_has_remainders(by, source, run.low))
                close_height(column, run.low);
    }
}
