#include "check/span_lines.h"

#include "base/cpu.h"
#include "check/ceiling.h"

/* Takes the next numbers. An open page follows them, in which a window or a search can end. */
static uint64_t take_numbers(span_lines *lines, uint64_t count)
{
    uint64_t first = lines->per_level;
    lines->per_level = capped_add(first, capped_mul(divide_up(count, PAGE_LINES) + 1, PAGE_LINES));
    return first;
}

static void add_slide(span_lines *lines, move slide)
{
    slide_lines *added = &lines->slides[lines->slide_count++];
    added->index = line_index_within(slide, lines->columns, lines->height);
    added->first = take_numbers(lines, added->index.count);
    for (uint64_t x = 0; x < MIN(COUNT_OF(added->at_row_0), lines->columns); x++)
        added->at_row_0[x] = added->first + line_index_at(&added->index, x, 0);
    lines->slide_steps += slide.dx + slide.dy;
}

bool span_lines_init(span_lines *lines, const table_header *header)
{
    const move_shapes *shapes = &header->rules->shapes;
    *lines =
        (span_lines){.shapes = shapes, .columns = header->rows, .height = pair_ceiling(header)};
    lines->first_row = take_numbers(lines, lines->height);
    lines->first_diagonal = take_numbers(lines, lines->height);
    bool bishop = shapes->band > 0;
    for (const move *slide = shapes->slides; slide < shapes->slides + shapes->slide_count;
         slide++) {
        bishop |= slide->dx == 1 && slide->dy == 1;
        if (slide->dx == 0 || slide->dy == 0 || slide->dx == slide->dy) /* the queen can do that */
            continue;
        add_slide(lines, *slide);
    }
    return shapes->rook && bishop && lines->slide_steps <= MOST_SLIDE_STEPS &&
           shapes->band <= (shapes->reflect ? 0 : WIDEST_BAND) &&
           !rules_have_blocking(header->rules);
}

/* `dx` repeats the slide's, so that it can be a constant. */
ALWAYS_INLINE void close_slide(line_index index, uint64_t first, uint64_t dx,
                               const wythoff_position *pairs, size_t count,
                               const history_view *view)
{
    index.slide.dx = dx;
    uint64_t imaged_below = index.slide.dy > dx ? index.last_column + 1 : 0;
    for (const wythoff_position *pair = pairs; pair < pairs + count; pair++) {
        uint64_t x = pair->x, y = pair->y;
        history_close(view, first + line_index_at(&index, x, y));
        if (y < imaged_below)
            history_close(view, first + line_index_at(&index, y, x));
    }
}

ALWAYS_INLINE void close_lines(const span_lines *lines, unsigned level,
                               const wythoff_position *pairs, size_t count, history_view copy)
{
    const history_view *view = &copy;
    const uint64_t base = level * lines->per_level;
    const uint64_t first_row = base + lines->first_row,
                   first_diagonal = base + lines->first_diagonal;
    for (size_t i = 0; i < count; i++) {
        wythoff_position pair = pairs[i];
        history_close(view, first_row + pair.y);
        history_close(view, first_diagonal + pair.y - pair.x);
    }
    for (size_t d = 0; d < lines->slide_count; d++) {
        line_index index = lines->slides[d].index;
        uint64_t first = base + lines->slides[d].first;
        if (index.slide.dx == 1)
            close_slide(index, first, 1, pairs, count, view);
        else if (index.slide.dx == 2)
            close_slide(index, first, 2, pairs, count, view);
        else
            close_slide(index, first, index.slide.dx, pairs, count, view);
    }
    /* Every later position whose y - x is the pair's x + y reflects to it. */
    for (size_t i = 0; lines->shapes->reflect && i < count; i++)
        if (pairs[i].x + pairs[i].y < lines->height)
            history_close(view, first_diagonal + pairs[i].x + pairs[i].y);
}

static void close_lines_portable(const span_lines *lines, unsigned level,
                                 const wythoff_position *pairs, size_t count,
                                 const history_view *view)
{
    close_lines(lines, level, pairs, count, *view);
}

#ifdef HAVE_AVX2_KERNELS
AVX2_KERNEL static void close_lines_avx2(const span_lines *lines, unsigned level,
                                         const wythoff_position *pairs, size_t count,
                                         const history_view *view)
{
    close_lines(lines, level, pairs, count, *view);
}
#endif

void span_lines_close(const span_lines *lines, unsigned level, const wythoff_position *pairs,
                      size_t count, const history_view *view)
{
    CHOOSE_KERNEL(close_lines)(lines, level, pairs, count, view);
}

void span_lines_close_band(const span_lines *lines, unsigned level, wythoff_position pair,
                           const history_view *view)
{
    uint64_t first = level * lines->per_level + lines->first_diagonal;
    uint64_t own = pair.y - pair.x, band = lines->shapes->band;
    for (uint64_t each = own - MIN(band - 1, own); each < MIN(own + band, lines->height); each++)
        history_close(view, first + each);
}
