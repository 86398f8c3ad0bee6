// An engine's process, and the lines to and from it, under watch for time and memory.
#pragma once

#include "tools/match/game.h"
#include "tools/match/line_reader.h"
#include "tools/match/reply.h"
#include "tools/process/process.h"

#include <stdatomic.h>

// What all entrants of a match share.
typedef struct {
    const MatchSettings *settings;
    ProcessGroup *group;
    atomic_bool closing; // once set, games in progress are abandoned
} MatchShared;

bool match_is_closing(const MatchShared *shared);

// Why an entrant cannot go on. `reason` completes a sentence that starts with its name.
typedef struct {
    enum { FAILURE_FAULT, FAILURE_ABANDONED, FAILURE_NO_PROCESS } kind;
    Ending fault;
    char reason[REASON_CAPACITY - NAME_CAPACITY];
} Failure;

// Starts zeroed but for its first two fields.
typedef struct {
    const MatchShared *shared;
    const EngineSettings *engine;
    Conduct *conduct; // kept up to date
    Buffer *log;      // gets a copy of the conversation, unless NULL
    Buffer request;   // what connection_send will write

    Process *process; // NULL while there is none
    LineReader lines;
    int64_t memory_seen_us;
    char complaint[COMMENT_CAPACITY]; // its last ERROR line
} Connection;

// One request's time.
typedef struct {
    int64_t started_us;
    int64_t allowed_us;
    int64_t now_us;
} Stopwatch;

Stopwatch stopwatch_start(int64_t allowed_us);

static inline int64_t stopwatch_elapsed(const Stopwatch *watch) {
    return watch->now_us - watch->started_us;
}

// Sends END and ends the process, if there is one.
void connection_close(Connection *connection);

// Counts a line that answers nothing.
void connection_drop(Connection *connection, const Reply *reply);

// Nothing printed before a request is its answer, even if it looks like one.
void connection_drop_early_output(Connection *connection);

// After any failure below, the process is gone.

bool connection_open(Connection *connection, Failure *failure);
bool connection_send(Connection *connection, Failure *failure);
bool connection_await_reply(Connection *connection, Stopwatch *watch, Reply *reply, Failure *failure);
bool connection_check_memory(Connection *connection, Failure *failure);

// Always fails.
__attribute__((format(printf, 4, 5))) bool connection_fail(Connection *connection, Failure *failure,
                                                           Ending fault, const char *format, ...);
