// Small allocations, whose failure no caller checks: it ends the heap_try in progress, or else the program.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// For what a constructor returned: NULL counts as a failed allocation.
__attribute__((returns_nonnull)) void *heap_require(void *memory);

// Zeroed.
__attribute__((returns_nonnull)) void *heap_allocate(size_t count, size_t size);

__attribute__((returns_nonnull)) void *heap_resize(void *memory, size_t count, size_t size);

// For one item more than `count`. The array doubles at each power of two, so it needs no capacity.
void *heap_make_room(void *array, size_t count, size_t size);

__attribute__((returns_nonnull)) char *heap_copy_text(const char *text);

// Code that never runs within heap_try may call free() instead.
void heap_free(void *memory);

// Runs `work`, and returns false if a failed allocation cut it short. Either way, what it took from this heap
// is then freed, so it must copy its results out, and may not resize or free an older block. Calls may nest.
bool heap_try(void (*work)(void *context), void *context);

// Between these two, such a failure also releases the resource: a file, say, or memory from malloc().
void heap_push_cleanup(void (*release)(void *resource), void *resource);
void heap_pop_cleanup(void);
