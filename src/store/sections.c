#include "store/sections.h"

#include <stdlib.h>

#include "base/error.h"

enum {
    PARTS_PER_THREAD = 64,    /* so that the threads finish them nearly together */
    MOST_PARTS = 1 << 15,     /* which bounds the memory of each rank */
    WORTH_GUESSING = 1 << 16, /* bytes of blocks */
    BLOCKS_PER_REPORT = 256
};

/* A walk from a guess. Its counts of blocks and pairs start there. */
typedef struct {
    bool is_whole;
    walk_state from, to;
} guessed_walk;

typedef struct {
    sections *cut;
    uint64_t parts, part_bytes;
    guessed_walk *guesses; /* one for each part, or nullptr */
    uint64_t first;        /* this rank's first part */
} splitter;

/* Walks to the first block that starts at `offset` or later, or else to the end. */
static wythoff_status walk_to(walk *blocks, uint64_t offset, block_visitor *visit, void *context,
                              meter *progress, wythoff_error *error)
{
    for (uint64_t reported = blocks->at.next;
         blocks->at.offset < offset && walk_has_more(blocks);) {
        TRY(walk_next(blocks, error));
        if (visit)
            TRY(visit(context, blocks, error));
        if (blocks->at.blocks % BLOCKS_PER_REPORT == 0 || blocks->at.offset >= offset ||
            !walk_has_more(blocks)) {
            TRY(meter_add(progress, blocks->at.next - reported, error));
            reported = blocks->at.next;
        }
    }
    return WYTHOFF_OK;
}

static wythoff_status walk_part(const splitter *split, uint64_t part, walk *blocks,
                                wythoff_error *error)
{
    return walk_to(blocks, (part + 1) * split->part_bytes, nullptr, nullptr, split->cut->progress,
                   error);
}

static wythoff_status guess_part(void *context, uint64_t item, unsigned, wythoff_error *error)
{
    const splitter *split = context;
    uint64_t part = split->first + item;
    guessed_walk *guess = &split->guesses[part];
    walk blocks;
    walk_start(&blocks, split->cut->file, split->cut->end);
    bool found = part == 0;
    if (!found)
        TRY(walk_guess(&blocks, part * split->part_bytes, &found, error));
    if (!found)
        return WYTHOFF_OK;
    guess->from = blocks.at;
    wythoff_status status = walk_part(split, part, &blocks, error);
    guess->to = blocks.at;
    guess->is_whole = !status;
    return status == WYTHOFF_DAMAGED ? WYTHOFF_OK : status; /* the true walk will say where */
}

static wythoff_status guess_parts(splitter *split, wythoff_error *error)
{
    const rank_group *ranks = split->cut->ranks;
    split->first = ranks_share(ranks, split->parts, 0);
    split->guesses = calloc(split->parts, sizeof *split->guesses);
    wythoff_status status = split->guesses
                                ? parallel_for(ranks_share(ranks, split->parts, 1) - split->first,
                                               split->cut->threads, guess_part, split, error)
                                : FAIL_MEMORY(error);
    TRY(ranks_agree(ranks, status, error));
    ranks_gather(ranks, split->guesses, split->parts, sizeof *split->guesses);
    return WYTHOFF_OK;
}

/* Moves the true walk on to where the guessed one ended, if that began where the true one stands.
 */
static void take_guess(walk_state *at, const guessed_walk *guess)
{
    if (!guess->is_whole || guess->from.offset != at->offset || guess->to.offset == at->offset)
        return;
    uint64_t blocks = at->blocks - guess->from.blocks, pairs = at->pairs - guess->from.pairs;
    *at = guess->to;
    at->blocks += blocks;
    at->pairs += pairs;
    at->pairs_before += pairs;
}

static wythoff_status join_parts(const splitter *split, wythoff_error *error)
{
    buffer *starts = &split->cut->starts;
    walk blocks;
    walk_start(&blocks, split->cut->file, split->cut->end);
    buffer_append(starts, &blocks.at, sizeof blocks.at);
    wythoff_status status = WYTHOFF_OK;
    for (uint64_t part = 0; part < split->parts && !status; part++) {
        uint64_t before = blocks.at.blocks;
        if (split->guesses)
            take_guess(&blocks.at, &split->guesses[part]);
        status = walk_part(split, part, &blocks, error);
        if (blocks.at.blocks > before)
            buffer_append(starts, &blocks.at, sizeof blocks.at);
    }
    return starts->failed ? FAIL_MEMORY(error) : status;
}

wythoff_status sections_find(sections *cut, wythoff_error *error)
{
    uint64_t for_this_rank = (uint64_t)MAX(cut->threads, 1) * PARTS_PER_THREAD;
    uint64_t for_all = cut->ranks ? cut->ranks->sum(for_this_rank) : for_this_rank;
    splitter split = {.cut = cut, .parts = MIN(for_all, MOST_PARTS)};
    split.part_bytes = cut->end / split.parts + 1;
    wythoff_status status = cut->end >= WORTH_GUESSING ? guess_parts(&split, error) : WYTHOFF_OK;
    if (!status)
        status = ranks_agree(cut->ranks, join_parts(&split, error), error);
    free(split.guesses);
    return status;
}

wythoff_status section_visit(const sections *cut, uint64_t section, block_visitor *visit,
                             void *context, wythoff_error *error)
{
    walk blocks;
    walk_start(&blocks, cut->file, section_start(cut, section + 1)->next);
    blocks.at = *section_start(cut, section);
    return walk_to(&blocks, UINT64_MAX, visit, context, cut->progress, error);
}

wythoff_status sections_walk_from(const sections *cut, uint64_t count, walk *blocks,
                                  wythoff_error *error)
{
    uint64_t low = 0, high = sections_count(cut); /* the last start at or before it is in these */
    while (low < high) {
        uint64_t middle = high - (high - low) / 2;
        if (section_start(cut, middle)->blocks <= count)
            low = middle;
        else
            high = middle - 1;
    }
    walk_start(blocks, cut->file, cut->end);
    blocks->at = *section_start(cut, low);
    while (blocks->at.blocks < count) {
        TRY(walk_next(blocks, error));
        if (blocks->at.blocks % BLOCKS_PER_REPORT == 0)
            TRY(meter_add(cut->progress, 0, error));
    }
    return WYTHOFF_OK;
}
