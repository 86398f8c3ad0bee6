// How the weakest levels play. They make the mistakes of a beginner: a natural move that is not the best, or
// building on their own rows while the opponent's three stands. They never miss a five, or a four to block.
#include "engine/replies.h"
#include "search/strategies/level.h"

#include <math.h>

// Takes out the points that a player would think of only on seeing what the opponent is up to.
static void overlook_threats(const Board *board, PointSet *candidates) {
    PointSet defences = {0};
    set_add_threats(&defences, board, opponent(board->side), THREAT_FOUR | THREAT_DOUBLE_THREE);
    *candidates = (PointSet){0};
    set_add_near_stones(candidates, board);
    for (int row = 0; row < ROW_COUNT; row++) {
        candidates->rows[row] &= ~defences.rows[row];
    }
}

// The highest logit plus Gumbel noise is a draw from the softmax of the logits.
static Point draw_move(Task *task, const PointList *moves, int temperature) {
    Worker *worker = task->worker;
    int logits[MAX_STONES];
    worker->evaluator->policy(worker->evaluator, worker->board, moves, logits);
    Point best = moves->points[0];
    double best_appeal = -HUGE_VAL;
    for (int i = 0; i < moves->count; i++) {
        double appeal = logits[i] - log(-log(random_unit(&task->random))) * LOGIT_SCALE * temperature / 100;
        if (appeal > best_appeal) {
            best_appeal = appeal;
            best = moves->points[i];
        }
    }
    return best;
}

static void think(void *state, Task *task) {
    (void)state;
    Worker *worker = task->worker;
    Board *board = worker->board;
    const Level *level = level_find(worker->search->options);
    if (task_answer_obvious(task, 1)) {
        return;
    }
    PointSet candidates;
    if (!board_count(board, opponent(board->side), THREAT_FIVE) &&
        random_below(&task->random, 100) < level->oversight) {
        overlook_threats(board, &candidates);
    } else {
        candidates_find(board, &candidates);
    }
    PointList moves;
    worker_list_moves(worker, &candidates, true, &moves);
    if (moves.count) {
        worker_answer(task->worker, draw_move(task, &moves, level->temperature), worker->result.score);
    }
}

const Strategy POLICY_PLAYER_STRATEGY = {.think = think};
