#include "tests/support/positions.h"

#include "engine/notation.h"

#include <check.h>

Point draw_position(Board *board, Rule rule, Colour to_move, int left, int bottom, const char *rows) {
    Point marked = NO_POINT;
    int x = left;
    int y = bottom;
    for (const char *next = rows; *next; next++) {
        y += *next == '/';
    }
    board_reset(board, rule, 15, 15);
    for (; *rows; rows++) {
        if (*rows == 'X' || *rows == 'O' || *rows == '#') {
            board_place(board, point_at(x, y), *rows == 'X' ? BLACK : *rows == 'O' ? WHITE : WALL);
        }
        marked = *rows == '*' ? point_at(x, y) : marked;
        y -= *rows == '/';
        x = *rows == '/' ? left : x + 1;
    }
    if (board->side != to_move) {
        board_play(board, PASS);
    }
    return marked;
}

void list_position(Board *board, Rule rule, int size, const char *moves) {
    Error error;
    board_reset(board, rule, size, size);
    ck_assert_msg(notation_play(board, moves, &error), "%s", error.text);
}

Point point_named(const char *name) {
    Point point = NO_POINT;
    ck_assert(notation_read_point(&name, &point));
    return point;
}

Point random_empty_point(const Board *board, Random *random) {
    while (board->empty_count) {
        int x = random_below(random, board->width);
        Point point = point_at(x, random_below(random, board->height));
        if (board_is_empty(board, point)) {
            return point;
        }
    }
    return NO_POINT;
}

void scatter_quietly(Board *board, Random *random, int count, int black_percent) {
    for (int tries = 20 * count; count > 0 && tries > 0 && board->empty_count > 1; tries--) {
        int ply = board->ply;
        Colour colour = random_below(random, 100) < black_percent ? BLACK : WHITE;
        board_place(board, random_empty_point(board, random), colour);
        if (!board_count(board, colour, THREAT_FIVE)) {
            count--;
            continue;
        }
        while (board->ply > ply) {
            board_undo(board);
        }
    }
    if (random_below(random, 2)) {
        board_play(board, PASS);
    }
}
