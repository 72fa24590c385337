#include "base/pace.h"

#include "base/error.h"

bool pace_call(pace *loop)
{
    if (!loop->cancelled && loop->progress)
        loop->cancelled = meter_add(loop->progress, 0, nullptr) != WYTHOFF_OK;
    loop->steps = loop->cancelled ? 0 : -STEPS_PER_CALL;
    return !loop->cancelled;
}

wythoff_status pace_status(const pace *loop, wythoff_error *error)
{
    return loop->cancelled ? FAIL(error, WYTHOFF_CANCELLED, "interrupted") : WYTHOFF_OK;
}
