#include "record/stones.h"
#include "tests/library/games.h"

START_TEST(a_refused_move_says_why_and_changes_nothing) {
    SenteError error;
    SenteGame *game = game_after("renju", "g8 a1 i8 a3 h7 a5 h9 a7");
    SentePoint points[SENTE_MAX_POINTS];
    assert_refused(sente_game_play(game, at("h8"), &error), SENTE_ILLEGAL_MOVE,
                   "h8 is forbidden: double three");
    assert_refused(sente_game_play(game, at("a1"), &error), SENTE_ILLEGAL_MOVE, "a1 is occupied");
    assert_refused(sente_game_play(game, at("p1"), &error), SENTE_ILLEGAL_MOVE, "p1 is off the 15 x 15");
    assert_refused(sente_game_play(game, (SentePoint){-1, 99}, &error), SENTE_ILLEGAL_MOVE, "-1,99 is off");
    ck_assert_int_eq(sente_game_state(game).move_count, 8);
    ck_assert_int_eq(sente_game_legal(game, points, 3), 225 - 8 - 1);
    ck_assert_int_eq(sente_game_forbidden(game, points, SENTE_MAX_POINTS), 1);
    ck_assert(points[0].x == 7 && points[0].y == 7);
    sente_game_destroy(game);
}
END_TEST

START_TEST(bad_arguments_are_errors) {
    SenteError error;
    SenteGame *game = game_after("freestyle", "");
    SentePoint point;
    const SenteStone twice[] = {{{1, 1}, SENTE_BLACK}, {{1, 1}, SENTE_WHITE}};
    assert_refused(sente_game_create("go", 15, 15, &error), SENTE_BAD_ARGUMENT, "not \"go\"");
    assert_refused(sente_game_create(NULL, 15, 15, &error), SENTE_BAD_ARGUMENT, "NULL");
    assert_refused(sente_game_create("renju", 15, 27, &error), SENTE_BAD_ARGUMENT, "from 5 to 26");
    assert_refused(sente_point_parse("h8 h9", &point, &error), SENTE_BAD_ARGUMENT, "such as h8");
    assert_refused(sente_game_undo(game, &error), SENTE_ILLEGAL_MOVE, "no move");
    assert_refused(sente_game_set_up(game, twice, 2, SENTE_BLACK, &error), SENTE_BAD_ARGUMENT, "b2 has two");
    assert_refused(sente_game_set_up(game, twice, 1, SENTE_EMPTY, &error), SENTE_BAD_ARGUMENT, "neither");
    assert_refused(sente_game_set_tag(game, "AB", "hh", &error), SENTE_BAD_ARGUMENT, "AB");
    assert_refused(sente_game_write(game, "npy", &error), SENTE_BAD_ARGUMENT, "format");
    assert_refused(sente_game_read("", 0, NULL, &error), SENTE_BAD_RECORD, "empty");
    ck_assert(!sente_game_play(NULL, at("h8"), NULL) && !sente_game_undo(NULL, NULL));
    ck_assert(!sente_game_copy(NULL, NULL) && !sente_game_write(NULL, "sgf", NULL));
    ck_assert(!sente_game_read(NULL, 9, NULL, NULL) && !sente_games_read("h8", 2, NULL, NULL, NULL, NULL));
    ck_assert(!sente_game_moves(NULL, NULL, 9) && !sente_game_legal(NULL, NULL, 9) &&
              !*sente_game_tag(NULL, "C"));
    sente_game_destroy(game);
}
END_TEST

static void assert_same(const SenteGame *a, const SenteGame *b) {
    uint8_t stones[2][SENTE_MAX_POINTS];
    int count = sente_game_stones(a, stones[0], SENTE_MAX_POINTS);
    ck_assert_int_eq(sente_game_stones(b, stones[1], SENTE_MAX_POINTS), count);
    ck_assert_mem_eq(stones[0], stones[1], count);
    SenteState first = sente_game_state(a);
    SenteState second = sente_game_state(b);
    ck_assert(first.side == second.side && first.result == second.result);
    ck_assert(first.move_count == second.move_count && strcmp(first.rule, second.rule) == 0);
}

// The result is judged anew from the stones.
START_TEST(random_games_end_rightly_and_survive_their_records) {
    Random random = {24};
    Board *board = board_create(RULE_FREESTYLE, 15, 15);
    for (int round = 0; round < 40; round++) {
        GameTree setting = {.rule = ALL_RULES[round % RULE_COUNT],
                            .width = 5 + (int)random_below(&random, 22),
                            .height = 5 + (int)random_below(&random, 22)};
        SenteGame *game = sente_game_create(rule_name(setting.rule), setting.width, setting.height, NULL);
        Stones stones = {0};
        if (round % 2) {
            ck_assert(sente_game_set_up(game, &(SenteStone){{2, 3}, SENTE_WHITE}, 1, SENTE_WHITE, NULL));
            stones = (Stones){.side = WHITE, .count = 1, .list = {{point_at(2, 3), WHITE, 0}}};
        }
        SenteGame *start = sente_game_copy(game, NULL);
        SentePoint legal[SENTE_MAX_POINTS];
        for (int count; (count = sente_game_legal(game, legal, SENTE_MAX_POINTS)) > 0;) {
            SentePoint move = legal[random_below(&random, count)];
            ck_assert(sente_game_play(game, move, NULL));
            stones_apply(&stones, &(Node){.move = point_at(move.x, move.y), .colour = stones.side});
        }
        ck_assert_int_eq(sente_game_state(game).result, stones_to_board(&stones, &setting, board));
        char *text = sente_game_write(game, round % 4 < 2 ? "sgf" : "json", NULL);
        SenteGame *read = sente_game_read(text, strlen(text), NULL, NULL);
        assert_same(game, read);
        while (sente_game_undo(read, NULL)) {
        }
        assert_same(start, read);
        sente_free(text);
        sente_game_destroy(read);
        sente_game_destroy(start);
        sente_game_destroy(game);
    }
    board_destroy(board);
}
END_TEST

START_TEST(passes_have_a_limit) {
    SenteError error;
    SenteGame *game = game_after("renju", "h8");
    while (sente_game_play(game, at("pass"), &error)) {
    }
    ck_assert_ptr_nonnull(strstr(error.message, "at most"));
    ck_assert_int_eq(sente_game_state(game).move_count, MAX_HISTORY);
    sente_game_destroy(game);
}
END_TEST

static bool count_moves(void *total, SenteGame *game) {
    *(int *)total += sente_game_state(game).move_count;
    sente_game_destroy(game);
    return true;
}

START_TEST(a_record_keeps_its_facts_and_tells_what_was_guessed) {
    SenteError error;
    const char two[] = "(;GM[4]SZ[15]PB[Åsa]RE[B+R];B[hh];W[ii])(;GM[4]SZ[15];B[aa])";
    SenteGame *game = sente_game_read(two, strlen(two), NULL, &error);
    ck_assert(error.code == SENTE_OK && strstr(error.message, "freestyle is assumed"));
    ck_assert_str_eq(sente_game_tag(game, "PB"), "Åsa");
    ck_assert_str_eq(sente_game_tag(game, "RE"), "B+R");
    ck_assert(sente_game_undo(game, &error) && !*error.message && !*sente_game_tag(game, "RE"));
    sente_game_destroy(game);

    int total = 0;
    ck_assert(
        sente_games_read(two, strlen(two), &(SenteReading){.rule = "renju"}, count_moves, &total, &error));
    ck_assert(total == 3 && !*error.message);

    const char strange[] = "(;GM[4]SZ[15]RU[Pente];B[hh])";
    assert_refused(sente_game_read(strange, strlen(strange), NULL, &error), SENTE_BAD_RECORD, "Pente");

    const char foul[] = "g8 a1 i8 a3 h7 a5 h9 a7 h8 b2";
    game = sente_game_read(foul, strlen(foul), &(SenteReading){.rule = "renju"}, &error);
    ck_assert(sente_game_state(game).result == SENTE_WHITE_WINS && sente_game_state(game).move_count == 9);
    ck_assert_ptr_nonnull(strstr(error.message, "plays on"));
    sente_game_destroy(game);
}
END_TEST

Suite *test_suite(void) {
    return suite_of("library games",
                    (const TTest *[]){a_refused_move_says_why_and_changes_nothing, bad_arguments_are_errors,
                                      random_games_end_rightly_and_survive_their_records, passes_have_a_limit,
                                      a_record_keeps_its_facts_and_tells_what_was_guessed, NULL});
}
