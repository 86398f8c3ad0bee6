#include "protocol/display.h"

#include "player/multi_pv.h"

#include <math.h>

enum {
    // Under a manager, quick searches report once. In Yixin-Board, someone is always watching.
    PROGRESS_AFTER_US = 1000000,
    YIXIN_PROGRESS_AFTER_US = 200000,
    // A longer table would push its best lines out of the log pane.
    MAX_TABLE_LINES = MAX_LINES,
};

static bool is_watched(const Display *display, int64_t elapsed_us) {
    return elapsed_us >= (display->output->yixin ? YIXIN_PROGRESS_AFTER_US : PROGRESS_AFTER_US);
}

static long win_percent(const SearchResult *line) {
    return lround(100 * score_win_rate(line->score));
}

static void mark(const Display *display, const char *kind, Point point) {
    if (display->output->detail & DETAIL_MARKS) {
        output_line(display->output, "MESSAGE REALTIME %s %d,%d", kind, point_x(point), point_y(point));
    }
}

static void mark_if_lost(Display *display, const SearchResult *line) {
    if (score_is_loss(line->score) && !set_contains(&display->lost, line->move)) {
        set_add(&display->lost, line->move);
        mark(display, "LOSE", line->move);
    }
}

static void label(Display *display, const SearchResult *lines, int count) {
    const Output *output = display->output;
    // Yixin-Board wipes the labels that came with a lower depth than the last, so one update must have one
    // depth, and a higher one than the update before.
    display->depth++;
    for (int i = 0; i < count; i++) {
        display->depth = max_int(display->depth, lines[i].depth);
    }
    for (int i = 0; i < count; i++) {
        output_line(output, "INFO PV %d", i);
        output_line(output, "INFO NUMPV %d", count);
        output_line(output, "INFO DEPTH %d", display->depth);
        output_line(output, "INFO EVAL %s", output_score(lines[i].score).text);
        output_line(output, "INFO WINRATE %.2f", (double)win_percent(&lines[i]) / 100);
        output_line(output, "INFO BESTLINE %s", output_coordinates(lines[i].line, lines[i].line_length).text);
        output_line(output, "INFO PV DONE");
    }
}

void display_marks(Display *display, const SearchResult *lines, int count) {
    const Output *output = display->output;
    if (output->detail & DETAIL_MARKS) {
        output_line(output, "MESSAGE REALTIME REFRESH");
        output_line(output, "MESSAGE REALTIME VAL %d", lines[0].score);
        output_line(output, "MESSAGE REALTIME PV %s", output_names(output, &lines[0]).text);
    }
    mark(display, "BEST", lines[0].move);
    for (int i = 0; i < count; i++) {
        mark_if_lost(display, &lines[i]);
    }
    if (output->detail & DETAIL_LABELS) {
        label(display, lines, count);
    }
}

void display_progress(Display *display, const SearchResult *result) {
    display_marks(display, result, 1);
    if (is_watched(display, result->elapsed_us)) {
        output_report(display->output, result);
    }
}

void display_round(Display *display, const SearchResult *lines, int count, int64_t elapsed_us) {
    display->is_shown = false;
    display_marks(display, lines, count);
    if (is_watched(display, elapsed_us)) {
        display_table(display, lines, count);
    }
}

void display_table(Display *display, const SearchResult *lines, int count) {
    const Output *output = display->output;
    for (int i = 0; i < min_int(count, MAX_TABLE_LINES) && !display->is_shown; i++) {
        output_line(output, "MESSAGE line %d/%d depth %d eval %s win %ld%% pv %s", i + 1, count,
                    lines[i].depth, output_score(lines[i].score).text, win_percent(&lines[i]),
                    output_names(output, &lines[i]).text);
    }
    display->is_shown = true;
}

void display_trial(Display *display, Point move, const SearchResult *line) {
    mark(display, line ? "DONE" : "POS", move);
    if (line) {
        mark_if_lost(display, line);
    }
}
