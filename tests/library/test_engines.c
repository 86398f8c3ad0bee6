#include "base/platform.h"
#include "player/player.h"
#include "tests/library/games.h"
#include "tests/support/positions.h"

#include <stdatomic.h>

START_TEST(a_search_is_the_players_own) {
    Options options;
    options_init(&options);
    options.limits.max_node = 5000;
    Player *player = player_create(&options, &(Error){""});
    Board *board = board_create(RULE_RENJU, 15, 15);
    list_position(board, RULE_RENJU, 15, QUIET_MOVES);
    SearchResult expected = player_search(player, board, &options.limits, NULL);

    SenteGame *game = game_after("renju", QUIET_MOVES);
    SenteEngine *engine = sente_engine_create(NULL);
    for (int round = 0; round < 2; round++) {
        SenteLine best;
        ck_assert(sente_engine_search(engine, game, &(SenteSearch){.nodes = 5000}, &best, NULL));
        ck_assert_int_eq(best.nodes, expected.nodes);
        ck_assert(best.score == expected.score && point_at(best.move.x, best.move.y) == expected.move);
        sente_engine_clear(engine);
    }
    sente_engine_destroy(engine);
    sente_game_destroy(game);
    board_destroy(board);
    player_destroy(player);
}
END_TEST

START_TEST(bad_arguments_are_errors) {
    SenteError error;
    SenteLine line;
    SenteEngine *engine = sente_engine_create(NULL);
    SenteGame *game = game_after("freestyle", "a1 b1 a2 b2 a3 b3 a4 b4 a5");
    assert_refused(sente_engine_set(engine, "level", "11", &error), SENTE_BAD_ARGUMENT, "at most 10");
    assert_refused(sente_engine_set(engine, "pondering", "1", &error), SENTE_BAD_ARGUMENT, "no option");
    assert_refused(sente_engine_set(engine, "weights", "no/such", &error), SENTE_BAD_ARGUMENT, "no/such");
    assert_refused(sente_engine_search(engine, game, NULL, &line, &error), SENTE_BAD_ARGUMENT, "over");
    sente_game_undo(game, NULL);
    assert_refused(sente_engine_search(engine, game, &(SenteSearch){.nodes = -1}, &line, &error),
                   SENTE_BAD_ARGUMENT, "negative");
    assert_refused(sente_engine_analyse(engine, game, NULL, &line, 33, &error), SENTE_BAD_ARGUMENT,
                   "1 to 32");
    assert_refused(sente_engine_search(NULL, game, NULL, &line, &error), SENTE_BAD_ARGUMENT, "NULL");
    assert_refused(sente_engine_solve(engine, NULL, SENTE_VCF, NULL, &(SenteSolution){0}, NULL, &error),
                   SENTE_BAD_ARGUMENT, "NULL");
    ck_assert(sente_engine_search(engine, game, NULL, &line, &error) && line.win_in == 1);

    ck_assert(sente_engine_set(engine, "evaluation", "pattern", NULL));
    ck_assert(sente_engine_set(engine, "weights", "weights/pattern-renju.bin", NULL));
    assert_refused(sente_engine_search(engine, game, NULL, &line, &error), SENTE_BAD_ARGUMENT, "renju");
    sente_game_destroy(game);
    sente_engine_destroy(engine);
}
END_TEST

typedef struct {
    SenteEngine *engine;
    SenteGame *game;
    atomic_int rounds;
    SenteLine lines[3];
    int count;
} Analysis;

static void note_round(void *context, const SenteLine *lines, int count) {
    Analysis *analysis = context;
    atomic_fetch_add(&analysis->rounds, count == 3 && lines[0].win_rate >= lines[2].win_rate);
}

static void analyse_forever(void *context) {
    Analysis *analysis = context;
    SenteSearch search = {.milliseconds = SENTE_FOREVER, .on_progress = note_round, .context = analysis};
    analysis->count =
        sente_engine_analyse(analysis->engine, analysis->game, &search, analysis->lines, 3, NULL);
}

START_TEST(another_thread_stops_an_analysis) {
    SenteError error;
    Analysis analysis = {.engine = sente_engine_create(NULL), .game = game_after("renju", QUIET_MOVES)};
    ck_assert(sente_engine_set(analysis.engine, "max_memory", "20000000", NULL));
    Thread *thread = thread_start(analyse_forever, &analysis);
    while (!atomic_load(&analysis.rounds)) {
    }
    assert_refused(sente_engine_set(analysis.engine, "level", "1", &error), SENTE_BAD_ARGUMENT, "busy");
    sente_engine_stop(analysis.engine);
    thread_join(thread);
    ck_assert_int_eq(analysis.count, 3);

    // That stop is spent.
    SenteLine best;
    ck_assert(
        sente_engine_search(analysis.engine, analysis.game, &(SenteSearch){.nodes = 5000}, &best, NULL));
    ck_assert_int_ge(best.nodes, 5000);
    sente_game_destroy(analysis.game);
    sente_engine_destroy(analysis.engine);
}
END_TEST

START_TEST(a_policy_covers_legal_moves_only) {
    SenteEngine *engine = sente_engine_create(NULL);
    SenteGame *games[] = {game_after("renju", "g8 a1 i8 a3 h7 a5 h9 a7"),
                          game_after("caro", "a1 b1 a2 b2 a3 b3 a4 b4 a5"), game_after("standard", "")};
    float win_rates[3];
    float policies[3][225];
    ck_assert(sente_engine_evaluate(engine, (const SenteGame *const *)games, 3, win_rates, *policies, NULL));
    for (int i = 0; i < 3; i++) {
        SentePoint legal[225];
        float total = 0;
        for (int k = sente_game_legal(games[i], legal, 225); k-- > 0;) {
            total += policies[i][15 * legal[k].y + legal[k].x];
        }
        ck_assert_float_eq_tol(total, i != 1, 1e-4);
        sente_game_destroy(games[i]);
    }
    ck_assert(win_rates[0] > 0 && win_rates[0] < 1 && win_rates[1] == 0 && policies[2][15 * 7 + 7] == 1);
    sente_engine_destroy(engine);
}
END_TEST

START_TEST(a_win_comes_with_a_proof_that_can_be_checked) {
    SenteError error;
    SenteEngine *engine = sente_engine_create(NULL);
    SenteGame *game = game_after("renju", WON_MOVES);
    SenteSolution solution;
    char *proof = NULL;
    SenteSearch search = {.milliseconds = SENTE_FOREVER, .nodes = 1};
    ck_assert(sente_engine_solve(engine, game, SENTE_VCT, &search, &solution, &proof, NULL));
    ck_assert(solution.outcome == SENTE_UNDECIDED && !proof);
    search.nodes = 0;
    ck_assert(sente_engine_solve(engine, game, SENTE_VCF, &search, &solution, &proof, NULL));
    ck_assert(solution.outcome == SENTE_NO_WIN && !proof);
    ck_assert(sente_engine_solve(engine, game, SENTE_VCT, &search, &solution, &proof, NULL));
    ck_assert(solution.outcome == SENTE_WON && solution.proof_moves > solution.line.win_in);
    ck_assert_msg(sente_proof_check(proof, strlen(proof), &error), "%s", error.message);
    sente_free(proof);

    const char hopeful[] = "(;GM[4]SZ[15]RU[renju]AB[hh][hi]PL[B];B[hj])";
    assert_refused(sente_proof_check(hopeful, strlen(hopeful), &error), SENTE_BAD_RECORD, "hole");
    sente_game_destroy(game);
    sente_engine_destroy(engine);
}
END_TEST

// Leaves the record of a game that the engine plays against itself.
static void play_alone(void *record) {
    SenteEngine *engine = sente_engine_create(NULL);
    SenteGame *game =
        sente_game_read(QUIET_MOVES, strlen(QUIET_MOVES), &(SenteReading){.rule = "renju"}, NULL);
    for (int ply = 0; ply < 4; ply++) {
        SenteLine best;
        if (sente_engine_search(engine, game, &(SenteSearch){.nodes = 1000}, &best, NULL)) {
            sente_game_play(game, best.move, NULL);
        }
    }
    *(char **)record = sente_game_state(game).move_count == 8 ? sente_game_write(game, "sgf", NULL) : NULL;
    sente_game_destroy(game);
    sente_engine_destroy(engine);
}

START_TEST(eight_engines_on_eight_threads_play_alike) {
    enum { THREADS = 8 };
    Thread *threads[THREADS];
    char *records[THREADS];
    for (int i = 0; i < THREADS; i++) {
        threads[i] = thread_start(play_alone, &records[i]);
    }
    for (int i = 0; i < THREADS; i++) {
        thread_join(threads[i]);
        ck_assert_ptr_nonnull(records[i]);
        ck_assert_str_eq(records[i], records[0]);
    }
    for (int i = 0; i < THREADS; i++) {
        sente_free(records[i]);
    }
}
END_TEST

Suite *test_suite(void) {
    return suite_of("library engines",
                    (const TTest *[]){a_search_is_the_players_own, bad_arguments_are_errors,
                                      another_thread_stops_an_analysis, a_policy_covers_legal_moves_only,
                                      a_win_comes_with_a_proof_that_can_be_checked,
                                      eight_engines_on_eight_threads_play_alike, NULL});
}
