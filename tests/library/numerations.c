#include "numerations.h"

const definition definitions[] = {{"fibonacci", {1, 1}, 2},
                                  {"base:2", {2}, 2},
                                  {"pell", {2, 1}, 2},
                                  {"tribonacci", {1, 1, 1}, 2},
                                  {"recurrence:2,1", {2, 1}, 3},
                                  {"base:3", {3}, 3},
                                  {"recurrence:2,2", {2, 2}, 3},
                                  {"recurrence:3,2", {3, 2}, 4},
                                  {"recurrence:2,2,1", {2, 2, 1}, 3},
                                  {"recurrence:3,1,1", {3, 1, 1}, 4},
                                  {"base:10", {10}, 10},
                                  {"base:16", {16}, 16},
                                  {"recurrence:15,7", {15, 7}, 16},
                                  {"recurrence:1,1,1,1,1,1,1,1", {1, 1, 1, 1, 1, 1, 1, 1}, 2}};

numeration numbers;
workshop work;
int64_t places[LONGEST];
size_t place_count;

void open_numeration(const definition *of)
{
    EXPECT_OK(numeration_parse(of->name, &numbers, &error));
    work = workshop_open(&numbers, UINT64_MAX, nullptr);
    places[0] = 1;
    places[1] = of->second_place;
    for (place_count = 2;; place_count++) {
        int64_t place = of->times[MIN(place_count, MAX_ORDER)] != 0;
        for (size_t j = 0; of->times[j] && j < place_count; j++)
            place += of->times[j] * places[place_count - 1 - j];
        if (place >> 50)
            return;
        places[place_count] = place;
    }
}

void close_numeration(void)
{
    EXPECT_OK(workshop_close(&work, &error));
}

void write_greedily(int64_t number, uint8_t *digits, size_t length)
{
    for (size_t m = length; m-- > 0; number %= places[m])
        digits[m] = (uint8_t)(number / places[m]);
}

int64_t random_within(int64_t size)
{
    return (int64_t)random_below(2 * (uint64_t)size + 1) - size;
}
