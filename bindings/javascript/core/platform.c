// The part of base/platform.h that a module needs: it has one thread and no files.
#include "base/platform.h"

#include "bindings/javascript/core/host.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { PAGE_BYTES = 4096 };

int64_t platform_now_us(void) {
    return (int64_t)(1000 * host_now_ms());
}

int platform_core_count(void) {
    return 1;
}

Thread *thread_start(void (*run)(void *argument), void *argument) {
    (void)run;
    (void)argument;
    return NULL;
}

void thread_join(Thread *thread) {
    (void)thread;
}

void once_run(Once *once, void (*build)(void *argument), void *argument) {
    if (!once->state) {
        once->state = 1;
        build(argument);
    }
}

void *platform_reserve(size_t bytes) {
    void *memory = NULL;
    return posix_memalign(&memory, PAGE_BYTES, bytes) == 0 ? memset(memory, 0, bytes) : NULL;
}

void platform_release(void *memory, size_t bytes) {
    (void)bytes;
    free(memory);
}

FILE *platform_open_file(const char *path, const char *mode) {
    (void)path;
    (void)mode;
    errno = ENOENT;
    return NULL;
}
