// What the two implementations of tools/process/process.h share.
#pragma once

#include "tools/cli/system.h"
#include "tools/process/process.h"

#include <string.h>

// Where the system does not show whether threads have work, a short wait has to do.
static inline void rest_blindly(int timeout_ms) {
    enum { BLIND_REST_MS = 2 };
    system_sleep_ms(timeout_ms < BLIND_REST_MS ? timeout_ms : BLIND_REST_MS);
}

static inline void exit_status_keep_error(ExitStatus *exit_status, const char *bytes, size_t length) {
    char *kept = exit_status->last_error;
    size_t room = sizeof exit_status->last_error - 1;
    size_t fresh = length < room ? length : room;
    size_t old = strlen(kept);
    size_t dropped = old + fresh > room ? old + fresh - room : 0;
    memmove(kept, kept + dropped, old - dropped);
    memcpy(kept + old - dropped, bytes + length - fresh, fresh);
    kept[old - dropped + fresh] = '\0';
}

static inline int64_t larger(int64_t a, int64_t b) {
    return a > b ? a : b;
}
