// The strategy `minimax`, as in the textbooks: every point near a stone, to a fixed depth.
// It is written as negamax: a score is always for the side to move, so one side's gain is the other's loss.
#include "search/strategy.h"

#include <string.h>

// Swaps the best-rated of the moves from `next` on into that place. A cut-off comes sooner when a good move
// is tried early, and then the rest need never be sorted.
static void bring_best_forward(PointList *moves, int *logits, int next) {
    int best = next;
    for (int i = next + 1, highest = logits[next]; i < moves->count; i++) {
        if (logits[i] > highest) {
            highest = logits[i];
            best = i;
        }
    }
    int16_t move = moves->points[best];
    moves->points[best] = moves->points[next];
    moves->points[next] = move;
    logits[best] = logits[next];
}

// The value of the position, `ply` moves from the root. We are sure of `alpha` by another way, and the
// opponent can hold us to `beta`, so the exact value matters only between the two.
static int minimax(Worker *worker, int depth, int ply, int alpha, int beta) {
    const SearchOptions *options = worker->search->options;
    Board *board = worker->board;
    Frame *frame = &worker->frames[ply];
    frame->line_length = 0;

    // The game is over, or the search is: a quicker win scores higher.
    if (ply > 0 && board_count(board, board->side, THREAT_FIVE)) {
        return SCORE_WIN - ply - 1;
    }
    if (depth == 0) {
        return board->empty_count ? worker->evaluator->score(worker->evaluator, board) : 0;
    }

    PointSet near = {0};
    PointList moves;
    set_add_near_stones(&near, board);
    worker_list_moves(worker, &near, ply == 0, &moves);
    if (!moves.count) {
        return 0;
    }
    int logits[MAX_STONES];
    if (options->minimax_ordering) {
        worker->evaluator->policy(worker->evaluator, board, &moves, logits);
    }

    int best = -SCORE_INFINITE;
    for (int i = 0; i < moves.count && !worker->stopped; i++) {
        if (options->minimax_ordering) {
            bring_best_forward(&moves, logits, i);
        }
        worker_play(worker, moves.points[i]);
        int score = -minimax(worker, depth - 1, ply + 1, -beta, -max_int(alpha, best));
        board_undo(board);

        if (score > best) {
            best = score;
            frame->line[0] = moves.points[i];
            memcpy(frame->line + 1, frame[1].line, frame[1].line_length * sizeof *frame->line);
            frame->line_length = frame[1].line_length + 1;
        }
        // The opponent will not let us get here, so the other moves need no look.
        if (options->minimax_pruning && best >= beta) {
            break;
        }
    }
    return best;
}

// One ply deeper each time, so that there is a finished search to fall back on when time runs out.
static void think(void *state, Task *task) {
    (void)state;
    Worker *worker = task->worker;
    const Frame *root = worker->frames;
    if (task_answer_obvious(task, 1)) {
        return;
    }
    for (int depth = 1; depth <= task_max_depth(task); depth++) {
        int score = minimax(worker, depth, 0, -SCORE_INFINITE, SCORE_INFINITE);
        if (worker->stopped || !root->line_length) {
            break;
        }
        SearchResult *result = &worker->result;
        worker_answer(task->worker, root->line[0], score);
        result->depth = result->selective_depth = depth;
        result->line_length = root->line_length;
        memcpy(result->line, root->line, root->line_length * sizeof *root->line);
        worker_report(task->worker);
        if (score_is_decisive(score) || task_has_thought_enough(task)) {
            break;
        }
    }
}

const Strategy MINIMAX_STRATEGY = {.think = think};
