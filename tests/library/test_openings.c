#include "tests/library/games.h"

START_TEST(an_opening_refuses_what_its_rule_forbids) {
    SenteError error;
    assert_refused(sente_opening_create("sakata", "renju", 15, 15, &error), SENTE_BAD_ARGUMENT,
                   "no opening rule");
    assert_refused(sente_opening_create("rif", "renju", 9, 9, &error), SENTE_BAD_ARGUMENT, "13 x 13");
    assert_refused(sente_opening_create(NULL, "renju", 15, 15, &error), SENTE_BAD_ARGUMENT, "NULL");
    SenteOpening *opening = sente_opening_create("rif", "renju", 15, 15, &error);
    assert_refused(sente_opening_act(opening, "a1", &error), SENTE_ILLEGAL_MOVE, "the centre");
    assert_refused(sente_opening_act(opening, "maybe", &error), SENTE_BAD_ARGUMENT, "no point or decision");
    static const char *const actions[] = {"h8", "h9", "h6", "swap", "h10", "g7"};
    for (int i = 0; i < 6; i++) {
        ck_assert(sente_opening_act(opening, actions[i], &error));
    }
    assert_refused(sente_opening_act(opening, "i7", &error), SENTE_ILLEGAL_MOVE, "symmetric");
    SenteOpeningState state = sente_opening_state(opening);
    ck_assert(state.step == SENTE_STEP_OFFER && state.actor == 1 && state.black == 1);
    ck_assert(state.offers_due == 1 && state.offer_count == 1 && state.offers[0].x == at("g7").x);

    SenteGame *game = sente_opening_game(opening, &error);
    char *record = sente_game_write(game, "sgf", &error);
    ck_assert(strstr(record, "OR[rif]") && strstr(record, "OA[h8 h9 h6 swap h10 g7]"));
    ck_assert_int_eq(sente_game_state(game).move_count, 4);
    sente_free(record);
    sente_game_destroy(game);
    sente_opening_destroy(opening);
}
END_TEST

static bool always(void *context) {
    (void)context;
    return true;
}

START_TEST(an_engine_finishes_an_opening_even_if_it_is_stopped) {
    static const char *const rules[] = {"long-pro", "swap2", "yamaguchi", "soosorv-8", "taraguchi-10"};
    SenteError error;
    SenteEngine *engine = sente_engine_create(&error);
    ck_assert(sente_engine_set(engine, "evaluation", "classic", &error) &&
              sente_engine_set(engine, "seed", "1", &error));
    for (int i = 0; i < 2 * 5; i++) {
        SenteOpening *opening = sente_opening_create(rules[i / 2], "renju", 15, 15, &error);
        SenteSearch search = {.nodes = 1000, .should_stop = i % 2 ? always : NULL};
        while (sente_opening_state(opening).step != SENTE_STEP_OVER) {
            ck_assert_msg(sente_engine_decide(engine, opening, &search, &error), "%s", error.message);
        }
        assert_refused(sente_engine_decide(engine, opening, &search, &error), SENTE_BAD_ARGUMENT, "is over");
        SenteGame *game = sente_opening_game(opening, &error);
        ck_assert_int_ge(sente_game_state(game).move_count, i / 2 < 2 ? 3 : 5);
        sente_game_destroy(game);
        sente_opening_destroy(opening);
    }
    sente_engine_destroy(engine);
}
END_TEST

Suite *test_suite(void) {
    return suite_of("library openings",
                    (const TTest *[]){an_opening_refuses_what_its_rule_forbids,
                                      an_engine_finishes_an_opening_even_if_it_is_stopped, NULL});
}
