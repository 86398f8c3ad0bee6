// Flags, settings files and help.
#include "tests/support/suite.h"
#include "tests/support/workbench.h"
#include "tools/match/settings.h"
#include "tools/process/command_line.h"

#include <stdlib.h>
#include <string.h>

// The settings as they would be saved, or the error.
static const char *resolve(const char *flags) {
    Error error;
    char **words = command_line_split(flags, &error);
    int count = 0;
    while (words[count]) {
        count++;
    }
    MatchSettings *settings = match_settings_parse(count, words, &error);
    Buffer text = {0};
    if (settings) {
        match_settings_write(settings, &(JsonWriter){.out = &text}, NULL);
    }
    workbench_write("resolved", settings ? text.bytes : error.text);
    buffer_free(&text);
    match_settings_destroy(settings);
    free(words);
    return workbench_read("resolved");
}

static const char *resolve_file(const char *content) {
    workbench_write("s.json", content);
    return resolve("--settings s.json");
}

START_TEST(flags_and_files_say_the_same) {
    workbench_enter();
    const char *by_flags =
        resolve("--engine a --engine-turn=5 --engine-info k=v --engine 'b c' --RULE ' Renju' "
                "--draw_after 90 --sprt -2.5,3 --fresh --info x=1 --info y=2 --nodes 1e3");
    assert_contains(by_flags, "{\"command\":\"a\",\"name\":\"a\",\"info\":[\"k=v\"],\"turn\":5}");
    ck_assert_str_eq(
        resolve_file("\xEF\xBB\xBF{\"engines\": [{\"command\": \"a\", \"turn\": \"5\", \"info\": "
                     "\"k=v\"}, \"b c\"],\r\n\"Rule\": 4, \"draw-after\": 90.0, \"sprt\": \"-2.5,3\","
                     "\"fresh\": true, \"info\": [\"x=1\", \"y=2\"], \"nodes\": 1000, \"out\": null}"),
        by_flags);
    ck_assert_str_eq(resolve_file(by_flags), by_flags);
}
END_TEST

START_TEST(flags_beat_the_file_which_beats_its_preset) {
    workbench_enter();
    workbench_write("s.json",
                    "{\"turn\": 7, \"preset\": \"gomocup-caro\", \"size\": 9, \"engines\": [\"a\", \"b\"]}");
    const Json *settings = workbench_parse(resolve("--size 11 --settings s.json --fresh=false"));
    ck_assert_str_eq(json_at(settings, "rule"), "caro");
    ck_assert_str_eq(json_at(settings, "match"), "180000");
    ck_assert_str_eq(json_at(settings, "turn"), "7");
    ck_assert_str_eq(json_at(settings, "size"), "11");
    ck_assert_str_eq(json_at(settings, "fresh"), "false");
    settings = workbench_parse(resolve("--settings s.json --preset gomocup-fastgame --engine c --engine d"));
    ck_assert_str_eq(json_at(settings, "turn"), "5000");
    ck_assert_str_eq(json_at(settings, "engines.0.name"), "c");
}
END_TEST

START_TEST(another_limit_lifts_the_default_turn) {
    workbench_enter();
    const Json *settings = workbench_parse(resolve("--engine a --engine-depth 4 --engine b"));
    ck_assert_str_eq(json_at(settings, "engines.0.turn"), "30000");
    ck_assert_str_eq(json_at(settings, "turn"), "1000");
}
END_TEST

START_TEST(names_come_from_the_commands) {
    workbench_enter();
    const Json *settings = workbench_parse(resolve("--engine 'wine C:\\b\\pbrain-x.EXE' --engine ./pbrain-x "
                                                   "--engine '/bin/y -v' --engine z --engine-name x"));
    ck_assert_str_eq(json_at(settings, "engines.0.name"), "x-C:-b");
    ck_assert_str_eq(json_at(settings, "engines.1.name"), "x-2");
    ck_assert_str_eq(json_at(settings, "engines.2.name"), "y");
}
END_TEST

START_TEST(names_say_what_differs) {
    static const char *const cases[][3] = {
        {"--engine 'pbrain-x --seed 1 --level 3' --engine 'pbrain-x --seed 1 --level=5'", "x-level=3",
         "x-level=5"},
        {"--engine build/pbrain-x --engine build/old/pbrain-x", "x", "x-old"},
        {"--engine 'x --weights runs/a/w.bin' --engine 'x --weights runs/b/w.bin'", "x-a", "x-b"},
        {"--engine x --engine-info k=-1 --engine x --engine-turn 400 --nodes 5", "x-k=-1", "x-turn=400"},
        {"--engine 'x -v' --engine 'x -v'", "x", "x-2"},
    };
    workbench_enter();
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const Json *settings = workbench_parse(resolve(cases[i][0]));
        ck_assert_str_eq(json_at(settings, "engines.0.name"), cases[i][1]);
        ck_assert_str_eq(json_at(settings, "engines.1.name"), cases[i][2]);
    }
}
END_TEST

START_TEST(bad_flags_are_named) {
    static const char *const cases[][2] = {
        {"--engine a", "at least two engines"},
        {"--turn 5s", "turn must be a whole number from 0 to 2000000000, not '5s'"},
        {"--size 27", "from 5 to 26"},
        {"--pairs nan", "pairs must be a whole number"},
        {"--rule 2", "rule must be freestyle (0)"},
        {"--shard 3/2", "shard must be K/N"},
        {"--sprt 5,0", "sprt must be two rising Elo values"},
        {"--turn --size 9", "--turn needs a value"},
        {"--colour red", "unknown flag --colour"},
        {"pbrain-x", "unexpected 'pbrain-x'"},
        {"--engine-name x --engine a", "must follow the --engine"},
        {"--engine a --engine-rule 1", "unknown flag --engine-rule"},
        {"--preset none", "unknown preset 'none'"},
        {"--engine a --engine b --info 'a b'", "info must be KEY=VALUE"},
        {"--info 'a=1\nEND'", "no control character"},
        {"--engine a --engine b --increment 5", "give --match"},
        {"--engine a --engine b --sprt 0,5 --shard 1/2", "one shard"},
        {"--engine a --engine-name x --engine b --engine-name x", "two engines are named 'x'"},
        {"--engine '\"a' --engine b", "a quote in the command is not closed"},
        {"--engine a --engine b --engine-joined-after 1 --gauntlet", "joined-after does not fit"},
        {"--settings missing.json", "cannot open missing.json"},
    };
    workbench_enter();
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const char *error = resolve(cases[i][0]);
        assert_contains(error, cases[i][1]);
    }
}
END_TEST

START_TEST(bad_files_are_named_with_the_line) {
    static const char *const cases[][2] = {
        {"{\n\"turns\": 5}", "s.json, line 2: unknown setting 'turns'"},
        {"{\"turn\": 5,\n\"turn\": 6}", "line 2: turn is set twice"},
        {"{\"turn\": [5]}", "line 1: turn must be written as on the command line"},
        {"{\"engines\": [\n{\"name\": \"a\"}]}", "line 2: an engine needs a command"},
        {"{\"engines\": \"a\"}", "engines must be a list"},
        {"{\"version\": 2}", "reads only version 1"},
        {"{\"format\": \"sente-results\"}", "the format must be"},
        {"[]", "must be an object"},
        {"{\"turn\": 5", "s.json, line 1: expected"},
    };
    workbench_enter();
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const char *error = resolve_file(cases[i][0]);
        assert_contains(error, cases[i][1]);
    }
}
END_TEST

START_TEST(the_example_settings_are_valid) {
    Error error = {""};
    MatchSettings *settings = match_settings_load("manager-configs/sente-match/settings.json", &error);
    ck_assert_msg(settings, "%s", error.text);
    match_settings_destroy(settings);
}
END_TEST

START_TEST(commands_split_at_blanks_outside_quotes) {
    Error error;
    char **words = command_line_split("  a\\ b \"c \\\"d\" 'e\\'f C:\\g\\\\h '' $x", &error);
    const char *const expected[] = {"a b", "c \"d", "e\\f", "C:\\g\\\\h", "", "$x", NULL};
    for (size_t i = 0; i < sizeof expected / sizeof *expected; i++) {
        ck_assert_pstr_eq(words[i], expected[i]);
    }
    free(words);

    Buffer line = {0};
    for (const char *const *word = expected; *word; word++) {
        command_line_add(&line, *word);
    }
    command_line_add(&line, "it's\\");
    words = command_line_split(line.bytes, &error);
    for (size_t i = 0; i < sizeof expected / sizeof *expected; i++) {
        ck_assert_str_eq(words[i], expected[i] ? expected[i] : "it's\\");
    }
    free(words);
    buffer_free(&line);
}
END_TEST

START_TEST(every_command_has_help_with_examples) {
    workbench_enter();
    Run run =
        workbench_run("for name in $(sente --help | sed -n 's/^  \\([a-z]*\\) .*/\\1/p'); do "
                      "sente $name --help | sed -n '/^Examples:/,$p' | grep -q \"sente $name\" || exit 1; "
                      "echo $name; done");
    ck_assert_int_eq(run.status, 0);
    assert_contains(run.out, "match\nreport\nopenings\n");
    assert_refused("sente mtach", "unknown command 'mtach'");
    assert_refused("sente", "Usage: sente COMMAND");
}
END_TEST

Suite *test_suite(void) {
    const TTest *const tests[] = {
        flags_and_files_say_the_same,
        flags_beat_the_file_which_beats_its_preset,
        another_limit_lifts_the_default_turn,
        names_come_from_the_commands,
        names_say_what_differs,
        bad_flags_are_named,
        bad_files_are_named_with_the_line,
        the_example_settings_are_valid,
        commands_split_at_blanks_outside_quotes,
        every_command_has_help_with_examples,
        NULL,
    };
    return suite_of("settings", tests);
}
