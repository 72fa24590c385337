/* Reporting how far a job has come, and hearing that the caller wants it to stop. */
#ifndef BASE_METER_H
#define BASE_METER_H

#include <stdatomic.h>

#include "wythoff.h"

/* A caller's progress callback, made safe to use from many threads. */
typedef struct {
    wythoff_progress_fn *callback;
    void *context;
    const char *stage;
    uint64_t total;
    _Atomic uint64_t done;
    atomic_bool calling, cancelled;
} meter;

/* `run` may be nullptr. */
static inline meter meter_of_run(const wythoff_run *run)
{
    return (meter){.callback = run ? run->progress : nullptr,
                   .context = run ? run->context : nullptr};
}

/* Neither of these may overlap another call. */
void meter_start(meter *progress, const char *stage, uint64_t done, uint64_t total);
void meter_note(meter *progress, const char *note);

/* Counts more work as done. Gives WYTHOFF_CANCELLED from the moment that the callback asks. */
wythoff_status meter_add(meter *progress, uint64_t done, wythoff_error *error);

#endif
