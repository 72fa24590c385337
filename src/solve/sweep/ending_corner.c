#include "solve/sweep/ending_corner.h"

#include "base/bits.h"
#include "base/invariant.h"

void corner_find_endings(const wythoff_rules *rules, unsigned level, uint64_t x, uint64_t end,
                         corner_column *column, pace *loop)
{
    INVARIANT(level <= 1 && x < end && end <= MAX_SEEDED_ENDING);
    const clause *clauses = rules->ending_clauses.data;
    wythoff_role wanted = level == 0 ? WYTHOFF_TERM_LOSS : WYTHOFF_TERM_WIN;
    uint64_t asked[COUNT_OF(column->ended)] = {};
    *column = (corner_column){};
    /* The clauses say which heights to ask about, and the conditions have the last word. */
    for (size_t i = 0; i < BUFFER_COUNT(&rules->ending_clauses, clause); i++) {
        stretch ys = clause_stretch(&clauses[i], (int128[VARIABLES]){[VAR_X] = x},
                                    (int128[VARIABLES]){[VAR_Y] = 1}, (stretch){x, end - 1});
        for (; ys.first <= ys.last && pace_step(loop, 1); ys.first++) {
            uint64_t y = (uint64_t)ys.first;
            if (bit_get(asked, y))
                continue;
            bit_set(asked, y);
            wythoff_role ending = wythoff_ending(rules, (wythoff_position){x, y});
            if (ending != WYTHOFF_TERM_OTHER)
                bit_set(column->ended, y);
            if (ending == wanted)
                bit_set(column->forced, y);
        }
    }
}
