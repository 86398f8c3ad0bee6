#include "base/heap.h"

#include <setjmp.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Within heap_try, this stands before each block, and keeps them all in a ring.
typedef struct Link {
    _Alignas(max_align_t) struct Link *previous;
    struct Link *next;
} Link;

typedef struct Cleanup {
    void (*release)(void *resource);
    void *resource;
} Cleanup;

enum { MAX_CLEANUPS = 8 };

typedef struct {
    Link blocks;
    Cleanup cleanups[MAX_CLEANUPS];
    int cleanup_count;
    jmp_buf escape;
} Attempt;

#ifdef __GLIBC__
// Otherwise a thread's first use in a loaded library would allocate, and abort if that failed.
__attribute__((tls_model("initial-exec")))
#endif
static _Thread_local Attempt *attempt;

static void link_in(Link *link) {
    *link = (Link){&attempt->blocks, attempt->blocks.next};
    link->previous->next = link->next->previous = link;
}

static Link *link_out(void *memory) {
    Link *link = (Link *)memory - 1;
    link->previous->next = link->next;
    link->next->previous = link->previous;
    return link;
}

#ifdef __wasm__

// WebAssembly has no longjmp of its own. There, the end of the program is an exception in JavaScript.
static void escape(void) {
}

bool heap_try(void (*work)(void *context), void *context) {
    work(context);
    return true;
}

#else

static void escape(void) {
    if (attempt) {
        while (attempt->cleanup_count > 0) {
            Cleanup cleanup = attempt->cleanups[--attempt->cleanup_count];
            cleanup.release(cleanup.resource);
        }
        longjmp(attempt->escape, 1);
    }
}

// Apart from heap_try, since longjmp may spoil the variables of the function that called setjmp.
static bool completes(void (*work)(void *context), void *context) {
    if (setjmp(attempt->escape)) {
        return false;
    }
    work(context);
    return true;
}

bool heap_try(void (*work)(void *context), void *context) {
    Attempt *outer = attempt;
    Attempt own = {.blocks = {&own.blocks, &own.blocks}};
    attempt = &own;
    bool completed = completes(work, context);
    for (Link *link = own.blocks.next, *next; link != &own.blocks; link = next) {
        next = link->next;
        free(link);
    }
    attempt = outer;
    return completed;
}

#endif

void heap_push_cleanup(void (*release)(void *resource), void *resource) {
    if (attempt) {
        attempt->cleanups[attempt->cleanup_count++] = (Cleanup){release, resource};
    }
}

void heap_pop_cleanup(void) {
    if (attempt) {
        attempt->cleanup_count--;
    }
}

void *heap_require(void *memory) {
    if (!memory) {
        escape();
        fputs("out of memory\n", stderr);
        abort();
    }
    return memory;
}

void *heap_allocate(size_t count, size_t size) {
    return attempt ? memset(heap_resize(NULL, count, size), 0, count * size)
                   : heap_require(calloc(count ? count : 1, size));
}

void *heap_resize(void *memory, size_t count, size_t size) {
    if (count > (SIZE_MAX - sizeof(Link)) / size) {
        heap_require(NULL);
    }
    size_t bytes = (count ? count : 1) * size;
    if (!attempt) {
        return heap_require(realloc(memory, bytes));
    }
    Link *old = memory ? link_out(memory) : NULL;
    Link *link = realloc(old, sizeof *link + bytes);
    if (link || old) {
        link_in(link ? link : old);
    }
    return (Link *)heap_require(link) + 1;
}

char *heap_copy_text(const char *text) {
    size_t size = strlen(text) + 1;
    return memcpy(heap_resize(NULL, size, 1), text, size);
}

void *heap_make_room(void *array, size_t count, size_t size) {
    return count & (count - 1) ? array : heap_resize(array, count ? 2 * count : 1, size);
}

void heap_free(void *memory) {
    free(attempt && memory ? link_out(memory) : memory);
}
