/* Filling in a wythoff_error, and the pieces that messages are made of. */
#ifndef BASE_ERROR_H
#define BASE_ERROR_H

#include "wythoff.h"

/* Returns from the calling function if `call` fails. */
#define TRY(call)                       \
    do {                                \
        wythoff_status tried_ = (call); \
        if (tried_ != WYTHOFF_OK)       \
            return tried_;              \
    } while (0)

/* Writes the message, unless `error` is nullptr, and gives `status`. A macro, so that the compiler
 * sees that the result is a failure. */
#define FAIL(error, status, ...) (error_write(error, 0, __VA_ARGS__), (wythoff_status)(status))

/* The same, with ": " and the text of errno value `code` at the end. */
#define FAIL_ERRNO(error, status, code, ...) \
    (error_write(error, code, __VA_ARGS__), (wythoff_status)(status))

/* Begins a public call: returns WYTHOFF_INVALID, by name, if one of these pointers is nullptr. */
#define REQUIRE(error, ...)                                      \
    TRY(refuse_null(#__VA_ARGS__, (const void *[]){__VA_ARGS__}, \
                    sizeof(const void *[]){__VA_ARGS__} / sizeof(void *), error))

wythoff_status refuse_null(const char *names, const void *const *pointers, size_t count,
                           wythoff_error *error);

#define OUT_OF_MEMORY "out of memory"
#define FAIL_MEMORY(error) FAIL(error, WYTHOFF_SYSTEM, OUT_OF_MEMORY)

/* Returns `status`. If that is a bare FAIL_MEMORY, adds to its message what was being done, such
 * as "solving", and what to try. */
wythoff_status explain_memory(wythoff_status status, const char *doing, wythoff_error *error);

[[gnu::format(printf, 3, 4)]] void error_write(wythoff_error *error, int code, const char *format,
                                               ...);

/* For a caller that goes on after damage: gives WYTHOFF_OK for that, and leaves *error alone. Any
 * other failure is passed on, with its message from `why`. */
static inline wythoff_status unless_damage(wythoff_status status, const wythoff_error *why,
                                           wythoff_error *error)
{
    bool goes_on = status == WYTHOFF_OK || status == WYTHOFF_DAMAGED;
    return goes_on ? WYTHOFF_OK : FAIL(error, status, "%s", why->message);
}

/* Returned by value, so that `grouped(n).text` can stand in an argument list. */
typedef struct {
    char text[32];
} number_text;

number_text grouped(uint64_t number);  /* "1,203,344" */
number_text byte_size(uint64_t bytes); /* "1.1 MiB" */

#endif
