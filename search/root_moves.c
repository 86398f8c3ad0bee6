// Each iteration gives every listed move an exact score, in a window of its own. All other moves need only be
// shown to fall short of the last one listed, which costs no more than it does for a single line.
#include "search/root_moves.h"

#include "search/alphabeta.h"

static PointSet listed_and_excluded(const Worker *worker, const MultiPv *list) {
    PointSet set = worker->search->excluded;
    for (int i = 0; i < list->count; i++) {
        set_add(&set, list->lines[i].move);
    }
    return set;
}

// Moves a line up past those that score less.
static void promote(MultiPv *list, int index) {
    SearchResult line = list->lines[index];
    for (; index > 0 && list->lines[index - 1].score < line.score; index--) {
        list->lines[index] = list->lines[index - 1];
    }
    list->lines[index] = line;
}

static void sort_lines(MultiPv *list) {
    for (int i = 1; i < list->count; i++) {
        promote(list, i);
    }
}

void root_moves_start(Worker *worker, MultiPv *list) {
    Board *board = worker->board;
    list->count = 0;
    if (score_is_win(worker->result.score)) {
        list->lines[list->count++] = worker->result;
    }
    const PointSet taken = listed_and_excluded(worker, list);
    MovePicker picker;
    picker_start(&picker, board, worker->evaluator, &worker->history, &worker->parameters, NO_POINT);
    for (Point move; list->count < worker->search->wanted_lines && (move = picker_next(&picker, true));) {
        if (!set_contains(&taken, move)) {
            board_play(board, move);
            int score = -worker->evaluator->score(worker->evaluator, board);
            board_undo(board);
            list->lines[list->count++] =
                (SearchResult){.move = move, .score = score, .line_length = 1, .line = {(int16_t)move}};
        }
    }
    sort_lines(list);
}

// Leaves the line as it was if the search is stopped.
static void search_alone(Worker *worker, SearchResult *line, int depth) {
    worker->excluded = (PointSet){0};
    set_add(&worker->excluded, line->move);
    set_invert(&worker->excluded);
    worker->result = *line;
    worker->result.depth = depth;
    worker->selective_depth = 0;
    int score = worker_aspire(worker, depth, line->score);
    // The solver's win stands until the search finds one as short.
    if (!worker->stopped && (!score_is_win(line->score) || score >= line->score)) {
        *line = worker->result;
        line->score = score;
        line->selective_depth = max_int(depth, worker->selective_depth);
    }
}

// A move that is not `tried` and seems to score more than `bar`, or NO_POINT.
static Point find_challenger(Worker *worker, const PointSet *tried, int bar, int depth) {
    worker->excluded = *tried;
    worker->result.depth = 0;
    // A null window would let the root be pruned.
    int score = alphabeta_root(worker, bar, bar + 2, depth * ONE_PLY);
    return !worker->stopped && score > bar && worker->frames[0].line_length ? worker->frames[0].line[0]
                                                                            : NO_POINT;
}

static void iterate(Worker *worker, MultiPv *list, int depth) {
    worker->root_depth = depth;
    for (int i = 0; i < list->count && !worker->stopped; i++) {
        search_alone(worker, &list->lines[i], depth);
    }
    sort_lines(list);
    PointSet tried = listed_and_excluded(worker, list);
    SearchResult *last = &list->lines[list->count - 1];
    for (Point move; !worker->stopped && (move = find_challenger(worker, &tried, last->score, depth));) {
        SearchResult line = {
            .move = move, .score = evaluation_clamp(last->score), .line_length = 1, .line = {(int16_t)move}};
        set_add(&tried, move);
        search_alone(worker, &line, depth);
        if (!worker->stopped && line.score > last->score) {
            *last = line;
            promote(list, list->count - 1);
        }
    }
}

static bool is_decided(const MultiPv *list) {
    for (int i = 0; i < list->count; i++) {
        if (!score_is_decisive(list->lines[i].score)) {
            return false;
        }
    }
    return true;
}

void root_moves_deepen(Worker *worker, MultiPv *list) {
    Search *search = worker->search;
    int decided_iterations = 0;
    for (int depth = 1 + worker->index % 2; depth <= search_last_depth(search) && list->count; depth++) {
        iterate(worker, list, depth);
        worker_poll(worker);
        if (worker->index == 0) {
            list->nodes = atomic_load(&search->nodes);
            list->elapsed_us = search_elapsed_us(search);
            if (search->hooks.on_lines) {
                search->hooks.on_lines(search->hooks.context, multi_pv_list(list));
            }
            worker_poll(worker);
        }
        decided_iterations = is_decided(list) ? decided_iterations + 1 : 0;
        if (worker->stopped || decided_iterations > ITERATIONS_AFTER_DECISION) {
            break;
        }
    }
}
