/* A line_history that holds, in a byte for each line, how many pairs are on it.
 *
 * Its changes are added up, where a set's are united. Take a page of four lines, which spans 0 and
 * 2 change:
 *
 *                    span 0    span 1    span 2    the counts
 *     after step 1   0 2 0 0             0 1 0 1   1 0 0 0
 *     after step 2   1 0 0 0             1 2 0 0   1 3 0 1
 *
 * So span 0 sees 1 0 0 0, spans 1 and 2 see 1 2 0 0, and span 3 sees 1 3 0 1. A count of 256 spills
 * into its neighbour. Only a wrong table gets that far, and then only in the sight of columns after
 * its first fault.
 */
#ifndef CHECK_HISTORY_COUNTS_H
#define CHECK_HISTORY_COUNTS_H

#include "check/line_history.h"

enum { COUNT_PAGE = PAGE_WORDS * sizeof(uint64_t) }; /* lines */

/* In step 1. */
static inline void counts_add(const history_view *view, uint64_t line)
{
    ((uint8_t *)history_changed_page(view, line / COUNT_PAGE))[line % COUNT_PAGE]++;
}

/* In step 3: the count of a line, followed by those of the rest of its page. */
static inline const uint8_t *counts_from(const history_view *view, uint64_t line)
{
    return (const uint8_t *)history_page(view, line / COUNT_PAGE) + line % COUNT_PAGE;
}

static inline uint64_t rest_of_page(uint64_t line)
{
    return COUNT_PAGE - line % COUNT_PAGE;
}

/* The view's own count of a line that the span added to in step 1. What is added there, this view
 * alone sees. */
static inline uint8_t *own_count(const history_view *view, uint64_t line)
{
    return (uint8_t *)view->own[line / COUNT_PAGE] + line % COUNT_PAGE;
}

#endif
