#include "study/wording.h"

#include "engine/notation.h"
#include "player/multi_pv.h"

#include <stdio.h>

ScoreName score_name(int score) {
    ScoreName name;
    if (score_is_decisive(score)) {
        snprintf(name.text, sizeof name.text, "%s in %d", score > 0 ? "win" : "loss",
                 (int16_t)score_plies(score));
    } else {
        int percent = (int)(100 * score_win_rate(score) + 0.5);
        snprintf(name.text, sizeof name.text, "%d%%", max_int(1, min_int(percent, 99)));
    }
    return name;
}

void words_add_points(Buffer *out, const int16_t *points, int count, int limit) {
    for (int i = 0; i < min_int(count, limit); i++) {
        buffer_print(out, "%s%s", i ? " " : "", point_name(points[i]).text);
    }
    buffer_add(out, count > limit ? " ..." : "");
}

int words_line_length(const SearchResult *line) {
    // The tail of an estimate is barely searched, but every move of a proof matters.
    enum { ESTIMATE_MOVES = 12 };
    return min_int(line->line_length, score_is_decisive(line->score) ? MAX_PLY : ESTIMATE_MOVES);
}

void words_add_line(Buffer *out, const SearchResult *line) {
    words_add_points(out, line->line, line->line_length, words_line_length(line));
}

static void write_stones(JsonWriter *writer, const char *key, const Board *board, Colour colour) {
    json_begin_array(writer, key);
    for (const Ply *ply = board->history; ply < board->history + board->ply; ply++) {
        if (ply->point != PASS && ply->stone == colour) {
            json_write_point(writer, NULL, ply->point);
        }
    }
    json_end_array(writer);
}

void json_begin_study(JsonWriter *writer, const char *format, const Board *board) {
    json_begin_format(writer, NULL, format, STUDY_FORMAT_VERSION);
    json_begin_object(writer, "position");
    json_write_string(writer, "rule", rule_name(board->rule));
    json_write_integer(writer, "width", board->width);
    json_write_integer(writer, "height", board->height);
    write_stones(writer, "black", board, BLACK);
    write_stones(writer, "white", board, WHITE);
    json_write_side(writer, "to_move", board->side);
    json_end_object(writer);
}

void json_write_side(JsonWriter *writer, const char *key, Colour side) {
    json_write_string(writer, key, side == BLACK ? "black" : side == WHITE ? "white" : NULL);
}

void json_write_point(JsonWriter *writer, const char *key, Point point) {
    json_write_string(writer, key, point == NO_POINT ? NULL : point_name(point).text);
}

void json_write_points(JsonWriter *writer, const char *key, const int16_t *points, int count) {
    json_begin_array(writer, key);
    for (int i = 0; i < count; i++) {
        json_write_point(writer, NULL, points[i]);
    }
    json_end_array(writer);
}

void json_write_score(JsonWriter *writer, int score) {
    json_write_real(writer, "win_rate", score_win_rate(score));
    if (score_is_decisive(score)) {
        json_write_integer(writer, score > 0 ? "win_in" : "loss_in", score_plies(score));
    } else {
        json_write_integer(writer, "score", score);
    }
}

void json_write_line(JsonWriter *writer, const char *key, const SearchResult *line) {
    if (line->move == NO_POINT) {
        json_write_string(writer, key, NULL);
        return;
    }
    json_begin_object(writer, key);
    json_write_point(writer, "move", line->move);
    json_write_score(writer, line->score);
    json_write_integer(writer, "depth", line->depth);
    json_write_points(writer, "line", line->line, line->line_length);
    json_end_object(writer);
}
