#include "plot/paint.h"

#include <math.h>
#include <stdio.h>

#include "base/arith.h"
#include "plot/font.h"

/* In thousandths of the picture's width. */
constexpr double LINE_WIDTH = 1.2;
constexpr double RULING_WIDTH = 0.8;
constexpr int SMALLEST_MARK = 3;
constexpr int SMALLEST_RULED_SQUARE = 7;
constexpr int SMALLEST_NUMBER = 10;

enum { DARKEST_UNDER_INK = 140 }; /* the level from which dark type reads better than light */

static int column_edge(const figure *picture, uint32_t column)
{
    return picture->board.left +
           (int)(column * (uint64_t)(picture->board.right - picture->board.left) /
                 picture->grid.columns);
}

static int row_edge(const figure *picture, uint32_t row)
{
    return picture->board.bottom -
           (int)(row * (uint64_t)(picture->board.bottom - picture->board.top) / picture->grid.rows);
}

static box cells_box(const figure *picture, uint32_t row, uint32_t first, uint32_t end)
{
    return (box){column_edge(picture, first), row_edge(picture, row + 1), column_edge(picture, end),
                 row_edge(picture, row)};
}

static double square_side(const figure *picture)
{
    return MIN((double)(picture->board.right - picture->board.left) / picture->grid.columns,
               (double)(picture->board.bottom - picture->board.top) / picture->grid.rows);
}

colour cell_colour(const figure *picture, uint8_t cell)
{
    if (picture->colours == HEAT)
        return colour_of_level(cell);
    if (picture->colours == SHADES)
        return colour_of_share(cell);
    return cell ? LOSS_COLOUR : PAPER;
}

/* The pixels to add around each mark, so that a beam shows as a line and not as a hair. */
static int boldness(const figure *picture)
{
    if (!grid_is_thin(&picture->grid))
        return 0;
    return (int)MAX(lround((SMALLEST_MARK * picture->unit - square_side(picture)) / 2), 0);
}

box box_overlap(box a, box b)
{
    return (box){MAX(a.left, b.left), MAX(a.top, b.top), MIN(a.right, b.right),
                 MIN(a.bottom, b.bottom)};
}

static box grown(box area, int by)
{
    return (box){area.left - by, area.top - by, area.right + by, area.bottom + by};
}

static void paint_runs(const figure *picture, const painter *brush, int bold)
{
    for (uint32_t row = 0; row < picture->grid.rows; row++) {
        if (row_edge(picture, row) + bold <= brush->top ||
            row_edge(picture, row + 1) - bold >= brush->bottom)
            continue;
        const uint8_t *cells = picture->grid.cells + (size_t)row * picture->grid.columns;
        for (uint32_t first = 0, end = 0; first < picture->grid.columns; first = end) {
            while (end < picture->grid.columns && cells[end] == cells[first])
                end++;
            colour paint = cell_colour(picture, cells[first]);
            box run = box_overlap(grown(cells_box(picture, row, first, end), bold), picture->board);
            if (paint != PAPER)
                brush->fill(brush->context, run, paint);
        }
    }
}

void paint_cells(const figure *picture, const painter *brush)
{
    int bold = boldness(picture);
    paint_runs(picture, brush, bold);
    if (bold && picture->colours == SHADES) /* or a cell would show the shade of its neighbour */
        paint_runs(picture, brush, 0);
}

static void paint_ruling(const figure *picture, const painter *brush)
{
    int line = figure_pixels(picture, RULING_WIDTH);
    if (square_side(picture) < MAX(SMALLEST_RULED_SQUARE * picture->unit, 5 * line))
        return;
    for (uint32_t column = 1; column < picture->grid.columns; column++) {
        int x = column_edge(picture, column) - line / 2;
        brush->fill(brush->context, (box){x, picture->board.top, x + line, picture->board.bottom},
                    RULING);
    }
    for (uint32_t row = 1; row < picture->grid.rows; row++) {
        int y = row_edge(picture, row) - line / 2;
        brush->fill(brush->context, (box){picture->board.left, y, picture->board.right, y + line},
                    RULING);
    }
}

/* Writes a label whose `y` is the middle of its digits. */
static void write_centred(const painter *brush, label words)
{
    words.y += words.size * FONT_CAP_HEIGHT / 2;
    brush->write(brush->context, &words);
}

static void paint_numbers(const figure *picture, const painter *brush)
{
    double ems = MAX(font_width(grouped(picture->grid.most).text), 1.5) + 0.6;
    double size = MIN(square_side(picture) / ems, LABEL_SIZE * picture->unit);
    if (!picture->grid.numbered || size < SMALLEST_NUMBER * picture->unit)
        return;
    for (uint32_t cell = 0; cell < picture->grid.columns * picture->grid.rows; cell++) {
        uint32_t column = cell % picture->grid.columns;
        box square = cells_box(picture, cell / picture->grid.columns, column, column + 1);
        colour ink = picture->grid.cells[cell] < DARKEST_UNDER_INK ? PAPER : INK;
        write_centred(brush,
                      (label){grouped(picture->grid.numbers[cell]).text,
                              (square.left + square.right) / 2.0,
                              (square.top + square.bottom) / 2.0, size, ANCHOR_MIDDLE, ink, false});
    }
}

/* It lies outside the area, where it hides no cell. */
static void paint_outline(const figure *picture, const painter *brush, box in)
{
    box out = grown(in, figure_pixels(picture, LINE_WIDTH));
    brush->fill(brush->context, (box){out.left, out.top, out.right, in.top}, INK);
    brush->fill(brush->context, (box){out.left, in.bottom, out.right, out.bottom}, INK);
    brush->fill(brush->context, (box){out.left, in.top, in.left, in.bottom}, INK);
    brush->fill(brush->context, (box){in.right, in.top, out.right, in.bottom}, INK);
}

static void write_axis_name(const figure *picture, const painter *brush, const axis *scale,
                            label name)
{
    char text[64];
    snprintf(text, sizeof text, "%s%s", name.text, scale->unit_name);
    name.text = text;
    name.size = NAME_SIZE * picture->unit;
    name.align = ANCHOR_MIDDLE;
    name.ink = INK;
    brush->write(brush->context, &name);
}

static void paint_x_axis(const figure *picture, const painter *brush)
{
    const axis *scale = &picture->x;
    box board = picture->board;
    int line = figure_pixels(picture, LINE_WIDTH),
        end = board.bottom + figure_pixels(picture, TICK_LENGTH);
    double baseline = board.bottom + (LABEL_GAP + LABEL_SIZE * FONT_CAP_HEIGHT) * picture->unit;
    for (uint64_t tick = scale->first_tick; tick <= scale->last_tick; tick += scale->step) {
        double x = board.left + axis_place(scale, tick) * (board.right - board.left);
        int left = (int)lround(x - line / 2.0);
        brush->fill(brush->context, (box){left, board.bottom, left + line, end}, INK);
        brush->write(brush->context,
                     &(label){axis_label(scale, tick).text, x, baseline, LABEL_SIZE * picture->unit,
                              ANCHOR_MIDDLE, INK, false});
    }
    write_axis_name(picture, brush, scale,
                    (label){.text = "x",
                            .x = (board.left + board.right) / 2.0,
                            .y = baseline + (LABEL_GAP + NAME_SIZE) * picture->unit});
}

/* `side` is -1 for an axis on the left of `area`, and 1 for one on its right. */
static void paint_upright_axis(const figure *picture, const painter *brush, const axis *scale,
                               box area, int side, const char *name)
{
    int line = figure_pixels(picture, LINE_WIDTH), edge = side < 0 ? area.left : area.right;
    int end = edge + side * figure_pixels(picture, TICK_LENGTH);
    double x = edge + side * LABEL_GAP * picture->unit;
    for (uint64_t tick = scale->first_tick; tick <= scale->last_tick; tick += scale->step) {
        double y = area.bottom - axis_place(scale, tick) * (area.bottom - area.top);
        int top = (int)lround(y - line / 2.0);
        brush->fill(brush->context, (box){MIN(edge, end), top, MAX(edge, end), top + line}, INK);
        write_centred(brush, (label){axis_label(scale, tick).text, x, y, LABEL_SIZE * picture->unit,
                                     side < 0 ? ANCHOR_END : ANCHOR_START, INK, false});
    }
    double away = scale->widest_label * LABEL_SIZE + LABEL_GAP +
                  NAME_SIZE * (side < 0 ? FONT_DESCENT : FONT_CAP_HEIGHT);
    write_axis_name(picture, brush, scale,
                    (label){.text = name,
                            .x = x + side * away * picture->unit,
                            .y = (area.top + area.bottom) / 2.0,
                            .upwards = true});
}

static void paint_bar(const figure *picture, const painter *brush)
{
    int height = picture->bar.bottom - picture->bar.top;
    for (int i = 0; i < height; i++) {
        double value =
            picture->grid.least + floor((i + 0.5) / height * (double)picture->bar_axis.count);
        box slice = {picture->bar.left, picture->bar.bottom - i - 1, picture->bar.right,
                     picture->bar.bottom - i};
        uint8_t cell =
            picture->colours == SHADES ? (uint8_t)value : grid_level(&picture->grid, value);
        brush->fill(brush->context, slice, cell_colour(picture, cell));
    }
    paint_outline(picture, brush, picture->bar);
    paint_upright_axis(picture, brush, &picture->bar_axis, picture->bar, 1, picture->bar_name);
}

/* Centres a line over the board as far as the margins allow, and shrinks one that is too long. */
static void write_heading(const figure *picture, const painter *brush, const char *text,
                          double size, double baseline, colour ink)
{
    size = MIN(size, (1000 - 2 * MARGIN) / font_width(text)) * picture->unit;
    double least = MARGIN * picture->unit + size * font_width(text) / 2;
    double x =
        MIN(MAX((picture->board.left + picture->board.right) / 2.0, least), picture->width - least);
    brush->write(brush->context,
                 &(label){text, x, baseline * picture->unit, size, ANCHOR_MIDDLE, ink, false});
}

static void paint_headings(const figure *picture, const painter *brush)
{
    const title *heading = &picture->heading;
    double baseline = MARGIN + TITLE_SIZE;
    for (size_t i = 0; i < heading->lines; i++) {
        char line[TITLE_BYTES];
        title_line(heading, i, line);
        write_heading(picture, brush, line, heading->size, baseline + (double)i * TITLE_LEADING,
                      INK);
    }
    baseline += heading->extra_height + LABEL_GAP + CAPTION_SIZE;
    write_heading(picture, brush, picture->caption, CAPTION_SIZE, baseline, PALE_INK);
}

void paint_annotations(const figure *picture, const painter *brush)
{
    if (picture->colours == HEAT)
        paint_numbers(picture, brush);
    if (picture->colours == MARKS)
        paint_ruling(picture, brush);
    else
        paint_bar(picture, brush);
    paint_outline(picture, brush, picture->board);
    paint_x_axis(picture, brush);
    paint_upright_axis(picture, brush, &picture->y, picture->board, -1, "y");
    paint_headings(picture, brush);
}
