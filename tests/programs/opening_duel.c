// Measures Sente's opening decisions by games on 15 x 15. Both sides play the rest of each game in the same
// way, until one has a proven result, or both give one side 97%, or 60 stones are down, which is a draw.
#include "engine/foul.h"
#include "player/opening.h"

#include <math.h>
#include <stdio.h>

enum { SIDE = 15, STONE_LIMIT = 60, CLEAR_LEAD = 700, RANDOM_REACH = 3, REPORT_EVERY = 50 };

static const char USAGE[] =
    "usage: opening_duel random|proposals RULE OPENING GAMES [OPTION=VALUE]...\n"
    "  random     Sente's score against a copy whose opening decisions are random, with stones in the central 7 x 7\n"
    "  proposals  Black's score from Sente's first three stones\n";

typedef struct {
    Options options;
    Player *players[2]; // by seat
    Board *board;
    Random random;
    int64_t searches; // after the openings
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
    for (int before = 0; board->ply < STONE_LIMIT;) {
        Player *mover = duel->players[opening_seat(state, board->side)];
        SearchResult result = player_search(mover, board, &duel->options.limits, NULL);
        duel->searches++;
        if (score_is_decisive(result.score) || !board_is_legal(board, result.move)) {
            return score_is_win(result.score) == (board->side == BLACK);
        }
        int black = board->side == BLACK ? result.score : -result.score;
        if (min_int(black, before) >= CLEAR_LEAD || max_int(black, before) <= -CLEAR_LEAD) {
            return black > 0;
        }
        before = black;
        board_play(board, result.move);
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

static double elo(double score) {
    return 400 * log10(score / (1 - score));
}

static void report(const Duel *duel, const int outcomes[3]) {
    double games = outcomes[0] + outcomes[1] + outcomes[2];
    double mean = (outcomes[2] + outcomes[1] / 2.0) / games;
    double margin = 1.96 * sqrt(((outcomes[2] + outcomes[1] / 4.0) / games - mean * mean) / (games - 1));
    printf("+%d =%d -%d: %.1f%% +- %.1f, Elo %+.0f [%+.0f, %+.0f], %.1f moves a game\n", outcomes[2],
           outcomes[1], outcomes[0], 100 * mean, 100 * margin, elo(mean), elo(fmax(0, mean - margin)),
           elo(fmin(1, mean + margin)), (double)duel->searches / games);
    fflush(stdout);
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
        int outcomes[3] = {0}; // by half points
        for (int64_t game = 1; game <= games; game++) {
            outcomes[lround(2 * play(&duel, start, text_equals(argv[1], "proposals"), (Seat)(game % 2)))]++;
            if (game % REPORT_EVERY == 0 || game == games) {
                report(&duel, outcomes);
            }
        }
    } else {
        fprintf(stderr, "%s%s\n", USAGE, error.text);
    }
    player_destroy(duel.players[SEAT_FIRST]);
    player_destroy(duel.players[SEAT_SECOND]);
    board_destroy(duel.board);
    return ok ? 0 : 2;
}
