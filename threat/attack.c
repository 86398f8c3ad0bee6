#include "threat/attack.h"

#include "engine/replies.h"

#include <stdlib.h>

static int promise(const Board *board, Point point) {
    static const uint8_t worth[SHAPE_COUNT] = {
        [SHAPE_SLEEPING_TWO] = 1,  [SHAPE_NARROW_TWO] = 3,     [SHAPE_OPEN_TWO] = 4,
        [SHAPE_WIDE_TWO] = 4,      [SHAPE_SLEEPING_THREE] = 7, [SHAPE_WIDE_SLEEPING_THREE] = 8,
        [SHAPE_NARROW_THREE] = 16, [SHAPE_OPEN_THREE] = 20,    [SHAPE_FOUR] = 16,
        [SHAPE_OPEN_FOUR] = 99,
    };
    int sum = 0;
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
        sum += worth[board_shape(board, point, board->side, direction)];
    }
    return sum;
}

static void attack_sort(PointList *moves, const Board *board) {
    int16_t keys[MAX_STONES];
    for (int i = 0; i < moves->count; i++) {
        int16_t move = moves->points[i];
        int16_t key = (int16_t)promise(board, move);
        int place = i;
        for (; place > 0 && keys[place - 1] < key; place--) {
            keys[place] = keys[place - 1];
            moves->points[place] = moves->points[place - 1];
        }
        keys[place] = key;
        moves->points[place] = move;
    }
}

void attack_list_fours(PointList *fours, const Board *board) {
    if (board_count(board, opponent(board->side), THREAT_FIVE)) {
        Point blocks[MAX_BLOCKS];
        fours->count = 0;
        for (int i = 0, count = replies_to_five(board, blocks); i < count; i++) {
            if (board_threatens(board, blocks[i], board->side, THREAT_FOUR)) {
                list_add(fours, blocks[i]);
            }
        }
        return;
    }
    list_threats(fours, board, board->side, THREAT_FOUR);
    list_keep_legal(fours, board);
    attack_sort(fours, board);
}

bool attack_has_partners(const Board *board, Point four, const int16_t *fours, int count) {
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
        Shape shape = board_shape(board, four, board->side, direction);
        int needed = shape >= SHAPE_SLEEPING_TWO ? 1 : 2;
        for (int i = 0; i < count && shape >= SHAPE_SLEEPING_ONE && shape < SHAPE_FOUR; i++) {
            needed -= fours[i] != four && line_index(fours[i], direction) == line_index(four, direction) &&
                      abs(line_position(fours[i], direction) - line_position(four, direction)) < 5;
        }
        if (needed <= 0) {
            return true;
        }
    }
    return false;
}
