#include "tools/match/connection.h"

#include "base/platform.h"
#include "base/utf8.h"
#include "tools/cli/system.h"
#include "tools/process/command_line.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    END_GRACE_MS = 500,
    WATCH_INTERVAL_MS = 50, // between looks at the memory, and at whether to give up
    STALL_US = 2000000,
    MAX_LOG_BYTES = 1 << 20,
};

bool match_is_closing(const MatchShared *shared) {
    return shared->closing || system_interrupted();
}

static void log_lines(const Connection *connection, const char *arrow, const char *text) {
    while (connection->log && connection->log->length < MAX_LOG_BYTES && *text) {
        size_t length = strcspn(text, "\r\n");
        buffer_print(connection->log, "%s %s %.*s\n", connection->engine->name, arrow, (int)length, text);
        text += length + strspn(text + length, "\r\n");
    }
}

static ExitStatus stop(Connection *connection, int grace_ms) {
    ExitStatus exit_status = process_stop(connection->process, grace_ms);
    connection->process = NULL;
    return exit_status;
}

void connection_close(Connection *connection) {
    static const char end[] = "END\r\n";
    if (connection->process) {
        process_write(connection->process, end, strlen(end));
        stop(connection, END_GRACE_MS);
    }
}

bool connection_fail(Connection *connection, Failure *failure, Ending fault, const char *format, ...) {
    char reason[2 * sizeof failure->reason];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reason, sizeof reason, format, arguments);
    va_end(arguments);
    *failure = (Failure){.kind = FAILURE_FAULT, .fault = fault};
    utf8_copy(failure->reason, sizeof failure->reason, reason);
    if (connection->process) {
        stop(connection, 0);
    }
    return false;
}

// `symptom` is the reason if the process turns out to be still alive.
static bool fail_by_crash(Connection *connection, Failure *failure, const char *symptom) {
    ExitStatus exit_status = stop(connection, END_GRACE_MS);
    for (char *at = exit_status.last_error; *at; at++) {
        *at = (unsigned char)*at < ' ' ? ' ' : *at;
    }
    const char *words = *connection->complaint ? connection->complaint : text_trim(exit_status.last_error);
    return connection_fail(connection, failure, ENDING_CRASH, "%s%s%s%s",
                           *exit_status.cause ? "ended with " : symptom, exit_status.cause,
                           *words ? ": " : "", words);
}

bool connection_send(Connection *connection, Failure *failure) {
    log_lines(connection, "<", buffer_text(&connection->request));
    bool sent = process_write(connection->process, connection->request.bytes, connection->request.length);
    buffer_clear(&connection->request);
    return sent || fail_by_crash(connection, failure, "stopped reading its input");
}

bool connection_check_memory(Connection *connection, Failure *failure) {
    int64_t used = process_memory(connection->process);
    int64_t limit_mib = connection->engine->limits.memory_mib;
    connection->memory_seen_us = platform_now_us();
    if (used > connection->conduct->peak_memory) {
        connection->conduct->peak_memory = used;
    }
    return !limit_mib || used <= (limit_mib + connection->shared->settings->memory_tolerance_mib) << 20 ||
           connection_fail(connection, failure, ENDING_MEMORY, "used %.1f MiB of memory with %.0f allowed",
                           (double)used / (1 << 20), (double)limit_mib);
}

Stopwatch stopwatch_start(int64_t allowed_us) {
    int64_t now = platform_now_us();
    return (Stopwatch){.started_us = now, .allowed_us = allowed_us, .now_us = now};
}

static void stopwatch_update(Stopwatch *watch) {
    // No wait lasts this long unless the match itself was suspended, which must cost no engine its game.
    int64_t passed = platform_now_us() - watch->now_us;
    watch->started_us += passed > STALL_US ? passed : 0;
    watch->now_us += passed;
}

// Waits a little for more output, keeping watch meanwhile.
static bool await_output(Connection *connection, Stopwatch *watch, Failure *failure) {
    if (match_is_closing(connection->shared)) {
        stop(connection, 0);
        *failure = (Failure){.kind = FAILURE_ABANDONED};
        return false;
    }
    if (watch->now_us - connection->memory_seen_us > WATCH_INTERVAL_MS * 1000 &&
        !connection_check_memory(connection, failure)) {
        return false;
    }
    int64_t left_ms = (watch->allowed_us - stopwatch_elapsed(watch)) / 1000 + 1;
    int timeout_ms = left_ms < WATCH_INTERVAL_MS ? (int)left_ms : WATCH_INTERVAL_MS;
    if (!line_reader_fill(&connection->lines, connection->process, timeout_ms)) {
        return fail_by_crash(connection, failure, "closed its output");
    }
    stopwatch_update(watch);
    return stopwatch_elapsed(watch) <= watch->allowed_us ||
           connection_fail(connection, failure, ENDING_TIME, "gave no answer within %.0f ms%s%s",
                           (double)watch->allowed_us / 1000, *connection->complaint ? ": " : "",
                           connection->complaint);
}

// False if no whole line has come.
static bool take_reply(Connection *connection, Reply *reply) {
    char *line = line_reader_next(&connection->lines, &connection->conduct->control_bytes);
    if (line) {
        log_lines(connection, ">", line);
        *reply = reply_parse(line);
        // The start of an overlong line might look like a move.
        if (connection->lines.cut_short && reply->kind != REPLY_MESSAGE && reply->kind != REPLY_CHATTER) {
            reply->kind = REPLY_STRAY;
        }
    }
    return line != NULL;
}

bool connection_await_reply(Connection *connection, Stopwatch *watch, Reply *reply, Failure *failure) {
    while (!take_reply(connection, reply)) {
        if (!await_output(connection, watch, failure)) {
            return false;
        }
    }
    return true;
}

void connection_drop(Connection *connection, const Reply *reply) {
    if (reply->kind == REPLY_ERROR) {
        utf8_copy(connection->complaint, sizeof connection->complaint, reply->text);
    }
    connection->conduct->stray_lines +=
        reply->kind != REPLY_BLANK && reply->kind != REPLY_MESSAGE && reply->kind != REPLY_CHATTER;
}

void connection_drop_early_output(Connection *connection) {
    Reply reply;
    while (take_reply(connection, &reply)) {
        connection_drop(connection, &reply);
    }
    line_reader_fill(&connection->lines, connection->process, 0);
    while (take_reply(connection, &reply)) {
        connection_drop(connection, &reply);
    }
    *connection->complaint = '\0';
}

bool connection_open(Connection *connection, Failure *failure) {
    Error error;
    char **words = command_line_split(connection->engine->command, &error);
    if (words) {
        connection->process =
            process_start(connection->shared->group, words, connection->engine->folder, &error);
        free(words);
    }
    if (!connection->process) {
        *failure = (Failure){.kind = FAILURE_NO_PROCESS};
        utf8_copy(failure->reason, sizeof failure->reason, error.text);
        return false;
    }
    connection->lines = (LineReader){0};
    connection->memory_seen_us = platform_now_us();
    return true;
}
