#include "solve/plan.h"

#include "base/cpu.h"
#include "base/error.h"
#include "base/file.h"
#include "base/memory.h"
#include "format/strips.h"
#include "solve/dense_layout.h"
#include "solve/largest_size.h"
#include "solve/written_pairs.h"

enum {
    THREAD_BYTES = 1 << 19, /* zlib's streams */
    BASE_BYTES = 1 << 21,   /* what any job needs, whatever its solvers */
    BEST_DEFLATE = 1000     /* deflate never shrinks anything by much more than this factor */
};

static uint64_t stage_memory(const plan *job, solver_stage stage)
{
    block_kind kind = stage == STAGE_LEVELS ? KIND_OUTCOMES : (block_kind)stage;
    const table_header *header = &job->header;
    const solver *chosen = job->solvers[stage];
    if (!chosen)
        return 0;
    if (stage == STAGE_LEVELS)
        return capped_add(chosen->memory(header, kind, job->threads), lower_levels_memory(header));
    if (kind != KIND_OUTCOMES || header->layout != WYTHOFF_LAYOUT_DENSE)
        return chosen->memory(header, kind, job->threads);
    table_header pairs = dense_layout_source(header);
    uint64_t solving_pairs = chosen->memory(&pairs, kind, job->threads);
    uint64_t tiling = dense_layout_memory(header, job->threads);
    return MAX(solving_pairs, tiling);
}

/* The stages run one after another, and each frees what it used. */
uint64_t plan_memory(const plan *job)
{
    uint64_t largest = 0;
    for (solver_stage stage = 0; stage < STAGES; stage++) {
        uint64_t bytes = stage_memory(job, stage);
        largest = MAX(largest, bytes);
    }
    return capped_add(largest, BASE_BYTES + (uint64_t)job->threads * THREAD_BYTES);
}

/* A lower bound, from the number of blocks and from the best that deflate can do. */
static uint64_t outcome_bytes(const table_header *header, uint64_t per_block)
{
    const wythoff_rules *rules = header->rules;
    uint64_t area = capped_mul(header->rows, header->size / 2);
    if (header->layout == WYTHOFF_LAYOUT_DENSE)
        return capped_add(capped_mul(tile_count(header, KIND_OUTCOMES), per_block),
                          area / 4 / BEST_DEFLATE);
    const move_shapes *shapes = &rules->shapes;
    if (!shapes->complete || rules->ending_bound) /* nothing is known of how many pairs there are */
        return 0;
    if (!shapes->slide_count && !shapes->band) {
        /* Each N-position is a leap from a P-position. */
        uint64_t pairs = area / (shapes->leap_count + 1);
        return pairs / MAX_BLOCK_PAIRS * per_block;
    }
    if (!shapes->rook)
        return 0;
    /* A band of A lifts the pairs to y = (A + 1) x. Each strip below that x has a block. */
    uint64_t slope = MAX(shapes->band, 1) + 1;
    uint64_t columns = MIN(header->rows, header->size / slope);
    return (columns >> header->strip_log) * per_block;
}

uint64_t plan_bytes(const plan *job)
{
    const table_header *header = &job->header;
    /* A block has a head, an entry in the index, and some bytes of payload and checksum. */
    uint64_t per_block = head_bytes(header) + entry_bytes(header) + 8;
    if (rules_are(header->rules, WYTHOFF_SPEC) && header->layout == WYTHOFF_LAYOUT_AUTO)
        per_block += 64; /* its payloads, as measured */
    uint64_t bytes = outcome_bytes(header, per_block), per_tile = per_block;
    uint64_t tiles = tile_count(header, KIND_GRUNDY);
    if (header->values & WYTHOFF_DEPTH)
        bytes = capped_add(bytes, capped_mul(tiles, per_tile));
    if (rules_are(header->rules, WYTHOFF_SPEC) && header->rows >= VALUE_TILE)
        per_tile += VALUE_TILE * VALUE_TILE / 4; /* measured: never under two bits a value */
    if (header->values & WYTHOFF_GRUNDY)
        bytes = capped_add(bytes, capped_mul(tiles, per_tile));
    return bytes;
}

typedef struct {
    const plan *job;
    uint64_t memory, disk;
} job_room;

static bool has_room_for(const table_header *board, const void *context)
{
    const job_room *room = context;
    plan job = *room->job;
    job.header = *board;
    return plan_memory(&job) <= room->memory && plan_bytes(&job) <= room->disk;
}

/* Adds to a refusal the largest size that both the memory and `disk` bytes would hold. */
static void suggest_size(const plan *job, uint64_t disk, wythoff_error *error)
{
    job_room room = {job, memory_room(job->threads), disk};
    suggest_largest_size(job->header, has_room_for, &room, error);
}

wythoff_status plan_disk(const plan *planned, int fd, uint64_t written, wythoff_error *error)
{
    uint64_t room = capped_add(file_room(fd), written), need = plan_bytes(planned);
    if (need <= room)
        return WYTHOFF_OK;
    error_write(error, 0, "this table needs at least %s of disk, and %s is available",
                byte_size(MIN(need, UINT64_MAX - 1)).text, byte_size(room).text);
    suggest_size(planned, room, error);
    return WYTHOFF_SYSTEM;
}

static wythoff_status check_fields(const wythoff_job *job, wythoff_error *error)
{
    TRY(size_check(job->size, error));
    bool unknown = job->values > (WYTHOFF_GRUNDY | WYTHOFF_DEPTH) ||
                   (unsigned)job->layout > WYTHOFF_LAYOUT_DENSE ||
                   (unsigned)job->solver > WYTHOFF_SOLVER_GENERAL;
    for (size_t i = 0; i < COUNT_OF(job->reserved); i++)
        unknown |= job->reserved[i] != 0;
    if (unknown)
        return FAIL(error, WYTHOFF_INVALID, "the job has a setting that this release doesn't know");
    return cpu_check_setting(error);
}

static wythoff_status choose_solvers(plan *planned, wythoff_solver asked_for, wythoff_error *error)
{
    const table_header *header = &planned->header;
    for (solver_stage stage = 0; stage < STAGES; stage++)
        if (stage == STAGE_LEVELS ? header->level_count > 1
                                  : stage == STAGE_OUTCOMES || header->values & stage)
            TRY(solver_choose(header->rules, asked_for, stage, &planned->solvers[stage], error));
    return WYTHOFF_OK;
}

static wythoff_status check_ranks(const plan *planned, wythoff_error *error)
{
    const char *why = nullptr;
    for (solver_stage stage = 0; stage < STAGES && !why; stage++)
        if (planned->solvers[stage])
            why = planned->solvers[stage]->why_not_ranks;
    if (!why && planned->header.layout == WYTHOFF_LAYOUT_DENSE)
        why = "the dense layout is filled from a scratch file";
    if (!why)
        return WYTHOFF_OK;
    return FAIL(error, WYTHOFF_INVALID,
                "this job can't be spread over ranks, because %s; run it with the plain wythoff",
                why);
}

wythoff_status plan_job(const char *path, const wythoff_job *job, const rank_group *ranks,
                        plan *planned, wythoff_error *error)
{
    table_header *header = &planned->header;
    *planned = (plan){};
    TRY(check_fields(job, error));
    TRY(parallel_threads(job->threads, &planned->threads, error));
    TRY(wythoff_rules_parse(job->rules, &header->rules, error));
    header->size = job->size;
    header->rows = job->rows ? MIN(job->rows, job->size) : job->size;
    header->values = job->values;
    header->layout = job->layout;
    header->level_count = (unsigned)MIN(job->level_count, UINT16_MAX);
    TRY(header_allow(header, error));
    header->strip_log =
        strip_log_with_levels(strip_log_for(header->rules, job->layout), header->level_count);
    TRY(choose_solvers(planned, job->solver, error));
    if (ranks)
        TRY(check_ranks(planned, error));

    if (memory_check("this job", plan_memory(planned), planned->threads, error)) {
        suggest_size(planned, file_room_for(path), error);
        return WYTHOFF_SYSTEM;
    }
    /* Every move lowers x + y, so no value is more than 1 above that. */
    if (job->values && header->size + header->rows > UINT32_MAX)
        return FAIL(error, WYTHOFF_INVALID,
                    "values are stored in 32 bits, so size plus rows must stay within the limit of "
                    "%s",
                    grouped(UINT32_MAX).text);
    return WYTHOFF_OK;
}
