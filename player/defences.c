// Each round searches every move that is still undecided, with more nodes than the round before.
#include "player/defences.h"

#include "engine/replies.h"
#include "player/budget.h"
#include "player/multi_pv.h"

#include <stdlib.h>

enum { FIRST_ROUND_NODES = 1000, GROWTH = 3, MAX_ROUNDS = 20 };

typedef struct {
    Player *player;
    const Board *board;
    Budget budget;
    Defences *defences;
} Trial;

// The best line without the excluded moves. Its move is NO_POINT if there is none.
static SearchResult search_without(Trial *trial, const PointSet *excluded, int64_t nodes) {
    SearchLimits limits = budget_share(&trial->budget, 1, nodes);
    SearchHooks hooks = {.should_stop = trial->budget.hooks.should_stop,
                         .context = trial->budget.hooks.context,
                         .excluded = excluded};
    MultiPv lines;
    multi_pv_search(trial->player, trial->board, &limits, 1, &hooks, &lines);
    trial->budget.nodes += lines.nodes;
    return lines.count ? lines.lines[0] : (SearchResult){.move = NO_POINT};
}

// Replaces `line` with a deeper one for its move, unless the search is cut short.
static void try_move(Trial *trial, SearchResult *line, int64_t nodes) {
    const SearchHooks *hooks = &trial->budget.hooks;
    PointSet others = {0};
    set_add(&others, line->move);
    set_invert(&others);
    if (hooks->on_move) {
        hooks->on_move(hooks->context, line->move, NULL);
    }
    SearchResult deeper = search_without(trial, &others, nodes);
    if (deeper.move != NO_POINT &&
        (deeper.depth > line->depth || score_is_decisive(deeper.score) || !budget_is_spent(&trial->budget))) {
        *line = deeper;
    }
    if (hooks->on_move) {
        hooks->on_move(hooks->context, line->move, line);
    }
}

static int compare_lines(const void *first, const void *second) {
    const SearchResult *a = first;
    const SearchResult *b = second;
    return a->score != b->score ? b->score - a->score : a->move - b->move;
}

static void end_round(Trial *trial) {
    Defences *defences = trial->defences;
    qsort(defences->lines, (size_t)defences->count, sizeof *defences->lines, compare_lines);
    defences->nodes = trial->budget.nodes;
    defences->elapsed_us = budget_elapsed_us(&trial->budget);
    if (trial->budget.hooks.on_lines) {
        trial->budget.hooks.on_lines(
            trial->budget.hooks.context,
            (LineList){defences->lines, defences->count, defences->nodes, defences->elapsed_us});
    }
}

// Lists nothing if the side to move can make five, or if memory is short.
static void list_candidates(PointList *moves, const Board *position) {
    PointSet candidates = {0};
    Board *board = board_create(position->rule, position->width, position->height);
    if (board && !board_count(position, position->side, THREAT_FIVE)) {
        board_copy(board, position);
        candidates_find(board, &candidates);
    }
    board_destroy(board);
    list_from_set(moves, position, &candidates);
    list_keep_legal(moves, position);
}

static void add_other_moves(Trial *trial) {
    Defences *defences = trial->defences;
    const PointSet *excluded = trial->budget.hooks.excluded;
    PointList moves;
    list_candidates(&moves, trial->board);
    for (int i = 0; i < moves.count && !budget_is_spent(&trial->budget); i++) {
        SearchResult *line = &defences->lines[defences->count];
        Point move = moves.points[i];
        if (move != defences->lines[0].move && !(excluded && set_contains(excluded, move))) {
            *line = (SearchResult){.move = move};
            try_move(trial, line, FIRST_ROUND_NODES);
            defences->count += line->line_length > 0;
        }
    }
}

// Returns whether any move was undecided.
static bool deepen(Trial *trial, int64_t nodes) {
    int64_t max_depth = trial->budget.limits->max_depth;
    bool undecided = false;
    for (int i = 0; i < trial->defences->count && !budget_is_spent(&trial->budget); i++) {
        SearchResult *line = &trial->defences->lines[i];
        if (!score_is_decisive(line->score) && (max_depth <= 0 || line->depth < max_depth)) {
            try_move(trial, line, nodes);
            undecided = true;
        }
    }
    return undecided;
}

void defences_search(Player *player, const Board *board, const SearchLimits *limits, const SearchHooks *hooks,
                     Defences *defences) {
    Trial trial = {player, board, budget_open(player, board, limits, hooks), defences};
    // The likeliest move goes first, so that a search that is stopped at once still has a sound one.
    defences->lines[0] = search_without(&trial, trial.budget.hooks.excluded, GROWTH * FIRST_ROUND_NODES);
    defences->count = defences->lines[0].move != NO_POINT;
    if (!defences->count) {
        return;
    }
    add_other_moves(&trial);
    end_round(&trial);
    int64_t nodes = GROWTH * FIRST_ROUND_NODES;
    for (int round = 1; round < MAX_ROUNDS && deepen(&trial, nodes); round++, nodes *= GROWTH) {
        end_round(&trial);
    }
}
