// Small allocations, for which running out of memory ends the program with a message.
#pragma once

#include <stddef.h>

// For what a constructor returned: ends the program if that is NULL.
__attribute__((returns_nonnull)) void *heap_require(void *memory);

// Zeroed.
__attribute__((returns_nonnull)) void *heap_allocate(size_t count, size_t size);

__attribute__((returns_nonnull)) void *heap_resize(void *memory, size_t count, size_t size);

// For one item more than `count`. The array doubles at each power of two, so it needs no capacity.
void *heap_make_room(void *array, size_t count, size_t size);

__attribute__((returns_nonnull)) char *heap_copy_text(const char *text);
