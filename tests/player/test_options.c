#include "eval/weights.h"
#include "player/options_json.h"
#include "tests/support/suite.h"
#include "tests/support/workbench.h"

static Options load(const char *path) {
    Options options;
    Error error;
    options_init(&options);
    ck_assert_msg(options_load(&options, path, &error), "%s", error.text);
    return options;
}

START_TEST(an_object_sets_options_of_every_type) {
    Options options;
    Error error;
    options_init(&options);
    ck_assert(options_read_json(
        &options,
        workbench_parse(
            "{\"Level\": 3, \"strategy\": \"MCTS\", \"rule\": \"renju\", \"max-node\": \"70\","
            "\"minimax_pruning\": false, \"pondering\": true, \"evaluation\": null, \"log\": \"a.log\"}"),
        &error));
    ck_assert(options.search.level == 3 && options.search.strategy == STRATEGY_MCTS &&
              options.rule == RULE_RENJU);
    ck_assert(options.limits.max_node == 70 && !options.search.minimax_pruning && options.pondering);
    ck_assert_int_eq(options.search.evaluation, EVALUATION_NETWORK);
    ck_assert_str_eq(options.paths.log, "a.log");
}
END_TEST

START_TEST(a_file_names_others_from_its_own_folder) {
    workbench_enter();
    workbench_run("mkdir in");
    workbench_write("in/a.json", "{\"format\": \"sente-options\", \"version\": 1,"
                                 "\"log\": \"a.log\", \"weights\": \"/w.bin\", \"library\": \"\"}");
    Options options = load("in/a.json");
    ck_assert_str_eq(options.paths.log, "in/a.log");
    ck_assert_str_eq(options.paths.weights, "/w.bin");
    ck_assert_str_eq(options.paths.library, "");
}
END_TEST

START_TEST(a_file_is_read_as_editors_save_it) {
    workbench_enter();
    workbench_write("a.json", "\xEF\xBB\xBF{\r\n\t\"level\": 2\r\n}\r\n");
    workbench_run("iconv -f UTF-8 -t UTF-16LE a.json > b.json");
    ck_assert(load("a.json").search.level == 2 && load("b.json").search.level == 2);
}
END_TEST

START_TEST(a_bad_file_is_named_and_changes_nothing) {
    static const char *const cases[][2] = {
        {"{\"level\": 2,\n\"levle\": 3}", "a.json, line 2: there is no option \"levle\""},
        {"{\"level\": 11}", "level must be at most 10"},
        {"{\"level\": true}", "level must be a whole number"},
        {"{\"level\": [1]}", "level takes a single value"},
        {"{\"strategy\": \"best\"}", "one of alphabeta, minimax, mcts, random"},
        {"{\"log\": 1}", "log must be a path"},
        {"{\"new\": 1, \"version\": 2}", "the version is \"2\"; this Sente reads version 1"},
        {"{\"format\": \"sente-match\"}", "not \"sente-options\""},
        {"{\"level\": 2, \"Level\": 3}", "Level is set twice"},
        {"[]", "expected an object"},
        {"{\"level\": 2", "a.json, line 1"},
    };
    Options options;
    Error error;
    options_init(&options);
    workbench_enter();
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        workbench_write("a.json", cases[i][0]);
        ck_assert(!options_load(&options, "a.json", &error) && options.search.level == MAX_LEVEL);
        assert_contains(error.text, cases[i][1]);
    }
    ck_assert(!options_load(&options, "none.json", &error));
    assert_contains(error.text, "none.json: No such file");
    ck_assert(!options_load(&options, "/dev/zero", &error));
    assert_contains(error.text, "larger than the limit of 4 MiB");
}
END_TEST

Suite *test_suite(void) {
    return suite_of("options", (const TTest *[]){an_object_sets_options_of_every_type,
                                                 a_file_names_others_from_its_own_folder,
                                                 a_file_is_read_as_editors_save_it,
                                                 a_bad_file_is_named_and_changes_nothing, NULL});
}
