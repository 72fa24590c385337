/* Measures the part of a command that only one thread can do.
 *
 * The linker sends every call of parallel_for() here. The main thread's CPU time counts as shared
 * while it is in a loop of several items on several threads. All the rest of it, from just before
 * main() to the exit and with the system's time, counts as alone. So this misses threads that idle
 * at a loop's end, and a lock that tasks take within a loop. The kernel has one that matters: most
 * file systems let one thread at a time write to a file. So file_write() is timed too.
 *
 * At the exit it writes three numbers to stopwatch.txt: the seconds alone, those in writing, and
 * those of all threads.
 */
#include <stdio.h>
#include <time.h>

#include "base/file.h"
#include "base/parallel.h"

typeof(parallel_for) __real_parallel_for, __wrap_parallel_for;
typeof(file_write) __real_file_write, __wrap_file_write;

static thread_local bool is_alone; /* true on the main thread, outside a shared loop */
static double not_counted;         /* of the main thread's seconds */
static _Atomic uint64_t nanoseconds_writing;

static double seconds(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

wythoff_status __wrap_parallel_for(uint64_t count, unsigned threads, parallel_task *task,
                                   void *context, wythoff_error *error)
{
    if (!is_alone || count < 2 || threads < 2)
        return __real_parallel_for(count, threads, task, context, error);
    is_alone = false;
    double start = seconds(CLOCK_THREAD_CPUTIME_ID);
    wythoff_status status = __real_parallel_for(count, threads, task, context, error);
    not_counted += seconds(CLOCK_THREAD_CPUTIME_ID) - start;
    is_alone = true;
    return status;
}

wythoff_status __wrap_file_write(int fd, const char *name, uint64_t offset, const void *data,
                                 size_t bytes, wythoff_error *error)
{
    double start = seconds(CLOCK_THREAD_CPUTIME_ID);
    wythoff_status status = __real_file_write(fd, name, offset, data, bytes, error);
    nanoseconds_writing += (uint64_t)((seconds(CLOCK_THREAD_CPUTIME_ID) - start) * 1e9);
    return status;
}

[[gnu::constructor]] static void start_watch(void)
{
    is_alone = true;
    not_counted = seconds(CLOCK_THREAD_CPUTIME_ID);
}

[[gnu::destructor]] static void stop_watch(void)
{
    double alone = seconds(CLOCK_THREAD_CPUTIME_ID) - not_counted;
    FILE *out = fopen("stopwatch.txt", "w");
    if (!out)
        return;
    fprintf(out, "%.6f %.6f %.6f\n", alone, (double)nanoseconds_writing / 1e9,
            seconds(CLOCK_PROCESS_CPUTIME_ID));
    fclose(out);
}
