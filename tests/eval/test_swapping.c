#include "eval/classic_json.h"
#include "tests/search/contender.h"
#include "tests/support/positions.h"
#include "tests/support/suite.h"
#include "tests/support/workbench.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static void enter(void) {
    char *source = realpath(".", NULL);
    ck_assert_ptr_nonnull(source);
    setenv("SOURCE", source, 1);
    free(source);
    workbench_enter();
}

// Makes mine.so from `code`, with `fields` in its SenteEvaluator.
static void build_library(const char *code, const char *fields) {
    Buffer text = {0};
    buffer_print(&text,
                 "#include <sente_evaluator.h>\n%s\nconst SenteEvaluator *sente_evaluator(void) {\n"
                 "static const SenteEvaluator it = {%s}; return &it; }\n",
                 code, fields);
    workbench_write("mine.c", text.bytes);
    buffer_free(&text);
    Run run = workbench_run("cc -shared -fPIC -I \"$SOURCE/include\" -o mine.so mine.c");
    ck_assert_msg(run.status == 0, "%s", run.errors);
}

static void assert_unusable(const char *assignments, const char *cause) {
    Contender contender;
    Error error;
    options_init(&contender.options);
    contender_set(&contender, assignments);
    ck_assert_ptr_null(player_create(&contender.options, &error));
    assert_contains(error.text, cause);
}

static int score_of(Contender *contender, const Board *board) {
    player_configure(contender->player, &contender->options);
    Evaluator *evaluator = player_evaluator(contender->player, board->rule);
    return evaluator->score(evaluator, board);
}

START_TEST(the_terms_of_classic_add_up_to_its_score) {
    Random random = {1};
    Board *board = board_create(RULE_FREESTYLE, 15, 15);
    ClassicTerms terms;
    for (int round = 0; round < 100; round++) {
        board_reset(board, ALL_RULES[round / 20], 9 + round % 7, 12);
        scatter_quietly(board, &random, round % 25, 50);
        ck_assert(classic_terms(&CLASSIC_WEIGHTS, board, &terms));
        double sum = 0;
        int opposing = 0;
        for (int i = 0; i < terms.count; i++) {
            sum += terms.terms[i].scores[MOVER] + terms.terms[i].scores[WAITER];
            opposing += terms.terms[i].counts[WAITER];
        }
        // Each of the opponent's points is rounded to a sixteenth.
        ck_assert_double_le(fabs(terms.score - fmax(-MAX_EVALUATION, fmin(sum, MAX_EVALUATION))),
                            1 + opposing / 16.0);
        ck_assert_double_eq_tol(sum + terms.remainder, terms.score, 1e-6);
    }
    draw_position(board, RULE_FREESTYLE, BLACK, 5, 7, "OOO");
    ck_assert(classic_terms(&CLASSIC_WEIGHTS, board, &terms));
    ck_assert_str_eq(terms.terms[0].name, "open_four");
    ck_assert(terms.terms[0].counts[MOVER] == 0 && terms.terms[0].counts[WAITER] == 2);
    board_destroy(board);
}
END_TEST

START_TEST(the_shipped_weight_file_is_classic_itself) {
    ClassicWeights weights;
    Error error;
    ck_assert(classic_load("examples/classic.json", &weights, &error));
    ck_assert_mem_eq(&weights, &CLASSIC_WEIGHTS, sizeof weights);
    const char *text = workbench_read("examples/classic.json");
    for (int term = 0; term < CLASSIC_TERM_COUNT; term++) {
        ck_assert(!classic_term_name(term) || strstr(text, classic_term_name(term)));
    }
}
END_TEST

START_TEST(a_weight_file_changes_what_it_names) {
    enter();
    workbench_write("a.json", "{\"version\": 1.0, \"open_four\": {\"value\": 5600.0}}");
    workbench_write("b.json", "{\"opponent_share\": 0}");
    Board *board = board_create(RULE_FREESTYLE, 15, 15);
    Contender contenders[] = {contender_open("evaluation=classic"),
                              contender_open("evaluation=classic weights=a.json"),
                              contender_open("evaluation=classic weights=b.json")};
    draw_position(board, RULE_FREESTYLE, BLACK, 5, 7, "XXX");
    ck_assert_int_eq(score_of(&contenders[1], board) - score_of(&contenders[0], board), 2 * 1600 / 16);
    board_play(board, PASS);
    ck_assert_int_eq(score_of(&contenders[2], board), 0);
    for (int i = 0; i < 3; i++) {
        player_destroy(contenders[i].player);
    }
    board_destroy(board);
}
END_TEST

START_TEST(a_bad_weight_file_is_refused_with_its_cause) {
    static const char *const cases[][2] = {
        {"{\n\"fore\": {}}", "a.json, line 2: classic has no term \"fore\""},
        {"{\"four\": 3}", "four must be an object"},
        {"{\"four\": {\"value\": 1.5}}", "the value of four must be a whole number"},
        {"{\"four\": {\"rating\": 1001}}", "from -1000 to 1000"},
        {"{\"four\": {\"worth\": 1}}", "no \"worth\""},
        {"{\"opponent_share\": \"nan\"}", "from 0 to 4"},
        {"{\"opponent_share\": 1e999}", "from 0 to 4"},
        {"{\"format\": \"sente-classic\", \"version\": 2}", "reads version 1"},
    };
    enter();
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        workbench_write("a.json", cases[i][0]);
        assert_unusable("evaluation=classic weights=a.json", cases[i][1]);
    }
    assert_unusable("weights=a.json", "for the evaluation classic, but network is chosen");
}
END_TEST

START_TEST(the_example_library_plays_with_every_strategy) {
    enter();
    ck_assert_int_eq(
        workbench_run(
            "cc -O1 -Wall -Wextra -pedantic -Werror -std=c99 -shared -fPIC -I \"$SOURCE/include\" -o threats.so \"$SOURCE/examples/threats.c\"")
            .status,
        0);
    ck_assert_int_ge(contenders_play("library=threats.so evaluation=classic max_node=1000", "level=1", 6), 4);
    ck_assert_int_ge(
        contenders_play("library=threats.so evaluation=classic strategy=mcts max_node=500", "level=1", 6), 4);
    ck_assert_int_eq(contenders_play("library=threats.so evaluation=classic strategy=minimax max_depth=2",
                                     "strategy=random", 2),
                     2);
}
END_TEST

START_TEST(a_library_sees_the_position_as_the_header_says) {
    enter();
    build_library(
        "static int32_t score(void *state, const SentePosition *p) {\n"
        "return !state && p->rule == SENTE_RENJU && p->width == 9 && p->height == 7 && p->side == SENTE_WHITE\n"
        "&& p->last_move.x == 4 && p->last_move.y == 2 && sente_stone(p, 2, 4) == SENTE_BLACK\n"
        "&& sente_stone(p, 8, 0) == SENTE_WHITE && sente_stone(p, -5, -5) == SENTE_WALL\n"
        "&& sente_stone(p, 9, 0) == SENTE_WALL && sente_stone(p, 0, 0) == SENTE_EMPTY\n"
        "&& sente_shape(p, 5, 1, SENTE_BLACK, 3) == SENTE_SHAPE_OPEN_FOUR\n"
        "&& sente_shape(p, 8, 2, SENTE_WHITE, 1) == SENTE_SHAPE_SLEEPING_THREE\n"
        "&& sente_threats(p, 5, 1, SENTE_BLACK) & SENTE_THREAT_OPEN_FOUR ? 123 : INT32_MIN; }\n"
        "static void rate(void *s, const SentePosition *p, const SentePoint *m, int32_t n, int32_t *r) {\n"
        "while (n--) r[n] = m[n].x == 3 && m[n].y == 1 ? INT32_MAX : INT32_MIN; }",
        "SENTE_EVALUATOR_VERSION, score, rate");
    Contender contender = contender_open("library=mine.so strategy=minimax max_depth=1");
    Board *board = board_create(RULE_RENJU, 9, 7);
    static const char *const moves[] = {"c5", "i1", "d4", "i2", "e3"};
    for (int i = 0; i < 5; i++) {
        board_play(board, point_named(moves[i]));
    }
    ck_assert_int_eq(score_of(&contender, board), 123);
    board_undo(board);
    ck_assert_int_eq(score_of(&contender, board), -MAX_EVALUATION);
    // All scores are equal, so the best-rated move stays.
    ck_assert_int_eq(contender_think(&contender, board).move, point_named("d2"));
    player_destroy(contender.player);
    board_destroy(board);
}
END_TEST

static bool has_been_asked_before(void *asked) {
    return ++*(int *)asked > 5;
}

START_TEST(each_thread_has_a_state_and_a_slow_library_can_be_stopped) {
    enter();
    build_library("#include <stdio.h>\n"
                  "static void *create(void) { return fopen(\"calls\", \"a\"); }\n"
                  "static void destroy(void *file) { fputs(\"end\\n\", file); fclose(file); }\n"
                  "static int32_t score(void *file, const SentePosition *p) { return !fputs(\"+\", file); }",
                  "SENTE_EVALUATOR_VERSION, score, 0, create, destroy");
    Board *board = board_create(RULE_FREESTYLE, 15, 15);
    list_position(board, RULE_FREESTYLE, 15, "h8 h9");
    Contender contender = contender_open("library=mine.so strategy=minimax");
    int asked = 0;
    contender_search(&contender, board,
                     &(SearchHooks){.should_stop = has_been_asked_before, .context = &asked});
    player_destroy(contender.player);
    int calls = count_occurrences(workbench_read("calls"), "+");
    ck_assert(calls >= 5 && calls <= 8);

    workbench_write("calls", "");
    contender = contender_open("library=./mine.so thread_num=3 max_depth=3");
    contender_think(&contender, board);
    player_destroy(contender.player);
    ck_assert_int_eq(count_occurrences(workbench_read("calls"), "end"), 3);
    board_destroy(board);
}
END_TEST

START_TEST(a_bad_library_is_refused_with_its_cause) {
    enter();
    assert_unusable("library=none.so", "none.so: No such file");
    // The system has one of this name.
    assert_unusable("library=libm.so.6", "libm.so.6: No such file");
    build_library("", "SENTE_EVALUATOR_VERSION + 1");
    assert_unusable("library=mine.so",
                    "built for version 2 of sente_evaluator.h, and this Sente needs version 1");
    assert_unusable("library=mine.c", "mine.c: cannot be loaded as a shared library: ");
    build_library("#define sente_evaluator other", "0");
    assert_unusable("library=mine.so", "does not export the function sente_evaluator");
    build_library("", "SENTE_EVALUATOR_VERSION");
    assert_unusable("library=mine.so", "has no score function");
    build_library("static void *create(void) { return 0; }\n"
                  "static int32_t score(void *s, const SentePosition *p) { return 0; }",
                  "SENTE_EVALUATOR_VERSION, score, 0, create");
    assert_unusable("library=mine.so", "its create function failed");
}
END_TEST

START_TEST(a_protocol_line_cannot_name_a_library) {
    enter();
    build_library(
        "#include <stdio.h>\n"
        "__attribute__((constructor)) static void mark(void) { puts(\"LOADED\"); fflush(stdout); }\n"
        "static int32_t score(void *s, const SentePosition *p) { return 0; }",
        "SENTE_EVALUATOR_VERSION, score");
    Run run = workbench_run("printf 'INFO library ./mine.so\\nSTART 15\\nBEGIN\\n' | pbrain-sente");
    assert_contains(run.out, "7,7");
    ck_assert_int_eq(count_occurrences(run.out, "LOADED"), 0);
    assert_contains(workbench_run("printf 'START 15\\n' | pbrain-sente --library mine.so").out, "LOADED");
}
END_TEST

Suite *test_suite(void) {
    return suite_of(
        "swapping evaluators",
        (const TTest *[]){
            the_terms_of_classic_add_up_to_its_score, the_shipped_weight_file_is_classic_itself,
            a_weight_file_changes_what_it_names, a_bad_weight_file_is_refused_with_its_cause,
            the_example_library_plays_with_every_strategy, a_library_sees_the_position_as_the_header_says,
            each_thread_has_a_state_and_a_slow_library_can_be_stopped,
            a_bad_library_is_refused_with_its_cause, a_protocol_line_cannot_name_a_library, NULL});
}
