// The strategy `random`: any legal move, each as likely as the next.
#include "search/strategy.h"

static void think(void *state, Task *task) {
    (void)state;
    PointSet everywhere = {0};
    PointList moves;
    set_invert(&everywhere);
    worker_list_moves(task->worker, &everywhere, true, &moves);
    if (moves.count) {
        worker_answer(task->worker, moves.points[random_below(&task->random, moves.count)], 0);
    }
}

const Strategy RANDOM_STRATEGY = {.think = think};
