// The settings file and the log, with a copy of the real executable in a folder of its own.
#include "tests/protocol/conversation.h"

#define FOLDER "mozek \xC4\x8D"

static void install(void) {
    workbench_enter();
    ck_assert_int_eq(
        workbench_run("mkdir '" FOLDER "' && cp \"$(command -v pbrain-sente)\" '" FOLDER "/engine'").status,
        0);
}

// Asks for one move, which must come, and with nothing before OK.
static const char *play(const char *flags, const char *info) {
    Run run = workbench_run(
        "printf 'START 15\\r\\n%sTURN 7,7\\r\\n' | '" FOLDER "/engine' --max_node 3000 %s", info, flags);
    ck_assert_int_eq(run.status, 0);
    ck_assert_str_eq(run.errors, "");
    ck_assert(starts_with(run.out, "OK\n"));
    assert_contains(run.out, "MESSAGE depth ");
    return run.out;
}

START_TEST(info_beats_flags_which_beat_the_file) {
    install();
    workbench_write(FOLDER "/pbrain-sente.json",
                    "\xEF\xBB\xBF{\r\n\"version\": 1, \"max_depth\": 1\r\n}\r\n");
    assert_contains(play("", ""), "OK\nMESSAGE depth 1-");
    assert_contains(play("--max_depth 2", ""), "depth 2-");
    assert_contains(play("--max_depth 2", "INFO max_depth 3\\n"), "depth 3-");
    workbench_write(FOLDER "/engine.json", "{\"max_depth\": 2}");
    assert_contains(play("", ""), "depth 2-");
    workbench_write("other.json", "{\"max_depth\": 3}");
    assert_contains(play("--settings other.json", ""), "depth 3-");
    ck_assert_int_eq(count_occurrences(play("--settings=", ""), "depth 2-"), 0);
}
END_TEST

START_TEST(a_bad_file_is_reported_and_the_game_goes_on) {
    static const char *const cases[][2] = {
        {"{\"max_depth\": 1,\n\"thread_num\": -1}", "line 2: thread_num must be"},
        {"{\"col\\nour\": 1}", "no option \"col?our\""},
        {"{\"max_depth\": ", "engine.json"},
        {"{\"version\": 2}", "version"},
        {"{\"weights\": \"none.bin\"}", "none.bin"},
    };
    install();
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        workbench_write(FOLDER "/engine.json", cases[i][0]);
        const char *output = play("", "");
        assert_contains(output, "OK\nMESSAGE ignored the settings file: ");
        assert_contains(output, cases[i][1]);
    }
    assert_contains(play("--settings none.json", ""), "none.json");
}
END_TEST

START_TEST(the_log_holds_both_sides_in_order) {
    install();
    workbench_write(FOLDER "/engine.json", "{\"log\": \"talk.log\"}");
    play("", "");
    play("", "INFO log other.log\\n");
    const char *log = workbench_read(FOLDER "/talk.log");
    ck_assert_int_eq(count_occurrences(log, " # sente-log 1, Sente "), 2);
    ck_assert_int_eq(count_occurrences(log, " < TURN 7,7\n"), 2);
    ck_assert_int_eq(count_occurrences(log, " > OK\n"), 2);
    ck_assert(strstr(log, " < START 15\n") < strstr(log, " > OK\n"));
    ck_assert_int_ne(workbench_run("ls other.log || ls '" FOLDER "/other.log'").status, 0);
}
END_TEST

START_TEST(a_log_that_cannot_be_kept_costs_nothing) {
    install();
    assert_contains(play("--log none/talk.log", ""), "MESSAGE ignored the log: cannot write none/talk.log");
    workbench_run("dd if=/dev/null of=full.log bs=1 seek=16777206");
    play("--log full.log", "");
    ck_assert_str_eq(workbench_run("tr -d '\\0' < full.log | grep -c .").out, "1\n");
    assert_contains(play("--log full.log", ""), "full.log has reached the limit of 16 MB");
}
END_TEST

Suite *test_suite(void) {
    return suite_of("files", (const TTest *[]){info_beats_flags_which_beat_the_file,
                                               a_bad_file_is_reported_and_the_game_goes_on,
                                               the_log_holds_both_sides_in_order,
                                               a_log_that_cannot_be_kept_costs_nothing, NULL});
}
