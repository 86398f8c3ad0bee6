#include "engine/winner.h"

static bool starts_winning_row(const Board *board, Point point) {
    Colour colour = board->stones[point];
    for (int direction = 0; colour <= WHITE && direction < DIRECTION_COUNT; direction++) {
        int step = direction_step(direction);
        int length = 1;
        while (board->stones[point + length * step] == colour) {
            length++;
        }
        Colour before = board->stones[point - step];
        Colour after = board->stones[point + length * step];
        bool enclosed = before == opponent(colour) && after == before;
        if (before != colour && rule_row_wins(board->rule, colour, length, enclosed)) {
            return true;
        }
    }
    return false;
}

Colour board_winner(const Board *board) {
    for (int ply = 0; ply < board->ply; ply++) {
        Point point = board->history[ply].point;
        if (point != PASS && starts_winning_row(board, point)) {
            return board->stones[point];
        }
    }
    return EMPTY;
}
