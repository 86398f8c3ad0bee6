#include "tools/train/vectors.h"

#include "base/heap.h"
#include "base/platform.h"

void *vectors_allocate(size_t bytes) {
    return bytes ? heap_require(platform_reserve(bytes)) : NULL;
}

void vectors_free(void *memory, size_t bytes) {
    if (memory) {
        platform_release(memory, bytes);
    }
}
