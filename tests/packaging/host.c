/* host LIBRARY SCENE: a program that loads the library at run time, as Python does, and then does
 * what such programs do. A scene that hangs is ended by an alarm. */
#undef NDEBUG
#include <assert.h>
#include <dirent.h>
#include <dlfcn.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#include <wythoff.h>

enum { THREADS = 3, HANG_SECONDS = 60 };

#define CALL(name) ((typeof(name) *)dlsym(library, #name))

static const char *library_path;
static void *library;
static atomic_bool stop;

static void load(void)
{
    library = dlopen(library_path, RTLD_NOW);
    assert(library);
}

static int count_threads(void)
{
    int count = 0;
    DIR *tasks = opendir("/proc/self/task");
    assert(tasks);
    for (struct dirent *task; (task = readdir(tasks));)
        count += task->d_name[0] != '.';
    closedir(tasks);
    return count;
}

static void work(void)
{
    wythoff_table *table;
    wythoff_job job = {.size = 300, .values = WYTHOFF_GRUNDY, .threads = THREADS};
    assert(CALL(wythoff_solve)(&job, &table, nullptr) == WYTHOFF_OK);
    assert(CALL(wythoff_verify)(table, &(wythoff_check){.threads = THREADS}, nullptr) ==
           WYTHOFF_OK);
    CALL(wythoff_close)(table);
    assert(count_threads() >= THREADS);
}

static void in_a_child(void (*scene)(void))
{
    int status;
    pid_t child = fork();
    if (child == 0) {
        alarm(HANG_SECONDS);
        scene();
        _exit(0);
    }
    assert(child > 0 && waitpid(child, &status, 0) == child && status == 0);
}

static void work_around_a_fork(void)
{
    work();
    in_a_child(work);
    work();
}

static void fork_twice_over(void)
{
    work();
    in_a_child(work_around_a_fork);
    work_around_a_fork();
}

static void *fork_before_and_after_work(void *unused)
{
    in_a_child(work);
    work_around_a_fork();
    return unused;
}

static void fork_in_a_thread(void)
{
    pthread_t other;
    work();
    assert(!pthread_create(&other, nullptr, fork_before_and_after_work, nullptr));
    assert(!pthread_join(other, nullptr));
}

static void *keep_working(void *unused)
{
    while (!stop)
        work();
    return unused;
}

static void fork_beside_a_call(void)
{
    pthread_t other;
    work();
    assert(!pthread_create(&other, nullptr, keep_working, nullptr));
    for (int i = 0; i < 10; i++)
        work_around_a_fork();
    stop = true;
    assert(!pthread_join(other, nullptr));
}

static bool fork_and_cancel(void *context, const wythoff_progress *progress)
{
    pid_t *child = context;
    if (!*child && progress->done > 0 && (*child = fork()) == 0) {
        alarm(HANG_SECONDS);
        for (;;)
            pause();
    }
    return !*child;
}

/* The child inherits the open file, and with it a share in the lock. */
static void resume_beside_a_child(void)
{
    pid_t child = 0;
    wythoff_job job = {.size = 3000000, .rules = "maharaja", .threads = 1, .resume = true};
    wythoff_job forking = job;
    forking.progress = fork_and_cancel;
    forking.context = &child;
    assert(CALL(wythoff_generate)("t.wtb", &forking, nullptr) == WYTHOFF_CANCELLED && child > 0);
    wythoff_status status = CALL(wythoff_generate)("t.wtb", &job, nullptr);
    kill(child, SIGKILL);
    assert(status == WYTHOFF_OK);
}

/* The runtime's threads outlive the call, so the code that they wait in must stay. */
static void unload(void)
{
    work();
    Dl_info runtime;
    char path[4096];
    assert(dladdr(dlsym(library, "omp_get_max_threads"), &runtime));
    snprintf(path, sizeof path, "%s", runtime.dli_fname);
    assert(!dlclose(library));
    assert(dlopen(path, RTLD_NOW | RTLD_NOLOAD));
    load();
    work_around_a_fork();
}

static void write_past_the_limit(void)
{
    wythoff_error error;
    wythoff_table *table;
    wythoff_job job = {.size = 100000, .rules = "gdwn:1,2", .resume = true};
    work(); /* as it starts, LLVM's runtime makes a file of 1 KiB for itself */
    signal(SIGXFSZ, SIG_DFL);
    for (rlim_t bytes = 0; bytes <= 60000; bytes += 20000) {
        assert(!setrlimit(RLIMIT_FSIZE, &(struct rlimit){bytes, RLIM_INFINITY}));
        assert(CALL(wythoff_generate)("t.wtb", &job, &error) == WYTHOFF_SYSTEM);
        assert(strstr(error.message, "File too large"));
        assert(CALL(wythoff_solve)(&job, &table, &error) == WYTHOFF_SYSTEM);
    }
    assert(signal(SIGXFSZ, SIG_DFL) == SIG_DFL);
    assert(!setrlimit(RLIMIT_FSIZE, &(struct rlimit){RLIM_INFINITY, RLIM_INFINITY}));
    assert(CALL(wythoff_generate)("t.wtb", &job, &error) == WYTHOFF_OK);
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        void (*play)(void);
    } scenes[] = {{"fork", fork_twice_over},
                  {"fork-in-a-thread", fork_in_a_thread},
                  {"fork-beside-a-call", fork_beside_a_call},
                  {"resume-beside-a-child", resume_beside_a_child},
                  {"unload", unload},
                  {"write-past-the-limit", write_past_the_limit}};
    assert(argc == 3);
    library_path = argv[1];
    alarm(2 * HANG_SECONDS);
    load();
    for (size_t i = 0; i < sizeof scenes / sizeof *scenes; i++)
        if (!strcmp(argv[2], scenes[i].name)) {
            scenes[i].play();
            return 0;
        }
    return 2;
}
