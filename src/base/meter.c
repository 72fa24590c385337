#include "base/meter.h"

#include "base/arith.h"
#include "base/error.h"

static void tell_caller(meter *progress, const char *note)
{
    uint64_t done = progress->done;
    wythoff_progress state = {progress->stage, MIN(done, progress->total), progress->total, note};
    if (progress->callback && !progress->callback(progress->context, &state))
        progress->cancelled = true;
}

void meter_start(meter *progress, const char *stage, uint64_t done, uint64_t total)
{
    progress->stage = stage;
    progress->total = MAX(total, 1);
    progress->done = done;
    tell_caller(progress, nullptr);
}

void meter_note(meter *progress, const char *note)
{
    tell_caller(progress, note);
}

wythoff_status meter_add(meter *progress, uint64_t done, wythoff_error *error)
{
    progress->done += done;
    /* The callback runs on one thread at a time. The others don't wait for it. */
    if (!atomic_exchange(&progress->calling, true)) {
        tell_caller(progress, nullptr);
        progress->calling = false;
    }
    return progress->cancelled ? FAIL(error, WYTHOFF_CANCELLED, "interrupted") : WYTHOFF_OK;
}
