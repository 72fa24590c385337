/* A picture of a table, laid out once for every format. Places are in pixels from the top left. */
#ifndef PLOT_FIGURE_H
#define PLOT_FIGURE_H

#include "plot/axis.h"
#include "plot/scaled_grid.h"
#include "plot/title.h"

enum { MOST_PIXELS = 16384, DEFAULT_PIXELS = 1200 };

/* Type sizes and distances, in thousandths of the picture's width. */
enum {
    CAPTION_SIZE = 19,
    NAME_SIZE = 23,
    LABEL_SIZE = 21,
    MARGIN = 20,
    TICK_LENGTH = 8,
    LABEL_GAP = 14,
    BAR_GAP = 26,
    BAR_WIDTH = 24
};

/* The right and bottom edges are just outside. */
typedef struct {
    int left, top, right, bottom;
} box;

/* What a cell's colour says. */
typedef enum {
    MARKS,  /* that it holds a P-position */
    SHADES, /* how much of it is P */
    HEAT    /* its mean value */
} colouring;

typedef struct {
    int width, height;
    double unit; /* a thousandth of the width */
    title heading;
    char caption[256];
    colouring colours;
    box board;
    axis x, y;
    scaled_grid grid;
    const char *bar_name; /* nullptr for marks, which have no colour bar */
    box bar;
    axis bar_axis;
} figure;

/* Reads the view, for a picture `pixels` wide and at most as high. On success the caller calls
 * figure_free. */
wythoff_status figure_make(const board_view *view, const title *heading, int pixels,
                           figure *picture, wythoff_error *error);
void figure_free(figure *picture);

/* A distance in whole pixels, and at least one. */
int figure_pixels(const figure *picture, double thousandths);

#endif
