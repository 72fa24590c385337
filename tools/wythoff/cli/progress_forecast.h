/* How long work has still to go, judged by how its pace has changed. It reads no clock. */
#ifndef CLI_PROGRESS_FORECAST_H
#define CLI_PROGRESS_FORECAST_H

#include <stdint.h>

enum { FORECAST_MARKS = 4 };

constexpr uint64_t NO_FORECAST = UINT64_MAX;

typedef struct {
    uint64_t ms, done;
} milestone;

typedef struct {
    milestone start, latest;
    /* Each is about twice as long after the start as the one before. */
    milestone marks[FORECAST_MARKS];
} forecast;

/* Resumed work starts with some of it done. */
forecast forecast_start(milestone start);

/* Times never go back. A report that shows no more done is passed over. */
void forecast_note(forecast *history, milestone reached);

/* The milliseconds from the latest milestone until `total` is done; NO_FORECAST before the first.
 */
uint64_t forecast_ms_left(const forecast *history, uint64_t total);

#endif
