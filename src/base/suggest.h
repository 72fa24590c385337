/* "Did you mean": the known word nearest to a mistyped one. */
#ifndef BASE_SUGGEST_H
#define BASE_SUGGEST_H

#include <stddef.h>

/* Start with {.typed = ..., .length = ...}, offer every known word, then read `best`. */
typedef struct {
    const char *typed;
    size_t length;
    const char *best; /* nullptr while no word has been near enough */
    size_t distance;
} suggestion;

/* Compares the first `length` bytes of `word`, whatever their letter case. */
void suggestion_offer(suggestion *nearest, const char *word, size_t length);

#endif
