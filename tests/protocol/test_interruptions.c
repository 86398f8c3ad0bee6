// Input that comes while the real executable is searching. The searches have no limit, so a request that
// goes unheard shows as a hang, and no test needs a stopwatch.
#include "tests/support/suite.h"
#include "tests/support/workbench.h"
#include "tools/process/process.h"

#include <string.h>

enum { PATIENCE_MS = 60000 };

typedef struct {
    ProcessGroup *group;
    Process *process;
    Buffer output;
} Talk;

static void say(Talk *talk, const char *text) {
    ck_assert(process_write(talk->process, text, strlen(text)));
}

// Reads until `text` has appeared that many times in all.
static void await(Talk *talk, const char *text, int times) {
    while (count_occurrences(buffer_text(&talk->output), text) < times) {
        char bytes[4096];
        int count = process_read(talk->process, bytes, sizeof bytes, PATIENCE_MS);
        ck_assert_msg(count > 0, "no \"%s\" in \"%.1000s\"", text, buffer_text(&talk->output));
        buffer_add_bytes(&talk->output, bytes, count);
    }
}

static Talk begin_endless_search(void) {
    Error error;
    Talk talk = {.group = process_group_create(&error)};
    talk.process = process_start(talk.group, (char *[]){BUILD_DIR "/pbrain-sente", NULL}, NULL, &error);
    ck_assert_msg(talk.process, "%s", error.text);
    say(&talk, "START 15\nINFO timeout_turn 2147483647\nBOARD\n0,0,2\nDONE\n");
    await(&talk, "OK\n", 1);
    return talk;
}

// Closes the input.
static void finish(Talk *talk) {
    ck_assert_str_eq(process_stop(talk->process, PATIENCE_MS).cause, "exit status 0");
    process_group_destroy(talk->group);
    buffer_free(&talk->output);
}

START_TEST(a_stop_gets_the_move_and_earlier_commands_wait_their_turn) {
    static const char *const stops[] = {"yxstop\n", "INFO timeout_turn 0\n", "END\n"};
    for (size_t i = 0; i < sizeof stops / sizeof *stops; i++) {
        Talk talk = begin_endless_search();
        say(&talk, "ABOUT\n");
        say(&talk, stops[i]);
        await(&talk, "name=", 1);
        const char *output = buffer_text(&talk.output);
        ck_assert(strchr(output, ',') < strstr(output, "name="));
        finish(&talk);
    }
}
END_TEST

START_TEST(the_end_of_input_stops_only_a_search_without_a_limit) {
    Talk talk = begin_endless_search();
    finish(&talk);
    workbench_enter();
    Run run = workbench_run("printf 'START 15\\nINFO max_depth 9\\nTURN 0,0\\n' | pbrain-sente");
    assert_contains(run.out, "MESSAGE depth 9-");
}
END_TEST

START_TEST(a_stop_does_not_carry_over_to_the_next_search) {
    Talk talk = begin_endless_search();
    say(&talk, "YXSTOP\nYXSTOP\nINFO max_depth 9\nRESTART\nTURN 1,1\n");
    await(&talk, "OK\nMESSAGE depth", 2);
    await(&talk, "MESSAGE depth 9-", 1);
    finish(&talk);
}
END_TEST

START_TEST(pondering_is_silent_and_gives_way_to_any_command) {
    Talk talk = begin_endless_search();
    say(&talk, "INFO pondering 1\nYXSTOP\nABOUT\n");
    await(&talk, "name=", 1);
    say(&talk, "INFO max_depth 2\nTURN 14,14\nABOUT\n");
    await(&talk, "name=", 2);
    say(&talk, "INFO max_depth 0\nABOUT\n");
    await(&talk, "\"\n", 3); // the end of each answer to ABOUT
    // A move has one comma, and the answer to ABOUT three.
    ck_assert_int_eq(count_occurrences(buffer_text(&talk.output), ","), 2 + 3 * 3);
    finish(&talk);
}
END_TEST

Suite *test_suite(void) {
    return suite_of("interruptions",
                    (const TTest *[]){a_stop_gets_the_move_and_earlier_commands_wait_their_turn,
                                      the_end_of_input_stops_only_a_search_without_a_limit,
                                      a_stop_does_not_carry_over_to_the_next_search,
                                      pondering_is_silent_and_gives_way_to_any_command, NULL});
}
