#include "solve/front/strides.h"

#include <stdlib.h>

#include "base/invariant.h"

enum {
    STRIDE_COLUMNS = 8,
    /* The table's rows are not a power of two long, or they would compete for the cache's sets. */
    MOST_FRONTS = 1019,
    FRONT_SLOTS_LOG = 12,
    STEP_HINTS_LOG = 10
};

/* The result of one case. It is all zeros until that is first met. */
typedef struct {
    uint16_t after; /* the number of the front that it leaves */
    uint16_t count;
    uint32_t rise;                   /* of the floor */
    uint8_t numbers[STRIDE_COLUMNS]; /* of its `count` steps */
} stride;

/* Fronts are numbered from 1, so that 0 can stand for none. */
struct stride_memo {
    front_rules rules;
    step_alphabet alphabet;
    uint8_t step_hints[1 << STEP_HINTS_LOG]; /* the number of the last step with each hash */
    unsigned front_count;
    uint16_t front_slots[1 << FRONT_SLOTS_LOG]; /* a hash table of the fronts' numbers */
    front fronts[MOST_FRONTS + 1];
    alignas(16) stride strides[1 << STRIDE_COLUMNS][MOST_FRONTS + 1]; /* by `taken`, and front */
};

stride_memo *strides_new(const front_rules *rules)
{
    stride_memo *memo = calloc(1, sizeof *memo);
    if (memo)
        memo->rules = *rules;
    return memo;
}

uint64_t strides_memory(void)
{
    return sizeof(stride_memo);
}

const step_alphabet *strides_alphabet(const stride_memo *memo)
{
    return &memo->alphabet;
}

void strides_make_room(stride_memo *memo)
{
    if (memo->alphabet.count <= MOST_BEAM_STEPS / 2)
        return;
    front_rules rules = memo->rules;
    memset(memo, 0, sizeof *memo);
    memo->rules = rules;
}

/* Multiplying by a large odd number mixes every bit into the top ones, which are kept. */
static size_t hash_of(uint64_t key, unsigned bits)
{
    return key * UINT64_C(0xD6E8FEB86659FD93) >> (64 - bits);
}

static bool steps_equal(pair_step a, pair_step b)
{
    return a.dx == b.dx && a.dy == b.dy;
}

/* Returns false if the step is new and the alphabet is full. */
static bool number_step(stride_memo *memo, pair_step step, uint8_t *number)
{
    step_alphabet *alphabet = &memo->alphabet;
    uint8_t *hint = &memo->step_hints[hash_of((step.dx << 16) + step.dy, STEP_HINTS_LOG)];
    size_t i = *hint;
    if (i >= alphabet->count || !steps_equal(alphabet->steps[i], step))
        for (i = 0; i < alphabet->count && !steps_equal(alphabet->steps[i], step);)
            i++;
    if (i == MOST_BEAM_STEPS)
        return false;
    if (i == alphabet->count)
        alphabet->steps[alphabet->count++] = step;
    *number = *hint = (uint8_t)i;
    return true;
}

/* 0 if the front is new and the memo is full. */
static uint16_t number_front(stride_memo *memo, const front *near)
{
    uint64_t key = 0;
    for (const near_pair *pair = near->pairs; pair < near->pairs + near->count; pair++)
        key = key * 1000003 + (uint64_t)(pair->x * 1021 + pair->gap);
    size_t i = hash_of(key, FRONT_SLOTS_LOG);
    while (memo->front_slots[i] && !fronts_equal(&memo->fronts[memo->front_slots[i]], near))
        i = (i + 1) % COUNT_OF(memo->front_slots);
    if (!memo->front_slots[i] && memo->front_count < MOST_FRONTS) {
        memo->fronts[++memo->front_count] = *near;
        memo->front_slots[i] = (uint16_t)memo->front_count;
    }
    return memo->front_slots[i];
}

/* As front_solve(), but gives the steps as strides_solve() does. */
static bool solve_plainly(stride_memo *memo, placed_front *at, uint64_t taken, int columns,
                          uint8_t **numbers)
{
    found_steps found;
    if (!front_solve(&memo->rules, at, taken, columns, &found))
        return false;
    memo->alphabet.most_fall = MAX(memo->alphabet.most_fall, found.height);
    for (size_t i = 0; i < found.count; i++)
        if (!number_step(memo, found.steps[i], (*numbers)++))
            return false;
    return true;
}

/* Works out a case that the memo lacks. Returns false if it can't be kept. */
[[gnu::noinline]] static bool learn(stride_memo *memo, size_t before, uint8_t taken)
{
    placed_front at = {.near = memo->fronts[before]};
    stride *added = &memo->strides[taken][before];
    uint8_t *numbers = added->numbers;
    if (!solve_plainly(memo, &at, taken, STRIDE_COLUMNS, &numbers))
        return false;
    added->after = number_front(memo, &at.near);
    added->count = (uint16_t)(numbers - added->numbers);
    added->rise = (uint32_t)at.floor;
    return added->after != 0;
}

/* Takes the front numbered *near through 64 columns. Returns false, having moved nothing on, if the
 * memo has no room for a case. */
static inline bool recall_word(stride_memo *memo, uint64_t taken, size_t *near, uint64_t *floor,
                               uint8_t **numbers)
{
    size_t next = *near;
    uint64_t rise = 0;
    uint8_t *out = *numbers;
#pragma GCC unroll 8
    for (int i = 0; i < 64; i += STRIDE_COLUMNS) {
        const stride *known = &memo->strides[taken >> i & UINT8_MAX][next];
        if (__builtin_expect(!known->after, 0) && !learn(memo, next, (uint8_t)(taken >> i)))
            return false;
        next = known->after;
        rise += known->rise;
        memcpy(out, known->numbers, sizeof known->numbers); /* quicker than `count` of them */
        out += known->count;
    }
    *near = next;
    *floor += rise;
    *numbers = out;
    return true;
}

/* Solves whole words of columns for as long as the memo serves. Returns how many words. */
static size_t solve_from_memo(stride_memo *memo, placed_front *at, const uint64_t *taken,
                              size_t words, uint8_t **numbers)
{
    size_t near = number_front(memo, &at->near), done = 0;
    if (!near)
        return 0;
    while (done < words && recall_word(memo, taken[done], &near, &at->floor, numbers))
        done++;
    at->x += 64 * done;
    at->near = memo->fronts[near];
    return done;
}

bool strides_solve(stride_memo *memo, placed_front *at, const uint64_t *taken, uint64_t columns,
                   uint8_t **numbers)
{
    INVARIANT(columns % 64 == 0);
    for (size_t done = 0, words = columns / 64; done < words;) {
        done += solve_from_memo(memo, at, taken + done, words - done, numbers);
        if (done < words && !solve_plainly(memo, at, taken[done++], 64, numbers))
            return false;
    }
    return true;
}
