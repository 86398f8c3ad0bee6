#include "player/swap2.h"

#include "player/balance.h"
#include "player/budget.h"

#include <stdlib.h>

enum {
    // Within this of level, a win rate of 48% to 52%, neither colour is known to be better. The opponent may
    // have studied its opening and know more, so two stones of our own are the safer choice.
    LEVEL_MARGIN = 16,
    // More nodes hardly make a proposal more level, and an unlimited clock would never end the search.
    MAX_PROPOSAL_NODES = 10000000,
};

bool swap2_decide(OpeningState *state, int stones) {
    if (state->step->kind != STEP_SWAP) {
        return stones == SWAP2_PROPOSAL;
    }
    Colour wanted = stones ? WHITE : BLACK;
    ActionKind decision = stones == 2 ? ACTION_ADD : wanted == state->step->actor ? ACTION_KEEP : ACTION_SWAP;
    return stones <= 2 && opening_act(state, (OpeningAction){decision, 0}, NULL);
}

static SearchResult propose(Player *player, const Board *board, SearchLimits limits, int stones,
                            uint64_t seed, const SearchHooks *hooks) {
    if (limits.max_node <= 0 || limits.max_node > MAX_PROPOSAL_NODES) {
        limits.max_node = MAX_PROPOSAL_NODES;
    }
    return balance_find(player, board, &limits, (BalanceGoal){stones, 0, seed}, hooks);
}

static Swap2Answer take_better_colour(SearchResult search) {
    return (Swap2Answer){search.score >= 0, search};
}

// Half of the budget goes on the colours. The rest goes on two more stones if they are level, and else on a
// second look.
static Swap2Answer answer_proposal(Player *player, const Board *board, SearchLimits limits, int64_t time_us,
                                   uint64_t seed, const SearchHooks *hooks) {
    SearchLimits half = limits_for_time(limits, time_us / 2);
    half.max_node = limits.max_node > 0 ? limits.max_node - limits.max_node / 2 : 0;
    SearchResult first = balance_weigh(player, board, &half, hooks);
    if (first.move == NO_POINT || score_is_decisive(first.score) || hooks_should_stop(hooks)) {
        return take_better_colour(first);
    }
    limits.max_node = half.max_node;
    Swap2Answer answer = {2, {.move = NO_POINT}};
    if (abs(first.score) <= LEVEL_MARGIN) {
        answer.search = propose(player, board, limits, answer.stones, seed, hooks);
        if (answer.search.move == NO_POINT || abs(answer.search.score) > LEVEL_MARGIN) {
            uint64_t nodes = answer.search.nodes;
            answer = take_better_colour(first);
            answer.search.nodes = nodes;
        }
    } else {
        SearchResult second = balance_weigh(player, board, &limits, hooks);
        bool is_deeper = second.depth >= first.depth || score_is_decisive(second.score);
        answer = take_better_colour(is_deeper ? second : first);
        answer.search.nodes = second.nodes;
    }
    answer.search.nodes += first.nodes;
    return answer;
}

bool swap2_answer(Player *player, const Board *board, const SearchLimits *limits, uint64_t seed,
                  const SearchHooks *hooks, Swap2Answer *answer) {
    Budget budget = budget_open(player, board, limits, hooks);
    // No move of the game matters more, so this takes all that the clock allows one.
    int64_t time_us = player_time_plan(player, board, limits).limit_us;
    SearchLimits whole = limits_for_time(*limits, time_us);
    int stones = board->width * board->height - board->empty_count;
    if (stones == 0) {
        *answer =
            (Swap2Answer){SWAP2_PROPOSAL, propose(player, board, whole, SWAP2_PROPOSAL, seed, &budget.hooks)};
    } else if (stones == SWAP2_PROPOSAL) {
        *answer = answer_proposal(player, board, whole, time_us, seed, &budget.hooks);
    } else {
        *answer = take_better_colour(balance_weigh(player, board, &whole, &budget.hooks));
    }
    answer->search.elapsed_us = budget_elapsed_us(&budget);
    return answer->search.move != NO_POINT;
}
