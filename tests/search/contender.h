// A player with its options, for tests.
#pragma once

#include "player/player.h"

#include <check.h>
#include <stdio.h>

typedef struct {
    Options options;
    Player *player;
} Contender;

// `assignments` is like "strategy=mcts max_node=100".
static inline void contender_set(Contender *contender, const char *assignments) {
    char copy[256];
    Error error;
    snprintf(copy, sizeof copy, "%s", assignments);
    for (char *rest = copy; *rest;) {
        ck_assert_msg(options_assign(&contender->options, text_take_word(&rest), &error), "%s", error.text);
    }
}

static inline Contender contender_open(const char *assignments) {
    Contender contender;
    Error error;
    options_init(&contender.options);
    contender.options.search.seed = 1;
    contender.options.limits.timeout_turn = UNLIMITED_TIME;
    contender_set(&contender, assignments);
    contender.player = player_create(&contender.options, &error);
    ck_assert_msg(contender.player, "%s", error.text);
    return contender;
}

static inline SearchResult contender_search(Contender *contender, const Board *board,
                                            const SearchHooks *hooks) {
    player_configure(contender->player, &contender->options);
    return player_search(contender->player, board, &contender->options.limits, hooks);
}

static inline SearchResult contender_think(Contender *contender, const Board *board) {
    return contender_search(contender, board, NULL);
}

// The first one's wins less its losses, over games from random starts in which they take turns to begin.
static inline int contenders_play(const char *first, const char *second, int games) {
    Contender contenders[2] = {contender_open(first), contender_open(second)};
    Board *board = board_create(RULE_FREESTYLE, 15, 15);
    int lead = 0;
    for (int game = 0; game < games; game++) {
        Random random = {(uint64_t)game / 2};
        board_reset(board, RULE_FREESTYLE, 15, 15);
        board_play(board, point_at(random_below(&random, 3), random_below(&random, 15)));
        board_play(board, point_at(3 + random_below(&random, 2), random_below(&random, 15)));
        for (int turn = game % 2; board->empty_count; turn = !turn) {
            Point move = contender_think(&contenders[turn], board).move;
            if (board_wins(board, move, board->side)) {
                lead += turn ? -1 : 1;
                break;
            }
            board_play(board, move);
        }
    }
    player_destroy(contenders[0].player);
    player_destroy(contenders[1].player);
    board_destroy(board);
    return lead;
}
