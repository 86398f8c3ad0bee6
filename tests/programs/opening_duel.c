// Measures Sente's opening decisions by games on 15 x 15. Both sides play the rest of each game in the same
// way.
#include "engine/foul.h"
#include "player/opening.h"

#include <math.h>
#include <stdio.h>

enum { SIDE = 15, STONE_LIMIT = 200, RANDOM_REACH = 3 };

static const char USAGE[] =
    "usage: opening_duel random|proposals RULE OPENING GAMES [OPTION=VALUE]...\n"
    "  random     Sente's score against a copy whose opening decisions are random, with stones in the central 7 x 7\n"
    "  proposals  Black's score from Sente's first three stones\n";

typedef struct {
    Options options;
    Player *players[2]; // by seat
    Board *board;
    Random random;
} Duel;

static void act_at_random(OpeningState *state, Random *random) {
    OpeningAction action;
    do {
        int reach = state->step->outside ? SIDE / 2 : RANDOM_REACH;
        int x = SIDE / 2 + random_between(random, -reach, reach);
        int y = SIDE / 2 + random_between(random, -reach, reach);
        action.kind = (ActionKind)random_below(random, ACTION_NUMBER + 1);
        action.value = action.kind == ACTION_NUMBER ? random_between(random, 1, MAX_OFFERS) : point_at(x, y);
        if (state->step->kind == STEP_CHOOSE) {
            action.value = state->offers[random_below(random, state->offer_count)];
        }
    } while (!opening_act(state, action, NULL));
}

static void act_well(Duel *duel, OpeningState *state) {
    const OpeningState before = *state;
    OpeningQuestion question = {duel->board->rule, &before, &duel->options.limits, NULL,
                                random_next(&duel->random)};
    uint64_t nodes = 0;
    opening_decide(duel->players[opening_actor(state)], &question, state, &nodes);
}

// Returns Black's score.
static double play_out(Duel *duel, const OpeningState *state) {
    Board *board = duel->board;
    board_undo_to(board, 0);
    for (int i = 0; i < state->stone_count; i++) {
        board_play(board, state->stones[i]);
    }
    while (board->ply < STONE_LIMIT) {
        Point move =
            player_search(duel->players[opening_seat(state, board->side)], board, &duel->options.limits, NULL)
                .move;
        if (board_wins(board, move, board->side) || !board_is_legal(board, move)) {
            return board_wins(board, move, board->side) == (board->side == BLACK);
        }
        board_play(board, move);
    }
    return 0.5;
}

static double play(Duel *duel, OpeningState state, bool proposals, Seat sente) {
    player_new_game(duel->players[SEAT_FIRST]);
    player_new_game(duel->players[SEAT_SECOND]);
    while (!opening_is_over(&state) && !(proposals && state.stone_count >= 3)) {
        if (proposals || opening_actor(&state) == sente) {
            act_well(duel, &state);
        } else {
            act_at_random(&state, &duel->random);
        }
    }
    double black = play_out(duel, &state);
    return proposals || opening_colour(&state, sente) == BLACK ? black : 1 - black;
}

int main(int argc, char **argv) {
    Duel duel = {.random = {1}};
    Error error = {""};
    Rule rule = RULE_FREESTYLE;
    OpeningRule opening;
    OpeningState start;
    int64_t games = 0;
    options_init(&duel.options);
    bool ok = argc >= 5 && (text_equals(argv[1], "random") || text_equals(argv[1], "proposals")) &&
              rule_parse(argv[2], &rule) && opening_rule_parse(argv[3], &opening, &error) &&
              opening_start(&start, opening, SIDE, SIDE, &error) && text_to_integer(argv[4], &games) &&
              games > 1;
    for (int i = 5; ok && i < argc; i++) {
        ok = options_assign(&duel.options, argv[i], &error);
    }
    duel.options.rule = rule;
    duel.board = board_create(rule, SIDE, SIDE);
    for (int seat = 0; ok && seat < 2; seat++) {
        duel.players[seat] = player_create(&duel.options, &error);
        ok = duel.players[seat] && duel.board;
    }
    if (ok) {
        double sum = 0;
        double squares = 0;
        for (int64_t game = 0; game < games; game++) {
            double score = play(&duel, start, text_equals(argv[1], "proposals"), (Seat)(game % 2));
            sum += score;
            squares += score * score;
        }
        double mean = sum / (double)games;
        double margin = 1.96 * sqrt((squares / (double)games - mean * mean) / (double)(games - 1));
        printf("%s %s: %.1f%% +- %.1f in %s games, Elo %+.0f\n", argv[1], argv[3], 100 * mean, 100 * margin,
               argv[4], 400 * log10(mean / (1 - mean)));
    } else {
        fprintf(stderr, "%s%s\n", USAGE, error.text);
    }
    player_destroy(duel.players[SEAT_FIRST]);
    player_destroy(duel.players[SEAT_SECOND]);
    board_destroy(duel.board);
    return ok ? 0 : 2;
}
