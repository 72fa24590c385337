/* The part of a table that export and plot show: --level, which analyze has too, --value and
 * --window. */
#ifndef BOARD_VIEW_H
#define BOARD_VIEW_H

#include "cli/command.h"

/* In the order of WYTHOFF_OUTCOMES, WYTHOFF_GRUNDY and WYTHOFF_DEPTH. */
#define VALUE_CHOICES "outcome|grundy|depth"

#define WINDOW_OPTION \
    {"--window", "X0,Y0,W,H", "W columns and H rows from (X0, Y0); the board by default", nullptr}

#define LEVEL_OPTION \
    {"--level", "V", "take the positions of Grundy value V as the P-positions", nullptr}

/* Opens the table that the first operand names, or with --level that level of it. Of a proof, it
 * draws just --window. */
wythoff_status view_open_table(const arguments *args, wythoff_table **table, wythoff_error *error);

typedef struct {
    const wythoff_table *table;
    unsigned value; /* one wythoff_value, or WYTHOFF_OUTCOMES */
    wythoff_window window;
} board_view;

/* Reads --value and --window, and checks them against `table`, which the first operand names. */
wythoff_status view_from_options(const arguments *args, const wythoff_table *table,
                                 board_view *view, wythoff_error *error);

/* "outcome", "grundy" or "depth". */
const char *view_value_name(const board_view *view);

#endif
