#include "support.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/error.h"
#include "solve/generate.h"

void expect_result(wythoff_status got, wythoff_status wanted, const char *text,
                   const wythoff_error *error, const char *file, int line)
{
    if (got == wanted && (got ? strstr(error->message, text) != nullptr : !*error->message))
        return;
    print_error("wanted status %d with \"%s\"; got %d with \"%s\"\n", wanted, text, got,
                error->message);
    _fail(file, line);
}

static char scratch[4096];

int enter_scratch(void **)
{
    const char *folder = getenv("TMPDIR");
    snprintf(scratch, sizeof scratch, "%s/wythoff-test-XXXXXX", folder ? folder : "/tmp");
    return !mkdtemp(scratch) || chdir(scratch);
}

int leave_scratch(void **)
{
    DIR *folder = opendir(".");
    if (!folder)
        return 1;
    for (struct dirent *entry; (entry = readdir(folder));)
        unlink(entry->d_name);
    return closedir(folder) || chdir("..") || rmdir(strrchr(scratch, '/') + 1);
}

uint64_t random_below(uint64_t limit)
{
    static uint64_t state;
    if (!state) {
        const char *seed = getenv("WYTHOFF_SEED");
        state = 1907 + (seed ? strtoull(seed, nullptr, 10) : 0);
    }
    state = state * 6364136223846793005U + 1442695040888963407U;
    return (uint64_t)((uint128)state * limit >> 64);
}

static unsigned random_number(void)
{
    return (unsigned)random_below(random_below(8) ? 5 : 80);
}

const char *random_spec(void)
{
    static const char *const terms[] = {"rook",        "rook",        "bishop",     "wythoff",
                                        "slide:%u,%u", "slide:%u,%u", "leap:%u,%u", "leap:%u,%u",
                                        "band:%u",     "misere",      "block:%u",   "splythoff"};
    static char spec[256];
    for (wythoff_rules *rules;;) {
        spec[0] = '\0';
        for (uint64_t count = 1 + random_below(4); count > 0; count--) {
            unsigned p = random_number(), q = random_number();
            size_t used = strlen(spec);
            used += (size_t)snprintf(spec + used, sizeof spec - used,
                                     terms[random_below(COUNT_OF(terms))], p, q);
            snprintf(spec + used, sizeof spec - used, "%s", count > 1 ? "+" : "");
        }
        if (!wythoff_rules_parse(spec, &rules, nullptr)) {
            wythoff_rules_free(rules);
            return spec;
        }
    }
}

wythoff_status generate_with(const char *path, wythoff_job job, unsigned strip_log,
                             wythoff_error *error)
{
    plan made;
    job.threads = job.threads ? job.threads : 1;
    wythoff_status status = plan_job(path, &job, nullptr, &made, error);
    made.header.strip_log = strip_log ? strip_log : made.header.strip_log;
    if (!status)
        status = generate_planned(path, &job, &made, nullptr, error);
    wythoff_rules_free(made.header.rules);
    return status;
}

wythoff_rules *parsed(const char *spec)
{
    wythoff_rules *rules = nullptr;
    EXPECT_OK(wythoff_rules_parse(spec, &rules, &error));
    return rules;
}

wythoff_table *make_table(const char *path, wythoff_job job, unsigned strip_log)
{
    wythoff_table *table = nullptr;
    job.force = true;
    EXPECT_OK(generate_with(path, job, strip_log, &error));
    EXPECT_OK(wythoff_open(path, &table, &error));
    return table;
}

buffer read_file(const char *path)
{
    buffer all = {};
    char piece[4096];
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    for (size_t count; (count = fread(piece, 1, sizeof piece, file));)
        buffer_append(&all, piece, count);
    assert_int_equal(fclose(file), 0);
    return all;
}

void write_file(const char *path, const void *bytes, size_t count)
{
    unlink(path); /* replacing a file's contents would make some file systems sync it */
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, count, file), count);
    assert_int_equal(fclose(file), 0);
}

void assert_same_file(const char *a, const char *b)
{
    buffer first = read_file(a), second = read_file(b);
    assert_int_equal(first.length, second.length);
    assert_true(first.length > 0 && !memcmp(first.data, second.data, first.length));
    buffer_free(&first);
    buffer_free(&second);
}

buffer all_pairs(const wythoff_table *table)
{
    uint64_t size = wythoff_table_info(table)->size;
    wythoff_cursor *cursor = nullptr;
    EXPECT_OK(wythoff_cursor_open(table, (wythoff_window){0, 0, size, size}, &cursor, &error));
    buffer pairs = {};
    wythoff_position some[100];
    for (size_t count = 1; count;) {
        EXPECT_OK(wythoff_cursor_next(cursor, some, COUNT_OF(some), &count, &error));
        buffer_append(&pairs, some, count * sizeof *some);
    }
    wythoff_cursor_close(cursor);
    assert_int_equal(BUFFER_COUNT(&pairs, wythoff_position), wythoff_table_info(table)->pairs);
    return pairs;
}
