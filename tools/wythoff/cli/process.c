#include "cli/process.h"

#include <fcntl.h>
#include <gmp.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/arith.h"
#include "cli/report.h"

static const char *_Atomic doomed_file;
static atomic_bool deferring;
static atomic_int deferred_signal;
static bool finished;

static void remove_doomed_file(void)
{
    const char *path = doomed_file;
    if (path)
        unlink(path);
}

static void die_by(int number)
{
    remove_doomed_file();
    signal(number, SIG_DFL);
    raise(number);
}

static void on_signal(int number)
{
    if (deferring && number != SIGPIPE)
        deferred_signal = number;
    else
        die_by(number);
}

static void catch_signals(void)
{
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP, SIGPIPE};
    struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESTART}, old;
    sigemptyset(&action.sa_mask);
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        /* What nohup or a shell has chosen to ignore stays ignored. */
        bool ignored = !sigaction(numbers[i], nullptr, &old) && old.sa_handler == SIG_IGN;
        if (!ignored || numbers[i] == SIGPIPE)
            sigaction(numbers[i], &action, nullptr);
    }
    signal(SIGXFSZ, SIG_IGN);
}

[[noreturn]] static void give_up(const char *reason)
{
    remove_doomed_file();
    fflush(stdout);
    report("%s", reason);
    _exit(WYTHOFF_SYSTEM);
}

/* Only OpenMP's runtime calls exit(), and its code 1 would mean that a table is wrong. */
static void on_early_exit(void)
{
    if (!finished)
        give_up("the system refused OpenMP a thread or memory; ask for fewer threads, with "
                "--threads or OMP_NUM_THREADS");
}

static void *reallocate_number(void *old, size_t, size_t bytes)
{
    void *memory = realloc(old, bytes);
    if (!memory)
        give_up("out of memory");
    return memory;
}

static void *allocate_number(size_t bytes)
{
    return reallocate_number(nullptr, 0, bytes);
}

/* A table must never get the number of a closed standard stream, and with it our messages. Each is
 * opened the wrong way round, so that using it still fails. */
static void occupy_closed_streams(void)
{
    for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
        if (fcntl(fd, F_GETFD) < 0)
            (void)open("/dev/null", fd == STDIN_FILENO ? O_WRONLY : O_RDONLY);
}

void process_start(void)
{
    static char error_line[BUFSIZ];
    occupy_closed_streams();
    setvbuf(stderr, error_line, _IOLBF, sizeof error_line);
    catch_signals();
    mp_set_memory_functions(allocate_number, reallocate_number, nullptr);
    if (atexit(on_early_exit))
        give_up("out of memory");
}

int process_finish(wythoff_status status)
{
    finished = true;
    /* Even if the work ended first: a shell stops its loop only for a child that the signal killed.
     */
    if (deferred_signal)
        die_by(deferred_signal);
    return status == WYTHOFF_CANCELLED ? WYTHOFF_SYSTEM : (int)status;
}

void process_remove_on_death(const char *path)
{
    doomed_file = path;
}

void process_defer_signals(void)
{
    deferring = true;
}

bool process_should_stop(void)
{
    return deferred_signal != 0;
}
