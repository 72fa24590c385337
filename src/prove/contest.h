/* The numerations' contest on one board: each makes a guess, and the likeliest are checked. */
#ifndef PROVE_CONTEST_H
#define PROVE_CONTEST_H

#include "prove/findings.h"
#include "prove/guess/boxes.h"
#include "prove/proof.h"

/* A numeration, and its latest guess. */
typedef struct {
    const numeration *numbers;
    wythoff_proof *guess; /* nullptr if it has made none, or gave up on the last */
    size_t record;        /* of that guess, among the findings' */
    unsigned digits;      /* that the guess had to go by */
    uint64_t states;      /* of all its levels together; UINT64_MAX with no guess */
    bool is_steady;       /* the guess was the same with fewer digits */
    bool is_slowing;      /* its states last grew by less than the fourth root of the board */
    bool is_out;          /* it is so far behind that it makes no more */
    counterexample found;
} contender;

/* A limit that a guess or its check ran into. If there was none, the message is empty. */
typedef struct {
    wythoff_limit limit;
    wythoff_error why;
} obstacle;

typedef struct {
    findings *record;
    meter *progress;
    size_t level_count;
    uint64_t most_states;
    contender contenders[MAX_NUMERATIONS]; /* the likeliest first */
    obstacle met;                          /* the last that the likeliest guess did */
} contest;

void contest_begin(contest *held);
void contest_end(contest *held);

/* Has each contender guess from a board, given as the boxes of each level. */
wythoff_status contest_guess(contest *held, table_boxes *const *levels, uint64_t size,
                             wythoff_error *error);

/* Checks the guesses that are worth it. If one is proved, the caller owns *proof, which is
 * unfinished; if none is, that is no failure. */
wythoff_status contest_check(contest *held, bool is_last, wythoff_proof **proof,
                             wythoff_error *error);

/* The largest board of at most this size that some contender can use the whole of. */
uint64_t contest_useful_size(const contest *held, uint64_t size);

static inline wythoff_guess *contender_record(const contest *held, const contender *of)
{
    return (wythoff_guess *)held->record->guesses.data + of->record;
}

#endif
