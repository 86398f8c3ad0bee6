// Every option starts with a tiny search. The one that may yet prove best gets one three times as large, and
// so on, so that there is an answer at any time.
#include "player/opening.h"

#include "player/opening_worth.h"
#include "player/swap2.h"

#include <stdlib.h>

enum {
    FIRST_RUNG_NODES = 200,
    GROWTH = 3,
    MAX_RUNGS = 14,
    // How far off a score from the first rung may be. The doubt shrinks with each rung.
    FIRST_RUNG_DOUBT = 240,
    // A stone that should be strong is one of the search's best few. One that should level the game, or leave
    // Black few good fifth moves, may be any this near the centre.
    STRONG_STONES = 12,
    CENTRAL_REACH = 4,
    LISTING_SHARE = 8,
    LISTING_NODES = 200000,
    // Options this close, two points of win rate, are played by turns.
    VARIETY = 16,
    // An unlimited clock would never end the search.
    MAX_UNTIMED_NODES = 10000000,
};

typedef struct {
    OpeningOption option;
    int rungs; // climbed so far
} Candidate;

typedef struct {
    Appraiser appraiser;
    const OpeningState *state;
    Random random;
    int count;
    Candidate candidates[MAX_OPENING_OPTIONS];
} Contest;

static int64_t rung_nodes(int rung) {
    return rung ? GROWTH * rung_nodes(rung - 1) : FIRST_RUNG_NODES;
}

static int doubt(const Candidate *candidate) {
    return FIRST_RUNG_DOUBT / max_int(1, candidate->rungs);
}

// Adds a legal point, unless it or a mirror image is there.
static void enter(Contest *contest, Point point) {
    PointList same;
    opening_list_images(contest->state, point, READING_NARROW, &same);
    list_add(&same, point);
    for (int i = 0; i < contest->count * same.count; i++) {
        if (contest->candidates[i / same.count].option.action.value == same.points[i % same.count]) {
            return;
        }
    }
    OpeningAction action = {ACTION_POINT, point};
    if (contest->count < MAX_OPENING_OPTIONS && opening_allows(contest->state, action)) {
        contest->candidates[contest->count++] = (Candidate){.option.action = action};
    }
}

// Turned at random, so that games differ in their orientation too.
static void enter_any_image(Contest *contest, Point point) {
    PointList same;
    opening_list_images(contest->state, point, READING_NARROW, &same);
    list_add(&same, point);
    enter(contest, same.points[random_below(&contest->random, same.count)]);
}

static void enter_strong_stones(Contest *contest) {
    Budget *budget = &contest->appraiser.budget;
    const int64_t time_us = budget->time_us;
    int64_t nodes = budget_nodes_left(budget) / LISTING_SHARE;
    OpeningAdvice strong;
    budget->time_us /= LISTING_SHARE;
    opening_find_stones(&contest->appraiser, contest->state, STRONG_STONES,
                        nodes < LISTING_NODES ? nodes : LISTING_NODES, &strong);
    budget->time_us = time_us;
    for (int i = 0; i < strong.count; i++) {
        enter_any_image(contest, strong.options[i].action.value);
    }
}

static void enter_central_stones(Contest *contest) {
    const OpeningState *state = contest->state;
    PointList points = {0};
    for (int i = 0; i < state->width * state->height; i++) {
        Point point = point_at(i % state->width, i / state->width);
        if (opening_distance_from_centre(state, point) <= CENTRAL_REACH) {
            list_add(&points, point);
        }
    }
    while (points.count) {
        int drawn = random_below(&contest->random, points.count);
        enter(contest, points.points[drawn]);
        points.points[drawn] = points.points[--points.count];
    }
}

static void enter_points(Contest *contest) {
    const OpeningState *state = contest->state;
    if (state->step->kind == STEP_CHOOSE) {
        for (int i = 0; i < state->offer_count; i++) {
            enter(contest, state->offers[i]);
        }
        return;
    }
    bool must_level = opening_swap_follows(state);
    if (must_level ? state->stone_count >= 3 : state->stone_count > 0) {
        enter_strong_stones(contest);
    }
    if (must_level || !state->stone_count || state->step[1].kind == STEP_OFFER) {
        enter_central_stones(contest);
    }
}

// False once the budget is spent. A search that is cut short counts only if it is the first of all.
static bool climb(Contest *contest, Candidate *candidate) {
    Appraiser *appraiser = &contest->appraiser;
    int score = opening_action_worth(appraiser, contest->state, candidate->option.action,
                                     rung_nodes(candidate->rungs));
    bool spent = budget_is_spent(&appraiser->budget);
    if (!spent || (candidate == contest->candidates && !candidate->rungs)) {
        candidate->option.score = score;
        candidate->rungs++;
    }
    return !spent;
}

// The one with the highest hopes. None gets more than a rung ahead of its nearest rival, or of one that is
// wanted.
static Candidate *next_to_climb(Contest *contest, bool first_is_wanted) {
    Candidate *best = NULL;
    Candidate *rival = NULL;
    for (Candidate *other = contest->candidates; other < contest->candidates + contest->count; other++) {
        if (!other->rungs) {
            return other;
        }
        int hope = other->option.score + doubt(other);
        if (!best || hope > best->option.score + doubt(best)) {
            rival = best;
            best = other;
        } else if (!rival || hope > rival->option.score + doubt(rival)) {
            rival = other;
        }
    }
    if (best && first_is_wanted && contest->candidates[0].rungs < best->rungs) {
        return contest->candidates;
    }
    return rival && rival->rungs + 1 < best->rungs ? rival : best;
}

static void rate_points(Contest *contest, const OpeningAction *wanted) {
    if (wanted) {
        enter(contest, wanted->value);
    }
    enter_points(contest);
    Candidate *next = NULL;
    do {
        next = next_to_climb(contest, wanted);
    } while (next && next->rungs < MAX_RUNGS && climb(contest, next) &&
             (contest->count > 1 || next->rungs < MAX_RUNGS / 2));
}

// The options of a swap or a number come from the same searches, so they climb together. The last rung is not
// begun unless it can be finished.
static void rate_together(Contest *contest) {
    Budget *budget = &contest->appraiser.budget;
    bool is_one_search = contest->state->step->kind == STEP_OFFER;
    OpeningAdvice advice;
    for (int rung = 0; rung < MAX_RUNGS; rung++) {
        int64_t began_us = budget_elapsed_us(budget);
        int64_t nodes = is_one_search ? budget_nodes_left(budget) : rung_nodes(rung);
        bool is_last = is_one_search || nodes + GROWTH * nodes > budget_nodes_left(budget);
        opening_rate_options(&contest->appraiser, contest->state, is_last ? budget_nodes_left(budget) : nodes,
                             &advice);
        if (rung && (budget_time_left_us(budget) < 1000 || hooks_should_stop(&budget->hooks))) {
            return;
        }
        for (contest->count = 0; contest->count < advice.count; contest->count++) {
            contest->candidates[contest->count] = (Candidate){advice.options[contest->count], 1};
        }
        if (is_last || budget_time_left_us(budget) / 2 < budget_elapsed_us(budget) - began_us) {
            return;
        }
    }
}

// By what each is sure to be worth, give or take `variety`.
static void rank(Contest *contest, int variety, OpeningAdvice *advice) {
    int keys[MAX_OPENING_OPTIONS];
    advice->count = 0;
    for (const Candidate *next = contest->candidates; next < contest->candidates + contest->count; next++) {
        if (next->rungs) {
            int key = next->option.score - doubt(next) + random_below(&contest->random, variety + 1);
            int i = advice->count++;
            for (; i > 0 && keys[i - 1] < key; i--) {
                keys[i] = keys[i - 1];
                advice->options[i] = advice->options[i - 1];
            }
            keys[i] = key;
            advice->options[i] = next->option;
        }
    }
}

static bool advise(Player *player, const OpeningQuestion *question, const OpeningAction *wanted, int variety,
                   OpeningAdvice *advice) {
    const OpeningState *state = question->state;
    Contest *contest = calloc(1, sizeof *contest);
    Board *board = board_create(question->rule, state->width, state->height);
    SearchLimits limits = *question->limits;
    *advice = (OpeningAdvice){0};
    if (contest && board) {
        Appraiser *appraiser = &contest->appraiser;
        appraiser->player = player;
        appraiser->board = board;
        appraiser->budget = budget_open(player, board, &limits, question->hooks);
        if (!time_has_limit(&limits)) {
            limits.max_node = MAX_UNTIMED_NODES;
        }
        contest->state = state;
        contest->random.state = random_mix(question->seed + (uint64_t)state->action_count);
        player_reserve_table(player, board, &limits);
        if (state->step->kind == STEP_STONE || state->step->kind == STEP_CHOOSE) {
            rate_points(contest, wanted);
        } else {
            rate_together(contest);
        }
        rank(contest, variety, advice);
        advice->nodes = appraiser->budget.nodes;
    }
    board_destroy(board);
    free(contest);
    return advice->count > 0;
}

bool opening_advise(Player *player, const OpeningQuestion *question, const OpeningAction *wanted,
                    OpeningAdvice *advice) {
    return advise(player, question, wanted, 0, advice);
}

// Stones that are free to go anywhere are found together.
static bool decide_as_in_swap2(Player *player, const OpeningQuestion *question, OpeningState *next,
                               uint64_t *nodes) {
    Board *board = board_create(question->rule, next->width, next->height);
    for (int i = 0; board && i < next->stone_count; i++) {
        board_play(board, next->stones[i]);
    }
    Swap2Answer answer;
    bool ok = board &&
              swap2_answer(player, board, question->limits, question->seed, question->hooks, &answer) &&
              swap2_decide(next, answer.stones);
    for (int i = 0; ok && i < answer.stones && !opening_is_over(next); i++) {
        ok = opening_act(next, (OpeningAction){ACTION_POINT, answer.search.line[i]}, NULL);
    }
    *nodes = ok ? answer.search.nodes : 0;
    board_destroy(board);
    return ok;
}

bool opening_decide(Player *player, const OpeningQuestion *question, OpeningState *next, uint64_t *nodes) {
    *next = *question->state;
    OpeningKind kind = next->rule.kind;
    StepKind step = next->step->kind;
    if ((kind == OPENING_SWAP2 && step == STEP_SWAP) ||
        ((kind == OPENING_SWAP || kind == OPENING_SWAP2) && !next->stone_count)) {
        return decide_as_in_swap2(player, question, next, nodes);
    }
    OpeningAdvice advice;
    bool ok = advise(player, question, NULL, VARIETY, &advice);
    for (int i = 0; ok && i < (step == STEP_OFFER ? advice.count : 1); i++) {
        ok = opening_act(next, advice.options[i].action, NULL);
    }
    *nodes = advice.nodes;
    return ok;
}
