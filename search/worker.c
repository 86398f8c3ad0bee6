#include "search/worker.h"

#include "base/platform.h"
#include "search/alphabeta.h"

#include <string.h>

enum {
    POLL_NODES = 256,
    FIRST_ASPIRATION_DEPTH = 4,
};

int64_t search_elapsed_us(const Search *search) {
    return platform_now_us() - search->hooks.start_us;
}

int search_last_depth(const Search *search) {
    return search->max_depth > 0 && search->max_depth < MAX_DEPTH ? (int)search->max_depth : MAX_DEPTH;
}

static bool has_reached_limit(Search *search) {
    return atomic_load(&search->nodes) >= search->max_nodes ||
           search_elapsed_us(search) >= search->plan.limit_us;
}

bool search_is_over(Search *search) {
    return has_reached_limit(search) || hooks_should_stop(&search->hooks);
}

static void report_nodes(Worker *worker) {
    atomic_fetch_add(&worker->search->nodes, worker->nodes - worker->reported_nodes);
    worker->reported_nodes = worker->nodes;
}

void worker_poll(Worker *worker) {
    Search *search = worker->search;
    report_nodes(worker);
    // On a busy machine worker 0 may be waiting for a core, so the helpers watch the limits too.
    if (worker->index == 0 ? search_is_over(search) : has_reached_limit(search)) {
        atomic_store(&search->stop, true);
    }
    worker->stopped = atomic_load(&search->stop);
    uint64_t nodes_left = search->max_nodes - atomic_load(&search->nodes);
    worker->next_poll = worker->nodes + (nodes_left < POLL_NODES ? nodes_left : POLL_NODES);
}

// Searches a narrow window around the `expected` score, and widens it until the score falls inside.
static int aspire(Worker *worker, int depth, int expected) {
    int width = (int)worker->parameters.aspiration;
    bool narrow = depth >= FIRST_ASPIRATION_DEPTH && !score_is_decisive(expected);
    int alpha = narrow ? expected - width : -SCORE_INFINITE;
    int beta = narrow ? expected + width : SCORE_INFINITE;
    for (;;) {
        int score = alphabeta_root(worker, alpha, beta, depth * ONE_PLY);
        if (worker->stopped || (score > alpha && score < beta)) {
            return score;
        }
        width += width / 2 + 4;
        if (score <= alpha) {
            alpha = score - width < -MAX_EVALUATION ? -SCORE_INFINITE : score - width;
        } else {
            beta = score + width > MAX_EVALUATION ? SCORE_INFINITE : score + width;
        }
    }
}

void worker_answer(Worker *worker, Point move, int score) {
    worker->result = (SearchResult){.move = move,
                                    .score = score,
                                    .depth = 1,
                                    .selective_depth = 1,
                                    .line_length = 1,
                                    .line = {(int16_t)move}};
}

void worker_report(Worker *worker) {
    Search *search = worker->search;
    if (search->hooks.on_iteration) {
        report_nodes(worker);
        SearchResult result = worker->result;
        result.nodes = atomic_load(&search->nodes);
        result.elapsed_us = search_elapsed_us(search);
        search->hooks.on_iteration(search->hooks.context, &result);
    }
}

void worker_deepen(Worker *worker) {
    Search *search = worker->search;
    SearchResult *result = &worker->result;
    Stability stability = {0};
    int earlier_scores[2] = {0, 0};
    int decided_iterations = 0;
    memset(worker->move_nodes, 0, sizeof worker->move_nodes);

    // Half of the helpers run an iteration ahead, so that the threads do not walk the same tree.
    for (int depth = 1 + worker->index % 2; depth <= search_last_depth(search); depth++) {
        Point previous_move = result->move;
        worker->root_depth = depth;
        worker->selective_depth = 0;
        int score = aspire(worker, depth, result->score);
        if (worker->stopped) {
            break;
        }
        result->score = score;
        result->depth = depth;
        result->selective_depth = max_int(depth, worker->selective_depth);
        decided_iterations = score_is_decisive(result->score) ? decided_iterations + 1 : 0;
        stability.stable_iterations = result->move == previous_move ? stability.stable_iterations + 1 : 0;
        stability.rivals_share = 1 - (double)worker->move_nodes[result->move] / (double)(worker->nodes + 1);
        stability.score = score;
        stability.score_drop = depth > 2 ? earlier_scores[depth % 2] - result->score : 0;
        earlier_scores[depth % 2] = result->score;
        if (worker->index == 0) {
            worker_report(worker);
        }
        if (decided_iterations > ITERATIONS_AFTER_DECISION ||
            (worker->index == 0 && time_has_thought_enough(&search->plan, search_elapsed_us(search),
                                                           time_factor(&worker->parameters, stability)))) {
            break;
        }
    }
    report_nodes(worker);
}
