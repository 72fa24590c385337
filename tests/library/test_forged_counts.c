/* The fast path under block:K passes right tables, and never a span with a wrong column. */
#include <inttypes.h>
#include <stdlib.h>

#include "check/by_counts.h"
#include "doubted_spans.h"

/* With such strips a span has 128 columns, and a round of up to 8 threads has 16 spans. */
enum { STRIP_LOG = 6, SPAN = 128, ROUND = 16 * SPAN };

static wythoff_status pass_counted(const checking *job, uint64_t *x, uint64_t *end,
                                   wythoff_error *why)
{
    assert_true(suits_counted_spans(&job->table->file.header));
    return pass_counted_spans(job, x, end, why);
}

TEST(right_tables_pass_without_the_plain_check)
{
    static const wythoff_job jobs[] = {
        {.rules = "blocking:2", .size = DRAWS(300000)},
        {.rules = "blocking:3", .size = 1},
        {.rules = "blocking:4", .size = 4096},
        {.rules = "blocking:6", .size = 70000},
        {.rules = "blocking:10", .size = 40000},
        {.rules = "blocking:20", .size = 20000},
        {.rules = "blocking:127", .size = 1500},
        {.rules = "maharaja+block:2", .size = 30000},
        {.rules = "wythoff+leap:3,300+leap:5,8+block:3", .size = 9000},
        {.rules = "blocking:5", .size = 1000000000000, .rows = 9000},
    };
    for (size_t i = 0; i < COUNT_OF(jobs); i++) {
        wythoff_table *table = make_table("t.wtb", jobs[i], 0);
        uint64_t doubted = first_doubt(pass_counted, table, 1 + i % 3).x;
        if (doubted != table->info.rows)
            fail_msg("%s is doubted from column %" PRIu64, jobs[i].rules, doubted);
        wythoff_close(table);
    }
}

/* `wrong` is the first position that differs from the right table. */
static void assert_named(const forgery *forged, wythoff_position wrong)
{
    wythoff_table *table = forge_open(forged);
    doubt span = assert_doubted_and_named(pass_counted, table, wrong);
    assert_int_equal(span.x, wrong.x / SPAN * SPAN);
    wythoff_close(table);
}

static size_t pairs_before(const forgery *forged, uint64_t x)
{
    const wythoff_position *pairs = forged->pairs.data;
    size_t count = BUFFER_COUNT(&forged->pairs, wythoff_position);
    while (count && pairs[count - 1].x >= x)
        count--;
    return count;
}

/* Any pair of column x; if it has none, the last one before it. */
static wythoff_position pair_near(const forgery *forged, uint64_t x)
{
    size_t first = pairs_before(forged, x), end = pairs_before(forged, x + 1);
    const wythoff_position *pairs = forged->pairs.data;
    return pairs[first < end ? first + random_below(end - first) : end - 1];
}

static const wythoff_job forged_jobs[] = {
    {.rules = "blocking:2", .size = 7000},
    {.rules = "blocking:3", .size = 2200},
    {.rules = "blocking:6", .size = 1000000, .rows = 4300},
    {.rules = "blocking:10", .size = 4500},
    {.rules = "maharaja+leap:2,140+block:2", .size = 20000, .rows = 4300},
};

TEST(a_missing_moved_or_extra_pair_is_named_at_the_joins_of_spans_and_rounds_and_at_the_edges)
{
    for (size_t i = 0; i < COUNT_OF(forged_jobs); i++) {
        forgery forged = forge_from(forged_jobs[i], STRIP_LOG);
        uint64_t size = forged.header.size, rows = forged.header.rows;
        uint64_t join = SPAN * (1 + random_below(rows / SPAN));
        uint64_t columns[] = {0, join - 1, join, ROUND - 1, ROUND, rows - 1};
        for (size_t n = 0; n < DRAWS(COUNT_OF(columns)); n++) {
            uint64_t x = columns[(n + 2 * i) % COUNT_OF(columns)];
            wythoff_position pair = pair_near(&forged, x), other = pair;
            other.y = pair.x + (pair.y - pair.x + 1 + random_below(40)) % (size - pair.x);
            other.y = pair.y > pair.x && random_below(2) ? pair.y - 1 : other.y;
            forge_toggle(&forged, pair);
            assert_named(&forged, pair);
            if (other.y != pair.y) {
                forge_toggle(&forged, other);
                assert_named(&forged, other.y < pair.y ? other : pair);
                forge_toggle(&forged, other);
            }
            forge_toggle(&forged, pair);

            wythoff_position anywhere = {x, x + random_below(size - x)};
            forge_toggle(&forged, anywhere);
            assert_named(&forged, anywhere);
            forge_toggle(&forged, anywhere);
        }
        forge_free(&forged);
    }
}

typedef struct {
    unsigned *rows, *diagonals;
} plain_counts;

static void count_pair(plain_counts *counts, wythoff_position pair)
{
    counts->rows[pair.y]++;
    counts->diagonals[pair.y - pair.x]++;
}

static unsigned leaps_to_pairs(const forgery *forged, uint64_t x, uint64_t y)
{
    const move_shapes *shapes = &forged->header.rules->shapes;
    const wythoff_position *pairs = forged->pairs.data;
    unsigned count = 0;
    for (const move *leap = shapes->leaps; leap < shapes->leaps + shapes->leap_count; leap++) {
        uint64_t to_x = MIN(x - leap->dx, y - leap->dy), to_y = MAX(x - leap->dx, y - leap->dy);
        for (size_t i = pairs_before(forged, to_x); i < pairs_before(forged, to_x + 1); i++)
            count += pairs[i].y == to_y;
    }
    return count;
}

/* Solves the span of `slip` again, from its column on, with that one outcome turned round. No later
 * column of the span then gives the fault away. */
static void play_on_after(forgery *forged, wythoff_position slip)
{
    const table_header *header = &forged->header;
    plain_counts counts = {calloc(header->size, sizeof(unsigned)),
                           calloc(header->size, sizeof(unsigned))};
    size_t kept = pairs_before(forged, slip.x);
    forged->pairs.length = kept * sizeof(wythoff_position);
    for (size_t i = 0; i < kept; i++)
        count_pair(&counts, ((const wythoff_position *)forged->pairs.data)[i]);
    for (uint64_t x = slip.x; x < MIN((slip.x / SPAN + 1) * SPAN, header->rows); x++) {
        unsigned in_column = counts.rows[x], to_win = header->rules->options_to_win;
        for (uint64_t y = x; y < header->size && in_column < to_win; y++) {
            unsigned options = in_column + counts.rows[y] + counts.diagonals[y - x];
            bool lost = options < to_win && options + leaps_to_pairs(forged, x, y) < to_win;
            if (lost == (x == slip.x && y == slip.y))
                continue;
            buffer_append(&forged->pairs, &(wythoff_position){x, y}, sizeof(wythoff_position));
            count_pair(&counts, (wythoff_position){x, y});
            in_column++;
        }
    }
    free(counts.rows);
    free(counts.diagonals);
}

TEST(a_single_slip_is_named_though_the_game_goes_on_by_the_rules_after_it)
{
    static const char *const specs[] = {"blocking:2", "blocking:6", "blocking:10",
                                        "maharaja+block:2"};
    for (size_t i = 0; i < COUNT_OF(specs); i++) {
        wythoff_job job = {.rules = specs[i], .size = 13000, .rows = 5500};
        forgery right = forge_from(job, STRIP_LOG);
        for (int trial = 0; trial < (i < 3 ? DRAWS(12) : DRAWS(36)); trial++) {
            /* The lowest pair of a column ends its longest gap. */
            size_t lowest = pairs_before(&right, 3500 + random_below(1900));
            wythoff_position slip = ((const wythoff_position *)right.pairs.data)[lowest];
            if (trial % 3 == 2)
                slip.y -= random_below(MIN(slip.y - slip.x, 3000) + 1);
            forgery forged = {.header = right.header};
            buffer_append(&forged.pairs, right.pairs.data, right.pairs.length);
            play_on_after(&forged, slip);
            assert_named(&forged, slip);
            buffer_free(&forged.pairs);
        }
        forge_free(&right);
    }
}

TEST(the_table_of_a_game_with_another_count_or_leap_is_doubted)
{
    static const char *const specs[][2] = {{"blocking:2", "blocking:3"},
                                           {"blocking:4", "blocking:3"},
                                           {"maharaja+block:2", "blocking:2"},
                                           {"blocking:2", "maharaja+block:2"}};
    for (size_t i = 0; i < COUNT_OF(specs); i++) {
        forgery forged = forge_from((wythoff_job){.size = 500, .rules = specs[i][0]}, STRIP_LOG);
        wythoff_rules_free(forged.header.rules);
        forged.header.rules = parsed(specs[i][1]);
        wythoff_table *table = forge_open(&forged);
        assert_int_equal(first_doubt(pass_counted, table, 2).x, 0);
        wythoff_close(table);
        forge_free(&forged);
    }
}

/* Each makes more of something than the fast path has room for. */
TEST(a_crowded_column_a_crowded_row_and_scattered_pairs_are_named)
{
    enum { X = 3 * SPAN + 5, SIZE = 150000 };
    wythoff_job job = {.rules = "blocking:20", .size = SIZE, .rows = 7200};
    forgery forged = forge_from(job, STRIP_LOG);
    for (int kind = 0; kind < 3; kind++) {
        uint64_t count = kind == 0 ? 3000 : kind == 1 ? 300 : 120;
        forgery crowded = {.header = forged.header};
        buffer_append(&crowded.pairs, forged.pairs.data,
                      pairs_before(&forged, X) * sizeof(wythoff_position));
        for (uint64_t n = 0; n < count; n++) {
            wythoff_position pair = kind == 0   ? (wythoff_position){X, X + n}
                                    : kind == 1 ? (wythoff_position){X + n, n ? SIZE - 1 : X}
                                                : (wythoff_position){X + n, X + n * 1201};
            buffer_append(&crowded.pairs, &pair, sizeof pair);
        }
        assert_named(&crowded, (wythoff_position){X, X}); /* which is a win */
        buffer_free(&crowded.pairs);
    }
    forge_free(&forged);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(right_tables_pass_without_the_plain_check),
        cmocka_unit_test(
            a_missing_moved_or_extra_pair_is_named_at_the_joins_of_spans_and_rounds_and_at_the_edges),
        cmocka_unit_test(a_single_slip_is_named_though_the_game_goes_on_by_the_rules_after_it),
        cmocka_unit_test(the_table_of_a_game_with_another_count_or_leap_is_doubted),
        cmocka_unit_test(a_crowded_column_a_crowded_row_and_scattered_pairs_are_named),
    };
    return RUN_TESTS(tests);
}
