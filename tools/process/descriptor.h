// Small steps on POSIX file descriptors, all safe after a fork.
#pragma once

#include <errno.h>
#include <poll.h>
#include <stdbool.h>
#include <unistd.h>

static inline bool receive(int descriptor, void *message, size_t size) {
    ssize_t count = 0;
    do {
        count = read(descriptor, message, size);
    } while (count < 0 && errno == EINTR);
    return count == (ssize_t)size;
}

static inline bool transmit(int descriptor, const void *message, size_t size) {
    return write(descriptor, message, size) == (ssize_t)size;
}

static inline bool becomes_readable(int descriptor, int timeout_ms) {
    struct pollfd request = {.fd = descriptor, .events = POLLIN};
    return poll(&request, 1, timeout_ms) > 0;
}

static inline void close_end(int *descriptor) {
    if (*descriptor >= 0) {
        close(*descriptor);
        *descriptor = -1;
    }
}
