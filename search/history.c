#include "search/history.h"

#include "search/score.h"

#include <stdlib.h>

static void nudge(int16_t *success, int amount) {
    *success = (int16_t)(*success + amount - *success * abs(amount) / MAX_SUCCESS);
}

// The same shapes recur less often than the same point, so they learn faster.
static void reward(History *history, const Board *board, Point move, int amount) {
    nudge(&history->by_point[board->side][move], amount);
    nudge(&history->by_shapes[board->side][history_shapes_index(board, move)], 2 * amount);
}

void history_update(History *history, const Board *board, Point best, const Point *failed, int failed_count,
                    int depth) {
    int amount = min_int(100 + 6 * depth, MAX_SUCCESS / 4);
    reward(history, board, best, amount);
    for (int i = 0; i < failed_count; i++) {
        reward(history, board, failed[i], -amount / 2);
    }
    history->counters[board->side][board_recent_move(board, 1)] = (int16_t)best;
    history->follow_ups[board->side][board_recent_move(board, 2)] = (int16_t)best;
}
