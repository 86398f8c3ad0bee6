#include "base/heap.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void *heap_require(void *memory) {
    if (!memory) {
        fputs("out of memory\n", stderr);
        abort();
    }
    return memory;
}

void *heap_allocate(size_t count, size_t size) {
    return heap_require(calloc(count ? count : 1, size));
}

void *heap_resize(void *memory, size_t count, size_t size) {
    return heap_require(count <= SIZE_MAX / size ? realloc(memory, (count ? count : 1) * size) : NULL);
}

char *heap_copy_text(const char *text) {
    return heap_require(strdup(text));
}

void *heap_make_room(void *array, size_t count, size_t size) {
    return count & (count - 1) ? array : heap_resize(array, count ? 2 * count : 1, size);
}
