#include "study/review_report.h"

#include "engine/notation.h"
#include "study/html_page.h"
#include "study/wording.h"

#include <math.h>

enum { GRAPH_ROWS = 11, GRAPH_COLUMNS = 72, GRAPH_MARGIN = 6 };

extern const char asset_review_css[];
extern const char asset_review_html[];
extern const char asset_review_js[];

// Such as "blunder, the losing move". Nothing for a move that is not faulted.
static void add_faults(Buffer *out, const Review *review, int index) {
    const ReviewedMove *move = &review->moves[index];
    const char *faults[] = {grade_name(reviewed_grade(move)), reviewed_misses_win(move) ? "missed win" : NULL,
                            index == review->losing_move ? "the losing move" : NULL};
    const char *separator = "";
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++) {
        if (faults[i]) {
            buffer_print(out, "%s%s", separator, faults[i]);
            separator = ", ";
        }
    }
}

static void add_line(Buffer *out, const char *label, const SearchResult *line) {
    buffer_print(out, "%s %s (%s): ", label, point_name(line->move).text, score_name(line->score).text);
    words_add_line(out, line);
}

// False if there are none.
static bool add_decisions(Buffer *out, const OpeningReview *opening, int index) {
    const size_t start = out->length;
    for (int i = 0; opening && i < opening->count; i++) {
        if (decision_move_number(&opening->decisions[i]) == index + 1) {
            buffer_print(out, "%sBy the opening rule, ", out->length > start ? "\n" : "");
            decision_add_text(out, &opening->decisions[i]);
        }
    }
    return out->length > start;
}

void review_add_comment(Buffer *out, const Review *review, const OpeningReview *decisions, int index) {
    const ReviewedMove *move = &review->moves[index];
    if (add_decisions(out, decisions, index)) {
        return;
    }
    buffer_print(out, "%s: %s", side_name(move->side),
                 index < review->opening ? "given" : score_name(move->played.score).text);
    if (review_faults(review, index)) {
        buffer_add(out, "; ");
        add_faults(out, review, index);
        add_line(out, ".\nBetter was", reviewed_best(move));
    }
}

static void add_move(Buffer *out, const Review *review, int index) {
    buffer_print(out, "%d. %s", index + 1, point_name(review->moves[index].played.move).text);
}

void review_add_summary(Buffer *out, const Review *review) {
    if (review->winner == EMPTY && review->last.move == NO_POINT) {
        buffer_add(out, "The game is drawn.");
        return;
    }
    if (review->winner == EMPTY) {
        buffer_print(out, "The game ends undecided, with Black at %s.",
                     score_name(review_black_score(review, review->count)).text);
        return;
    }
    const char *winner = side_name(review->winner);
    const char *loser = side_name(opponent(review->winner));
    buffer_print(out, review->last.move == NO_POINT ? "%s won." : "%s has a forced win at the end.", winner);
    if (review->losing_move < 0) {
        buffer_print(out, " %s had next to no chance %s.", loser,
                     review->opening > 0 ? "after the given opening" : "from the start");
    } else {
        buffer_print(out, " %s's losing move was ", loser);
        add_move(out, review, review->losing_move);
        buffer_add(out, ".");
    }
    if (review->proven_from > review->losing_move && review->proven_from > 0) {
        buffer_add(out, " The win is proven from ");
        add_move(out, review, review->proven_from);
        buffer_add(out, " on.");
    }
}

static double black_win_rate(const Review *review, int played) {
    return score_win_rate(review_black_score(review, played));
}

// A column for each position, or for every few of a long game. Bars grow from the middle, in the leader's
// stones.
static void add_graph(Buffer *out, const Review *review) {
    const int middle = GRAPH_ROWS / 2;
    const int stride = review->count / GRAPH_COLUMNS + 1;
    const int columns = (review->count + stride - 1) / stride + 1;
    buffer_add(out, "Black's win rate after each move\n");
    for (int row = GRAPH_ROWS - 1; row >= 0; row--) {
        if (row % middle == 0) {
            buffer_print(out, "%3d%% |", 100 * row / (GRAPH_ROWS - 1));
        } else {
            buffer_add(out, "     |");
        }
        for (int column = 0, blanks = 0; column < columns; column++) {
            int height = (int)lround(black_win_rate(review, min_int(column * stride, review->count)) *
                                     (GRAPH_ROWS - 1));
            if (row >= min_int(height, middle) && row <= max_int(height, middle)) {
                buffer_print(out, "%*s%c", blanks, "", row > middle ? 'X' : row < middle ? 'O' : '-');
                blanks = 0;
            } else {
                blanks++;
            }
        }
        buffer_add_char(out, '\n');
    }
    buffer_print(out, "%*s0", GRAPH_MARGIN, "");
    for (int column = 10; column < columns; column += 10) {
        buffer_print(out, "%10d", column * stride);
    }
    buffer_add_char(out, '\n');
}

void review_add_text(Buffer *out, const ReviewReport *report) {
    const Review *review = report->review;
    add_graph(out, review);
    if (report->decisions) {
        opening_review_add_text(out, report->decisions);
    } else if (review->opening > 0) {
        buffer_print(out, "\nThe opening was given up to move %d, and is not judged.\n", review->opening);
    }
    for (int index = 0; index < review->count; index++) {
        const ReviewedMove *move = &review->moves[index];
        if (review_faults(review, index)) {
            buffer_add_char(out, '\n');
            add_move(out, review, index);
            buffer_print(out, " by %s: ", side_name(move->side));
            add_faults(out, review, index);
            add_line(out, "\n  Played", &move->played);
            add_line(out, "\n  Better", reviewed_best(move));
            buffer_add_char(out, '\n');
        }
    }
    buffer_add_char(out, '\n');
    review_add_summary(out, review);
    buffer_add_char(out, '\n');
}

static void write_move_number(JsonWriter *writer, const char *key, int index) {
    if (index < 0) {
        json_write_string(writer, key, NULL);
    } else {
        json_write_integer(writer, key, index + 1);
    }
}

static void write_move(JsonWriter *writer, const ReviewReport *report, int index) {
    const Review *review = report->review;
    const ReviewedMove *move = &review->moves[index];
    Buffer comment = {0};
    review_add_comment(&comment, review, report->decisions, index);
    json_begin_object(writer, NULL);
    write_move_number(writer, "number", index);
    json_write_side(writer, "side", move->side);
    json_write_real(writer, "black_win_rate", black_win_rate(review, index + 1));
    json_write_string(writer, "grade", grade_name(reviewed_grade(move)));
    json_write_boolean(writer, "missed_win", reviewed_misses_win(move));
    json_write_string(writer, "comment", comment.bytes);
    json_write_line(writer, "played", &move->played);
    json_write_line(writer, "other", &move->other);
    json_end_object(writer);
    buffer_free(&comment);
}

void review_write_verdict(JsonWriter *writer, const Review *review) {
    Buffer summary = {0};
    review_add_summary(&summary, review);
    json_write_integer(writer, "opening", review->opening);
    json_write_side(writer, "winner", review->winner);
    write_move_number(writer, "losing_move", review->losing_move);
    write_move_number(writer, "proven_from", review->proven_from);
    json_write_string(writer, "summary", summary.bytes);
    buffer_free(&summary);
}

void review_write(JsonWriter *writer, const ReviewReport *report) {
    const Review *review = report->review;
    json_begin_study(writer, "sente-review", report->start);
    json_write_string(writer, "black_player", report->players[BLACK]);
    json_write_string(writer, "white_player", report->players[WHITE]);
    review_write_verdict(writer, review);
    if (report->decisions) {
        opening_review_write(writer, "opening_review", report->decisions);
    } else {
        json_write_string(writer, "opening_review", NULL);
    }
    json_write_real(writer, "black_win_rate", black_win_rate(review, 0));
    json_begin_array(writer, "moves");
    for (int index = 0; index < review->count; index++) {
        write_move(writer, report, index);
    }
    json_end_array(writer);
    json_end_object(writer);
}

// The players' names reach the page only as JSON, which the script shows only as text.
void review_add_page(Buffer *out, const ReviewReport *report) {
    html_page_begin(out, "Game review", asset_review_css, asset_review_html);
    review_write(&(JsonWriter){.out = out}, report);
    html_page_end(out, asset_review_js);
}
