#include "plot/figure.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/arith.h"
#include "plot/font.h"

enum { HEAD_HEIGHT = 104, FOOT_HEIGHT = 88 }; /* the head with a title of one line */

/* Thin beams need no shading unless some area is more than FAINT_PERCENT P. An area is a patch of
 * at least 1/AREA_PARTS of the window each way. */
enum { FAINT_PERCENT = 10, AREA_PARTS = 30 };

/* A window longer than this for its breadth is stretched, or there would be nothing to see. */
constexpr double MOST_ASPECT = 3.0;

/* The board may shrink by this much to give all its squares the same whole number of pixels. */
constexpr double MOST_SHRINKING = 0.9;

int figure_pixels(const figure *picture, double thousandths)
{
    return (int)MAX(lround(thousandths * picture->unit), 1);
}

static bool is_scaled(const figure *picture, wythoff_window window)
{
    return picture->grid.columns < window.width || picture->grid.rows < window.height;
}

static void write_caption(figure *picture, const board_view *view)
{
    static const char *const scalings[] = {[MARKS] = "; a mark holds one or more",
                                           [SHADES] =
                                               ", as a share of each pixel; white holds none",
                                           [HEAT] = ", averaged over each pixel"};
    const wythoff_info *info = wythoff_table_info(view->table);
    char subject[64] = "P-positions, where the player to move loses";
    if (picture->colours == HEAT)
        snprintf(subject, sizeof subject, "%s",
                 view->value == WYTHOFF_GRUNDY ? "Grundy values" : "Moves left under best play");
    else if (info->is_level)
        snprintf(subject, sizeof subject, "Positions of Grundy value %u", info->level);
    const char *remark = is_scaled(picture, view->window) ? scalings[picture->colours] : "";
    snprintf(picture->caption, sizeof picture->caption, "%s%s", subject,
             picture->grid.painted ? remark : "; there are none here");
}

/* Fits the window's shape into a space, in pixels. */
static void size_board(wythoff_window window, double *width, double *height)
{
    double true_aspect = (double)window.width / (double)window.height;
    double aspect = MIN(MAX(true_aspect, 1 / MOST_ASPECT), MOST_ASPECT);
    *width = MIN(*width, *height * aspect);
    double side = *width / (double)window.width;
    if (aspect == true_aspect && floor(side) >= MOST_SHRINKING * side)
        *width = floor(side) * (double)window.width;
    *height = MAX(round(*width / aspect), 1);
    *width = MAX(round(*width), 1);
}

static double in_label_ems(const figure *picture, int pixels)
{
    return pixels / (LABEL_SIZE * picture->unit);
}

/* The room beside the board for ticks, their labels and a name. */
static double side_room(double label_ems)
{
    return LABEL_GAP + label_ems * LABEL_SIZE + LABEL_GAP + NAME_SIZE + MARGIN;
}

/* The labels decide the margins and the margins the ticks, so the axes are planned twice. */
static void plan_axes(figure *picture, wythoff_window window, int width, int height)
{
    bool square = window.width == window.height; /* then both axes should take the same step */
    picture->x = axis_plan(window.x, window.width, in_label_ems(picture, width), true);
    picture->y = axis_plan(window.y, window.height, in_label_ems(picture, height), square);
}

static void place_board(figure *picture, wythoff_window window)
{
    double head = HEAD_HEIGHT + picture->heading.extra_height;
    double width = (1000 - head - FOOT_HEIGHT) * picture->unit, height = width;
    plan_axes(picture, window, (int)width, (int)height);
    double overhang = picture->x.widest_label * LABEL_SIZE / 2 + MARGIN;
    double left = MAX(side_room(picture->y.widest_label), overhang), right = overhang;
    if (picture->bar_name) { /* a value is seldom longer than x + y */
        uint64_t sum = window.x + window.width + window.y + window.height;
        number_text longest = grouped(picture->colours == SHADES ? ALL_P : sum);
        right = MAX(right, BAR_GAP + BAR_WIDTH + side_room(font_width(longest.text)));
    }

    double room = (1000 - left - right) * picture->unit;
    width = room;
    size_board(window, &width, &height);
    picture->board.left = (int)(left * picture->unit + (room - width) / 2);
    picture->board.top = (int)(head * picture->unit);
    picture->board.right = picture->board.left + (int)width;
    picture->board.bottom = picture->board.top + (int)height;
    picture->height =
        MIN(picture->board.bottom + figure_pixels(picture, FOOT_HEIGHT), picture->width);
    plan_axes(picture, window, (int)width, (int)height);
}

static void place_bar(figure *picture)
{
    picture->bar = picture->board;
    picture->bar.left = picture->board.right + figure_pixels(picture, BAR_GAP);
    picture->bar.right = picture->bar.left + figure_pixels(picture, BAR_WIDTH);
    uint64_t most = picture->colours == SHADES ? ALL_P : picture->grid.most;
    picture->bar_axis =
        axis_plan(picture->grid.least, most - picture->grid.least + 1,
                  in_label_ems(picture, picture->bar.bottom - picture->bar.top), false);
}

static wythoff_status read_board(figure *picture, const board_view *view, wythoff_error *error)
{
    place_board(picture, view->window);
    return grid_read(view, (uint32_t)(picture->board.right - picture->board.left),
                     (uint32_t)(picture->board.bottom - picture->board.top), &picture->grid, error);
}

/* The cells may show that every area is faint, or the rules may, by how little a column can hold.
 */
static bool needs_shades(const figure *picture, const board_view *view)
{
    uint64_t limit = wythoff_rules_column_limit(wythoff_table_info(view->table)->rules);
    uint64_t side = MIN(view->window.width, view->window.height) / AREA_PARTS;
    bool faint =
        picture->grid.most <= FAINT_PERCENT || (limit && limit * ALL_P <= side * FAINT_PERCENT);
    return is_scaled(picture, view->window) && !(faint && grid_is_thin(&picture->grid));
}

wythoff_status figure_make(const board_view *view, const title *heading, int pixels,
                           figure *picture, wythoff_error *error)
{
    *picture = (figure){.width = pixels, .unit = pixels / 1000.0, .heading = *heading};
    if (view->value != WYTHOFF_OUTCOMES) {
        picture->colours = HEAT;
        picture->bar_name = view->value == WYTHOFF_GRUNDY ? "Grundy value" : "depth";
    }
    TRY(read_board(picture, view, error));
    if (picture->colours == MARKS && needs_shades(picture, view)) {
        figure_free(picture); /* the bar takes room from the board, which changes the cells */
        picture->colours = SHADES;
        picture->bar_name =
            wythoff_table_info(view->table)->is_level ? "% with that value" : "% that are P";
        TRY(read_board(picture, view, error));
    }
    if (picture->bar_name)
        place_bar(picture);
    write_caption(picture, view);
    return WYTHOFF_OK;
}

void figure_free(figure *picture)
{
    free(picture->grid.cells);
}
