/* Finite automata that read several numbers at once, and the workshop in which they are made.
 *
 * Each number is a *track*. A *letter* is one digit from each track, and a word of letters is read
 * from its most significant end, with the shorter numbers padded by zeros. In Fibonacci's
 * numeration 3 is 100 and 5 is 1000, so the position (3, 5) is the word
 *
 *     x   0 1 0 0
 *     y   1 0 0 0        whose letters are numbered 1, 2, 0, 0.
 *
 * An automaton gives each word a *value*: that of the state in which the word ends. It *accepts*
 * the words whose value isn't 0. Most automata are sets, with the values 0 and 1; others count.
 *
 * State 0 is dead: it has the value 0, and leads only to itself. State 1 is the start, if anything
 * is accepted. Every operation's result is minimal, with its states in breadth-first order, so two
 * that give the same values are the same arrays.
 *
 * Failure. An operation that runs into a cap, a cancel or a lack of memory records that in the
 * workshop, and gives nullptr. So does any operation that is given nullptr, and no test holds of
 * nullptr. A long calculation therefore needs to look at the workshop's status only once, at its
 * end.
 */
#ifndef AUTOMATA_AUTOMATON_H
#define AUTOMATA_AUTOMATON_H

#include "automata/numeration.h"
#include "automata/tuples.h"
#include "base/pace.h"

enum { MAX_TRACKS = 4, MAX_VALUE = UINT16_MAX, DEAD = 0, START = 1 };

typedef struct {
    unsigned tracks;
    uint32_t letters, states;
    buffer next;   /* of uint32_t: for each state, where each letter leads */
    buffer values; /* of uint16_t */
} automaton;

static inline uint32_t first_state(const automaton *of)
{
    return of->states > START ? START : DEAD;
}

static inline const uint32_t *state_row(const automaton *of, uint32_t state)
{
    return (const uint32_t *)of->next.data + (size_t)state * of->letters;
}

static inline unsigned state_value(const automaton *of, uint32_t state)
{
    return ((const uint16_t *)of->values.data)[state];
}

static inline bool accepts_nothing(const automaton *of)
{
    return of && of->states == 1;
}

bool automata_equal(const automaton *a, const automaton *b);

/* A workshop owns the automata that are made in it, and keeps them within its caps. It serves one
 * thread; a finished automaton may be read by many. */
typedef struct {
    const numeration *numbers;
    uint64_t most_states; /* of one automaton, before it is minimised */
    uint64_t most_bytes;  /* of all of them, and of the operation in hand */
    pace loop;
    wythoff_status status; /* of the first failure; WYTHOFF_UNDECIDED for a cap */
    wythoff_limit limit;   /* which cap that was */
    wythoff_error why;
    buffer made; /* of automaton * */
    uint64_t held_bytes;
} workshop;

/* `progress` may be nullptr. */
workshop workshop_open(const numeration *numbers, uint64_t most_states, meter *progress);

/* An empty one with the same numeration and caps, which saves asking the system for its memory. */
workshop workshop_like(const workshop *other, meter *progress);

/* Frees its automata. Returns its status, and if that is a failure, gives the reason. */
wythoff_status workshop_close(workshop *work, wythoff_error *error);

/* Records a failure, unless there has been one. Returns false. */
[[gnu::format(printf, 3, 4)]] bool workshop_fail(workshop *work, wythoff_status status,
                                                 const char *format, ...);

/* The same for a limit that was reached, which is WYTHOFF_UNDECIDED. */
[[gnu::format(printf, 3, 4)]] bool workshop_give_up(workshop *work, wythoff_limit limit,
                                                    const char *format, ...);

/* Records a lack of memory, unless `enough`. Returns whether all is still well. */
bool workshop_has_memory(workshop *work, bool enough);

/* Counts `steps` of work, by an operation that has so many states and bytes of its own. Returns
 * whether it may go on. */
bool workshop_allows(workshop *work, uint64_t states, uint64_t bytes, uint64_t steps);

/* For the progress shown: how many units the whole work has, and that some more are done. */
void workshop_expect(workshop *work, uint64_t units);
void workshop_count(workshop *work, uint64_t units);

/* Frees an automaton early. nullptr is allowed. */
void automaton_discard(workshop *work, const automaton *unwanted);

/* An automaton that has only its dead state, to which a construction adds the rest. */
automaton *automaton_begin(workshop *work, unsigned tracks);

/* Adds the next state, and returns its row, all DEAD, to be filled in; or nullptr on a failure.
 * `bytes` are what else the construction holds. */
uint32_t *automaton_add_state(workshop *work, automaton *to, unsigned value, uint64_t bytes);

/* The digit that a letter has on one track. The first track's is the most significant. */
static inline unsigned letter_digit(uint32_t letter, unsigned digits, unsigned tracks,
                                    unsigned track)
{
    for (unsigned later = track + 1; later < tracks; later++)
        letter /= digits;
    return letter % digits;
}

#endif
