/* The engine of wythoff-mpi: every rank runs the same command, and they share its work.
 *
 * One rank may fail on its own, for instance to open the table, and go straight to the end. So the
 * ranks meet before each piece of work and at the end, and a meeting that brings a failure is the
 * last one, wherever each rank has got to.
 */
#include "cli/engine.h"

#include <string.h>
#include <unistd.h>

#ifdef _OPENMP
#include <omp.h>
#endif

#include "base/error.h"
#include "base/parallel.h"
#include "cli/report.h"
#include "internal.h"
#include "world.h"

static rank_group ranks;

wythoff_status engine_start(wythoff_error *error)
{
    return world_join(&ranks, error);
}

wythoff_status engine_agree(wythoff_status status, wythoff_error *error)
{
    static bool parted;
    if (!parted)
        status = ranks_agree(&ranks, status, error);
    parted = status != WYTHOFF_OK;
    return status;
}

void engine_stop(void)
{
    world_leave();
}

bool engine_leads(void)
{
    return ranks.rank == 0;
}

wythoff_status engine_admit(const char *command_name, wythoff_error *error)
{
    if (!strcmp(command_name, "generate") || !strcmp(command_name, "verify"))
        return WYTHOFF_OK;
    return FAIL(error, WYTHOFF_INVALID,
                "only generate and verify can be spread over ranks; run %s with the plain wythoff",
                command_name);
}

/* Open MPI binds each rank to one core unless told otherwise, and then more threads only queue. */
static void warn_if_bound(unsigned wanted)
{
#ifdef _OPENMP
    unsigned threads, cores = (unsigned)omp_get_num_procs();
    if (engine_leads() && !parallel_threads(wanted, &threads, nullptr) && threads > cores &&
        cores < sysconf(_SC_NPROCESSORS_ONLN))
        report("a rank has %u threads, but may run on only %u of its machine's CPUs; "
               "give mpirun --bind-to none, or --map-by slot:PE=%u",
               threads, cores, threads);
#else
    (void)wanted;
#endif
}

wythoff_status engine_generate(const char *path, const wythoff_job *job, wythoff_error *error)
{
    TRY(engine_agree(WYTHOFF_OK, error));
    warn_if_bound(job->threads);
    return ranks_generate(&ranks, path, job, error);
}

wythoff_status engine_solve(const wythoff_job *job, wythoff_table **table, wythoff_error *error)
{
    TRY(engine_agree(WYTHOFF_OK, error));
    return ranks_solve(&ranks, job, table, error);
}

wythoff_status engine_may_verify(const char *spec, uint64_t size, const wythoff_check *check,
                                 wythoff_error *error)
{
    return ranks_may_verify(&ranks, spec, size, check, error);
}

wythoff_status engine_verify(const wythoff_table *table, const wythoff_check *check,
                             wythoff_error *error)
{
    TRY(engine_agree(WYTHOFF_OK, error));
    warn_if_bound(check->threads);
    return ranks_verify(&ranks, table, check, error);
}
