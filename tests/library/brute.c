#include "brute.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>

/* The names of docs/rules.md, each with a format for its terms. */
static const char *const NAMES[][2] = {
    {"wythoff", "rook+bishop"},
    {"gdwn", "rook+bishop+slide:%d,%d"},
    {"blocking", "rook+bishop+block:%d"},
    {"splythoff", "rook+bishop+reflect"},
    {"maharaja", "rook+bishop+leap:1,2"},
    {"fraenkel", "rook+band:%d"},
    {"nim", "rook"},
    {"king", "leap:0,1+leap:1,1"},
    {"connell", "bishop+slide:0,%d"},
    {"r-wythoff", "bishop+move(j=0andx>=y)"},
    {"e-wythoff", "rook+bishop+move(x<=yandj<i)"},
    {"f-wythoff", "rook+move(i=jandi<xandx<=yand(y-j)/(x-i)=y/x)"},
    {"st", "rook+move(0<iandi<=jandj<%d*i+%d)"},
    {"gurvich", "move(abs(i-j)<%dormin(i,j)<%d)"},
    {"modular", "rook+move((i-j)%%%d=0)"},
    {"ryuo", "rook+move(i+j<%d)"},
    {"terminal", "rook+bishop+loss(x+y<=%d)"},
};

static void add_terms(brute *game, char *spec);

/* Adds a term as it stands, such as "leap:2,1": nothing is sorted, merged or renamed. */
static void add_name_or_term(brute *game, char *text)
{
    brute_term term = {};
    size_t letters = strcspn(text, ":(");
    assert_true(letters < sizeof term.word);
    memcpy(term.word, text, letters);
    char *end = text + letters;
    if (*end == '(') {
        term.formula = brute_formula_read(end);
    } else {
        term.p = *end == ':' ? (int)strtol(end + 1, &end, 10) : 0;
        term.q = *end == ',' ? (int)strtol(end + 1, &end, 10) : 0;
        assert_string_equal(end, "");
    }
    for (size_t n = 0; n < COUNT_OF(NAMES); n++)
        if (!strcmp(term.word, NAMES[n][0])) {
            char terms[96];
            snprintf(terms, sizeof terms, NAMES[n][1], term.p, term.q);
            add_terms(game, terms);
            return;
        }

    assert_true((size_t)game->term_count < COUNT_OF(game->terms));
    game->terms[game->term_count++] = term;
    if (!strcmp(term.word, "block"))
        game->block = MAX(game->block, term.p); /* block:1 forbids nothing */
    game->misere |= !strcmp(term.word, "misere");
    game->reflect |= !strcmp(term.word, "reflect");
    if (!strcmp(term.word, "move"))
        game->moves[game->move_count++] = term.formula;
}

/* Cuts the SPEC at each + that is outside brackets. */
static void add_terms(brute *game, char *spec)
{
    char *start = spec;
    for (int depth = 0; *spec; spec++) {
        depth += (*spec == '(') - (*spec == ')');
        if (*spec == '+' && depth == 0) {
            *spec = '\0';
            add_name_or_term(game, start);
            start = spec + 1;
        }
    }
    add_name_or_term(game, start);
}

static void read_spec(brute *game, const char *spec)
{
    char plain[8192] = ""; /* in lower case, without spaces */
    assert_true(strlen(spec) < sizeof plain);
    for (size_t length = 0; *spec; spec++)
        if (!isspace((unsigned char)*spec))
            plain[length++] = (char)tolower((unsigned char)*spec);
    add_terms(game, plain);
}

static bool term_takes(const char *word, int p, int q, int k, int l)
{
    if (!strcmp(word, "slide"))
        for (int t = 1; t * (p + q) <= k + l; t++)
            if (k == t * p && l == t * q)
                return true;
    return (!strcmp(word, "rook") && k > 0 && l == 0) ||
           (!strcmp(word, "bishop") && k > 0 && k == l) ||
           (!strcmp(word, "leap") && k == p && l == q) ||
           (!strcmp(word, "band") && k >= 1 && l >= 1 && abs(k - l) < p);
}

static bool holds_at(const brute *game, const char *word, int x, int y)
{
    for (const brute_term *term = game->terms; term < game->terms + game->term_count; term++)
        if (term->formula && !strcmp(term->word, word) &&
            brute_formula_holds(term->formula, x, y, 0, 0))
            return true;
    return false;
}

wythoff_role brute_ending(const brute *game, int x, int y)
{
    if (holds_at(game, "loss", x, y))
        return WYTHOFF_TERM_LOSS;
    return holds_at(game, "win", x, y) ? WYTHOFF_TERM_WIN : WYTHOFF_TERM_OTHER;
}

static bool may_take(const brute *game, int x, int y, int i, int j)
{
    bool allowed = game->takes[i * game->size + j];
    for (int n = 0; n < game->move_count && !allowed && i + j > 0; n++)
        allowed = brute_formula_holds(game->moves[n], x, y, i, j);
    return allowed;
}

size_t brute_options(const brute *game, int x, int y, wythoff_position *options)
{
    size_t count = 0;
    if (brute_ending(game, x, y))
        return 0;
    int most = game->reflect ? MAX(x, y) : 0;
    for (int c = 0; c <= MAX(x, most); c++)
        for (int d = 0; d <= MAX(y, most); d++)
            if ((c <= x && d <= y && may_take(game, x, y, x - c, y - d)) ||
                (game->reflect && x && y && c + d == abs(x - y)))
                options[count++] = (wythoff_position){(uint64_t)c, (uint64_t)d};
    return count;
}

static void solve_position(brute *game, int x, int y, wythoff_position *options, bool *seen)
{
    size_t count = brute_options(game, x, y, options);
    int losses = 0;
    uint32_t longest = 0, fastest = UINT32_MAX, grundy = 0;
    memset(seen, 0, 2 * (size_t)game->size);
    for (size_t i = 0; i < count; i++) {
        size_t to = brute_at(game, options[i].x, options[i].y);
        losses += game->p[to];
        seen[game->grundy[to]] = true;
        longest = MAX(longest, game->depth[to] + 1);
        fastest = game->p[to] ? MIN(fastest, game->depth[to] + 1) : fastest;
    }
    while (seen[grundy])
        grundy++;
    size_t at = brute_at(game, (uint64_t)x, (uint64_t)y);
    wythoff_role ending = brute_ending(game, x, y);
    bool lost_if_over = ending ? ending == WYTHOFF_TERM_LOSS : !game->misere;
    game->p[at] = count ? losses < game->block : lost_if_over;
    game->grundy[at] = count ? grundy : !lost_if_over;
    game->depth[at] = losses ? fastest : longest;
}

brute brute_solve(const char *spec, int size)
{
    return brute_solve_rows(spec, size, size);
}

brute brute_solve_rows(const char *spec, int size, int rows)
{
    size_t cells = (size_t)size * (size_t)size;
    brute game = {.size = size,
                  .block = 1,
                  .takes = test_calloc(cells, 1),
                  .p = test_calloc(cells, 1),
                  .grundy = test_calloc(cells, 4),
                  .depth = test_calloc(cells, 4)};
    read_spec(&game, spec);
    for (int i = 0; i < game.term_count; i++)
        for (int k = 0; k < size; k++)
            for (int l = 0; l < size; l++)
                if (term_takes(game.terms[i].word, game.terms[i].p, game.terms[i].q, k, l))
                    game.takes[k * size + l] = game.takes[l * size + k] = true;

    wythoff_position *options = test_calloc(cells, sizeof *options);
    bool *seen = test_calloc(2 * (size_t)size, 1);
    for (int sum = 0; sum < 2 * size; sum++)
        for (int x = MAX(0, sum - size + 1); x <= sum && x < size; x++)
            if (MIN(x, sum - x) < rows)
                solve_position(&game, x, sum - x, options, seen);
    test_free(options);
    test_free(seen);
    return game;
}

void brute_free(brute *game)
{
    for (int i = 0; i < game->term_count; i++)
        brute_formula_free(game->terms[i].formula);
    test_free(game->takes);
    test_free(game->p);
    test_free(game->grundy);
    test_free(game->depth);
}
