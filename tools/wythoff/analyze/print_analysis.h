/* An analysis on standard output. */
#ifndef ANALYZE_PRINT_ANALYSIS_H
#define ANALYZE_PRINT_ANALYSIS_H

#include "wythoff.h"

typedef struct {
    const wythoff_info *info;
    wythoff_beam_summary summary;
    wythoff_beam beams[WYTHOFF_MAX_BEAMS];
    wythoff_period *periods; /* one for each row; nullptr without Grundy values */
    uint64_t corner;         /* from find_pairs_corner() */
} analysis;

void analysis_print_text(const analysis *found);
void analysis_print_json(const analysis *found);

#endif
