// Alpha-beta finds several lines in one search (search/root_moves.c). The other strategies, and positions
// with an obvious move, take rounds: each searches every line anew, without the moves above it and with twice
// the nodes of the round before, so that all lines improve together for as long as the search may run.
#include "player/multi_pv.h"

#include "engine/replies.h"
#include "engine/symmetry.h"
#include "eval/evaluator.h"
#include "player/budget.h"

#include <math.h>
#include <string.h>

enum {
    FIRST_ROUND_NODES = 4000,
    // Two more rounds cost this many times the last one. With less to spend, one round takes it all.
    TWO_MORE_ROUNDS = 2 + 4,
};

typedef struct {
    Player *player;
    Board *board;
    Budget budget;
    PointSet excluded;
    int wanted;
    bool stopped;
    SearchResult iteration; // the last that the present search has finished
    MultiPv *lines;
} MultiPvSearch;

double score_win_rate(int score) {
    return score_is_decisive(score) ? score > 0 : 1 / (1 + exp(-(double)score / SCORE_SCALE));
}

static bool should_stop(void *context) {
    MultiPvSearch *multi = context;
    multi->stopped = multi->stopped || hooks_should_stop(&multi->budget.hooks);
    return multi->stopped;
}

// The allowed moves that do not lose to a threat at once.
static void list_sound(PointList *moves, Board *board, const PointSet *excluded) {
    PointSet unsound = *excluded;
    PointSet replies = {0};
    if (!board_count(board, board->side, THREAT_FIVE) && candidates_find(board, &replies)) {
        for (int row = 0; row < ROW_COUNT; row++) {
            unsound.rows[row] |= ~replies.rows[row];
        }
    }
    list_allowed(moves, board, &unsound);
}

// The move that the search would play without a thought, and so without a true score. Or NO_POINT.
static Point obvious_move(Board *board, const PointSet *excluded) {
    Point centre = point_at(board->width / 2, board->height / 2);
    if (board->empty_count == board->width * board->height && !set_contains(excluded, centre)) {
        return centre;
    }
    PointList moves;
    list_sound(&moves, board, excluded);
    if (!moves.count) {
        list_allowed(&moves, board, excluded);
    }
    return moves.count == 1 ? moves.points[0] : NO_POINT;
}

void line_prepend(SearchResult *result, Point move) {
    result->line_length = min_int(result->line_length + 1, MAX_PLY);
    memmove(result->line + 1, result->line, (result->line_length - 1) * sizeof *result->line);
    result->line[0] = (int16_t)move;
    result->move = move;
    result->score = -result->score + score_is_win(result->score) - score_is_loss(result->score);
    result->selective_depth++;
}

static void note_iteration(void *context, const SearchResult *result) {
    ((MultiPvSearch *)context)->iteration = *result;
}

// An iteration that is cut short leaves a bound and the stump of a line. It counts only if it has news.
static SearchResult search_among(MultiPvSearch *multi, const SearchLimits *limits, const PointSet *excluded) {
    const PointSet none = {0};
    SearchHooks hooks = {.should_stop = should_stop,
                         .on_iteration = note_iteration,
                         .context = multi,
                         .excluded = memcmp(excluded, &none, sizeof none) ? excluded : NULL};
    SearchResult *whole = &multi->iteration;
    whole->move = NO_POINT;
    whole->line_length = 0;
    SearchResult result = player_search(multi->player, multi->board, limits, &hooks);
    if (result.move != whole->move || result.line_length >= whole->line_length ||
        score_is_decisive(result.score)) {
        return result;
    }
    whole->nodes = result.nodes;
    whole->elapsed_us = result.elapsed_us;
    return *whole;
}

static SearchResult search_line(MultiPvSearch *multi, const SearchLimits *limits, const PointSet *excluded) {
    Board *board = multi->board;
    const PointSet none = {0};
    Point move = obvious_move(board, excluded);
    if (move == NO_POINT || board_wins(board, move, board->side)) {
        return search_among(multi, limits, excluded);
    }
    board_play(board, move);
    SearchResult result = search_line(multi, limits, &none);
    board_undo(board);
    line_prepend(&result, move);
    return result;
}

// Lines from the round before move down, unless they are for the same move.
static void insert_line(MultiPvSearch *multi, int rank, const SearchResult *line) {
    MultiPv *lines = multi->lines;
    int freed = rank;
    while (freed < lines->count && freed < multi->wanted - 1 && lines->lines[freed].move != line->move) {
        freed++;
    }
    memmove(&lines->lines[rank + 1], &lines->lines[rank], (freed - rank) * sizeof *line);
    lines->lines[rank] = *line;
    lines->count = max_int(lines->count, freed + 1);
}

static void sort_lines(MultiPv *lines) {
    for (int next = 1; next < lines->count; next++) {
        SearchResult line = lines->lines[next];
        int i = next;
        for (; i > 0 && lines->lines[i - 1].score < line.score; i--) {
            lines->lines[i] = lines->lines[i - 1];
        }
        lines->lines[i] = line;
    }
}

// Returns whether any line would have used more than its `nodes`.
static bool run_round(MultiPvSearch *multi, int64_t nodes) {
    MultiPv *lines = multi->lines;
    Budget *budget = &multi->budget;
    PointSet excluded = multi->excluded;
    bool hungry = false;
    for (int rank = 0; rank < multi->wanted && !multi->stopped; rank++) {
        SearchLimits limits = budget_share(budget, multi->wanted - rank, nodes);
        SearchResult line = search_line(multi, &limits, &excluded);
        budget->nodes += line.nodes;
        hungry = hungry || line.nodes >= (uint64_t)nodes;
        if (multi->stopped && rank < lines->count && line.depth <= lines->lines[rank].depth) {
            break;
        }
        insert_line(multi, rank, &line);
        set_add(&excluded, line.move);
    }
    sort_lines(lines);
    lines->nodes = budget->nodes;
    lines->elapsed_us = budget_elapsed_us(budget);
    if (budget->hooks.on_lines) {
        budget->hooks.on_lines(budget->hooks.context, multi_pv_list(lines));
    }
    return hungry;
}

static void run_rounds(MultiPvSearch *multi) {
    const Budget *budget = &multi->budget;
    SearchLimits whole = budget_share(budget, 1, INT64_MAX);
    player_reserve_table(multi->player, multi->board, &whole);
    for (int64_t nodes = FIRST_ROUND_NODES;;) {
        int64_t time_before = budget_time_left_us(budget);
        int64_t nodes_before = budget_nodes_left(budget);
        if (!run_round(multi, nodes) || should_stop(multi)) {
            return;
        }
        int64_t time = budget_time_left_us(budget);
        int64_t time_spent = time_before - time;
        int64_t nodes_spent = nodes_before - budget_nodes_left(budget);
        // A round that is smaller than the last would only replace its lines with worse ones.
        if (time < time_spent || budget_nodes_left(budget) < nodes_spent) {
            return;
        }
        bool is_last =
            time / TWO_MORE_ROUNDS < time_spent || budget_nodes_left(budget) / TWO_MORE_ROUNDS < nodes_spent;
        nodes = is_last ? INT64_MAX : 2 * nodes;
    }
}

static bool search_together(MultiPvSearch *multi) {
    Board *board = multi->board;
    SearchLimits whole = budget_share(&multi->budget, 1, INT64_MAX);
    SearchHooks hooks = multi->budget.hooks;
    hooks.excluded = &multi->excluded;
    return multi->wanted > 1 && !board_short_win(board) &&
           !board_count(board, opponent(board->side), THREAT_FIVE) &&
           obvious_move(board, &multi->excluded) == NO_POINT &&
           player_search_lines(multi->player, board, &whole, multi->wanted, &hooks, multi->lines);
}

void multi_pv_search(Player *player, const Board *board, const SearchLimits *limits, int wanted,
                     const SearchHooks *hooks, MultiPv *lines) {
    MultiPvSearch multi = {
        .player = player, .budget = budget_open(player, board, limits, hooks), .lines = lines};
    if (multi.budget.hooks.excluded) {
        multi.excluded = *multi.budget.hooks.excluded;
    }
    lines->count = 0;
    lines->nodes = 0;
    lines->elapsed_us = 0;
    multi.board = board_create(board->rule, board->width, board->height);
    if (!multi.board) {
        return;
    }
    board_copy(multi.board, board);
    if (wanted > 1) {
        symmetry_exclude_mirrors(board, &multi.excluded);
    }

    PointList moves;
    list_sound(&moves, multi.board, &multi.excluded);
    if (!moves.count) {
        list_allowed(&moves, board, &multi.excluded);
        wanted = 1;
    }
    multi.wanted = min_int(min_int(wanted, MAX_LINES), moves.count);
    if (multi.wanted > 0 && !search_together(&multi)) {
        run_rounds(&multi);
    }
    board_destroy(multi.board);
}
