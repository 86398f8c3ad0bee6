// Each iteration gives every listed move a score, in a window of its own. All other moves need only be shown
// to fall short of the last one listed, which costs no more than it does for a single line.
#include "search/root_moves.h"

#include "engine/foul.h"
#include "engine/replies.h"
#include "search/alphabeta.h"

#include <stdlib.h>

enum {
    // Half the width of a line's first window.
    LINE_WINDOW = 24,
    FIRST_WINDOW_DEPTH = 4,
};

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
    picker_start(&picker, board, worker->evaluator, &worker->history, &worker->parameters, NULL, NO_POINT);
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

// The window follows the score, where a single line's only widens. A search that contradicts the one before
// shows that the score lies at their common edge, and another would only chase the noise.
static int settle_score(Worker *worker, int depth, int score) {
    int lower = -SCORE_INFINITE;
    int upper = SCORE_INFINITE;
    int below = LINE_WINDOW;
    int above = LINE_WINDOW;
    for (int width = 2 * LINE_WINDOW; depth >= FIRST_WINDOW_DEPTH && abs(score) + width < MAX_EVALUATION;
         width += width / 2) {
        if (upper <= lower) {
            return (lower + upper) / 2;
        }
        int alpha = score - below;
        int beta = score + above;
        score = alphabeta_root(worker, alpha, beta, depth * ONE_PLY);
        if (worker->stopped || (score > alpha && score < beta)) {
            return score;
        }
        bool fell = score <= alpha;
        *(fell ? &upper : &lower) = score;
        below = fell ? width : LINE_WINDOW;
        above = fell ? LINE_WINDOW : width;
    }
    return alphabeta_root(worker, -SCORE_INFINITE, SCORE_INFINITE, depth * ONE_PLY);
}

// The table holds no position in which a four must be blocked.
static Point expected_move(Worker *worker) {
    Board *board = worker->board;
    Point blocks[MAX_BLOCKS];
    TtEntry entry;
    if (board_short_win(board)) {
        return NO_POINT;
    }
    if (board_count(board, opponent(board->side), THREAT_FIVE)) {
        return replies_to_five(board, blocks) ? blocks[0] : NO_POINT;
    }
    return tt_probe(worker->search->table, board->hash, 0, &entry) ? entry.move : NO_POINT;
}

// A search that ends outside its window leaves no line, so the table's moves stand in.
static void extend_from_table(Worker *worker, SearchResult *line) {
    Board *board = worker->board;
    const int root_ply = board->ply;
    for (int i = 0; i < line->depth && !board_wins(board, line->line[i], board->side); i++) {
        board_play(board, line->line[i]);
        if (i + 1 < line->line_length) {
            continue;
        }
        Point next = expected_move(worker);
        if (!board_is_legal(board, next)) {
            break;
        }
        line->line[line->line_length++] = (int16_t)next;
    }
    board_undo_to(board, root_ply);
}

// Leaves the line as it was if the search is stopped.
static void search_alone(Worker *worker, SearchResult *line, int depth) {
    worker->excluded = (PointSet){0};
    set_add(&worker->excluded, line->move);
    set_invert(&worker->excluded);
    worker->result = *line;
    worker->result.depth = depth;
    worker->selective_depth = 0;
    int score = settle_score(worker, depth, line->score);
    // The solver's win stands until the search finds one as short.
    if (!worker->stopped && (!score_is_win(line->score) || score >= line->score)) {
        *line = worker->result;
        line->score = score;
        line->selective_depth = max_int(depth, worker->selective_depth);
        if (!score_is_decisive(score)) {
            extend_from_table(worker, line);
        }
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

// Two plies at a time: a line's score then swings less, and the lines of an unfinished iteration can be
// compared. Worker 0 ends on the last depth, and half of the helpers take the depths between.
static int next_depth(const Worker *worker, int depth) {
    return depth + 2 - (search_last_depth(worker->search) - depth + worker->index) % 2;
}

void root_moves_deepen(Worker *worker, MultiPv *list) {
    Search *search = worker->search;
    int decided_iterations = 0;
    for (int depth = 1; depth <= search_last_depth(search) && list->count;
         depth = next_depth(worker, depth)) {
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
        if (worker->stopped || 2 * (decided_iterations - 1) > ITERATIONS_AFTER_DECISION) {
            break;
        }
    }
}
