/* Reading back the pairs that a job has written, a strip at a time: those of the levels below the
 * one being solved, or a resumed job's own. The file has no index yet, so it is walked.
 *
 * Level v wants the union of the v levels below it, so 255 levels would read 32,640 between them.
 * A job with many levels therefore keeps each strip's union in memory, and the next level has only
 * one more to add to it. Where the allowance for that runs out, a strip keeps its older union or
 * has none, and the levels that it lacks are read each time.
 */
#ifndef SOLVE_WRITTEN_PAIRS_H
#define SOLVE_WRITTEN_PAIRS_H

#include "base/pace.h"
#include "format/block.h"
#include "solve/solver_job.h"

/* What a job keeps from one level to the next. Starts zeroed. */
struct level_unions {
    buffer strips;  /* the union of each strip, from strip 0 on */
    uint64_t bytes; /* that they take */
    buffer starts;  /* of walk_state: just before the first block of each level seen so far */
};

void level_unions_free(level_unions *unions);

/* Starts zeroed. */
typedef struct {
    buffer walks; /* one for each stream, standing on the next block that it has to give */
    const table_header *header;
    unsigned end;         /* the first level that isn't read */
    level_unions *unions; /* nullptr if none are kept */
    block_decoder decoder;
    block loaded;
    buffer older, newest; /* of pair_run: the union so far, and the level that was read last */
    buffer spare;         /* room to sort and merge them in */
    buffer column_places;
    pace loop;
} written_pairs;

/* For the levels from `first` to end - 1. Whatever it returns, the reader must be closed. */
wythoff_status written_pairs_open(const solver_job *job, unsigned first, unsigned end,
                                  written_pairs *reader, wythoff_error *error);
void written_pairs_close(written_pairs *reader);

/* Replaces `runs` with all that those levels have in the strip, in order. Strips must rise. */
wythoff_status written_pairs_read(written_pairs *reader, uint64_t strip, buffer *runs,
                                  wythoff_error *error);

/* The same, but they go after the runs that are there. */
wythoff_status written_pairs_append(written_pairs *reader, uint64_t strip, buffer *runs,
                                    wythoff_error *error);

/* The most runs that the levels below a table's last have between them, in so many columns. */
uint64_t most_lower_runs_in(const table_header *header, uint64_t columns);

/* What reading those levels takes, with the caller's `runs` and the unions that are kept. */
uint64_t lower_levels_memory(const table_header *header);

#endif
