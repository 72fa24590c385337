#include "world.h"

#include <mpi.h>
#include <time.h>

#include "base/error.h"

/* A wait asks this many times without a pause, since most are short, and then naps between asks. */
enum { EAGER_LOOKS = 5000, NAP_NS = 100000 };

/* MPI_Wait() spins, which takes a core from a rank that is still working when they share one. */
static void nap_until_done(MPI_Request request)
{
    for (int looks = 0, done = 0; !done;) {
        MPI_Request_get_status(request, &done, MPI_STATUS_IGNORE);
        if (looks < EAGER_LOOKS)
            looks++;
        else if (!done)
            nanosleep(&(struct timespec){.tv_nsec = NAP_NS}, nullptr);
    }
}

static void await(MPI_Request *request)
{
    nap_until_done(*request);
    /* NOLINTNEXTLINE(clang-analyzer-optin.mpi.MPI-Checker): it doesn't know MPI_Iscan() */
    MPI_Wait(request, MPI_STATUS_IGNORE);
}

static uint64_t reduce(uint64_t number, MPI_Op operation)
{
    MPI_Request request;
    uint64_t result;
    MPI_Iallreduce(&number, &result, 1, MPI_UINT64_T, operation, MPI_COMM_WORLD, &request);
    await(&request);
    return result;
}

static uint64_t sum(uint64_t number)
{
    return reduce(number, MPI_SUM);
}

static uint64_t lowest(uint64_t number)
{
    return reduce(number, MPI_MIN);
}

static uint64_t sum_below(uint64_t number)
{
    MPI_Request request;
    uint64_t up_to_this_rank;
    MPI_Iscan(&number, &up_to_this_rank, 1, MPI_UINT64_T, MPI_SUM, MPI_COMM_WORLD, &request);
    await(&request);
    return up_to_this_rank - number;
}

static void broadcast(void *data, size_t bytes, unsigned from_rank)
{
    MPI_Request request;
    MPI_Ibcast(data, (int)bytes, MPI_BYTE, (int)from_rank, MPI_COMM_WORLD, &request);
    await(&request);
}

wythoff_status world_join(rank_group *ranks, wythoff_error *error)
{
    int threading, rank, count;
    MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &threading);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &count);
    *ranks = (rank_group){(unsigned)rank, (unsigned)count, sum, sum_below, lowest, broadcast};
    if (threading < MPI_THREAD_FUNNELED)
        return FAIL(error, WYTHOFF_SYSTEM, "this MPI library doesn't allow threads in a rank");
    return WYTHOFF_OK;
}

void world_leave(void)
{
    MPI_Finalize();
}
