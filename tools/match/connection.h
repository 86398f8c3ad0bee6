// An engine's process, and the lines to and from it, under watch for time and memory.
#pragma once

#include "tools/match/game.h"
#include "tools/match/line_reader.h"
#include "tools/match/reply.h"
#include "tools/match/shared.h"

// Why an entrant cannot go on. `reason` completes a sentence that starts with its name. A fatal failure is no
// engine's loss: it ends the match.
typedef struct {
    enum { FAILURE_FAULT, FAILURE_ABANDONED, FAILURE_FATAL } kind;
    Ending fault;
    char reason[REASON_CAPACITY - NAME_CAPACITY];
} Failure;

// Starts zeroed but for its first three fields.
typedef struct {
    MatchShared *shared;
    int index; // among the engines
    const EngineSettings *engine;
    Conduct *conduct; // kept up to date
    Buffer *log;      // gets a copy of the conversation, unless NULL
    Buffer request;   // what connection_send will write

    Process *process; // NULL while there is none
    LineReader lines;
    int64_t memory_seen_us;
    char complaint[COMMENT_CAPACITY]; // its last ERROR line
    char rejection[REASON_CAPACITY -
                   NAME_CAPACITY]; // its first line that turned down one of the user's settings
    uint64_t errors_seen;          // a checksum of its standard error
    bool frozen;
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

// Does nothing unless the match freezes waiting engines.
void connection_set_frozen(Connection *connection, bool frozen);

// Shows a complaint on its standard error, if there is a new one.
void connection_read_errors(Connection *connection);

// Counts a line that answers nothing, and shows it if it is a complaint.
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
