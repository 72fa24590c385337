#include "store/index.h"

#include <stdlib.h>

#include "base/error.h"

enum { PAGE_LOG = 5, BLOCKS_PER_REPORT = 4096 };
static_assert(PAGE_ENTRIES == 1 << PAGE_LOG, "a tier has 2^PAGE_LOG times the blocks of the last");

typedef struct {
    uint64_t first; /* how many blocks come before it */
    unsigned tier;
    bool is_built;  /* and if so: */
    walk_state end; /* on its last block */
    uint64_t pages_end;
    entry_room top;
} branch;

typedef struct {
    const sections *cut;
    index_sink *sink;
    branch *branches;
    uint64_t count, first; /* of the branches, and this rank's first */
} index_work;

static uint64_t blocks_under(unsigned tier)
{
    return UINT64_C(1) << PAGE_LOG * tier;
}

/* Where the pages end that the first tree has finished after so many blocks. */
static uint64_t end_of_pages(const sections *cut, uint64_t blocks)
{
    uint64_t pages = 0;
    while (blocks /= PAGE_ENTRIES)
        pages += blocks;
    return cut->end + pages * PAGE_ENTRIES * entry_bytes(&cut->file->header);
}

/* Lists the branches if there is room for them, and returns their number. The largest are no
 * shorter than a section, since finding a branch's start can take a walk through one. */
static uint64_t list_branches(const sections *cut, branch *branches)
{
    uint64_t blocks = section_start(cut, sections_count(cut))->blocks, count = 0;
    unsigned tier = 1;
    while (blocks_under(tier) * sections_count(cut) < blocks)
        tier++;
    for (uint64_t first = 0; tier > 0; tier--)
        for (; blocks - first >= blocks_under(tier); first += blocks_under(tier), count++)
            if (branches) {
                branches[count].first = first;
                branches[count].tier = tier;
            }
    return count;
}

/* Adds the blocks up to number `last`. With `first_tree`, another tree's block is WYTHOFF_DAMAGED.
 */
static wythoff_status add_blocks(index_builder *index, walk *blocks, uint64_t last, bool first_tree,
                                 meter *progress, wythoff_error *error)
{
    for (uint64_t reported = blocks->at.next; blocks->at.blocks < last;) {
        TRY(walk_next(blocks, error));
        if (first_tree && !is_in_first_tree(&blocks->head))
            return FAIL(error, WYTHOFF_DAMAGED, "this branch is not of the first tree alone");
        TRY(builder_add_block(index, blocks, error));
        if (blocks->at.blocks % BLOCKS_PER_REPORT == 0 || blocks->at.blocks == last) {
            TRY(meter_add(progress, blocks->at.next - reported, error));
            reported = blocks->at.next;
        }
    }
    return WYTHOFF_OK;
}

static wythoff_status fill_branch(const sections *cut, index_builder *index, branch *built,
                                  wythoff_error *error)
{
    walk blocks;
    TRY(sections_walk_from(cut, built->first, &blocks, error));
    TRY(add_blocks(index, &blocks, built->first + blocks_under(built->tier), true, cut->progress,
                   error));
    TRY(builder_take_branch(index, built->tier, &built->top, error));
    built->end = blocks.at;
    built->pages_end = index->out_offset;
    built->is_built = true;
    return WYTHOFF_OK;
}

static wythoff_status build_branch(void *context, uint64_t item, unsigned, wythoff_error *error)
{
    const index_work *work = context;
    branch *built = &work->branches[work->first + item];
    index_builder index = {.file = work->cut->file,
                           .sink = work->sink,
                           .out_offset = end_of_pages(work->cut, built->first)};
    wythoff_status status = fill_branch(work->cut, &index, built, error);
    builder_free(&index);
    return status;
}

static wythoff_status build_branches(index_work *work, wythoff_error *error)
{
    const rank_group *ranks = work->cut->ranks;
    work->first = ranks_share(ranks, work->count, 0);
    work->branches = calloc(work->count + 1, sizeof *work->branches);
    wythoff_status status = work->branches ? WYTHOFF_OK : FAIL_MEMORY(error);
    if (work->branches) {
        list_branches(work->cut, work->branches);
        wythoff_error why;
        status = parallel_for(ranks_share(ranks, work->count, 1) - work->first, work->cut->threads,
                              build_branch, work, &why);
        /* A damaged branch is left to the rest, which knows whether the file is damaged. */
        status = unless_damage(status, &why, error);
    }
    TRY(ranks_agree(ranks, status, error));
    ranks_gather(ranks, work->branches, work->count, sizeof *work->branches);
    return WYTHOFF_OK;
}

static wythoff_status build_the_rest(const index_work *work, index_builder *index,
                                     wythoff_error *error)
{
    const sections *cut = work->cut;
    walk blocks;
    walk_start(&blocks, cut->file, cut->end);
    for (uint64_t i = 0; i < work->count && work->branches[i].is_built; i++) {
        const branch *built = &work->branches[i];
        TRY(builder_add_branch(index, &built->top, built->pages_end, error));
        blocks.at = built->end;
    }
    TRY(add_blocks(index, &blocks, section_start(cut, sections_count(cut))->blocks, false,
                   cut->progress, error));
    TRY(walk_finish(&blocks, error));
    return builder_finish(index, &blocks, error);
}

wythoff_status index_build(const sections *cut, index_sink *sink, uint64_t *end,
                           wythoff_error *error)
{
    index_work work = {.cut = cut, .sink = sink, .count = list_branches(cut, nullptr)};
    index_builder index = {.file = cut->file, .sink = sink, .out_offset = cut->end};
    wythoff_status status = build_branches(&work, error);
    if (!status)
        status = ranks_agree(
            cut->ranks,
            ranks_this_one(cut->ranks) ? WYTHOFF_OK : build_the_rest(&work, &index, error), error);
    *end = index.out_offset;
    builder_free(&index);
    free(work.branches);
    return status;
}
