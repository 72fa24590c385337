/* A clock to preload, which no real time moves. Its nth reading is TICK_MS * n^TICK_POWER. */
#include <stdint.h>
#include <stdlib.h>
#include <time.h>

static uint64_t setting(const char *name)
{
    const char *text = getenv(name);
    return text ? strtoull(text, nullptr, 10) : 1;
}

/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): libc's are reserved */
int clock_gettime(clockid_t, struct timespec *now)
{
    static _Atomic uint64_t readings;
    uint64_t n = readings++, ms = setting("TICK_MS");
    for (uint64_t power = setting("TICK_POWER"); power; power--)
        ms *= n;
    *now = (struct timespec){.tv_sec = (time_t)(ms / 1000), .tv_nsec = (long)(ms % 1000) * 1000000};
    return 0;
}
