/* A picture's title, broken into lines. Lengths are in thousandths of the picture's width. */
#ifndef PLOT_TITLE_H
#define PLOT_TITLE_H

#include "wythoff.h"

enum {
    TITLE_SIZE = 28, /* of a title that fits on one line */
    TITLE_LEADING = 26,
    MOST_TITLE_CHARACTERS = 200,
    TITLE_BYTES = 4 * MOST_TITLE_CHARACTERS + 1,
    MOST_TITLE_LINES = 12
};

typedef struct {
    char text[TITLE_BYTES]; /* printable UTF-8 */
    size_t lines;
    size_t starts[MOST_TITLE_LINES + 1]; /* of each line in `text`, and then its end */
    double size;
    double extra_height; /* beyond that of one line */
} title;

/* Takes the user's text, or for nullptr names the table's rules and board. */
wythoff_status title_make(const char *typed, const wythoff_info *info, title *heading,
                          wythoff_error *error);

void title_line(const title *heading, size_t index, char line[TITLE_BYTES]);

/* Whether the stroke font has something to draw for each character. */
bool title_suits_font(const title *heading);

#endif
