/* Seeded random conditions, as text. */
#ifndef TESTS_RANDOM_CONDITION_H
#define TESTS_RANDOM_CONDITION_H

/* A condition in the given variables, such as "xyij". It lasts until the next call. Unless it is to
 * be `linear`, it may multiply and divide by variables. */
const char *random_condition(const char *variables, bool linear);

/* A SPEC with conditions, mixed with other terms. It lasts until the next call. */
const char *random_game(void);

#endif
