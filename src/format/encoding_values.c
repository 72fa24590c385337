/* The `values` encoding: one byte, a code, for each position of a tile, that predicts its value.
 *
 * Nearby Grundy values are not close to each other, but fall into a few separate clusters. So a
 * value is given by the first of these that can:
 *
 *     codes 236 to 254    its neighbour in the column before, give or take 9
 *     codes 0 to 235      the latest value of one of the last four clusters, give or take 29
 *     code 255            the value before it, plus a varint that follows all the codes
 *
 * Say that a tile's first column begins 3, 200, 5, 198:
 *
 *     value    clusters before it    code
 *     3        0    0    0  0        32     cluster 0, plus 3:   0 * 59 + 29 + 3
 *     200      3    0    0  0        255    near none; the varint is 200 - 3
 *     5        200  3    0  0        90     cluster 1, plus 2:   1 * 59 + 29 + 2
 *     198      5    200  0  0        86     cluster 1, minus 2:  1 * 59 + 29 - 2
 *
 * Columns are read upwards and downwards in turn, so that the clusters stay fresh.
 *
 * Which case comes next is too random for a processor to predict. So the loops work out both
 * answers and choose between them with a mask, which is faster than a branch. They are the plain
 * twins of those in value_codes_avx2.c.
 *
 * In memory the body is VALUE_TILE values for each column.
 */
#include <stdlib.h>

#include "base/cpu.h"
#include "format/encoding.h"
#include "format/strips.h"
#include "format/value_codes.h"

enum { NOISY_BYTES = 16 }; /* of varints: a tile with more is unlikely to repeat itself */

/* The longest varint: a difference of two 32-bit values, with its sign. */
constexpr uint64_t MAX_DIFFERENCE = UINT64_C(1) << 33;

/* All ones for true, and all zeros for false. */
static inline int64_t mask_if(bool holds)
{
    return -(int64_t)holds;
}

/* mask ? chosen : otherwise, without a branch. */
static inline int64_t choose(int64_t mask, int64_t chosen, int64_t otherwise)
{
    return otherwise ^ ((otherwise ^ chosen) & mask);
}

/* The latest value of each cluster, the most recent first. As fields they stay in registers. */
typedef struct {
    int64_t first, second, third, fourth;
} clusters;

static int64_t cluster_at(clusters recent, unsigned number)
{
    int64_t latest[CLUSTERS] = {recent.first, recent.second, recent.third, recent.fourth};
    return latest[number];
}

/* A match packs a value's distance from a cluster with the cluster's number, as distance * 4 +
 * number. So the least of several matches is the nearest cluster, and the most recent in a tie. */
static inline int64_t match(int64_t value, int64_t cluster, int64_t number)
{
    return llabs(value - cluster) * CLUSTERS + number;
}

static inline unsigned match_number(int64_t packed)
{
    return packed & (CLUSTERS - 1);
}

static inline bool match_is_within(int64_t packed, int64_t distance)
{
    return packed < (distance + 1) * CLUSTERS;
}

/* Makes `value` the most recent cluster. Returns its match with the nearest of the old ones. */
static inline int64_t remember(clusters *recent, int64_t value)
{
    /* 1. Find the nearest cluster. */
    int64_t first = match(value, recent->first, 0), second = match(value, recent->second, 1);
    int64_t third = match(value, recent->third, 2), fourth = match(value, recent->fourth, 3);
    int64_t newer = MIN(first, second), older = MIN(third, fourth), nearest = MIN(newer, older);

    /* 2. The value replaces that cluster if it is near enough, and else the oldest. A mask of all
     * ones turns any number into 3, the oldest's. */
    int64_t too_far = mask_if(!match_is_within(nearest, CLUSTER_WIDTH - 1));
    unsigned replaced = match_number(nearest | too_far);

    /* 3. Those more recent than the replaced one each move back a place, to free the front. */
    recent->fourth = choose(mask_if(replaced > 2), recent->third, recent->fourth);
    recent->third = choose(mask_if(replaced > 1), recent->second, recent->third);
    recent->second = choose(mask_if(replaced > 0), recent->first, recent->second);
    recent->first = value;
    return nearest;
}

/* The code for a value that is `change` more than its neighbour. It may add to `varints`. */
static inline uint8_t code_for(clusters *recent, int64_t value, int64_t change, buffer *varints)
{
    clusters before = *recent;
    int64_t nearest = remember(recent, value);
    unsigned number = match_number(nearest);
    int64_t offset = value - cluster_at(before, number);
    int64_t cluster_code = (int64_t)number * CLUSTER_CODES + CLUSTER_REACH + offset;
    int64_t use_neighbour = mask_if(llabs(change) <= NEIGHBOUR_REACH);

    /* The one branch, seldom taken. If the neighbour will do, the mask makes the distance 0. */
    if (!match_is_within(nearest & ~use_neighbour, CLUSTER_REACH)) {
        buffer_varint(varints, zigzag(value - before.first));
        return IN_FULL;
    }
    return (uint8_t)choose(use_neighbour, SAME_AS_NEIGHBOUR + change, cluster_code);
}

/* The reverse, for any code. The answer may be out of range if the payload is bad. */
static inline int64_t value_for(clusters recent, int code, int64_t neighbour, byte_source *varints)
{
    /* A neighbour's code gives cluster number 4, which wraps round to an answer that isn't used. */
    int64_t cluster = cluster_at(recent, code / CLUSTER_CODES % CLUSTERS);
    int64_t by_cluster = cluster + code % CLUSTER_CODES - CLUSTER_REACH;
    int64_t by_neighbour = neighbour + code - SAME_AS_NEIGHBOUR;
    int64_t value = choose(mask_if(code >= FIRST_NEIGHBOUR_CODE), by_neighbour, by_cluster);
    if (code == IN_FULL)
        value = recent.first + unzigzag(source_varint(varints, MAX_DIFFERENCE));
    return value;
}

/* The cells of one column, in the order that they are coded. */
typedef struct {
    ptrdiff_t first, step;
    size_t count;
} column_order;

static column_order order_of(wythoff_window area, size_t column)
{
    /* A tile on the diagonal has only the positions with x <= y. */
    size_t low = area.x == area.y ? column : 0;
    bool down = column % 2;
    return (column_order){(ptrdiff_t)(down ? area.height - 1 : low), down ? -1 : 1,
                          area.height - low};
}

static size_t cell_count(wythoff_window area)
{
    return area.width * area.height - (area.x == area.y ? area.width * (area.width - 1) / 2 : 0);
}

static void set_ranges(range *ranges, wythoff_window area)
{
    memcpy(ranges, region_window(area).bounds, 2 * sizeof *ranges);
}

#ifdef HAVE_AVX2_KERNELS
static bool suits_kernels(wythoff_window area)
{
    return area.x != area.y && area.height == VALUE_TILE && cpu_has_avx2();
}
#endif

static void write_codes(const uint32_t *values, wythoff_window area, uint8_t *code, buffer *in_full)
{
#ifdef HAVE_AVX2_KERNELS
    if (suits_kernels(area) && encode_columns_avx2(values, area.width, code, in_full))
        return;
#endif
    clusters recent = {};
    for (size_t x = 0; x < area.width; x++) {
        column_order order = order_of(area, x);
        const uint32_t *cell = values + x * VALUE_TILE + order.first;
        for (size_t i = 0; i < order.count; i++) {
            ptrdiff_t at = (ptrdiff_t)i * order.step;
            int64_t value = cell[at], neighbour = x ? (int64_t)cell[at - VALUE_TILE] : NO_NEIGHBOUR;
            *code++ = code_for(&recent, value, value - neighbour, in_full);
        }
    }
}

void encode_values(block_encoder *encoder, block_kind kind, uint64_t strip, uint64_t tile,
                   const uint32_t *values, buffer *out)
{
    const table_header *header = encoder->header;
    wythoff_window area = strip_tile(header, kind, strip, tile);
    uint8_t *codes = buffer_reuse(&encoder->raw, cell_count(area));
    buffer *in_full = &encoder->symbols;
    in_full->length = 0;
    if (codes)
        write_codes(values, area, codes, in_full);
    buffer_append(&encoder->raw, in_full->data, in_full->length);
    out->failed |= in_full->failed;

    bool last = tile + 1 == strip_tiles(header, kind, strip);
    block_head head = head_for(header, kind, strip, 0, last);
    head.encoding = ENCODING_VALUES;
    set_ranges(head.ranges, area);
    /* Grundy values under more slides than the rook's two are noise, with no matches to find. */
    bool noisy = in_full->length > NOISY_BYTES && kind == KIND_GRUNDY &&
                 header->rules->shapes.slide_count > 2;
    encoder_emit(encoder, &head, noisy ? PACK_HUFFMAN : PACK_MATCHES, out);
}

/* Sets the block's area. Returns false unless the head's ranges are exactly one tile's. */
static bool find_tile(block *loaded)
{
    const block_head *head = &loaded->head;
    uint64_t tile = (uint64_t)head->ranges[KEY_X].low / VALUE_TILE;
    if (tile >= strip_tiles(loaded->header, head->kind, head->strip))
        return false;
    loaded->area = strip_tile(loaded->header, head->kind, head->strip, tile);
    range expected[MAX_KEYS];
    ranges_clear(loaded->header->rules, expected);
    set_ranges(expected, loaded->area);
    return !memcmp(expected, head->ranges, loaded->header->rules->key_count * sizeof *expected);
}

static bool read_codes(const uint8_t *codes, byte_source *in_full, wythoff_window area,
                       uint32_t *values)
{
#ifdef HAVE_AVX2_KERNELS
    const byte_source unread = *in_full;
    if (suits_kernels(area) && decode_columns_avx2(codes, in_full, area.width, values))
        return true;
    *in_full = unread;
#endif
    clusters recent = {};
    for (size_t x = 0; x < area.width; x++) {
        column_order order = order_of(area, x);
        ptrdiff_t at = (ptrdiff_t)(x * VALUE_TILE) + order.first;
        for (size_t i = 0; i < order.count; i++, at += order.step) {
            int64_t neighbour = x ? (int64_t)values[at - VALUE_TILE] : NO_NEIGHBOUR;
            int64_t value = value_for(recent, *codes++, neighbour, in_full);
            if (value < 0 || value > UINT32_MAX)
                return false;
            values[at] = (uint32_t)value;
            remember(&recent, value);
        }
    }
    return true;
}

static bool decode(block *loaded, byte_source *payload)
{
    if (!find_tile(loaded) || payload->left < cell_count(loaded->area))
        return false;
    wythoff_window area = loaded->area;
    uint32_t *values = buffer_reuse(&loaded->body, area.width * VALUE_TILE * sizeof *values);
    const uint8_t *codes = payload->at;
    payload->at += cell_count(area);
    payload->left -= cell_count(area);
    return values && read_codes(codes, payload, area, values);
}

const encoding values_encoding = {.decode = decode};
