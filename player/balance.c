// A tournament among random candidates: all get a tiny search, the best third of them a search three times as
// large, and so on up the rungs. Each round triples the field and adds a rung, so there is an answer at any
// time, and it gets better for as long as the search may run.
#include "player/balance.h"

#include "engine/foul.h"
#include "player/budget.h"

#include <stdlib.h>
#include <string.h>

enum {
    FINALISTS = 3,
    GROWTH = 3,
    FIRST_RUNG_NODES = 150,
    MAX_ROUNDS = 17,
    MAX_CANDIDATES = 2187,
    // The tournament may end by itself only once the field has had a few hundred candidates.
    FULL_FIELD_ROUND = 4,
    // How far off a score from the first rung may be. The doubt shrinks with each rung.
    FIRST_RUNG_DOUBT = 240,
    // Below this, starting threads takes longer than they save.
    THREADED_NODES = 100000,

    FURTHEST_REACH = 4,
    // So many draws in a row that bring nothing new mean that nothing is left.
    MAX_VAIN_DRAWS = 3000,
};

typedef struct {
    int16_t stones[MAX_BALANCING_STONES];
    uint64_t hash;
    int rungs;    // climbed so far
    bool settled; // more nodes would not change the score
    int score;
    int depth;
    int distance; // from the goal, with the doubt added
} Candidate;

typedef struct {
    Player *player;
    Board *board;
    Budget budget;
    BalanceGoal goal;
    Random random;
    bool exhausted; // of new candidates
    int count;
    Candidate candidates[MAX_CANDIDATES];
} Tournament;

typedef struct {
    const SearchHooks *hooks;
    int iterations;
    int scores[2];
} Scales;

static bool scales_should_stop(void *context) {
    return hooks_should_stop(((Scales *)context)->hooks);
}

static void note_iteration(void *context, const SearchResult *result) {
    Scales *scales = context;
    scales->scores[scales->iterations++ % 2] = result->score;
    if (scales->hooks->on_iteration) {
        scales->hooks->on_iteration(scales->hooks->context, result);
    }
}

SearchResult balance_weigh(Player *player, const Board *board, const SearchLimits *limits,
                           const SearchHooks *hooks) {
    SearchHooks given = hooks ? *hooks : (SearchHooks){0};
    Scales scales = {.hooks = &given};
    SearchHooks own = given;
    own.should_stop = scales_should_stop;
    own.on_iteration = note_iteration;
    own.context = &scales;
    SearchResult result = player_search(player, board, limits, &own);
    if (scales.iterations >= 2 && !score_is_decisive(result.score) && !score_is_decisive(scales.scores[0]) &&
        !score_is_decisive(scales.scores[1])) {
        result.score = (scales.scores[0] + scales.scores[1]) / 2;
    }
    return result;
}

static SearchResult weigh(Tournament *tournament, int64_t nodes, const PointSet *excluded) {
    SearchLimits limits = budget_share(&tournament->budget, 1, nodes);
    limits.one_thread |= nodes < THREADED_NODES;
    SearchHooks hooks = {.should_stop = tournament->budget.hooks.should_stop,
                         .context = tournament->budget.hooks.context,
                         .excluded = excluded};
    SearchResult result = balance_weigh(tournament->player, tournament->board, &limits, &hooks);
    tournament->budget.nodes += result.nodes + 1;
    return result;
}

// Mostly near a stone, so that the two interact. NO_POINT if that falls off the board.
static Point scatter(const Board *board, Random *random) {
    Point anchor = board_recent_move(board, 1 + random_below(random, board->ply));
    int x = random_below(random, board->width);
    int y = random_below(random, board->height);
    if (anchor != NO_POINT && anchor != PASS && random_below(random, 8)) {
        int reach = 1 + random_below(random, FURTHEST_REACH);
        x = point_x(anchor) - reach + random_below(random, 2 * reach + 1);
        y = point_y(anchor) - reach + random_below(random, 2 * reach + 1);
    }
    return board_contains(board, x, y) ? point_at(x, y) : NO_POINT;
}

// Plays the stones of a candidate, and returns how many it could. Stone number `chosen` is the search's
// move: in a sharp position, few random ones come anywhere near the goal.
static int place_stones(Tournament *tournament, int chosen, Candidate *candidate) {
    Board *board = tournament->board;
    for (int i = 0; i < tournament->goal.stones; i++) {
        const PointSet *excluded = i == 0 ? tournament->budget.hooks.excluded : NULL;
        Point point = i == chosen ? weigh(tournament, FIRST_RUNG_NODES, excluded).move
                                  : scatter(board, &tournament->random);
        if (point == NO_POINT || !board_is_legal(board, point) || board_wins(board, point, board->side) ||
            (excluded && set_contains(excluded, point))) {
            return i;
        }
        candidate->stones[i] = (int16_t)point;
        board_play(board, point);
    }
    return tournament->goal.stones;
}

static bool is_new(const Tournament *tournament, uint64_t hash) {
    for (int i = 0; i < tournament->count; i++) {
        if (tournament->candidates[i].hash == hash) {
            return false;
        }
    }
    return true;
}

static bool add_candidate(Tournament *tournament) {
    Board *board = tournament->board;
    int stones = tournament->goal.stones;
    // Good moves from an empty board only favour Black.
    bool guided = board->ply > 0 && (tournament->count == 0 || (stones > 1 && tournament->count % 2));
    for (int draw = 0; draw < MAX_VAIN_DRAWS && !tournament->exhausted; draw++) {
        Candidate candidate = {0};
        int chosen = guided && draw == 0 ? random_below(&tournament->random, stones) : -1;
        int placed = place_stones(tournament, chosen, &candidate);
        candidate.hash = board->hash;
        board_undo_to(board, board->ply - placed);
        if (placed == stones && is_new(tournament, candidate.hash)) {
            tournament->candidates[tournament->count++] = candidate;
            return true;
        }
    }
    tournament->exhausted = true;
    return false;
}

static int64_t grown(int64_t value, int times) {
    while (times-- > 0) {
        value *= GROWTH;
    }
    return value;
}

static void climb(Tournament *tournament, Candidate *candidate, int rung) {
    int stones = tournament->goal.stones;
    int64_t nodes = grown(FIRST_RUNG_NODES, rung);
    for (int i = 0; i < stones; i++) {
        board_play(tournament->board, candidate->stones[i]);
    }
    SearchResult result = weigh(tournament, nodes, NULL);
    bool full = tournament->board->empty_count == 0;
    board_undo_to(tournament->board, tournament->board->ply - stones);
    if (candidate->rungs > 0 && result.depth <= candidate->depth && budget_is_spent(&tournament->budget)) {
        return;
    }
    int score = result.score - stones * (score_is_win(result.score) - score_is_loss(result.score));
    int64_t max_depth = tournament->budget.limits->max_depth;
    candidate->rungs = rung + 1;
    candidate->settled = full || score_is_decisive(score) || (max_depth > 0 && result.depth >= max_depth);
    candidate->score = stones % 2 ? -score : score;
    candidate->depth = result.depth;
    candidate->distance = abs(candidate->score - tournament->goal.score) + FIRST_RUNG_DOUBT / (rung + 1);
}

static int compare_candidates(const void *first, const void *second) {
    const Candidate *a = first;
    const Candidate *b = second;
    return a->distance != b->distance ? a->distance - b->distance : (a->hash > b->hash) - (a->hash < b->hash);
}

static void rank(Tournament *tournament, int count) {
    qsort(tournament->candidates, (size_t)count, sizeof(Candidate), compare_candidates);
}

static void hold_round(Tournament *tournament, int round) {
    int64_t field = grown(FINALISTS, round);
    // Even with no time at all, there is a choice among a few.
    while (tournament->count < field && tournament->count < MAX_CANDIDATES &&
           (round == 0 || !budget_is_spent(&tournament->budget)) && add_candidate(tournament)) {
        climb(tournament, &tournament->candidates[tournament->count - 1], 0);
    }
    for (int rung = 1; rung <= round; rung++) {
        rank(tournament, tournament->count);
        field /= GROWTH;
        for (int i = 0; i < field && i < tournament->count && !budget_is_spent(&tournament->budget); i++) {
            Candidate *candidate = &tournament->candidates[i];
            if (candidate->rungs <= rung && !candidate->settled) {
                climb(tournament, candidate, rung);
            }
        }
    }
    rank(tournament, tournament->count);
}

static SearchResult leader(const Tournament *tournament) {
    const Candidate *best = &tournament->candidates[0];
    int stones = tournament->goal.stones;
    SearchResult result = {.move = best->stones[0],
                           .score = best->score,
                           .depth = best->depth + stones,
                           .selective_depth = best->depth + stones,
                           .nodes = tournament->budget.nodes,
                           .elapsed_us = budget_elapsed_us(&tournament->budget),
                           .line_length = stones};
    memcpy(result.line, best->stones, sizeof best->stones);
    return result;
}

static SearchResult hold(Tournament *tournament) {
    for (int round = 0;; round++) {
        hold_round(tournament, round);
        if (!tournament->count) {
            return (SearchResult){.move = NO_POINT};
        }
        SearchResult result = leader(tournament);
        if (budget_is_spent(&tournament->budget) || round == MAX_ROUNDS ||
            (round >= FULL_FIELD_ROUND && tournament->candidates[0].settled)) {
            return result;
        }
        if (tournament->budget.hooks.on_iteration) {
            tournament->budget.hooks.on_iteration(tournament->budget.hooks.context, &result);
        }
    }
}

SearchResult balance_find(Player *player, const Board *board, const SearchLimits *limits, BalanceGoal goal,
                          const SearchHooks *hooks) {
    SearchResult result = {.move = NO_POINT};
    Tournament *tournament = calloc(1, sizeof *tournament);
    Board *copy = board_create(board->rule, board->width, board->height);
    if (tournament && copy) {
        board_copy(copy, board);
        tournament->player = player;
        tournament->board = copy;
        tournament->budget = budget_open(player, board, limits, hooks);
        tournament->goal = goal;
        tournament->random.state = random_mix(goal.seed);
        result = hold(tournament);
    }
    board_destroy(copy);
    free(tournament);
    return result;
}
