/* Loops that a crew of threads shares.
 *
 * A thread that waits inside OpenMP's runtime spins for some milliseconds before it sleeps, and
 * only the environment can change that. A job's loops follow each other sooner, so its threads
 * would never sleep. Hence a whole job is one parallel region. The calling thread *leads*: it runs
 * the job, and gives notice of each loop. The others *help*: they sleep on a condition variable
 * until there is a notice, and then take items as the leader does. The leader waits only for those
 * that joined, so a helper that is slow to wake holds nobody up.
 */
#include "base/parallel.h"

#ifdef _OPENMP
#include <omp.h>
#endif
#include <ctype.h>
#include <pthread.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>

#include "base/arith.h"
#include "base/error.h"

/* Looks at a counter before going to sleep. They take some microseconds, as waking up would. */
enum { GLANCES = 1 << 14 };

typedef struct {
    uint64_t count;
    unsigned threads, joined; /* the most that may take part, and those that have */
    parallel_task *task;
    void *context;
    _Atomic uint64_t next, failed_item;
    atomic_bool recording; /* whether a thread is setting the two below */
    wythoff_status result;
    wythoff_error *error;
} loop;

typedef struct {
    unsigned threads;
    pthread_mutex_t lock; /* held to change what follows, and the open loop's `joined` */
    pthread_cond_t noticed, all_back;
    loop *open;
    bool dismissed;
    atomic_uint notices, helping; /* those given so far; the helpers in the loop */
} crew;

/* The crew that this thread leads, while that is free for a loop. */
static thread_local crew *own_crew;

/* Surviving fork().
 *
 * GCC's runtime keeps a pool of idle workers for each thread that has led a parallel loop. A child
 * inherits the forking thread's record of its pool, but not the workers, so its next loop would
 * wait for them for ever. So just before a fork that thread dismisses its pool, and the parent and
 * the child each start a new one when they next need it. Other threads' pools don't matter, as
 * those threads aren't in the child. A thread that has led none of our loops is left alone.
 *
 * LLVM's runtime starts afresh in a child by itself.
 */
static thread_local bool has_workers;

#if defined(_OPENMP) && !defined(__clang__)
static void dismiss_workers(void)
{
    if (has_workers && omp_pause_resource_all(omp_pause_soft) == 0)
        has_workers = false;
}

[[gnu::constructor]] static void prepare_for_forks(void)
{
    pthread_atfork(dismiss_workers, nullptr, nullptr);
}
#endif

wythoff_status parallel_threads(unsigned wanted, unsigned *threads, wythoff_error *error)
{
    if (wanted > WYTHOFF_MAX_THREADS)
        return FAIL(error, WYTHOFF_INVALID, "%s threads is past the limit of %s threads",
                    grouped(wanted).text, grouped(WYTHOFF_MAX_THREADS).text);
#ifdef _OPENMP
    /* Memory is planned for each thread, so count only those that the runtime will start. */
    bool may_start = omp_get_active_level() < omp_get_max_active_levels();
    int allowed = may_start ? MIN(omp_get_thread_limit(), WYTHOFF_MAX_THREADS) : 1;
    if (own_crew)
        allowed = (int)own_crew->threads;
    *threads = (unsigned)MIN(wanted ? (int)wanted : omp_get_max_threads(), allowed);
#else
    *threads = 1;
#endif
    return WYTHOFF_OK;
}

#ifdef KMP_VERSION_MAJOR /* LLVM's runtime, which can be asked */
uint64_t parallel_stack_bytes(void)
{
    return kmp_get_stacksize_s();
}
#else
/* A size such as "64 M", in KiB unless it names a unit. 0 for one that the runtime would ignore. */
static uint64_t size_setting(const char *name)
{
    static const char units[] = "bkmg", spaces[] = " \t\n";
    const char *text = getenv(name);
    if (!text)
        return 0;
    char *rest;
    uint64_t size = strtoull(text, &rest, 10);
    rest += strspn(rest, spaces);
    const char *unit = strchr(units, *rest ? tolower((unsigned char)*rest++) : 'k');
    if (!unit || rest[strspn(rest, spaces)])
        return 0;
    return capped_mul(size, UINT64_C(1) << 10 * (unit - units));
}

uint64_t parallel_stack_bytes(void)
{
    uint64_t standard = size_setting("OMP_STACKSIZE");
    return standard ? standard : size_setting("GOMP_STACKSIZE");
}
#endif

static void run_items(loop *work, unsigned thread)
{
    wythoff_error task_error;
    for (uint64_t item = work->next++; item < work->count && item < work->failed_item;
         item = work->next++) {
        wythoff_status status = work->task(work->context, item, thread, &task_error);
        if (status == WYTHOFF_OK)
            continue;
        /* Keep the failure of the lowest item, one thread at a time. */
        while (atomic_exchange(&work->recording, true))
            sched_yield();
        if (item < work->failed_item) {
            work->failed_item = item;
            work->result = FAIL(work->error, status, "%s", task_error.message);
        }
        work->recording = false;
    }
}

/* A helper's life: it joins each loop that has a place for it, until the crew is dismissed. */
static void help(crew *team)
{
    for (unsigned seen = 0;;) {
        for (int i = 0; i < GLANCES && team->notices == seen; i++)
            continue;
        pthread_mutex_lock(&team->lock);
        while (team->notices == seen)
            pthread_cond_wait(&team->noticed, &team->lock);
        seen = team->notices;
        bool dismissed = team->dismissed;
        loop *work = team->open && team->open->joined < team->open->threads ? team->open : nullptr;
        unsigned thread = work ? work->joined++ : 0;
        team->helping += work != nullptr;
        pthread_mutex_unlock(&team->lock);
        if (dismissed)
            return;
        if (!work)
            continue;
        run_items(work, thread);
        pthread_mutex_lock(&team->lock);
        if (--team->helping == 0)
            pthread_cond_signal(&team->all_back);
        pthread_mutex_unlock(&team->lock);
    }
}

/* Opens a loop to the helpers, or with nullptr dismisses them. */
static void give_notice(crew *team, loop *work)
{
    pthread_mutex_lock(&team->lock);
    team->open = work;
    team->dismissed = !work;
    team->notices++;
    pthread_mutex_unlock(&team->lock);
    pthread_cond_broadcast(&team->noticed);
}

/* Turns latecomers away, and waits for those who joined. */
static void close_loop(crew *team)
{
    for (int i = 0; i < GLANCES && team->helping; i++)
        continue;
    pthread_mutex_lock(&team->lock);
    team->open = nullptr;
    while (team->helping)
        pthread_cond_wait(&team->all_back, &team->lock);
    pthread_mutex_unlock(&team->lock);
}

wythoff_status parallel_lead(unsigned threads, parallel_job *job, void *context,
                             wythoff_error *error)
{
    if (own_crew || threads < 2)
        return job(context, error);
    crew team = {.threads = threads,
                 .lock = PTHREAD_MUTEX_INITIALIZER,
                 .noticed = PTHREAD_COND_INITIALIZER,
                 .all_back = PTHREAD_COND_INITIALIZER};
    pthread_t leader = pthread_self();
    wythoff_status status = WYTHOFF_OK;
    has_workers = true;
#pragma omp parallel num_threads(threads)
    if (pthread_equal(pthread_self(), leader)) {
        own_crew = &team;
        status = job(context, error);
        own_crew = nullptr;
        give_notice(&team, nullptr);
    } else {
        help(&team);
    }
    pthread_cond_destroy(&team.all_back);
    pthread_cond_destroy(&team.noticed);
    pthread_mutex_destroy(&team.lock);
    return status;
}

static wythoff_status share_loop(void *context, wythoff_error *)
{
    loop *work = context;
    crew *team = own_crew;
    own_crew = nullptr; /* it is taken, so a loop within a task can't have it */
    give_notice(team, work);
    run_items(work, 0);
    close_loop(team);
    own_crew = team;
    return work->result;
}

wythoff_status parallel_for(uint64_t count, unsigned threads, parallel_task *task, void *context,
                            wythoff_error *error)
{
    loop work = {.count = count,
                 .threads = (unsigned)MIN(threads, count),
                 .task = task,
                 .context = context,
                 .error = error,
                 .joined = 1,
                 .failed_item = UINT64_MAX};
    if (threads > 1 && count > 1)
        return parallel_lead(threads, share_loop, &work, error);
    run_items(&work, 0);
    return work.result;
}
