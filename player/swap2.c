#include "player/swap2.h"

#include "base/platform.h"
#include "player/balance.h"
#include "player/budget.h"
#include "search/time_manager.h"

#include <stdlib.h>

enum {
    // Within this of level, a win rate of 48% to 52%, neither colour is known to be better. The opponent may
    // have studied its opening and know more, so two stones of our own are the safer choice.
    LEVEL_MARGIN = 16,
    // More nodes hardly make a proposal more level, and an unlimited clock would never end the search.
    MAX_PROPOSAL_NODES = 10000000,
};

static SearchResult propose(Searcher *searcher, const Board *board, Options limits, int stones, uint64_t seed,
                            const SearchHooks *hooks) {
    if (limits.max_node <= 0 || limits.max_node > MAX_PROPOSAL_NODES) {
        limits.max_node = MAX_PROPOSAL_NODES;
    }
    return balance_find(searcher, board, &limits, (BalanceGoal){stones, 0, seed}, hooks);
}

static Swap2Answer take_better_colour(SearchResult search) {
    return (Swap2Answer){search.score >= 0, search};
}

// Half of the budget goes on the colours. The rest goes on two more stones if they are level, and else on a
// second look.
static Swap2Answer answer_proposal(Searcher *searcher, const Board *board, Options limits, int64_t time_us,
                                   uint64_t seed, const SearchHooks *hooks) {
    Options half = limits_for_time(&limits, time_us / 2);
    half.max_node = limits.max_node > 0 ? limits.max_node - limits.max_node / 2 : 0;
    SearchResult first = balance_weigh(searcher, board, &half, hooks);
    if (first.move == NO_POINT || score_is_decisive(first.score) ||
        (hooks->should_stop && hooks->should_stop(hooks->context))) {
        return take_better_colour(first);
    }
    limits.max_node = half.max_node;
    Swap2Answer answer = {2, {.move = NO_POINT}};
    if (abs(first.score) <= LEVEL_MARGIN) {
        answer.search = propose(searcher, board, limits, answer.stones, seed, hooks);
        if (answer.search.move == NO_POINT || abs(answer.search.score) > LEVEL_MARGIN) {
            uint64_t nodes = answer.search.nodes;
            answer = take_better_colour(first);
            answer.search.nodes = nodes;
        }
    } else {
        SearchResult second = balance_weigh(searcher, board, &limits, hooks);
        bool is_deeper = second.depth >= first.depth || score_is_decisive(second.score);
        answer = take_better_colour(is_deeper ? second : first);
        answer.search.nodes = second.nodes;
    }
    answer.search.nodes += first.nodes;
    return answer;
}

bool swap2_answer(Searcher *searcher, const Board *board, const Options *options, uint64_t seed,
                  const SearchHooks *hooks, Swap2Answer *answer) {
    SearchHooks timed = hooks ? *hooks : (SearchHooks){0};
    timed.start_us = timed.start_us ? timed.start_us : platform_now_us();
    // No move of the game matters more, so this takes all that the clock allows one.
    int64_t time_us = time_plan(options, board->empty_count).limit_us;
    Options limits = limits_for_time(options, time_us);
    int stones = board->width * board->height - board->empty_count;
    if (stones == 0) {
        *answer =
            (Swap2Answer){SWAP2_PROPOSAL, propose(searcher, board, limits, SWAP2_PROPOSAL, seed, &timed)};
    } else if (stones == SWAP2_PROPOSAL) {
        *answer = answer_proposal(searcher, board, limits, time_us, seed, &timed);
    } else {
        *answer = take_better_colour(balance_weigh(searcher, board, &limits, &timed));
    }
    answer->search.elapsed_us = platform_now_us() - timed.start_us;
    return answer->search.move != NO_POINT;
}
