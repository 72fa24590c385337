/* From a SPEC to a rule set, and which mixes can be solved. */
#include "rules/rules.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/error.h"
#include "rules/extent.h"
#include "rules/key_limits.h"
#include "rules/lowering.h"
#include "rules/naming.h"
#include "rules/notation.h"

static_assert(WYTHOFF_MAX_SPEC_LENGTH + 1 == SPEC_BYTES, "the public header has the limit");

/* Fills in what the public header shows of a term that has a condition. */
static bool show_condition(const term *of, term_meaning *meaning)
{
    buffer *texts = &meaning->texts;
    condition_write(&meaning->tree, texts);
    buffer_append(texts, "", 1);
    size_t postfix_at = texts->length;
    condition_write_postfix(&meaning->tree, texts);
    buffer_append(texts, "", 1);
    size_t sentence_at = texts->length;
    char typed[SPEC_BYTES] = ""; /* a copy, since the buffer may move as it grows */
    if (!texts->failed)
        snprintf(typed, sizeof typed, "%s", (const char *)texts->data);
    write_sentence(of, typed, texts);
    buffer_append(texts, "", 1);
    if (texts->failed)
        return false;
    meaning->shown.condition = texts->data;
    meaning->shown.postfix = meaning->shown.condition + postfix_at;
    meaning->shown.sentence = meaning->shown.condition + sentence_at;
    return true;
}

/* Returns false if memory runs out: the text is a word's own, or has been read before. */
static bool read_tree(const term *of, condition *tree)
{
    const spec_word *kind = word_at(of->kind);
    char bracketed[sizeof(word_text) + 2];
    const char *text = of->text + word_length(kind);
    if (!has_typed_condition(of->kind)) {
        snprintf(bracketed, sizeof bracketed, "(%s)",
                 word_fill(kind, kind->condition, of->numbers).text);
        text = bracketed;
    }
    return condition_read(&text, true, tree, &(text_mistake){});
}

static wythoff_role role_of(term_kind kind)
{
    if (kind == TERM_LOSS || kind == TERM_WIN)
        return kind == TERM_LOSS ? WYTHOFF_TERM_LOSS : WYTHOFF_TERM_WIN;
    return kind == TERM_MOVE || word_at(kind)->condition ? WYTHOFF_TERM_MOVE : WYTHOFF_TERM_OTHER;
}

/* Clauses leave out what isn't linear, and with it the bound that "x*x+y*y<=25" sets. This puts it
 * back, where that lets the fast paths take the rules. Returns false if memory runs out. */
static bool keep_to_extent(const condition *ending, clause *given)
{
    uint64_t bound;
    if (!condition_extent(ending, MAX_SEEDED_ENDING, &bound))
        return false;
    for (int v = VAR_X; v <= VAR_Y && bound != UINT64_MAX; v++) {
        constraint below = {.low = NO_LOW, .high = (int64_t)bound - 1};
        below.times[v] = 1;
        clause_add(given, below);
    }
    return true;
}

/* Adds the meaning and the clauses of term number `index`. Returns false if memory runs out. */
static bool add_meaning(wythoff_rules *rules, size_t index)
{
    const term *added = &rules->terms.at[index];
    term_meaning *meaning = &rules->meanings[index];
    wythoff_term *shown = &meaning->shown;
    *shown =
        (wythoff_term){added->text, role_of(added->kind), .may_add = word_at(added->kind)->may_add};
    rules->misere |= added->kind == TERM_MISERE;
    rules->has_conditions |= has_typed_condition(added->kind);
    if (added->kind == TERM_BLOCKING)
        rules->options_to_win = added->numbers[0];
    if (shown->role == WYTHOFF_TERM_OTHER)
        return true;
    if (!read_tree(added, &meaning->tree))
        return false;

    bool is_move = shown->role == WYTHOFF_TERM_MOVE;
    buffer *clauses = is_move ? &rules->clauses : &rules->ending_clauses;
    clause given = {.term = index};
    for (int v = VAR_I; v <= VAR_J && is_move && !shown->may_add; v++) {
        constraint not_negative = {.low = 0, .high = NO_HIGH};
        not_negative.times[v] = 1;
        clause_add(&given, not_negative);
    }
    if (!is_move && !keep_to_extent(&meaning->tree, &given))
        return false;
    condition_lower(&meaning->tree, &given, clauses);
    return !clauses->failed && show_condition(added, meaning);
}

/* The clauses are mirrored, so a bound on x is one on y too. */
static uint64_t find_ending_bound(const buffer *clauses)
{
    const stretch heaps = {0, WYTHOFF_MAX_SIZE};
    uint64_t bound = 0;
    for (size_t i = 0; i < BUFFER_COUNT(clauses, clause); i++) {
        stretch xs = clause_shadow((const clause *)clauses->data + i, (int128[VARIABLES]){}, VAR_X,
                                   heaps, VAR_Y, heaps);
        if (xs.first <= xs.last)
            bound = MAX(bound, xs.last < heaps.last ? (uint64_t)xs.last + 1 : UINT64_MAX);
    }
    return bound;
}

/* A leap costs one look, so a search for some option does best to begin with those. */
static void put_leaps_first(wythoff_rules *rules)
{
    clause *clauses = rules->clauses.data;
    for (size_t i = 0, leaps = 0; i < rules_clause_count(rules); i++) {
        clause each = clauses[i];
        if (!clause_is_leap(&each, &(move){0, 0}))
            continue;
        memmove(&clauses[leaps + 1], &clauses[leaps], (i - leaps) * sizeof each);
        clauses[leaps++] = each;
    }
}

/* Returns false if memory runs out. */
static bool find_key_limits(wythoff_rules *rules)
{
    for (size_t i = 0; i < rules_clause_count(rules); i++) {
        key_limits *limits = buffer_extend(&rules->key_limits, sizeof *limits);
        if (!limits)
            return false;
        key_limits_find(rules_clause(rules, i), rules->keys, rules->key_count, limits);
    }
    return true;
}

static bool has_parallel_slides(const move_shapes *shapes)
{
    for (const move *a = shapes->slides; a < shapes->slides + shapes->slide_count; a++)
        for (const move *b = shapes->slides; b < a; b++)
            if (a->dx * b->dy == a->dy * b->dx)
                return true;
    return false;
}

static const char *objection(const wythoff_rules *rules)
{
    const move_shapes *shapes = &rules->shapes;
    if (rules->meanings[0].shown.role != WYTHOFF_TERM_MOVE) /* moves come first */
        return "there is no move; add one, as in wythoff+misere";
    if (rules_have_blocking(rules) && rules->misere)
        return "block can't be mixed with misere: under block a game can end while options "
               "remain, so 'whoever can't move' has no single meaning";
    if (rules_have_blocking(rules) && rules->has_conditions)
        return "block can't be mixed with move, loss or win: options are counted line by line, and "
               "a condition's options need not lie on lines";
    if (wythoff_rules_have(rules, "reflect") && !rules_are(rules, WYTHOFF_SPEC "+reflect"))
        return "reflect works only with wythoff alone, as splythoff: in other mixes a position can "
               "depend on a later column";
    if (rules_have_blocking(rules) &&
        (!shapes->rook || shapes->band || has_parallel_slides(shapes)))
        return "block needs rook, and works with neither band nor two slides of one slope, whose "
               "shared options would be counted twice";
    return nullptr;
}

static wythoff_status refuse_if(const char *why, const wythoff_rules *rules, wythoff_error *error)
{
    return why ? FAIL(error, WYTHOFF_INVALID, "rules '%s': %s", rules->name, why) : WYTHOFF_OK;
}

static wythoff_status derive(const char *spec, wythoff_rules *rules, wythoff_error *error)
{
    TRY(terms_read(spec, &rules->terms, error));
    write_spec(&rules->terms, rules->spec);
    rules->title = write_name(&rules->terms, rules->name);
    rules->key_count = keys_list(&rules->terms, rules->keys);
    rules->options_to_win = 1;
    for (size_t i = 0; i < rules->terms.count; i++)
        if (!add_meaning(rules, i))
            return FAIL_MEMORY(error);
    put_leaps_first(rules);
    if (!find_key_limits(rules))
        return FAIL_MEMORY(error);
    shapes_recognise(rules->clauses.data, rules_clause_count(rules), &rules->shapes);
    rules->ending_bound = find_ending_bound(&rules->ending_clauses);
    return refuse_if(objection(rules), rules, error);
}

wythoff_status wythoff_rules_parse(const char *spec, wythoff_rules **rules, wythoff_error *error)
{
    REQUIRE(error, rules);
    *rules = calloc(1, sizeof **rules);
    if (!*rules)
        return FAIL_MEMORY(error);
    wythoff_status status = derive(spec ? spec : "wythoff", *rules, error);
    if (status) {
        wythoff_rules_free(*rules);
        *rules = nullptr;
    }
    return status;
}

void wythoff_rules_free(wythoff_rules *rules)
{
    if (!rules)
        return;
    for (size_t i = 0; i < rules->terms.count; i++) {
        buffer_free(&rules->meanings[i].tree.nodes);
        buffer_free(&rules->meanings[i].texts);
    }
    buffer_free(&rules->clauses);
    buffer_free(&rules->key_limits);
    buffer_free(&rules->ending_clauses);
    free(rules);
}

wythoff_status rules_allow(const wythoff_rules *rules, unsigned values, bool thin,
                           wythoff_error *error)
{
    const char *why = nullptr;
    if (values & WYTHOFF_GRUNDY && rules_have_blocking(rules))
        why = "Grundy values are refused under block: a P-position can have an option that is P, "
              "so value 0 would not mean a loss";
    else if (values & WYTHOFF_DEPTH && rules_have_blocking(rules))
        why = "depth is refused under block: a game's length depends on which moves are forbidden";
    else if (thin && rules->shapes.reflect)
        why = "`rows` is refused under reflect: a heap can grow, so a move can leave a thin board";
    return refuse_if(why, rules, error);
}

wythoff_status rules_allow_size(const wythoff_rules *rules, uint64_t size, wythoff_error *error)
{
    for (size_t i = 0; i < rules->terms.count; i++)
        if (!condition_is_exact_below(&rules->meanings[i].tree, size))
            return FAIL(
                error, WYTHOFF_INVALID,
                "rules '%.300s': at size %s a number in this condition could pass the limit "
                "of 2^126, and then wouldn't be exact; choose a smaller size",
                rules->terms.at[i].text, grouped(size).text);
    return WYTHOFF_OK;
}

uint64_t rules_moves_column_limit(const wythoff_rules *rules)
{
    return capped_mul(rules->shapes.column_period, rules->options_to_win);
}

uint64_t rules_column_limit(const wythoff_rules *rules)
{
    return capped_add(rules_moves_column_limit(rules), rules->ending_bound);
}

/* A slide that only the larger heap may make leaves a column free below the diagonal. */
uint64_t rules_whole_column_limit(const wythoff_rules *rules)
{
    uint64_t period = UINT64_MAX;
    for (size_t i = 0; i < rules_clause_count(rules); i++) {
        move_shapes alone;
        shapes_recognise(rules_clause(rules, i), 1, &alone);
        if (!clause_depends_on_heaps(rules_clause(rules, i)))
            period = MIN(period, alone.column_period);
    }
    return capped_mul(period, rules->options_to_win);
}

uint64_t wythoff_rules_column_limit(const wythoff_rules *rules)
{
    uint64_t limit =
        rules ? capped_add(rules_whole_column_limit(rules), rules->ending_bound) : UINT64_MAX;
    return limit == UINT64_MAX ? 0 : limit;
}

bool rules_are(const wythoff_rules *rules, const char *spec)
{
    return !strcmp(rules->spec, spec);
}

const char *wythoff_rules_spec(const wythoff_rules *rules)
{
    return rules ? rules->spec : nullptr;
}

const char *wythoff_rules_name(const wythoff_rules *rules)
{
    return rules ? rules->name : nullptr;
}

const char *wythoff_rules_title(const wythoff_rules *rules)
{
    return rules ? rules->title : nullptr;
}

const wythoff_term *wythoff_rules_term(const wythoff_rules *rules, size_t index)
{
    return rules && index < rules->terms.count ? &rules->meanings[index].shown : nullptr;
}

bool wythoff_rules_have(const wythoff_rules *rules, const char *name)
{
    for (size_t i = 0; rules && name && i < rules->terms.count; i++) {
        const spec_word *kind = word_at(rules->terms.at[i].kind);
        if (strlen(name) == word_length(kind) && !strncmp(name, kind->shown.usage, strlen(name)))
            return true;
    }
    return false;
}

unsigned wythoff_rules_block(const wythoff_rules *rules)
{
    return rules ? rules->options_to_win : 0;
}
