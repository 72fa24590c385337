#include "plot/axis.h"

#include "base/arith.h"
#include "plot/font.h"

enum {
    MOST_STEPS = 10,
    FINE_COUNT = 200 /* from here on, the far edge passes for the middle of the next square */
};

constexpr double LABEL_GAP_EMS = 1.5;

static void set_step(axis *scale, uint64_t step)
{
    static const char *const names[] = {" (millions)", " (billions)", " (trillions)"};
    scale->step = step;
    scale->unit = 1;
    scale->unit_name = "";
    for (uint64_t i = 0, unit = 1000000; i < COUNT_OF(names) && unit <= step; i++, unit *= 1000) {
        scale->unit = unit;
        scale->unit_name = names[i];
    }
    scale->first_tick = divide_up(scale->first, step) * step;
    scale->last_tick = (scale->first + scale->count - (scale->count < FINE_COUNT)) / step * step;
    scale->widest_label = font_width(axis_label(scale, scale->last_tick).text);
}

static bool labels_fit(const axis *scale, double ems, bool across)
{
    double spacing = ems * (double)scale->step / (double)scale->count;
    return scale->count <= MOST_STEPS * scale->step &&
           spacing >= (across ? scale->widest_label : 1) + LABEL_GAP_EMS;
}

axis axis_plan(uint64_t first, uint64_t count, double ems, bool across)
{
    static const uint64_t leading[] = {1, 2, 5};
    axis scale = {.first = first, .count = count};
    for (uint64_t power = 1;; power *= 10) {
        for (size_t i = 0; i < COUNT_OF(leading); i++) {
            if (leading[i] * power > count) /* such a step might leave no tick at all */
                return scale;
            set_step(&scale, leading[i] * power);
            if (labels_fit(&scale, ems, across))
                return scale;
        }
    }
}

double axis_place(const axis *scale, uint64_t tick)
{
    return MIN(((double)(tick - scale->first) + 0.5) / (double)scale->count, 1);
}

number_text axis_label(const axis *scale, uint64_t tick)
{
    return grouped(tick / scale->unit);
}
