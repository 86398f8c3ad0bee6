#include "protocol/log.h"

#include "base/platform.h"
#include "base/random.h"
#include "base/version.h"
#include "protocol/input.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

struct Log {
    Channel inner;
    Monitor *monitor; // guards the file, which the reading thread writes too
    FILE *file;
    int64_t start_us;
    unsigned tag; // tells apart the lines of brains that share the file
    size_t heard_length;
    char heard[MAX_LINE_LENGTH];           // the line that is coming in
    char file_buffer[2 * MAX_LINE_LENGTH]; // holds any entry, which thus leaves in one write
};

static bool has_room(const Log *log) {
    return ftell(log->file) < MAX_LOG_BYTES;
}

static void add_entry(Log *log, char mark, const char *text, size_t length) {
    monitor_enter(log->monitor);
    if (has_room(log)) {
        double seconds = (double)(platform_now_us() - log->start_us) / 1e6;
        fprintf(log->file, "%04x %9.3f %c %.*s\n", log->tag, seconds, mark, (int)length, text);
        fflush(log->file);
    }
    monitor_leave(log->monitor);
}

static void end_heard_line(Log *log) {
    if (log->heard_length) {
        add_entry(log, '<', log->heard, log->heard_length);
    }
    log->heard_length = 0;
}

static size_t read_and_log(void *context, char *buffer, size_t capacity) {
    Log *log = context;
    size_t count = log->inner.read(log->inner.context, buffer, capacity);
    for (size_t i = 0; i < count; i++) {
        unsigned char byte = (unsigned char)buffer[i];
        if (byte == '\n' || byte == '\r') {
            end_heard_line(log);
        } else if (byte && log->heard_length < sizeof log->heard) {
            log->heard[log->heard_length++] = (char)(byte < ' ' && byte != '\t' ? '?' : byte);
        }
    }
    if (!count) {
        end_heard_line(log);
    }
    return count;
}

// The entry goes first, since the manager may freeze or end the process as soon as it has the line.
static void log_and_write(void *context, const char *line, size_t length) {
    Log *log = context;
    add_entry(log, '>', line, length - 1);
    log->inner.write(log->inner.context, line, length);
}

static bool open_file(Log *log, const char *path, Error *error) {
    log->file = platform_open_file(path, "ab");
    if (!log->file) {
        return error_set(error, "cannot write %s: %s", path, strerror(errno));
    }
    setvbuf(log->file, log->file_buffer, _IOFBF, sizeof log->file_buffer);
    fseek(log->file, 0, SEEK_END);
    return has_room(log) || error_set(error, "%s has reached the limit of %d MB", path, MAX_LOG_BYTES >> 20);
}

Log *log_open(const char *path, Channel *channel, Error *error) {
    Log *log = calloc(1, sizeof *log);
    error_set(error, "out of memory");
    if (log) {
        log->monitor = monitor_create();
    }
    if (!log || !log->monitor || !open_file(log, path, error)) {
        log_close(log);
        return NULL;
    }
    log->inner = *channel;
    log->start_us = platform_now_us();
    log->tag = (uint16_t)random_mix((uint64_t)log->start_us);
    char title[96];
    time_t now = time(NULL);
    add_entry(log, '#', title,
              strftime(title, sizeof title, "sente-log 1, Sente " SENTE_VERSION ", %Y-%m-%dT%H:%M:%SZ",
                       gmtime(&now)));
    *channel = (Channel){read_and_log, log_and_write, log};
    return log;
}

void log_close(Log *log) {
    if (log) {
        if (log->file) {
            fclose(log->file);
        }
        monitor_destroy(log->monitor);
        free(log);
    }
}
