/* Cutting a strip into blocks.
 *
 * Blocks are ranges of y. A cut at each wide gap gives every beam of pairs blocks of its own, whose
 * steps are few and whose ranges are tight. The beam's number is the block's lane in the index.
 *
 * The strip's runs come column by column. They are counted into buckets by y, neighbouring buckets
 * are grouped into pieces, and each piece is made a block. A small, sparse strip
 * is sorted into its pieces in one pass. Any other is never copied whole: each piece in turn is
 * gathered from the columns. A strip that plainly has no gap needs no buckets.
 *
 * Take a strip 64 columns wide, whose buckets are 64 rows high:
 *
 *     y from    64    128   192   256   320
 *     pairs     20    11    0     0     33
 *     piece     0     0                 1
 *
 * The gap makes two pieces, in lanes 0 and 1. If there were more beams than lanes, gaps of one
 * bucket would be passed over, then those below four, and so on. A piece that grows too large is
 * ended without a gap, and the next one stays in its lane.
 *
 * A piece whose pairs crowd their rectangle is stored as `dense`, and any other as `steps` or
 * `repeats`.
 */
#include "format/cut.h"

#include <stdlib.h>

#include "base/bits.h"
#include "base/invariant.h"
#include "format/step_numbers.h"
#include "format/strips.h"

enum {
    BLOCK_PAIRS = 1 << 16,    /* a piece ends here, unless one bucket has more */
    FEWEST_BUCKETS = 1024,    /* that a strip may have, however few its runs */
    STORED_BYTES_PER_RUN = 2, /* an allowance: crowded columns repeat, and deflate well */
    SPARSEST_DENSE = 16,      /* a dense block has a pair for every so many positions, */
    FEWEST_DENSE = 64,        /* and at least this many pairs */
    MOST_SORTED_PIECES = 64,  /* in a strip that is sorted in one pass */
    PAIRS_PER_STEP = 16,      /* of encoding, for the pace */
    RUNS_PER_BATCH = 4096     /* a pass over the runs looks for a cancel after so many */
};

/* The runs whose y falls in one range. */
typedef struct {
    uint32_t runs, pairs;
    uint32_t piece; /* the number of the one that takes them */
} bucket;

/* Bucket i has the runs with (y - low) >> shift equal to i. */
typedef struct {
    uint64_t low;
    unsigned shift;
    size_t count;
    bucket *at;
} histogram;

/* What will be one block: the runs above the piece before, and below `top`. */
typedef struct {
    uint64_t top, runs, pairs;
    unsigned lane;
} piece;

/* The runs of one column that no piece has taken yet. */
typedef struct {
    const pair_run *next, *end;
} column_rest;

/* A strip that is being cut. */
typedef struct {
    block_encoder *encoder;
    const pair_run *runs;
    size_t count;
    uint64_t number; /* of the strip */
    pace *loop;
    histogram buckets;
    buffer pieces, columns; /* of piece, and of column_rest */
} cutting;

/* A piece is held as pairs, as their steps' numbers, and as a payload. */
enum { PIECE_BYTES_PER_PAIR = sizeof(wythoff_position) + 2 * sizeof(uint32_t) };

static uint64_t most_in_piece(const table_header *header)
{
    return MAX(BLOCK_PAIRS, strip_width(header));
}

uint64_t cut_memory(const table_header *header)
{
    uint64_t runs = most_runs_in(header, strip_width(header));
    uint64_t buckets = MIN(header->size >> header->strip_log, MAX(runs, FEWEST_BUCKETS));
    uint64_t blocks = capped_mul(runs, STORED_BYTES_PER_RUN);
    /* In a corner where the game has ended, one bucket can fill the largest block. */
    uint64_t corner = MIN(header->rules->ending_bound, header->size);
    uint64_t corner_pairs =
        MIN(capped_mul(corner, MIN(corner, strip_width(header))), MAX_BLOCK_PAIRS);
    return capped_add(buckets * sizeof(bucket),
                      buffer_memory(capped_add(blocks, corner_pairs * PIECE_BYTES_PER_PAIR)));
}

uint64_t cut_encoder_memory(const table_header *header)
{
    uint64_t width = strip_width(header), most = most_in_piece(header);
    return STEP_GRID_BYTES +
           buffer_memory(MIN(most_runs_in(header, width), most) * sizeof(pair_run) +
                         MIN(most_pairs_in(header, width), most) * PIECE_BYTES_PER_PAIR);
}

/* The end of the batch of runs that begins at `from`. Counting a batch's steps at once keeps the
 * pace out of the inner loops. */
static size_t batch_end(const cutting *strip, size_t from)
{
    return MIN(from + RUNS_PER_BATCH, strip->count);
}

/* Finds the lowest and the highest y of any run. Returns false if cancelled. */
static bool find_span(const cutting *strip, uint64_t *low, uint64_t *high)
{
    uint64_t lowest = UINT64_MAX, highest = 0;
    for (size_t from = 0, end; from < strip->count; from = end) {
        end = batch_end(strip, from);
        for (size_t i = from; i < end; i++) {
            lowest = MIN(lowest, strip->runs[i].y);
            highest = MAX(highest, strip->runs[i].y);
        }
        if (!pace_step(strip->loop, end - from))
            return false;
    }
    *low = lowest;
    *high = highest;
    return true;
}

/* The log of a bucket's height. Buckets start as high as the strip is wide, and double until there
 * are no more of them than runs. But none is ever so high that it could hold more pairs than a
 * block, as a square could in a corner where the game has ended. */
static unsigned bucket_shift(const cutting *strip, uint64_t span)
{
    const table_header *header = strip->encoder->header;
    const wythoff_rules *rules = header->rules;
    bool in_corner = strip->runs[0].x < rules->ending_bound;
    uint64_t in_column = in_corner ? rules_column_limit(rules) : rules_moves_column_limit(rules);
    uint64_t most_by_rules = capped_mul(in_column, strip_width(header));
    bool fits_one_block = MIN(most_by_rules, 64 * strip->count) <= MAX_BLOCK_PAIRS;
    uint64_t tallest = fits_one_block ? UINT64_MAX : MAX_BLOCK_PAIRS / strip_width(header);
    unsigned shift = header->strip_log;
    while (UINT64_C(1) << shift > MAX(tallest, 64)) /* a run is never divided */
        shift--;
    while (span >> shift >= MAX(strip->count, FEWEST_BUCKETS) && UINT64_C(2) << shift <= tallest)
        shift++;
    return shift;
}

/* Fills strip->buckets. Returns false if cancelled, or if memory runs out. */
static bool count_runs(cutting *strip)
{
    uint64_t low, high;
    if (!find_span(strip, &low, &high))
        return false;
    unsigned shift = bucket_shift(strip, high - low);
    size_t bucket_count = ((high - low) >> shift) + 1;
    bucket *buckets = calloc(bucket_count, sizeof *buckets);
    strip->buckets = (histogram){low, shift, bucket_count, buckets};
    if (!buckets)
        return false;
    const pair_run *runs = strip->runs;
    for (size_t from = 0, end; from < strip->count; from = end) {
        end = batch_end(strip, from);
        for (size_t i = from; i < end; i++) {
            bucket *into = &buckets[(runs[i].y - low) >> shift];
            uint64_t bits = runs[i].bits;
            into->runs++;
            into->pairs += bits & (bits - 1) ? count_bits(bits) : 1; /* most runs are one pair */
        }
        if (!pace_step(strip->loop, end - from))
            return false;
    }
    return true;
}

/* Groups buckets into pieces, cutting at `gap` empty ones. Returns the last lane. */
static unsigned group(cutting *strip, size_t gap)
{
    const histogram *buckets = &strip->buckets;
    uint64_t most_pairs = most_in_piece(strip->encoder->header);
    piece *current = nullptr;
    size_t empty = 0;
    unsigned lane = 0;
    strip->pieces.length = 0;
    for (size_t i = 0; i < buckets->count; i++) {
        bucket *next = &buckets->at[i];
        if (!next->runs) {
            empty++;
            continue;
        }
        if (!pace_step(strip->loop, 1))
            return 0;
        lane += empty >= gap;
        if (!current || empty >= gap || current->pairs + next->pairs > most_pairs) {
            if (!(current = buffer_extend(&strip->pieces, sizeof *current)))
                return 0;
            *current = (piece){.lane = lane};
        }
        next->piece = (uint32_t)BUFFER_COUNT(&strip->pieces, piece) - 1;
        current->top = buckets->low + ((i + 1) << buckets->shift);
        current->runs += next->runs;
        current->pairs += next->pairs;
        empty = 0;
    }
    return lane;
}

/* Fills strip->columns. Returns false if cancelled, or if memory runs out. */
static bool find_columns(cutting *strip)
{
    const pair_run *end = strip->runs + strip->count;
    for (const pair_run *run = strip->runs; run < end;) {
        column_rest *column = buffer_extend(&strip->columns, sizeof *column);
        if (!column)
            return false;
        column->next = run;
        for (uint64_t x = run->x; run < end && run->x == x; run++)
            if (!pace_step(strip->loop, 1))
                return false;
        column->end = run;
    }
    return true;
}

/* Takes the runs of the lowest piece that is left, in order. nullptr if memory runs out. */
static const pair_run *gather(cutting *strip, const piece *lowest)
{
    pair_run *gathered = buffer_reuse(&strip->encoder->sorted, lowest->runs * sizeof *gathered);
    column_rest *columns = strip->columns.data;
    size_t column_count = BUFFER_COUNT(&strip->columns, column_rest), taken = 0;
    for (size_t i = 0; gathered && i < column_count; i++) {
        const pair_run *run = columns[i].next;
        for (; run < columns[i].end && run->y < lowest->top; run++)
            gathered[taken++] = *run;
        columns[i].next = run;
    }
    INVARIANT(!gathered || taken == lowest->runs);
    return gathered;
}

static wythoff_window area_of(const pair_run *runs, size_t count)
{
    uint64_t low = UINT64_MAX, high = 0;
    for (size_t i = 0; i < count; i++) {
        low = MIN(low, runs[i].y);
        high = MAX(high, runs[i].y + 64 - (uint64_t)__builtin_clzll(runs[i].bits));
    }
    return (wythoff_window){runs[0].x, low, runs[count - 1].x - runs[0].x + 1, high - low};
}

static bool as_dense(block_encoder *encoder, block_head *head, const pair_run *runs, size_t count,
                     wythoff_window area, buffer *out)
{
    size_t stride = dense_stride(area), bytes = area.width * stride * sizeof(uint64_t);
    uint64_t *bits = buffer_reuse(&encoder->bits, bytes);
    if (!bits)
        return false;
    memset(bits, 0, bytes);
    for (size_t i = 0; i < count; i++)
        bits[(runs[i].x - area.x) * stride + (runs[i].y - area.y) / 64] = runs[i].bits;
    encode_dense(encoder, head, area, bits, out);
    return true;
}

/* With under two pairs to a run, the area needn't be measured. */
static bool may_be_dense(uint64_t runs, uint64_t pairs)
{
    return pairs >= 2 * runs && pairs >= FEWEST_DENSE;
}

/* Returns the place after them. */
static inline wythoff_position *put_pairs(wythoff_position *out, pair_run run)
{
    do {
        *out++ = (wythoff_position){run.x, run.y + lowest_bit(run.bits)};
    } while (run.bits &= run.bits - 1);
    return out;
}

static bool encode_piece(block_encoder *encoder, block_head *head, const pair_run *runs,
                         size_t count, uint64_t pair_count, buffer *out)
{
    if (may_be_dense(count, pair_count)) {
        wythoff_window area = area_of(runs, count);
        if (capped_mul(area.width, area.height) <= MIN(SPARSEST_DENSE * pair_count, MAX_BLOCK_AREA))
            return as_dense(encoder, head, runs, count, area, out);
    }
    wythoff_position *pairs = buffer_reuse(&encoder->pairs, pair_count * sizeof *pairs),
                     *next = pairs;
    if (!pairs)
        return false;
    for (size_t i = 0; i < count; i++)
        next = put_pairs(next, runs[i]);
    encode_steps(encoder, head, pairs, pair_count, out);
    return true;
}

static block_head head_of_piece(const cutting *strip, size_t i)
{
    const piece *pieces = strip->pieces.data;
    return head_for(strip->encoder->header, KIND_OUTCOMES, strip->number, pieces[i].lane,
                    i + 1 == BUFFER_COUNT(&strip->pieces, piece));
}

static bool encode_by_gathering(cutting *strip, buffer *out)
{
    const piece *pieces = strip->pieces.data;
    size_t count = BUFFER_COUNT(&strip->pieces, piece);
    if (count > 1 && !find_columns(strip))
        return false;
    for (size_t i = 0; i < count; i++) {
        const pair_run *runs = count > 1 ? gather(strip, &pieces[i]) : strip->runs;
        block_head head = head_of_piece(strip, i);
        if (!runs ||
            !encode_piece(strip->encoder, &head, runs, pieces[i].runs, pieces[i].pairs, out) ||
            !pace_step(strip->loop, pieces[i].pairs / PAIRS_PER_STEP))
            return false;
    }
    return true;
}

/* Whether no piece can be dense, and all of them together are no larger than a full one. */
static bool suits_sorting(const cutting *strip)
{
    const piece *pieces = strip->pieces.data;
    size_t count = BUFFER_COUNT(&strip->pieces, piece), pairs = 0;
    for (size_t i = 0; i < count; i++) {
        if (may_be_dense(pieces[i].runs, pieces[i].pairs))
            return false;
        pairs += pieces[i].pairs;
    }
    return count <= MOST_SORTED_PIECES && pairs <= BLOCK_PAIRS;
}

static bool encode_by_sorting(cutting *strip, buffer *out)
{
    const piece *pieces = strip->pieces.data;
    size_t count = BUFFER_COUNT(&strip->pieces, piece), total = 0;
    for (size_t i = 0; i < count; i++)
        total += pieces[i].pairs;
    wythoff_position *pairs = buffer_reuse(&strip->encoder->pairs, total * sizeof *pairs);
    if (!pairs)
        return false;
    wythoff_position *ends[MOST_SORTED_PIECES] = {pairs};
    for (size_t i = 1; i < count; i++)
        ends[i] = ends[i - 1] + pieces[i - 1].pairs;
    const histogram buckets = strip->buckets;
    for (const pair_run *run = strip->runs, *end = run + strip->count; run < end; run++) {
        uint32_t i = buckets.at[(run->y - buckets.low) >> buckets.shift].piece;
        ends[i] = put_pairs(ends[i], *run);
    }
    for (size_t i = 0; i < count; pairs += pieces[i++].pairs) {
        block_head head = head_of_piece(strip, i);
        encode_steps(strip->encoder, &head, pairs, pieces[i].pairs, out);
    }
    return pace_step(strip->loop, total / PAIRS_PER_STEP);
}

/* The short cut for one beam. If each run is one pair, and is within a bucket's height of the one
 * before, no bucket between is empty. Returns whether the strip is so shown to be one block. */
static bool encode_without_gap(cutting *strip, buffer *out)
{
    block_encoder *encoder = strip->encoder;
    if (strip->count > BLOCK_PAIRS)
        return false;
    wythoff_position *pairs = buffer_reuse(&encoder->pairs, strip->count * sizeof *pairs),
                     *next = pairs;
    if (!pairs) {
        out->failed = true;
        return true;
    }
    uint64_t height = UINT64_C(1) << bucket_shift(strip, 0), last_y = strip->runs[0].y;
    for (const pair_run *run = strip->runs, *end = run + strip->count; run < end; run++) {
        uint64_t y = run->y, bits = run->bits;
        if (bits & (bits - 1) || y - last_y + height > 2 * height)
            return false;
        *next++ = (wythoff_position){run->x, y + lowest_bit(bits)};
        last_y = y;
    }
    block_head head = head_for(encoder->header, KIND_OUTCOMES, strip->number, 0, true);
    encode_steps(encoder, &head, pairs, strip->count, out);
    out->failed |= !pace_step(strip->loop, strip->count);
    return true;
}

static bool encode_pieces(cutting *strip, buffer *out)
{
    if (!count_runs(strip))
        return false;
    for (size_t gap = 1; group(strip, gap) >= LANES;)
        gap *= 2;
    if (strip->pieces.failed || strip->loop->cancelled)
        return false;
    return suits_sorting(strip) ? encode_by_sorting(strip, out) : encode_by_gathering(strip, out);
}

void encode_strip_paced(block_encoder *encoder, uint64_t strip, const pair_run *runs, size_t count,
                        pace *loop, buffer *out)
{
    cutting state = {
        .encoder = encoder, .runs = runs, .count = count, .number = strip, .loop = loop};
    if (count && !encode_without_gap(&state, out) && !encode_pieces(&state, out))
        out->failed = true;
    free(state.buckets.at);
    buffer_free(&state.pieces);
    buffer_free(&state.columns);
}

void encode_strip(block_encoder *encoder, uint64_t strip, const pair_run *runs, size_t count,
                  buffer *out)
{
    pace endless = pace_start(nullptr);
    encode_strip_paced(encoder, strip, runs, count, &endless, out);
}
