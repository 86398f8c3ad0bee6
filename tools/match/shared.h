// What all the games of a match or a tuning run share: the processes, the console, and the reason to stop.
#pragma once

#include "base/platform.h"
#include "tools/cli/progress.h"
#include "tools/match/identity.h"
#include "tools/process/process.h"

#include <stdatomic.h>

enum { MAX_NOTICES = 20 };

typedef struct {
    const MatchSettings *settings;
    ProcessGroup *group;
    Identity identities[MAX_PLAYERS]; // filled by the trials, before any game
    atomic_bool closing;              // once set, games in progress are abandoned

    Monitor *monitor; // guards all below
    Progress progress;
    bool failed;
    Error *error;
    int notice_count;
    uint64_t notices[MAX_NOTICES]; // checksums of those shown
} MatchShared;

// From now on, an interrupt only makes the match close. `error` also gets the cause of a later failure.
bool match_shared_open(MatchShared *shared, const MatchSettings *settings, Error *error);
void match_shared_close(MatchShared *shared);

bool match_is_closing(const MatchShared *shared);

// Closes the match; the first error stays. The caller holds the monitor, unless no game is running.
void match_fail(MatchShared *shared, const Error *error);

// Tells the user at once, but never the same thing twice. The caller does not hold the monitor.
__attribute__((format(printf, 2, 3))) void match_notify(MatchShared *shared, const char *format, ...);
