// The strategy `mcts`: Monte Carlo tree search. Each simulation walks down the tree by the most promising
// moves, values the position where it leaves the tree, and adds that value to every node on its way. Wins and
// losses that the threat counts show are backed up as proofs.
#include "engine/replies.h"
#include "search/strategies/mcts_tree.h"
#include "search/strategy.h"

#include <math.h>
#include <stdlib.h>

enum {
    // A move that is rated this far under the best is left out, until all others have been shown to lose.
    RATING_SPREAD = 5 * LOGIT_SCALE,
    SIMULATIONS_PER_LOOK = 8,
    MAX_VISITS = 2000000000,
    // A cautious guess, so that tidying the tree never makes a move late.
    TIDIED_NODES_PER_US = 10,
};

// An untried move is taken to be this much worse than its position.
static const double UNTRIED_DISCOUNT = 0.2;

typedef struct {
    MctsTree *tree;
    Task *task;
    Worker *worker;
    bool playouts;
    double exploration;
    int deepest;
} Walk;

static double mean_value(const MctsNode *node) {
    return node->visits ? node->total / node->visits : 0;
}

// The plies in which a move that ignores the opponent's threat loses.
static int threat_plies(const Board *board) {
    Colour them = opponent(board->side);
    return board_count(board, them, THREAT_FIVE) ? 2 : board_count(board, them, THREAT_OPEN_FOUR) ? 4 : 6;
}

// Plays random moves near the stones, or random answers to a threat, until the threat counts decide the game.
static double play_out(Walk *walk) {
    Board *board = walk->worker->board;
    int start = board->ply;
    double value = 0;
    while (!walk->worker->stopped) {
        double mover = (board->ply - start) % 2 ? -1 : 1;
        if (board_short_win(board)) {
            value = mover;
            break;
        }
        PointSet candidates;
        PointList moves;
        bool forced = candidates_find(board, &candidates);
        worker_list_moves(walk->worker, &candidates, false, &moves);
        if (!moves.count) {
            value = forced ? -mover : 0;
            break;
        }
        worker_play(walk->worker, moves.points[random_below(&walk->task->random, moves.count)]);
    }
    board_undo_to(board, start);
    return value;
}

static double estimate(Walk *walk) {
    Worker *worker = walk->worker;
    return walk->playouts
               ? play_out(walk)
               : tanh(worker->evaluator->score(worker->evaluator, worker->board) / (2.0 * SCORE_SCALE));
}

// Turns logits into chances that sum to 1. Unless it must keep `all`, it drops the unlikely moves.
static void weigh(Walk *walk, PointList *moves, bool all, float *priors) {
    int logits[MAX_STONES] = {0};
    if (!walk->playouts && moves->count > 1) {
        walk->worker->evaluator->policy(walk->worker->evaluator, walk->worker->board, moves, logits);
    }
    int best = INT32_MIN;
    for (int i = 0; i < moves->count; i++) {
        best = max_int(best, logits[i]);
    }
    int kept = 0;
    float sum = 0;
    for (int i = 0; i < moves->count; i++) {
        if (all || best - logits[i] <= RATING_SPREAD) {
            priors[kept] = expf((float)(logits[i] - best) / LOGIT_SCALE);
            sum += priors[kept];
            moves->points[kept++] = moves->points[i];
        }
    }
    moves->count = kept;
    for (int i = 0; i < kept; i++) {
        priors[i] /= sum;
    }
}

// Gives the node the likely moves as children or, if it has had those, all legal moves. False if there is no
// room.
static bool expand(Walk *walk, MctsNode *node) {
    Board *board = walk->worker->board;
    bool root = node == walk->tree->nodes;
    PointSet candidates;
    PointList moves;
    bool forced = candidates_find(board, &candidates);
    worker_list_moves(walk->worker, &candidates, root, &moves);
    bool everything = !forced && (node->child_count || !moves.count);
    if (everything) {
        candidates = (PointSet){0};
        set_invert(&candidates);
        worker_list_moves(walk->worker, &candidates, root, &moves);
    }
    float priors[MAX_STONES];
    weigh(walk, &moves, forced || everything, priors);

    const MctsNode *old = mcts_children(walk->tree, node);
    const MctsNode *old_end = old + node->child_count;
    MctsNode *children = mcts_add_children(walk->tree, node, moves.count);
    if (!children) {
        return false;
    }
    for (int i = 0; i < moves.count; i++) {
        children[i].move = moves.points[i];
        children[i].prior = priors[i];
        // Both lists are in the order of the points.
        if (old < old_end && old->move == children[i].move) {
            children[i].proof = old++->proof;
        }
    }
    node->rest = forced ? threat_plies(board) : everything ? REST_NONE : REST_UNTRIED;
    return true;
}

// The child to try next, by PUCT, or with playouts by UCT. NULL if every one is known to lose.
static MctsNode *choose(const Walk *walk, const MctsNode *node) {
    MctsNode *children = mcts_children(walk->tree, node);
    double visits = 1;
    for (int i = 0; i < node->child_count; i++) {
        visits += children[i].visits;
    }
    // The quarter lets one constant suit both formulas.
    double urge = walk->exploration * (walk->playouts ? sqrt(log(visits)) / 4 : sqrt(visits));
    double untried = walk->playouts ? HUGE_VAL : mean_value(node) - UNTRIED_DISCOUNT;
    MctsNode *best = NULL;
    double best_worth = 0;
    for (MctsNode *child = children; child < children + node->child_count; child++) {
        double share = walk->playouts ? 1 / sqrt(1.0 + child->visits) : child->prior / (1.0 + child->visits);
        double worth = (child->visits ? -mean_value(child) : untried) + urge * share;
        if (!score_is_win(child->proof) && (!best || worth > best_worth)) {
            best = child;
            best_worth = worth;
        }
    }
    return best;
}

// A position is won if one move wins, and lost only if every move is known to lose.
static void prove(const MctsTree *tree, MctsNode *node) {
    const MctsNode *children = mcts_children(tree, node);
    int best = node->rest > REST_NONE ? node->rest - SCORE_WIN : -SCORE_INFINITE;
    for (int i = 0; i < node->child_count; i++) {
        int proof = children[i].proof;
        best = max_int(best, -proof + score_is_win(proof) - score_is_loss(proof));
    }
    if (score_is_win(best) || (score_is_loss(best) && best > -SCORE_INFINITE && node->rest != REST_UNTRIED)) {
        node->proof = (int16_t)best;
    }
}

static bool is_drawn(const MctsNode *node) {
    return node->rest == REST_NONE && !node->child_count;
}

static double simulate(Walk *walk, MctsNode *node, int ply);

static double descend(Walk *walk, MctsNode *node, int ply) {
    MctsNode *child = choose(walk, node);
    if (!child && node->rest == REST_UNTRIED) {
        if (!expand(walk, node)) {
            return mean_value(node);
        }
        child = choose(walk, node);
    }
    double value = 0;
    if (child) {
        worker_play(walk->worker, child->move);
        value = -simulate(walk, child, ply + 1);
        board_undo(walk->worker->board);
    }
    if (!child || child->proof) {
        prove(walk->tree, node);
    }
    return value;
}

// Returns the value for the side to move.
static double simulate(Walk *walk, MctsNode *node, int ply) {
    const Board *board = walk->worker->board;
    int short_win = ply ? board_short_win(board) : 0;
    node->proof = (int16_t)(short_win ? SCORE_WIN - short_win : node->proof);
    walk->deepest = max_int(walk->deepest, ply);

    // Most nodes are visited only once, so they get children on the second visit. A four is answered at once.
    bool quiet = !board_count(board, opponent(board->side), THREAT_FIVE);
    bool leaf = ply == MAX_PLY - 1 || (ply && !node->visits && quiet);
    double value = node->proof || !board->empty_count ? 0 : leaf ? estimate(walk) : descend(walk, node, ply);
    if (node->proof) {
        value = score_is_win(node->proof) ? 1 : -1;
    }
    node->visits++;
    node->total += value;
    return value;
}

// The quickest win; failing that the move visited most; failing that the slowest loss.
static const MctsNode *best_child(const MctsTree *tree, const MctsNode *node) {
    const MctsNode *best = NULL;
    for (int i = 0; i < node->child_count; i++) {
        const MctsNode *child = mcts_children(tree, node) + i;
        if (!best || (child->proof != best->proof
                          ? child->proof < best->proof
                          : child->visits + (double)child->prior > best->visits + (double)best->prior)) {
            best = child;
        }
    }
    return best;
}

// Makes the tree's main line the answer. Returns whether that line can grow no longer.
static bool answer(const Walk *walk) {
    const MctsNode *node = walk->tree->nodes;
    const MctsNode *first = best_child(walk->tree, node);
    SearchResult *result = &walk->worker->result;
    if (node->proof) {
        result->score = node->proof;
    } else if (first && first->visits) {
        double value = first->proof ? -1 : -mean_value(first);
        result->score = (int)fmax(-MAX_EVALUATION, fmin(2 * SCORE_SCALE * atanh(value), MAX_EVALUATION));
    }
    if (!first) {
        return true;
    }
    result->move = first->move;
    result->line_length = 0;
    for (const MctsNode *child = first; child && result->line_length < MAX_PLY;
         child = best_child(walk->tree, node)) {
        result->line[result->line_length++] = child->move;
        node = child;
    }
    result->depth = result->line_length;
    result->selective_depth = max_int(result->depth, walk->deepest);
    return is_drawn(node);
}

static bool has_time_to_tidy(const MctsTree *tree, const Task *task) {
    return task->worker->search->plan.limit_us - search_elapsed_us(task->worker->search) >
           (int64_t)tree->used / TIDIED_NODES_PER_US;
}

// False if the search must end.
static bool simulate_some(Walk *walk) {
    MctsTree *tree = walk->tree;
    for (int i = 0; i < SIMULATIONS_PER_LOOK; i++) {
        if (tree->used + MAX_STONES > tree->capacity) {
            if (!has_time_to_tidy(tree, walk->task)) {
                return false;
            }
            mcts_tree_thin(tree);
        }
        if (tree->nodes->proof || is_drawn(tree->nodes) || tree->nodes->visits >= MAX_VISITS ||
            walk->worker->stopped) {
            return false;
        }
        simulate(walk, tree->nodes, 0);
    }
    return true;
}

static void think(void *state, Task *task) {
    Worker *worker = task->worker;
    const Search *search = worker->search;
    Walk walk = {.tree = state,
                 .task = task,
                 .worker = worker,
                 .playouts = search->options->mcts_playouts,
                 .exploration = (double)search->options->mcts_exploration / 100};
    // A root that lacks some of its moves suits no other search.
    bool whole = !search->hooks.excluded;
    if (task_answer_obvious(task, MAX_PLY) ||
        !mcts_tree_plant(walk.tree, worker->board, task->bytes, whole && has_time_to_tidy(walk.tree, task))) {
        return;
    }
    walk.tree->root_hash = whole ? walk.tree->root_hash : 0;

    int reported_depth = 0;
    uint64_t reported_nodes = 0;
    for (bool going = true; going;) {
        going = simulate_some(&walk);
        bool ended = answer(&walk);
        going = going && (search->max_depth <= 0 || (!ended && worker->result.depth < task_max_depth(task)));
        if (worker->result.depth > reported_depth || worker->nodes > 2 * reported_nodes) {
            reported_depth = max_int(reported_depth, worker->result.depth);
            reported_nodes = worker->nodes;
            worker_report(task->worker);
        }
        going = going && !task_has_thought_enough(task);
    }
}

static void *create(void) {
    return calloc(1, sizeof(MctsTree));
}

static void forget(void *tree) {
    ((MctsTree *)tree)->root_hash = 0;
}

static void destroy(void *tree) {
    mcts_tree_free(tree);
    free(tree);
}

const Strategy MCTS_STRATEGY = {think, create, forget, destroy};
