#include "protocol/output.h"

#include "engine/foul.h"
#include "engine/notation.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

enum {
    // The longest line lists every point as forbidden.
    LINE_CAPACITY = 4 * MAX_STONES + 16,
    // Enough for any log pane.
    MAX_REPORTED_MOVES = 30,
};

void output_line(const Output *output, const char *format, ...) {
    char line[LINE_CAPACITY];
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    length = max_int(0, min_int(length, LINE_CAPACITY - 1));
    line[length] = '\n';
    output->channel.write(output->channel.context, line, (size_t)length + 1);
}

void output_report(const Output *output, const SearchResult *result) {
    char moves[MAX_REPORTED_MOVES * sizeof(PointName)] = "";
    for (int i = 0, length = 0; i < min_int(result->line_length, MAX_REPORTED_MOVES); i++) {
        length += snprintf(moves + length, sizeof moves - length, " %s", point_name(result->line[i]).text);
    }
    const char *outcome = score_is_win(result->score) ? "+M" : score_is_loss(result->score) ? "-M" : "";
    uint64_t rate = (uint64_t)((double)result->nodes * 1e6 / (double)(result->elapsed_us + 1));
    output_line(output,
                "MESSAGE depth %d-%d eval %s%d nodes %" PRIu64 " nps %" PRIu64 " time %" PRId64 " pv%s",
                result->depth, result->selective_depth, outcome,
                *outcome ? score_plies(result->score) : result->score, result->nodes, rate,
                result->elapsed_us / 1000, moves);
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
