/* With x and y given, the automata of a move and of the set leave only the option's digits open.
 *
 * So the options are the paths through a *trellis*, which has a layer for each digit. A node is a
 * state of both automata, and a link chooses a digit of u and one of v. These are the three options
 * of (5, 5) in Wythoff's game, once the links that lead nowhere have been dropped:
 *
 *     u, v      down a column   o --1,0-- o --0,1-- o --0,0-- o --0,0-- o      (5, 3)
 *               diagonally      o --0,0-- o --0,0-- o --0,0-- o --0,0-- o      (0, 0)
 *               along a row     o --0,1-- o --1,0-- o --0,0-- o --0,0-- o      (3, 5)
 *
 * There may be far more paths than can be listed, so they are counted off as by an odometer. Each
 * digit of u is chosen as small as it can be, and then each of v. A place where a larger digit was
 * possible is a *fork*: above, u has one at its first place and one at its second. The next option
 * goes back to the last fork of v, or if there is none, to the last of u. So it costs only as much
 * as the digits that change.
 *
 * No move makes a heap larger than the larger one was, so an option needs no more digits than the
 * position.
 */
#include "prove/option_search.h"

#include <stdlib.h>

enum { U, V };

/* Nearly all links lead nowhere within a few layers, so they are dropped after every so many. */
enum { LAYERS_AT_ONCE = 256 };

constexpr uint32_t MOST_NODES = UINT32_C(1) << 31;
constexpr uint32_t DROPPED = UINT32_MAX;

typedef struct {
    uint32_t from, to; /* nodes, numbered through all the layers */
    uint8_t digits[2];
} trellis_link;

/* One heap of the option last found. */
typedef struct {
    uint8_t *digits;
    bool *reached; /* for each node: whether the heap's digits before it lead there */
    uint32_t *forks, fork_count;
} chosen_heap;

/* After the last digit, one more link leads from each node that accepts to a single *finish*. */
typedef struct {
    workshop *work;
    size_t length;
    buffer links;   /* layer after layer, and in each by the node that they come from */
    size_t *firsts; /* of each layer's links, and their end */
    uint32_t nodes;
    buffer numbers; /* room for drop_dead_ends() */
    chosen_heap heaps[2];
    bool *leads_on; /* for each node: whether a whole path with u's digits goes through it */
} trellis;

static trellis_link *links_of(const trellis *paths, size_t place)
{
    return (trellis_link *)paths->links.data + paths->firsts[place];
}

static void add_link(trellis *paths, trellis_link added)
{
    trellis_link *room = buffer_extend(&paths->links, sizeof added);
    if (room)
        *room = added;
}

/* A node is the number of a move, its state, and the set's state. `layer` holds the last nodes. */
static void add_links(trellis *paths, const game *played, const automaton *set, uint32_t letter,
                      const tuple_set *layer, tuple_set *next)
{
    uint32_t first = paths->nodes - layer->count, digits = paths->work->numbers->digits;
    for (uint32_t i = 0; i < layer->count; i++) {
        const uint32_t *node = tuples_at(layer, i, nullptr), *set_row = state_row(set, node[2]);
        const uint32_t *move_row =
            state_row(game_move(played, node[0]), node[1]) + letter * set->letters;
        for (uint32_t option = 0; option < set->letters; option++) {
            if (MIN(move_row[option], set_row[option]) == DEAD)
                continue;
            uint32_t to =
                tuples_number(next, (uint32_t[]){node[0], move_row[option], set_row[option]}, 3);
            add_link(paths,
                     (trellis_link){first + i,
                                    paths->nodes + to,
                                    {(uint8_t)(option / digits), (uint8_t)(option % digits)}});
        }
    }
}

static void add_finish(trellis *paths, const game *played, const automaton *set,
                       const tuple_set *layer)
{
    for (uint32_t i = 0; i < layer->count; i++) {
        const uint32_t *node = tuples_at(layer, i, nullptr);
        if (state_value(set, node[2]) && state_value(game_move(played, node[0]), node[1]))
            add_link(paths, (trellis_link){paths->nodes - layer->count + i, paths->nodes, {0, 0}});
    }
    paths->nodes++;
}

/* Drops the links of the places from `first` to before `end` that lead to none of the `last` nodes,
 * and numbers anew the nodes after place `first`. Its first link leads to the least of those. */
static void drop_dead_ends(trellis *paths, size_t first, size_t end, uint32_t last)
{
    trellis_link *links = paths->links.data;
    size_t kept = paths->firsts[first];
    if (kept == paths->firsts[end])
        return;
    uint32_t base = links[kept].to, count = paths->nodes - base;
    uint32_t *numbers = buffer_reuse(&paths->numbers, count * sizeof *numbers);
    if (!workshop_has_memory(paths->work, numbers != nullptr) || !numbers)
        return;
    for (uint32_t i = 0; i < count; i++)
        numbers[i] = i + last >= count;
    for (size_t i = paths->firsts[end]; i-- > paths->firsts[first + 1];)
        numbers[links[i].from - base] |= numbers[links[i].to - base];
    paths->nodes = base;
    for (uint32_t i = 0; i < count; i++)
        numbers[i] = numbers[i] ? paths->nodes++ : DROPPED;

    for (size_t place = first, i = kept; place < end; paths->firsts[++place] = kept)
        for (; i < paths->firsts[place + 1]; i++) {
            trellis_link link = links[i];
            link.from = place == first ? link.from : numbers[link.from - base];
            link.to = numbers[link.to - base];
            links[kept] = link;
            kept += link.to != DROPPED;
        }
    paths->links.length = kept * sizeof *links;
}

/* Returns whether there is any path. */
static bool add_layers(trellis *paths, const game *played, const automaton *set, digit_pair from)
{
    workshop *work = paths->work;
    tuple_set layers[2] = {{.width = 3}, {.width = 3}};
    for (uint32_t i = 0; i < game_move_count(played); i++)
        tuples_number(&layers[0],
                      (uint32_t[]){i, first_state(game_move(played, i)), first_state(set)}, 3);
    paths->nodes = layers[0].count;
    for (size_t place = 0; place <= from.length && !work->status; place++) {
        tuple_set *layer = &layers[place % 2], *next = &layers[1 - place % 2];
        tuples_clear(next);
        if (place < from.length)
            add_links(paths, played, set,
                      from.heaps[0][place] * work->numbers->digits + from.heaps[1][place], layer,
                      next);
        else
            add_finish(paths, played, set, layer);
        paths->nodes += next->count;
        paths->firsts[place + 1] = BUFFER_COUNT(&paths->links, trellis_link);
        bool failed = layer->failed || next->failed || paths->links.failed;
        if (!workshop_has_memory(work, !failed && paths->nodes < MOST_NODES) ||
            !workshop_allows(work, 0, 2 * paths->links.capacity, layer->count))
            break;
        if (place == from.length)
            drop_dead_ends(paths, 0, place + 1, 1);
        else if ((place + 1) % LAYERS_AT_ONCE == 0)
            drop_dead_ends(paths, place + 1 - LAYERS_AT_ONCE, place + 1, next->count);
    }
    tuples_free(&layers[0]);
    tuples_free(&layers[1]);
    return !work->status && paths->links.length;
}

static bool is_reached(const trellis *paths, int heap, size_t place, const trellis_link *link)
{
    return !place || paths->heaps[heap].reached[link->from];
}

static bool goes_with_u(const trellis *paths, size_t place, const trellis_link *link)
{
    return link->digits[U] == paths->heaps[U].digits[place] && paths->leads_on[link->to];
}

/* After u has changed from a place on. Returns the first place at which v's choices may differ. */
static size_t find_leads(trellis *paths, size_t u_changed)
{
    size_t place = paths->length;
    for (bool changed = true; place > u_changed || (place && changed);) {
        const trellis_link *end = links_of(paths, place--);
        bool leads = changed = false;
        for (const trellis_link *link = links_of(paths, place); link < end; link++) {
            leads |= is_reached(paths, U, place, link) && goes_with_u(paths, place, link);
            if (link + 1 == end || link[1].from != link->from) {
                changed |= paths->leads_on[link->from] != leads;
                paths->leads_on[link->from] = leads;
                leads = false;
            }
        }
    }
    return place;
}

static bool is_open(const trellis *paths, int heap, size_t place, const trellis_link *link)
{
    return is_reached(paths, heap, place, link) && (heap == U || goes_with_u(paths, place, link));
}

/* Chooses the heap's least digits from a place on. The first of them is at least `least`. */
static void choose_digits(trellis *paths, int heap, size_t place, unsigned least)
{
    chosen_heap *chosen = &paths->heaps[heap];
    workshop_allows(paths->work, 0, 0, paths->length - place);
    for (; place < paths->length; place++, least = 0) {
        const trellis_link *first = links_of(paths, place), *end = links_of(paths, place + 1);
        unsigned possible = 0; /* a bit for each digit */
        for (const trellis_link *link = first; link < end; link++) {
            possible |= (unsigned)is_open(paths, heap, place, link) << link->digits[heap];
            chosen->reached[link->to] = false;
        }
        unsigned digit = least + (unsigned)__builtin_ctz(possible >> least);
        chosen->digits[place] = (uint8_t)digit;
        if (possible >> digit > 1)
            chosen->forks[chosen->fork_count++] = (uint32_t)place;
        for (const trellis_link *link = first; link < end; link++)
            chosen->reached[link->to] |=
                link->digits[heap] == digit && is_open(paths, heap, place, link);
    }
}

/* Makes the heap the next larger that it can be. Returns the first place that changed. */
static size_t take_last_fork(trellis *paths, int heap)
{
    chosen_heap *chosen = &paths->heaps[heap];
    size_t place = chosen->forks[--chosen->fork_count];
    choose_digits(paths, heap, place, chosen->digits[place] + 1U);
    return place;
}

static option_count list_options(trellis *paths, size_t most, buffer *heaps)
{
    const chosen_heap *u = &paths->heaps[U], *v = &paths->heaps[V];
    memset(paths->leads_on, true, paths->nodes);
    choose_digits(paths, U, 0, 0);
    choose_digits(paths, V, find_leads(paths, 0), 0);

    option_count count = {.more = true};
    pair_list written = {.text = heaps};
    size_t v_is_least = paths->length; /* in so many digits, for this u */
    while (
        count.more && count.listed < most &&
        pair_list_add(paths->work, &written, (digit_pair){{u->digits, v->digits}, paths->length})) {
        count.listed++;
        count.more = v->fork_count || u->fork_count;
        if (v->fork_count) {
            size_t changed = take_last_fork(paths, V);
            v_is_least = MIN(v_is_least, changed);
        } else if (u->fork_count) {
            size_t changed = find_leads(paths, take_last_fork(paths, U));
            choose_digits(paths, V, MIN(v_is_least, changed), 0);
            v_is_least = paths->length;
        }
    }
    buffer_free(&written.last_digits);
    return count;
}

static bool make_room(const trellis *paths, chosen_heap *heap)
{
    *heap = (chosen_heap){malloc(paths->length + 1), calloc(paths->nodes, sizeof(bool)),
                          calloc(paths->length + 1, sizeof(uint32_t)), 0};
    return heap->digits && heap->reached && heap->forks;
}

option_count options_in_set(workshop *work, const game *played, const automaton *set,
                            digit_pair from, size_t most, buffer *heaps)
{
    option_count count = {};
    trellis paths = {work, from.length, .firsts = calloc(from.length + 2, sizeof(size_t))};
    if (workshop_has_memory(work, paths.firsts != nullptr) && paths.firsts &&
        add_layers(&paths, played, set, from)) {
        paths.leads_on = malloc(paths.nodes);
        if (paths.leads_on && make_room(&paths, &paths.heaps[U]) &&
            make_room(&paths, &paths.heaps[V]))
            count = list_options(&paths, most, heaps);
        else
            workshop_has_memory(work, false);
    }
    buffer_free(&paths.links);
    buffer_free(&paths.numbers);
    free(paths.firsts);
    free(paths.leads_on);
    for (int heap = U; heap <= V; heap++) {
        free(paths.heaps[heap].digits);
        free(paths.heaps[heap].reached);
        free(paths.heaps[heap].forks);
    }
    return count;
}
