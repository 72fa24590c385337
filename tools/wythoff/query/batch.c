#include "query/batch.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/arith.h"
#include "base/error.h"
#include "base/parallel.h"
#include "cli/describe.h"
#include "cli/text.h"
#include "query/print_answer.h"

/* The command shares a batch out itself, in parts. Threads that the library started for each batch
 * would spin in OpenMP's runtime until the next. */
enum { CAPACITY = 4096, PART_LENGTH = 64 };

struct batch {
    const wythoff_table *table;
    const char *path;
    answer *result;
    size_t count;
    wythoff_position positions[CAPACITY], best_moves[CAPACITY];
    uint8_t outcomes[CAPACITY];
    uint32_t grundy[CAPACITY], depth[CAPACITY];
    uint64_t pair_numbers[CAPACITY];
    wythoff_move_list moves[CAPACITY];
    size_t answered[CAPACITY / PART_LENGTH]; /* of each part */
};

batch *batch_new(const wythoff_table *table, const char *path, answer *result)
{
    batch *waiting = calloc(1, sizeof *waiting); /* what is never asked for stays 0 */
    if (waiting) {
        waiting->table = table;
        waiting->path = path;
        waiting->result = result;
    }
    return waiting;
}

/* Asks for no more than the format shows. */
static wythoff_batch questions_for(batch *waiting, size_t first)
{
    answer_format format = waiting->result->format;
    unsigned values = waiting->result->values;
    wythoff_batch questions = {.positions = waiting->positions + first,
                               .count = MIN(PART_LENGTH, waiting->count - first),
                               .outcomes = waiting->outcomes + first,
                               .threads = 1};
    if (format == FORMAT_OUTCOME)
        return questions;
    questions.winning_moves = waiting->moves + first;
    questions.grundy = values & WYTHOFF_GRUNDY ? waiting->grundy + first : nullptr;
    questions.depth = values & WYTHOFF_DEPTH ? waiting->depth + first : nullptr;
    if (format == FORMAT_TEXT) {
        questions.pair_numbers = waiting->pair_numbers + first;
        questions.best_moves = values & WYTHOFF_DEPTH ? waiting->best_moves + first : nullptr;
    }
    return questions;
}

static wythoff_status answer_part(void *context, uint64_t part, unsigned, wythoff_error *error)
{
    batch *waiting = context;
    wythoff_batch questions = questions_for(waiting, part * PART_LENGTH);
    return wythoff_probe_many(waiting->table, &questions, &waiting->answered[part], error);
}

/* Every part before the first that fails is whole, so this is true up to the failure itself. */
static bool is_answered(const batch *waiting, size_t index)
{
    return index < waiting->count && index % PART_LENGTH < waiting->answered[index / PART_LENGTH];
}

static void widen(big_position *wide, wythoff_position position)
{
    mpz_set_ui(wide->x, position.x);
    mpz_set_ui(wide->y, position.y);
}

static wythoff_status print_entry(const batch *waiting, size_t index, wythoff_error *error)
{
    answer *result = waiting->result;
    wythoff_move_list moves = waiting->moves[index];
    TRY(answer_reserve(result, moves.count, error));
    for (size_t i = 0; i < moves.count; i++)
        widen(&result->moves[i], moves.to[i]);
    result->move_count = moves.count;
    widen(&result->position, waiting->positions[index]);
    widen(&result->best, waiting->best_moves[index]);
    mpz_set_ui(result->pair, waiting->pair_numbers[index]);
    result->outcome = waiting->outcomes[index] ? WYTHOFF_P : WYTHOFF_N;
    result->grundy = waiting->grundy[index];
    result->depth = waiting->depth[index];
    result->has_ended =
        result->format == FORMAT_TEXT && wythoff_ending(result->rules, waiting->positions[index]);
    print_answer(result);
    return WYTHOFF_OK;
}

wythoff_status batch_flush(batch *waiting, wythoff_error *error)
{
    unsigned threads;
    TRY(parallel_threads(0, &threads, error));
    wythoff_status found =
        parallel_for(divide_up(waiting->count, PART_LENGTH), threads, answer_part, waiting, error);
    wythoff_status printed = WYTHOFF_OK;
    for (size_t i = 0; is_answered(waiting, i) && printed == WYTHOFF_OK; i++)
        printed = print_entry(waiting, i, error);
    wythoff_move_lists_clear(waiting->moves, waiting->count);
    waiting->count = 0;
    return printed == WYTHOFF_OK ? found : printed;
}

static short_text heap_text(const mpz_t heap)
{
    char *digits = mpz_get_str(nullptr, 10, heap);
    short_text text = excerpt(digits, strlen(digits));
    free(digits);
    return text;
}

static bool is_on_board(const wythoff_info *info, const mpz_t x, const mpz_t y)
{
    return mpz_cmp_ui(x, info->size) < 0 && mpz_cmp_ui(y, info->size) < 0 &&
           MIN(mpz_get_ui(x), mpz_get_ui(y)) < info->rows;
}

wythoff_status batch_add(batch *waiting, const mpz_t x, const mpz_t y, wythoff_error *error)
{
    const wythoff_info *info = wythoff_table_info(waiting->table);
    if (!is_on_board(info, x, y))
        return FAIL(error, WYTHOFF_INVALID,
                    "(%s, %s) is outside %s, which has size %" PRIu64 " and covers %s; generate a "
                    "larger table%s",
                    heap_text(x).text, heap_text(y).text, waiting->path, info->size,
                    describe_board(info).text,
                    is_wythoffs_game(info->rules) ? " or use --formula" : "");
    waiting->positions[waiting->count++] = (wythoff_position){mpz_get_ui(x), mpz_get_ui(y)};
    return waiting->count == CAPACITY ? batch_flush(waiting, error) : WYTHOFF_OK;
}
