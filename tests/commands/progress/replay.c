/* Feeds made-up times to the forecast.
 *
 * Reads lines of "MS DONE TOTAL". For each after the first, prints the milliseconds left, or -1.
 */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "cli/progress_forecast.h"

int main(void)
{
    forecast history = {};
    char line[128];
    for (int count = 0; fgets(line, sizeof line, stdin); count++) {
        char *rest = line;
        uint64_t ms = strtoull(rest, &rest, 10), done = strtoull(rest, &rest, 10);
        if (count == 0) {
            history = forecast_start((milestone){ms, done});
            continue;
        }
        forecast_note(&history, (milestone){ms, done});
        printf("%" PRId64 "\n", (int64_t)forecast_ms_left(&history, strtoull(rest, nullptr, 10)));
    }
    return 0;
}
