/* Many threads on one open table. scripts/test also runs this under ThreadSanitizer. */
#include <pthread.h>

#include "questions.h"
#include "store/table.h"
#include "support.h"

/* More than the table keeps readers for, so that some are made and freed on the way. */
enum { THREADS = IDLE_READERS + 8, ROUNDS = 2 };

typedef struct {
    const wythoff_table *table;
    answer_sheet truth;
    pthread_barrier_t together;
    atomic_uint right;
} crowd;

static void *ask(void *context)
{
    crowd *all = context;
    wythoff_cursor *holder;
    wythoff_status status =
        wythoff_cursor_open(all->table, (wythoff_window){0, 0, 1, 1}, &holder, nullptr);
    pthread_barrier_wait(&all->together);
    wythoff_cursor_close(holder);
    for (int round = 0; round < ROUNDS; round++) {
        answer_sheet taken = ask_questions(all->table);
        bool right = !status && !memcmp(&taken, &all->truth, sizeof taken);
        /* Relaxed, because an order between the threads would hide their races. */
        atomic_fetch_add_explicit(&all->right, right, memory_order_relaxed);
    }
    return nullptr;
}

static void assert_shared(wythoff_job job, unsigned strip_log)
{
    wythoff_table *table = make_table("shared.wtb", job, strip_log);
    crowd all = {.table = table, .truth = ask_questions(table)};
    pthread_t threads[THREADS];
    assert_int_equal(pthread_barrier_init(&all.together, nullptr, THREADS), 0);
    for (int i = 0; i < THREADS; i++)
        assert_int_equal(pthread_create(&threads[i], nullptr, ask, &all), 0);
    for (int i = 0; i < THREADS; i++)
        assert_int_equal(pthread_join(threads[i], nullptr), 0);
    assert_int_equal(all.right, THREADS * ROUNDS);
    pthread_barrier_destroy(&all.together);
    wythoff_close(table);
}

TEST(many_threads_get_the_answers_that_one_gets_in_each_encoding)
{
    assert_shared((wythoff_job){.size = 1500, .rules = "gdwn:1,2"}, 6);
    assert_shared((wythoff_job){.size = 10000}, 12);
    assert_shared((wythoff_job){.size = 100, .layout = WYTHOFF_LAYOUT_DENSE}, 6);
    assert_shared((wythoff_job){.size = 700, .rows = 3, .values = WYTHOFF_GRUNDY | WYTHOFF_DEPTH},
                  0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(many_threads_get_the_answers_that_one_gets_in_each_encoding),
    };
    return RUN_TESTS(tests);
}
