#include "study/comparison.h"

#include "engine/notation.h"
#include "study/wording.h"

static void keep_rows(Rows *rows, bool (*has)(const Row *row, Point point), Point point) {
    int kept = 0;
    for (int i = 0; i < rows->count; i++) {
        if (has(&rows->rows[i], point)) {
            rows->rows[kept++] = rows->rows[i];
        }
    }
    rows->count = kept;
}

static Standing standing_of(const SearchResult *line, const SearchResult *other) {
    if (other->move == NO_POINT || line->score >= other->score) {
        return STANDING_BEST;
    }
    if (score_is_loss(line->score) && !score_is_loss(other->score)) {
        return STANDING_LOSES;
    }
    return score_is_win(other->score) && !score_is_win(line->score) ? STANDING_MISSES_WIN : STANDING_WORSE;
}

void comparison_run(Comparison *comparison, Analyst *analyst, Board *board, Point move) {
    const Colour side = board->side;
    *comparison = (Comparison){.move = move, .other = analyst_find_best(analyst, board, move)};
    if (!board_is_legal(board, move)) {
        comparison->standing = STANDING_FORBIDDEN;
        comparison->foul = foul_examine(board, move);
        return;
    }
    comparison->line = analyst_try(analyst, board, move);
    comparison->standing = standing_of(&comparison->line, &comparison->other);

    rows_find(&comparison->spoils, board, opponent(side));
    keep_rows(&comparison->spoils, row_grows_at, move);
    board_play(board, move);
    rows_find(&comparison->makes, board, side);
    board_undo(board);
    keep_rows(&comparison->makes, row_has_stone, move);
}

void comparison_free(Comparison *comparison) {
    rows_free(&comparison->makes);
    rows_free(&comparison->spoils);
}

static void add_rows(Buffer *out, const char *verb, const Rows *rows) {
    for (int i = 0; i < rows->count; i++) {
        buffer_print(out, "  %-6s ", i ? "" : verb);
        row_add_text(out, &rows->rows[i]);
        buffer_add_char(out, '\n');
    }
}

static void add_line(Buffer *out, const SearchResult *line) {
    if (line->move != NO_POINT) {
        buffer_print(out, "  %-4s %11s  ", point_name(line->move).text, score_name(line->score).text);
        words_add_line(out, line);
        buffer_add_char(out, '\n');
    }
}

static void add_standing(Buffer *out, const Comparison *comparison, Colour side) {
    const SearchResult *line = &comparison->line;
    const PointName move = point_name(comparison->move);
    const PointName other = point_name(comparison->other.move);
    switch (comparison->standing) {
    case STANDING_FORBIDDEN:
        foul_add_text(out, &comparison->foul);
        break;
    case STANDING_BEST:
        buffer_print(out,
                     score_is_loss(line->score) ? "%s loses, but no move holds out longer."
                                                : "%s is the best move found.",
                     move.text);
        break;
    case STANDING_LOSES:
        buffer_print(out, "%s loses by force", move.text);
        if (line->line_length > 1) {
            buffer_print(out, ": %s refutes it with %s", side_name(opponent(side)),
                         point_name(line->line[1]).text);
        }
        buffer_print(out, ". %s is better.", other.text);
        break;
    case STANDING_MISSES_WIN:
        buffer_print(out, "%s misses the forced win that starts with %s.", move.text, other.text);
        break;
    case STANDING_WORSE:
        if (score_is_decisive(line->score)) {
            buffer_print(out,
                         line->score > 0 ? "%s wins, but %s wins sooner."
                                         : "%s loses, and so does %s, but later.",
                         move.text, other.text);
        } else {
            buffer_print(out, "%s gives up %.1f points of win rate against %s.", move.text,
                         100 * (score_win_rate(comparison->other.score) - score_win_rate(line->score)),
                         other.text);
        }
        break;
    }
}

void comparison_add_text(Buffer *out, const Comparison *comparison, const Board *board) {
    add_standing(out, comparison, board->side);
    buffer_add_char(out, '\n');
    add_rows(out, "Makes", &comparison->makes);
    add_rows(out, "Blocks", &comparison->spoils);
    buffer_print(out, "\nFor %s\n", side_name(board->side));
    add_line(out, &comparison->line);
    add_line(out, &comparison->other);
}

void comparison_write(JsonWriter *writer, const Comparison *comparison, const Board *board) {
    static const char *const standings[] = {"forbidden", "best", "loses", "misses-win", "worse"};
    json_begin_study(writer, "sente-comparison", board);
    json_write_point(writer, "point", comparison->move);
    json_write_string(writer, "standing", standings[comparison->standing]);
    if (comparison->standing == STANDING_FORBIDDEN) {
        foul_write(writer, "foul", &comparison->foul);
    }
    rows_write(writer, "makes", comparison->makes.rows, comparison->makes.count);
    rows_write(writer, "blocks", comparison->spoils.rows, comparison->spoils.count);
    json_write_line(writer, "played", &comparison->line);
    json_write_line(writer, "other", &comparison->other);
    json_end_object(writer);
}
