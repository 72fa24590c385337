/* A stroke font for ASCII.
 *
 * Lengths are in ems, with y upwards from the baseline. Glyphs are as wide as Helvetica's, so one
 * layout suits both this font and the one that an SVG viewer picks.
 */
#ifndef PLOT_FONT_H
#define PLOT_FONT_H

#include <stddef.h>

constexpr double FONT_ASCENT = 0.8;
constexpr double FONT_DESCENT = 0.25;
constexpr double FONT_CAP_HEIGHT = 0.72;
constexpr double FONT_PEN_WIDTH = 0.082;

enum { FONT_MOST_STROKES = 128 };

typedef struct {
    double x, y;
} point;

typedef struct {
    point from, to;
} stroke;

/* Drawn as a box. */
#define FONT_NO_LETTER '\x7f'

/* Steps over one character of valid UTF-8, and gives the letter to draw for it: itself, its nearest
 * in ASCII, such as a letter without its accent, or else FONT_NO_LETTER. */
char font_take_letter(const char **text);

double font_advance(char letter);
double font_width(const char *text);

/* Stores the straight strokes that a round pen follows, and returns their number. */
size_t font_strokes(char letter, stroke strokes[FONT_MOST_STROKES]);

#endif
