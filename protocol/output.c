#include "protocol/output.h"

#include "engine/foul.h"
#include "engine/notation.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

enum {
    // The longest line lists every point as forbidden.
    LINE_CAPACITY = 4 * MAX_STONES + 16,
};

void output_line(const Output *output, const char *format, ...) {
    char line[LINE_CAPACITY];
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    length = max_int(0, min_int(length, LINE_CAPACITY - 1));
    // A file's name, or text quoted from a file, must not break the line.
    for (int i = 0; i < length; i++) {
        line[i] = (unsigned char)line[i] < ' ' ? '?' : line[i];
    }
    line[length] = '\n';
    output->channel.write(output->channel.context, line, (size_t)length + 1);
}

Phrase output_score(int score) {
    Phrase phrase;
    const char *outcome = score_is_win(score) ? "+M" : score_is_loss(score) ? "-M" : "";
    snprintf(phrase.text, sizeof phrase.text, "%s%d", outcome, *outcome ? score_plies(score) : score);
    return phrase;
}

Phrase output_coordinates(const int16_t *points, int count) {
    Phrase phrase = {""};
    for (int i = 0, length = 0; i < min_int(count, MAX_REPORTED_MOVES); i++) {
        length += snprintf(phrase.text + length, sizeof phrase.text - length, "%s%d,%d", i ? " " : "",
                           point_x(points[i]), point_y(points[i]));
    }
    return phrase;
}

Phrase output_names(const Output *output, const SearchResult *result) {
    Phrase phrase = {""};
    for (int i = 0, length = 0; i < min_int(result->line_length, MAX_REPORTED_MOVES); i++) {
        Point point = result->line[i];
        if (output->yixin && point != PASS) {
            point = point_at(point_y(point), output->width - 1 - point_x(point));
        }
        length += snprintf(phrase.text + length, sizeof phrase.text - length, "%s%s", i ? " " : "",
                           point_name(point).text);
    }
    return phrase;
}

void output_points(const Output *output, const int16_t *points, int count) {
    output_line(output, "%s", output_coordinates(points, count).text);
}

void output_report(const Output *output, const SearchResult *result) {
    uint64_t rate = (uint64_t)((double)result->nodes * 1e6 / (double)(result->elapsed_us + 1));
    output_line(output,
                "MESSAGE depth %d-%d eval %s nodes %" PRIu64 " nps %" PRIu64 " time %" PRId64 " pv %s",
                result->depth, result->selective_depth, output_score(result->score).text, result->nodes, rate,
                result->elapsed_us / 1000, output_names(output, result).text);
}

void output_forbidden(const Output *output, const Board *board) {
    char points[4 * MAX_STONES + 1] = "";
    int length = 0;
    // Yixin-Board refuses any click on a listed point, so White's turn has none.
    for (int x = 0; x < board->width && board->side == BLACK; x++) {
        for (int y = 0; y < board->height; y++) {
            if (board_is_forbidden(board, point_at(x, y))) {
                length += snprintf(points + length, sizeof points - length, "%02d%02d", x, y);
            }
        }
    }
    output_line(output, "FORBID %s.", points);
}
