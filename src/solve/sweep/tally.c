#include "solve/sweep/tally.h"

#include <stdlib.h>

#include "base/arith.h"

bool tally_init(tally *counted, uint64_t lines, unsigned most)
{
    *counted = (tally){.counts = calloc(lines + COUNTS_PADDING, sizeof *counted->counts)};
    for (; counted->counts && counted->levels < MIN(most, TALLY_LEVELS); counted->levels++)
        if (!markset_init(&counted->at_least[counted->levels], lines))
            return false;
    return counted->counts != nullptr;
}

void tally_free(tally *counted)
{
    for (unsigned level = 0; level < counted->levels; level++)
        markset_free(&counted->at_least[level]);
    free(counted->counts);
}

uint64_t tally_memory(uint64_t lines, unsigned most)
{
    return capped_add(capped_mul(lines, sizeof(uint16_t)),
                      capped_mul(markset_memory(lines), MIN(most, TALLY_LEVELS)));
}

void tally_unsettle(tally *counted, uint64_t line)
{
    if (line - counted->steady_from < counted->steady_end - line)
        counted->steady_from = line + 1;
    else
        counted->steady_end = line;
}
