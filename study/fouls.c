#include "study/fouls.h"

#include "engine/notation.h"
#include "study/wording.h"

static bool is_evidence(const Board *board, const FoulCase *found, const Row *row) {
    switch (found->foul) {
    case FOUL_OVERLINE:
        return row->kind == ROW_OVERLINE;
    case FOUL_DOUBLE_FOUR:
        return row->kind == ROW_FOUR || row->kind == ROW_OPEN_FOUR;
    default:
        return (row->kind == ROW_OPEN_THREE || row->kind == ROW_FALSE_THREE) &&
               shape_is_open_three(board_shape(board, found->point, BLACK, row->direction));
    }
}

FoulCase foul_examine(Board *board, Point point) {
    FoulCase found = {.point = point, .foul = board_foul(board, point)};
    const int ply = board->ply;
    Rows rows = {0};
    board_place(board, point, BLACK);
    rows_find(&rows, board, BLACK);
    board_undo_to(board, ply);
    for (const Row *row = rows.rows; row < rows.rows + rows.count && found.row_count < MAX_FOUL_ROWS; row++) {
        if (row_has_stone(row, point) && is_evidence(board, &found, row)) {
            found.rows[found.row_count++] = *row;
        }
    }
    rows_free(&rows);
    return found;
}

void foul_add_text(Buffer *out, const FoulCase *found) {
    buffer_add(out, point_name(found->point).text);
    if (found->foul == FOUL_NONE) {
        buffer_add(out, " is allowed");
    } else {
        buffer_print(out, " is forbidden, %s %s", found->foul == FOUL_OVERLINE ? "an" : "a",
                     foul_name(found->foul));
    }
    for (const Row *row = found->rows; row < found->rows + found->row_count; row++) {
        buffer_add(out, row == found->rows ? ": " : "; ");
        row_add_text(out, row);
        if (row->kind == ROW_FALSE_THREE) {
            buffer_add(out, " (no straight four at ");
            words_add_points(out, row->points, row->point_count, MAX_SIDE);
            buffer_add(out, ")");
        }
    }
    buffer_add(out, ".");
}

void foul_write(JsonWriter *writer, const char *key, const FoulCase *found) {
    json_begin_object(writer, key);
    json_write_point(writer, "point", found->point);
    json_write_string(writer, "foul", foul_name(found->foul));
    rows_write(writer, "shapes", found->rows, found->row_count);
    json_end_object(writer);
}
