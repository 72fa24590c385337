/* Failing allocations, whoever makes them, and naming the owner of each that is never freed. */
#include <dlfcn.h>
#include <errno.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

#include "shim.h"

/* glibc's allocator under its second names, and the call that frees what glibc keeps for itself. */
void *__libc_malloc(size_t bytes);
void *__libc_calloc(size_t count, size_t bytes);
void *__libc_realloc(void *old, size_t bytes);
void *__libc_memalign(size_t alignment, size_t bytes);
void __libc_free(void *memory);
void __libc_freeres(void);

enum { MOST_HELD = 1 << 14 };

static struct {
    void *_Atomic memory;
    void *caller;
} held[MOST_HELD];
static atomic_size_t slots_used;

static void *hold(void *memory, void *caller)
{
    size_t slot = slots_used++;
    if (slot >= MOST_HELD)
        abort();
    held[slot].caller = caller;
    held[slot].memory = memory;
    return memory;
}

static void release(const void *memory)
{
    for (size_t slot = slots_used; memory && slot-- > 0;)
        if (held[slot].memory == memory) {
            held[slot].memory = nullptr;
            return;
        }
}

#define ALLOCATE(call) (fails("alloc", ENOMEM) ? nullptr : hold(call, __builtin_return_address(0)))

void *malloc(size_t bytes)
{
    return ALLOCATE(__libc_malloc(bytes));
}

void *calloc(size_t count, size_t bytes)
{
    return ALLOCATE(__libc_calloc(count, bytes));
}

void *aligned_alloc(size_t alignment, size_t bytes)
{
    return ALLOCATE(__libc_memalign(alignment, bytes));
}

void *realloc(void *old, size_t bytes)
{
    return ALLOCATE((release(old), __libc_realloc(old, bytes)));
}

void free(void *memory)
{
    release(memory);
    __libc_free(memory);
}

[[gnu::destructor]] static void note_leaks(void)
{
    __libc_freeres();
    Dl_info owner;
    for (size_t slot = 0; slot < slots_used; slot++)
        if (held[slot].memory && held[slot].memory != stdout)
            note("held by", dladdr(held[slot].caller, &owner) ? owner.dli_fname : "unknown code");
}
