/* What the library's tests share: a scratch folder, seeded random numbers and making tables. */
#ifndef TESTS_SUPPORT_H
#define TESTS_SUPPORT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "base/arith.h"
#include "base/bytes.h"
#include "wythoff.h"

/* How many random cases a long test draws. The plain build runs them all. */
#ifdef __SANITIZE_ADDRESS__
#define DRAWS(count) ((count) / 3)
#else
#define DRAWS(count) (count)
#endif

/* Runs a call that may use `&error`, and shows the message if the status is another. A success must
 * leave no message. */
#define EXPECT(status, call)                                         \
    do {                                                             \
        wythoff_error error = {""};                                  \
        expect_result(call, status, "", &error, __FILE__, __LINE__); \
    } while (0)
#define EXPECT_OK(call) EXPECT(WYTHOFF_OK, call)

/* The same for a failure, whose message must contain `text`. */
#define EXPECT_ERROR(status, text, call)                               \
    do {                                                               \
        wythoff_error error = {""};                                    \
        expect_result(call, status, text, &error, __FILE__, __LINE__); \
    } while (0)

void expect_result(wythoff_status got, wythoff_status wanted, const char *text,
                   const wythoff_error *error, const char *file, int line);

#define TEST(name) static void name(void **)

/* Runs the tests inside a fresh folder, which it then removes. */
#define RUN_TESTS(tests) cmocka_run_group_tests(tests, enter_scratch, leave_scratch)
int enter_scratch(void **state);
int leave_scratch(void **state);

/* The same numbers on every run, unless WYTHOFF_SEED says otherwise. */
uint64_t random_below(uint64_t limit);

/* A random SPEC that is allowed. It lasts until the next call. */
const char *random_spec(void);

/* The caller frees them. */
wythoff_rules *parsed(const char *spec);

/* Generates `path` and opens it. A strip_log other than 0 replaces the usual one, so that a small
 * board has many blocks. */
wythoff_table *make_table(const char *path, wythoff_job job, unsigned strip_log);
wythoff_status generate_with(const char *path, wythoff_job job, unsigned strip_log,
                             wythoff_error *error);

buffer read_file(const char *path);
void write_file(const char *path, const void *bytes, size_t count);
void assert_same_file(const char *a, const char *b);

/* All of a table's pairs, as wythoff_position. */
buffer all_pairs(const wythoff_table *table);

#endif
