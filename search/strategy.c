#include "search/strategy.h"

#include "engine/replies.h"

void worker_list_moves(const Worker *worker, const PointSet *set, bool root, PointList *moves) {
    PointSet allowed = *set;
    for (int row = 0; root && row < ROW_COUNT; row++) {
        allowed.rows[row] &= ~worker->search->excluded.rows[row];
    }
    list_from_set(moves, worker->board, &allowed);
    list_keep_legal(moves, worker->board);
}

bool task_answer_obvious(Task *task, int plies) {
    const Board *board = task->worker->board;
    int win = board_short_win(board);
    PointSet obvious = {0};
    if (board->empty_count == board->width * board->height) {
        set_add(&obvious, point_at(board->width / 2, board->height / 2));
    } else if (win == 1) {
        set_add_threats(&obvious, board, board->side, THREAT_FIVE);
    } else if (win && win <= plies) {
        set_add(&obvious, board_short_win_move(board));
    }
    PointList moves;
    worker_list_moves(task->worker, &obvious, true, &moves);
    if (moves.count) {
        worker_answer(task->worker, moves.points[0], win ? SCORE_WIN - win : 0);
    }
    return moves.count;
}

int task_max_depth(const Task *task) {
    return min_int(search_last_depth(task->worker->search), task->worker->board->empty_count);
}

bool task_has_thought_enough(const Task *task) {
    return time_has_thought_enough(&task->worker->search->plan, search_elapsed_us(task->worker->search), 1);
}
