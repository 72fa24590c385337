/* Remembering what each stride of eight columns did to a front.
 *
 * Take Maharaja's columns 16 to 23, with fronts written as in front.h:
 *
 *     the case      front (-1, 1); columns taken x.xx...x
 *     its result    steps (2, 3), (3, 1), (1, 4), (1, 3); the floor rises by 4; front (-2, 1)
 *
 * That doesn't depend on where the front stands, and along a beam the same few cases come round
 * again and again: Maharaja's first twenty million columns have under 300. So each is worked out
 * once, by front.c, and after that its pairs cost one look at a table.
 *
 * Nothing here is known beforehand. Once the memo is full, columns that leave its fronts are solved
 * plainly, until they come back to one.
 */
#ifndef SOLVE_FRONT_STRIDES_H
#define SOLVE_FRONT_STRIDES_H

#include "format/beam_steps.h"
#include "solve/front/front.h"

/* For one thread. It is one allocation, which free() releases. */
typedef struct stride_memo stride_memo;

/* nullptr if memory runs out. */
stride_memo *strides_new(const front_rules *rules);
uint64_t strides_memory(void);

/* The distinct steps met so far. A step keeps its number until strides_make_room(). */
const step_alphabet *strides_alphabet(const stride_memo *memo);

/* Forgets everything if the alphabet is more than half full. */
void strides_make_room(stride_memo *memo);

/* Solves `columns` columns, a multiple of 64. Bit i of `taken` is about column at->x + i. Writes
 * the number of the step to each pair from *numbers on, and moves that past them. There must be
 * room for `columns` numbers. Returns false if the beam is too wide for a front or the alphabet. */
bool strides_solve(stride_memo *memo, placed_front *at, const uint64_t *taken, uint64_t columns,
                   uint8_t **numbers);

#endif
