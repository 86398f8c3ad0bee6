#include "tools/match/connection.h"

#include "base/checksum.h"
#include "base/utf8.h"
#include "tools/match/complaint.h"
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

void connection_set_frozen(Connection *connection, bool frozen) {
    if (connection->shared->settings->freeze && connection->process && connection->frozen != frozen) {
        process_set_frozen(connection->process, frozen);
        connection->frozen = frozen;
    }
}

void connection_close(Connection *connection) {
    static const char end[] = "END\r\n";
    if (connection->process) {
        connection_set_frozen(connection, false);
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

static char *make_one_line(char *text) {
    for (char *at = text; *at; at++) {
        *at = (unsigned char)*at < ' ' ? ' ' : *at;
    }
    return text_trim(text);
}

// `symptom` is the reason if the process turns out to be still alive.
static bool fail_by_crash(Connection *connection, Failure *failure, const char *symptom) {
    ExitStatus exit_status = stop(connection, END_GRACE_MS);
    const char *words =
        *connection->complaint ? connection->complaint : make_one_line(exit_status.last_error);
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
    int64_t tolerance_mib = connection->engine->limits.memory_tolerance_mib;
    return !limit_mib || used <= (limit_mib + tolerance_mib) << 20 ||
           connection_fail(connection, failure, ENDING_MEMORY, "used %.1f MiB of memory with %.0f allowed",
                           (double)used / (1 << 20), (double)(limit_mib + tolerance_mib));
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

static void hear(Connection *connection, const Reply *reply) {
    Complaint complaint = complaint_in(reply, connection->shared->settings, connection->engine);
    if (complaint == COMPLAINT_NONE) {
        return;
    }
    char text[sizeof connection->rejection];
    utf8_copy(text, sizeof text, reply->text);
    connection->conduct->complaints++;
    match_notify(connection->shared, "%s says: %s", connection->engine->name, text);
    if (complaint == COMPLAINT_REJECTION && !*connection->rejection) {
        memcpy(connection->rejection, text, sizeof text);
    }
}

void connection_read_errors(Connection *connection) {
    char text[sizeof(ExitStatus)];
    snprintf(text, sizeof text, "%s", connection->process ? process_errors(connection->process) : "");
    uint64_t checksum = checksum_add(CHECKSUM_START, text, strlen(text));
    if (checksum != connection->errors_seen) {
        connection->errors_seen = checksum;
        hear(connection, &(Reply){.kind = REPLY_STRAY, .text = make_one_line(text)});
    }
}

void connection_drop(Connection *connection, const Reply *reply) {
    if (reply->kind != REPLY_CHATTER) {
        hear(connection, reply);
    }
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
    bool unchanged =
        identity_check_files(&connection->shared->identities[connection->index], connection->engine, &error);
    char **words = unchanged ? command_line_split(connection->engine->command, &error) : NULL;
    if (words) {
        connection->process =
            process_start(connection->shared->group, words, connection->engine->folder, &error);
        free(words);
    }
    if (!connection->process) {
        *failure = (Failure){.kind = FAILURE_FATAL};
        utf8_copy(failure->reason, sizeof failure->reason, error.text);
        return false;
    }
    connection->lines = (LineReader){0};
    connection->frozen = false;
    connection->memory_seen_us = platform_now_us();
    return true;
}
