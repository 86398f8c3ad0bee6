#include "tools/match/shared.h"

#include "base/checksum.h"
#include "base/heap.h"
#include "tools/cli/system.h"

#include <stdarg.h>
#include <string.h>

bool match_shared_open(MatchShared *shared, const MatchSettings *settings, Error *error) {
    *shared = (MatchShared){.settings = settings, .group = process_group_create(error), .error = error};
    if (shared->group) {
        shared->monitor = heap_require(monitor_create());
        system_catch_interrupts();
    }
    return shared->group != NULL;
}

void match_shared_close(MatchShared *shared) {
    progress_clear(&shared->progress);
    process_group_destroy(shared->group);
    monitor_destroy(shared->monitor);
}

bool match_is_closing(const MatchShared *shared) {
    return shared->closing || system_interrupted();
}

void match_fail(MatchShared *shared, const Error *error) {
    if (!shared->failed) {
        *shared->error = *error;
    }
    shared->failed = true;
    shared->closing = true;
}

void match_notify(MatchShared *shared, const char *format, ...) {
    char text[2 * REASON_CAPACITY];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    uint64_t key = checksum_add(CHECKSUM_START, text, strlen(text));

    monitor_enter(shared->monitor);
    bool due = shared->notice_count < MAX_NOTICES;
    for (int i = 0; i < shared->notice_count; i++) {
        due &= shared->notices[i] != key;
    }
    if (due) {
        shared->notices[shared->notice_count++] = key;
        progress_clear(&shared->progress);
        fprintf(stderr, "%s\n%s", text,
                shared->notice_count == MAX_NOTICES
                    ? "Further faults and complaints are counted but not shown.\n"
                    : "");
    }
    monitor_leave(shared->monitor);
}
