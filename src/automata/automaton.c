#include "automata/automaton.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/error.h"
#include "base/invariant.h"
#include "base/memory.h"

/* With no more than this, a count of states always fits the 32 bits that number them. */
constexpr uint64_t MOST_STATES = UINT64_C(1) << 29;

bool automata_equal(const automaton *a, const automaton *b)
{
    return a && b && a->letters == b->letters && a->states == b->states &&
           !memcmp(a->next.data, b->next.data, a->next.length) &&
           !memcmp(a->values.data, b->values.data, a->values.length);
}

workshop workshop_open(const numeration *numbers, uint64_t most_states, meter *progress)
{
    /* A hash table that doubles needs its old slots and its new ones at once. */
    return (workshop){.numbers = numbers,
                      .most_states = MIN(most_states, MOST_STATES),
                      .most_bytes = memory_room(1) / 2,
                      .loop = pace_start(progress)};
}

workshop workshop_like(const workshop *other, meter *progress)
{
    return (workshop){other->numbers, other->most_states, other->most_bytes,
                      .loop = pace_start(progress)};
}

static uint64_t bytes_of(const automaton *of)
{
    return of->next.length + of->values.length;
}

static void automaton_free(automaton *unwanted)
{
    buffer_free(&unwanted->next);
    buffer_free(&unwanted->values);
    free(unwanted);
}

wythoff_status workshop_close(workshop *work, wythoff_error *error)
{
    for (size_t i = 0; i < BUFFER_COUNT(&work->made, automaton *); i++)
        automaton_free(((automaton **)work->made.data)[i]);
    buffer_free(&work->made);
    return work->status ? FAIL(error, work->status, "%s", work->why.message) : WYTHOFF_OK;
}

/* Only the first failure is kept. */
[[gnu::format(printf, 4, 0)]] static void record_failure(workshop *work, wythoff_status status,
                                                         wythoff_limit limit, const char *format,
                                                         va_list arguments)
{
    if (work->status)
        return;
    vsnprintf(work->why.message, sizeof work->why.message, format, arguments);
    work->status = status;
    work->limit = limit;
}

bool workshop_fail(workshop *work, wythoff_status status, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    record_failure(work, status, WYTHOFF_LIMIT_NONE, format, arguments);
    va_end(arguments);
    return false;
}

bool workshop_give_up(workshop *work, wythoff_limit limit, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    record_failure(work, WYTHOFF_UNDECIDED, limit, format, arguments);
    va_end(arguments);
    return false;
}

bool workshop_has_memory(workshop *work, bool enough)
{
    return enough ? !work->status : workshop_fail(work, WYTHOFF_SYSTEM, OUT_OF_MEMORY);
}

bool workshop_allows(workshop *work, uint64_t states, uint64_t bytes, uint64_t steps)
{
    if (states > work->most_states)
        return workshop_give_up(work, WYTHOFF_LIMIT_STATES,
                                "an automaton passed the cap of %s states",
                                grouped(work->most_states).text);
    if (bytes + work->held_bytes > work->most_bytes)
        return workshop_give_up(work, WYTHOFF_LIMIT_MEMORY,
                                "the automata passed %s, which is half of the memory",
                                byte_size(work->most_bytes).text);
    if (!work->status && !pace_step(&work->loop, steps))
        work->status = pace_status(&work->loop, &work->why);
    return !work->status;
}

void workshop_expect(workshop *work, uint64_t units)
{
    if (work->loop.progress)
        meter_start(work->loop.progress, work->loop.progress->stage, 0, units);
}

void workshop_count(workshop *work, uint64_t units)
{
    if (work->loop.progress && !work->status)
        work->status = meter_add(work->loop.progress, units, &work->why);
}

void automaton_discard(workshop *work, const automaton *unwanted)
{
    automaton **made = work->made.data;
    size_t count = BUFFER_COUNT(&work->made, automaton *);
    for (size_t i = count; i-- > 0;)
        if (made[i] == unwanted) {
            work->held_bytes -= bytes_of(made[i]);
            automaton_free(made[i]);
            made[i] = made[count - 1];
            work->made.length -= sizeof(automaton *);
            return;
        }
}

automaton *automaton_begin(workshop *work, unsigned tracks)
{
    INVARIANT(tracks >= 1 && tracks <= MAX_TRACKS);
    automaton *begun = calloc(1, sizeof *begun);
    automaton **listed =
        begun ? (automaton **)buffer_extend(&work->made, sizeof(automaton *)) : nullptr;
    if (!listed) {
        free(begun);
        workshop_has_memory(work, false);
        return nullptr;
    }
    *listed = begun;
    begun->tracks = tracks;
    begun->letters = 1;
    for (unsigned track = 0; track < tracks; track++)
        begun->letters *= work->numbers->digits;
    return automaton_add_state(work, begun, 0, 0) ? begun : nullptr;
}

uint32_t *automaton_add_state(workshop *work, automaton *to, unsigned value, uint64_t bytes)
{
    if (value > MAX_VALUE)
        workshop_give_up(work, WYTHOFF_LIMIT_NUMBERS, "a count passed %s", grouped(MAX_VALUE).text);
    if (!to || !workshop_allows(work, to->states, bytes, to->letters))
        return nullptr;
    uint64_t before = bytes_of(to);
    uint32_t *row = buffer_extend(&to->next, to->letters * sizeof *row);
    uint16_t *its_value = buffer_extend(&to->values, sizeof *its_value);
    work->held_bytes += bytes_of(to) - before;
    if (!row || !its_value) {
        workshop_has_memory(work, false);
        return nullptr;
    }
    to->states++;
    *its_value = (uint16_t)value;
    return memset(row, 0, to->letters * sizeof *row);
}
