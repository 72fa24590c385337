#include "watch.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

enum { NOTES = 32, NOTE_BYTES = 1024 };

struct watch {
    pthread_mutex_t lock; /* held to use any of the rest */
    wythoff_progress latest;
    uint64_t before, after;
    bool cancelled;
    /* A ring. One place is left for the note that was read last; a note with no place is lost. */
    char notes[NOTES][NOTE_BYTES];
    size_t notes_written, notes_read;
};

watch *watch_new(void)
{
    watch *seen = calloc(1, sizeof *seen);
    if (seen && pthread_mutex_init(&seen->lock, nullptr)) {
        free(seen);
        return nullptr;
    }
    return seen;
}

void watch_free(watch *seen)
{
    if (seen)
        pthread_mutex_destroy(&seen->lock);
    free(seen);
}

bool watch_record(void *context, const wythoff_progress *progress)
{
    watch *seen = context;
    pthread_mutex_lock(&seen->lock);
    seen->latest = (wythoff_progress){.stage = progress->stage,
                                      .done = seen->before + progress->done,
                                      .total = seen->before + progress->total + seen->after};
    if (progress->note && seen->notes_written - seen->notes_read < NOTES - 1)
        snprintf(seen->notes[seen->notes_written++ % NOTES], NOTE_BYTES, "%s", progress->note);
    bool go_on = !seen->cancelled;
    pthread_mutex_unlock(&seen->lock);
    return go_on;
}

void watch_surround(watch *seen, uint64_t before, uint64_t after)
{
    pthread_mutex_lock(&seen->lock);
    seen->before = before;
    seen->after = after;
    pthread_mutex_unlock(&seen->lock);
}

wythoff_progress watch_read(watch *seen)
{
    pthread_mutex_lock(&seen->lock);
    wythoff_progress latest = seen->latest;
    if (seen->notes_read < seen->notes_written)
        latest.note = seen->notes[seen->notes_read++ % NOTES];
    pthread_mutex_unlock(&seen->lock);
    return latest;
}

void watch_cancel(watch *seen)
{
    pthread_mutex_lock(&seen->lock);
    seen->cancelled = true;
    pthread_mutex_unlock(&seen->lock);
}
