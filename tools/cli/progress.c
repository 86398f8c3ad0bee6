#include "tools/cli/progress.h"

#include "base/buffer.h"
#include "base/platform.h"
#include "tools/cli/system.h"

enum { LIVE_INTERVAL_US = 100000, PLAIN_INTERVAL_US = 5000000 };

Progress progress_start(const char *unit, int64_t done, int64_t total) {
    int64_t now = platform_now_us();
    return (Progress){.unit = unit,
                      .done_at_start = done,
                      .total = total,
                      .started_us = now,
                      .shown_us = now,
                      .terminal_width = system_terminal_width(stderr)};
}

bool progress_due(const Progress *progress) {
    int interval = progress->terminal_width ? LIVE_INTERVAL_US : PLAIN_INTERVAL_US;
    return platform_now_us() - progress->shown_us >= interval;
}

static void add_duration(Buffer *line, double seconds) {
    int64_t whole = (int64_t)(seconds + 0.5);
    if (whole < 3600) {
        buffer_print(line, "%dm%02ds", (int)(whole / 60), (int)(whole % 60));
    } else {
        buffer_add_integer(line, whole / 3600);
        buffer_print(line, "h%02dm", (int)(whole / 60 % 60));
    }
}

void progress_show(Progress *progress, int64_t done, const char *detail) {
    progress->shown_us = platform_now_us();
    Buffer line = {0};
    buffer_add_integer(&line, done);
    if (progress->total) {
        buffer_print(&line, "/%.0f", (double)progress->total);
    }
    buffer_print(&line, " %s%s%s", progress->unit, *detail ? "  " : "", detail);
    if (done > progress->done_at_start && progress->shown_us > progress->started_us) {
        double seconds = (double)(progress->shown_us - progress->started_us) / 1e6;
        double rate = (double)(done - progress->done_at_start) / seconds;
        buffer_print(&line, "  %.*f %s/s", (rate < 100) + (rate < 1), rate, progress->unit);
        if (progress->total) {
            buffer_add(&line, "  ");
            add_duration(&line, (double)(progress->total - done) / rate);
            buffer_add(&line, " left");
        }
    }
    if (progress->terminal_width) {
        // A line that wrapped could not be overwritten.
        int room = progress->terminal_width - 1;
        fprintf(stderr, "\r%-*.*s", progress->shown_length, room, line.bytes);
        progress->shown_length = (int)line.length < room ? (int)line.length : room;
    } else {
        fprintf(stderr, "%s\n", line.bytes);
    }
    buffer_free(&line);
}

void progress_clear(Progress *progress) {
    if (progress->shown_length > 0) {
        fprintf(stderr, "\r%*s\r", progress->shown_length, "");
        progress->shown_length = 0;
    }
}
