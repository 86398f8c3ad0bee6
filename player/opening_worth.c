#include "player/opening_worth.h"

#include "eval/evaluator.h"
#include "player/balance.h"

#include <stdlib.h>

enum {
    // Further offers are too poor to tell apart.
    MOST_DECLARED = 12,
    // Below the top, a stone is one of a few: one more each time that the nodes triple.
    FEWEST_STONES = 2,
    MOST_STONES = 8,
    NODES_FOR_FEWEST = 2000,
    // The move that leaves Black the worst Nth fifth move may be far from the best in free play, so a
    // stone's field is wider where there are this many nodes for each entrant.
    ENTRANT_NODES = 6000,
    LISTING_SHARE = 8,
    FINALISTS = 4,
    // Below this, starting threads takes longer than they save.
    THREADED_NODES = 100000,
};

static SearchLimits set_up(Appraiser *appraiser, const OpeningState *state, int64_t nodes) {
    board_undo_to(appraiser->board, 0);
    for (int i = 0; i < state->stone_count; i++) {
        board_play(appraiser->board, state->stones[i]);
    }
    SearchLimits limits = budget_share(&appraiser->budget, 1, nodes > 0 ? nodes : 1);
    limits.one_thread |= nodes < THREADED_NODES;
    return limits;
}

static SearchHooks quiet_hooks(const Appraiser *appraiser, const PointSet *excluded) {
    const SearchHooks *hooks = &appraiser->budget.hooks;
    return (SearchHooks){.should_stop = hooks->should_stop, .context = hooks->context, .excluded = excluded};
}

static int free_play_worth(Appraiser *appraiser, const OpeningState *state, Seat seat, int64_t nodes) {
    SearchLimits limits = set_up(appraiser, state, nodes);
    SearchHooks hooks = quiet_hooks(appraiser, NULL);
    SearchResult result = balance_weigh(appraiser->player, appraiser->board, &limits, &hooks);
    appraiser->budget.nodes += result.nodes + 1;
    return evaluation_clamp(opening_colour(state, seat) == appraiser->board->side ? result.score
                                                                                  : -result.score);
}

static PointSet excluded_points(const OpeningState *state) {
    PointSet excluded = {0};
    for (int i = 0; i < state->width * state->height; i++) {
        Point point = point_at(i % state->width, i / state->width);
        if (!opening_allows(state, (OpeningAction){ACTION_POINT, point})) {
            set_add(&excluded, point);
        }
    }
    for (int i = 0; i < state->offer_count; i++) {
        PointList images;
        opening_list_images(state, state->offers[i], READING_WIDE, &images);
        for (int k = 0; k < images.count; k++) {
            set_add(&excluded, images.points[k]);
        }
    }
    if (state->step->kind == STEP_OFFER) {
        opening_exclude_images(state, &excluded);
    }
    return excluded;
}

static void add_option(OpeningAdvice *advice, OpeningAction action, int score) {
    advice->options[advice->count++] = (OpeningOption){action, evaluation_clamp(score)};
}

void opening_find_stones(Appraiser *appraiser, const OpeningState *state, int count, int64_t nodes,
                         OpeningAdvice *advice) {
    PointSet excluded = excluded_points(state);
    SearchLimits limits = set_up(appraiser, state, nodes);
    SearchHooks hooks = quiet_hooks(appraiser, &excluded);
    MultiPv *lines = &appraiser->lines;
    multi_pv_search(appraiser->player, appraiser->board, &limits, count, &hooks, lines);
    appraiser->budget.nodes += lines->nodes + 1;
    advice->count = 0;
    for (int i = 0; i < lines->count; i++) {
        add_option(advice, (OpeningAction){ACTION_POINT, lines->lines[i].move}, lines->lines[i].score);
        set_add(&excluded, lines->lines[i].move);
    }
    // A search that is stopped may leave offers due.
    if (state->step->kind == STEP_OFFER && advice->count < count) {
        PointList rest;
        list_allowed(&rest, appraiser->board, &excluded);
        for (int i = 0; i < rest.count && advice->count < count; i++) {
            add_option(advice, (OpeningAction){ACTION_POINT, rest.points[i]}, -MAX_EVALUATION);
        }
    }
}

static int stones_to_try(int64_t nodes) {
    int count = FEWEST_STONES;
    for (; nodes > NODES_FOR_FEWEST && count < MOST_STONES; nodes /= 3) {
        count++;
    }
    return count;
}

static OpeningState after(const OpeningState *state, OpeningAction action) {
    OpeningState next = *state;
    opening_act(&next, action, NULL);
    return next;
}

int opening_action_worth(Appraiser *appraiser, const OpeningState *state, OpeningAction action,
                         int64_t nodes) {
    OpeningState next = after(state, action);
    return opening_worth(appraiser, &next, opening_actor(state), nodes);
}

// To swap is to get what the opponent would have got.
static void rate_swap(Appraiser *appraiser, const OpeningState *state, int64_t nodes, OpeningAdvice *advice) {
    int64_t share = state->step->branch ? nodes / 2 : nodes;
    int kept = opening_action_worth(appraiser, state, (OpeningAction){ACTION_KEEP, 0}, share);
    add_option(advice, (OpeningAction){ACTION_KEEP, 0}, kept);
    add_option(advice, (OpeningAction){ACTION_SWAP, 0}, -kept);
    if (state->step->branch) {
        add_option(advice, opening_branch(state),
                   opening_action_worth(appraiser, state, opening_branch(state), share));
    }
}

// Black's score with each number of offers, in a state at the first offer or the fourth move. One list of
// fifth moves serves all numbers.
static void rate_offers(Appraiser *appraiser, const OpeningState *state, int64_t nodes, int *scores) {
    OpeningAdvice stones;
    int most = state->offers_due;
    if (state->step->kind == STEP_OFFER) {
        opening_find_stones(appraiser, state, most, nodes, &stones);
        for (int n = 0; n < most; n++) {
            scores[n] = n < stones.count ? min_int(scores[n], stones.options[n].score) : scores[n];
        }
        return;
    }
    opening_find_stones(appraiser, state, stones_to_try(nodes), nodes / 4, &stones);
    for (int i = 0; i < stones.count; i++) {
        OpeningState next = after(state, stones.options[i].action);
        rate_offers(appraiser, &next, 3 * (nodes / 4) / stones.count, scores);
    }
}

// A swap follows every declaration, so the best number is the one that leaves the least to choose.
static void rate_numbers(Appraiser *appraiser, const OpeningState *state, int64_t nodes,
                         OpeningAdvice *advice) {
    int most = min_int(state->rule.offers, MOST_DECLARED);
    OpeningState next = after(state, (OpeningAction){ACTION_NUMBER, most});
    opening_act(&next, (OpeningAction){ACTION_KEEP, 0}, NULL);
    int scores[MOST_DECLARED];
    for (int n = 0; n < MOST_DECLARED; n++) {
        scores[n] = MAX_EVALUATION;
    }
    rate_offers(appraiser, &next, nodes, scores);
    for (int n = 0; n < most; n++) {
        add_option(advice, (OpeningAction){ACTION_NUMBER, n + 1}, -abs(scores[n]));
    }
}

void opening_rate_options(Appraiser *appraiser, const OpeningState *state, int64_t nodes,
                          OpeningAdvice *advice) {
    advice->count = 0;
    if (state->step->kind == STEP_SWAP) {
        rate_swap(appraiser, state, nodes, advice);
    } else if (state->step->kind == STEP_DECLARE) {
        rate_numbers(appraiser, state, nodes, advice);
    } else {
        opening_find_stones(appraiser, state, state->offers_due - state->offer_count, nodes, advice);
    }
}

bool opening_swap_follows(const OpeningState *state) {
    const OpeningStep *step = state->step + 1;
    while (step->kind != STEP_OVER && step->kind != STEP_SWAP) {
        step++;
    }
    return step->kind == STEP_SWAP;
}

static int best_score(const OpeningAdvice *advice) {
    int best = -MAX_EVALUATION;
    for (int i = 0; i < advice->count; i++) {
        best = max_int(best, advice->options[i].score);
    }
    return best;
}

static void sort_options(OpeningAdvice *advice) {
    for (int next = 1; next < advice->count; next++) {
        OpeningOption option = advice->options[next];
        int i = next;
        for (; i > 0 && advice->options[i - 1].score < option.score; i--) {
            advice->options[i] = advice->options[i - 1];
        }
        advice->options[i] = option;
    }
}

// Each round gets the same nodes, and the better half of the field goes on to the next.
static int best_by_halving(Appraiser *appraiser, const OpeningState *state, OpeningAdvice *field,
                           int64_t nodes) {
    int rounds = 1;
    for (int count = field->count; count > FINALISTS; count = (count + 1) / 2) {
        rounds++;
    }
    for (;; field->count = (field->count + 1) / 2) {
        for (int i = 0; i < field->count; i++) {
            field->options[i].score = opening_action_worth(appraiser, state, field->options[i].action,
                                                           nodes / rounds / field->count);
        }
        if (field->count <= FINALISTS) {
            return best_score(field);
        }
        sort_options(field);
    }
}

static int stone_worth(Appraiser *appraiser, const OpeningState *state, int64_t nodes) {
    StepKind next = state->step[1].kind;
    bool must_level = opening_swap_follows(state);
    // So early, or with two stones to place, there is always a way to level the game.
    if (must_level && (state->stone_count < 3 || next == STEP_STONE)) {
        return 0;
    }
    OpeningAdvice stones;
    if (next == STEP_OVER) {
        opening_find_stones(appraiser, state, 1, nodes, &stones);
        return best_score(&stones);
    }
    int strong = stones_to_try(nodes);
    int field = nodes / ENTRANT_NODES < MAX_LINES ? (int)(nodes / ENTRANT_NODES) : MAX_LINES;
    opening_find_stones(appraiser, state, max_int(strong, field), nodes / LISTING_SHARE, &stones);
    // If even the last of the strong moves leaves the mover ahead, a poorer one will level the game.
    if (must_level && stones.count && stones.options[min_int(strong, stones.count) - 1].score > 0) {
        return 0;
    }
    return best_by_halving(appraiser, state, &stones, nodes - nodes / LISTING_SHARE);
}

static int actor_worth(Appraiser *appraiser, const OpeningState *state, int64_t nodes) {
    OpeningAdvice advice = {0};
    if (state->step->kind == STEP_STONE) {
        return stone_worth(appraiser, state, nodes);
    }
    opening_rate_options(appraiser, state, nodes, &advice);
    // White keeps the worst of the offers.
    return state->step->kind == STEP_OFFER && advice.count ? advice.options[advice.count - 1].score
                                                           : best_score(&advice);
}

int opening_worth(Appraiser *appraiser, const OpeningState *state, Seat seat, int64_t nodes) {
    if (opening_is_over(state)) {
        return free_play_worth(appraiser, state, seat, nodes);
    }
    int score = actor_worth(appraiser, state, nodes);
    return opening_actor(state) == seat ? score : -score;
}
