// The Gomocup protocol, spoken to the real executable.
#include "base/buffer.h"
#include "base/random.h"
#include "protocol/script.h"
#include "tests/protocol/conversation.h"

#include <stdlib.h>
#include <string.h>

START_TEST(each_command_gets_its_reply) {
    workbench_enter();
    expect("", "");
    expect("ABOUT\n",
           "name=\"Sente\", version=\"[0-9.]+\", author=\"[^\"]+\", weights=\"network [0-9a-f]{8}\";");
    expect("START 15\nBEGIN\nTURN 0,0\nRESTART\nBEGIN\nEND\nABOUT\n", "OK;7,7;" MOVE "OK;7,7;");
    expect("RECTSTART 26,5\nBEGIN\nTURN 25,4\nSTART 20 20\nBOARD\nDONE\n", "OK;13,2;" MOVE "OK;10,10;");
    expect("START 15\nPLAY 3,4\nTAKEBACK 3,4\nBEGIN\n", "OK;3,4;OK;7,7;");
    expect("START 15\nBOARD\n" FOUR "DONE\n", "OK;4,0;");
    expect("START 15\nYXSTOP\nINFO folder C:\\x y\nINFO evaluate 1,1\nINFO\nHELLO\n", "OK;UNKNOWN [^;]*;");
}
END_TEST

START_TEST(the_report_has_its_shape) {
    workbench_enter();
    assert_contains(converse("START 15\nBOARD\n" FOUR "DONE\n"),
                    "\nMESSAGE depth 1-1 eval +M1 nodes 0 nps 0 time ");
    assert_contains(converse("START 15\nBOARD\n" FOUR "DONE\n"), " pv e1\n4,0\n");
    assert_contains(converse("START 15\nBOARD\n5,5,2\n6,5,2\n7,5,2\n8,5,2\nDONE\n"), " eval -M2 ");
}
END_TEST

START_TEST(lines_are_read_as_people_write_them) {
    workbench_enter();
    expect("\xEF\xBB\xBFstart\t15\r\n\r\n  Board \r0 , 0 , 1\r1,0,1\n\n2,\t0,1\r\n3,0,1\ndone", "OK;4,0;");
    Run utf16 = workbench_run("printf '\\377\\376A\\0B\\0O\\0U\\0T\\0\\r\\0\\n\\0' | pbrain-sente");
    assert_contains(utf16.out, "name=\"Sente\"");
    assert_contains(workbench_run("printf 'START 1\\0005\\n' | pbrain-sente").out, "ERROR");
}
END_TEST

START_TEST(a_bad_line_gets_one_error_and_changes_nothing) {
    static const char *const cases[][2] = {
        {"TURN 0,0", "occupied"},
        {"TURN 15,3", "off the 15 x 15"},
        {"TURN -1,3", "off the"},
        {"TURN 4294967300,0", "off the"},
        {"TURN 99999999999999999999,0", "too large"},
        {"TURN", "missing"},
        {"TURN 9,", "expected x,y"},
        {"TURN 9,9,9", "expected x,y"},
        {"TURN 9.5,9", "expected x,y"},
        {"PLAY 1,0", "occupied"},
        {"TAKEBACK 9,9", "empty"},
        {"START 4", "out of range"},
        {"START 27", "out of range"},
        {"RECTSTART 15", "width,height"},
        {"BEGIN", "empty board"},
        {"DONE", "without BOARD"},
        {"BOARD\n9,9,1\n9,9,2\n99,9,2\nDONE", "occupied"},
        {"YXBOARD\n9,9,4\nDONE", "1, 2 or 3"},
        {"BOARD\nnonsense\nDONE", "x,y,field"},
        {"BOARD\n9,9,1", "before DONE"},
    };
    workbench_enter();
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        Buffer input = {0};
        Buffer pattern = {0};
        buffer_print(&input, "START 15\nYXBOARD\n" FOUR "DONE\n%s\nTAKEBACK 6,7\nTURN 9,9\n", cases[i][0]);
        buffer_print(&pattern, "OK;" ERROR("%s") "OK;4,0;", cases[i][1]);
        expect(buffer_text(&input), buffer_text(&pattern));
        buffer_free(&input);
        buffer_free(&pattern);
    }
    expect("BEGIN\nTURN 1,1\nBOARD\n1,1,1\nDONE\nRESTART\n", "(" ERROR("START first") "){4}");
    expect("START 15\nBOARD\n1,1,1\n", "OK;");
    expect("START 15\nBOARD\n1,1,1\nEND\n", "OK;");
}
END_TEST

START_TEST(long_lines_are_refused) {
    workbench_enter();
    Buffer input = {0};
    buffer_print(&input, "START 15\nTURN %0100000d,1\nINFO folder %05000d\nBEGIN\n", 1, 1);
    expect(buffer_text(&input), "OK;" ERROR("too long") "7,7;");
    assert_contains(converse(buffer_text(&input)), "MESSAGE ignored INFO: the line is too long");
    buffer_free(&input);
}
END_TEST

START_TEST(a_full_board_has_no_move) {
    workbench_enter();
    Buffer input = {0};
    buffer_add(&input, "START 5\nYXBOARD\n");
    for (int i = 0; i < 24; i++) {
        buffer_print(&input, "%d,%d,3\n", i % 5, i / 5);
    }
    buffer_add(&input, "DONE\nTURN 4,4\nTAKEBACK 0,0\nTURN 0,0\n");
    expect(buffer_text(&input), "OK;" ERROR("full") "OK;4,4;");
    buffer_free(&input);
}
END_TEST

START_TEST(settings_come_at_any_time_and_last) {
    workbench_enter();
    expect("INFO rule 4\nSTART 20\nRESTART\nSTART 15\nYXBOARD\n" FORK
           "DONE\nYXSHOWFORBID\nINFO RULE 0\nYXSHOWFORBID\n",
           "OK;OK;OK;FORBID 0707\\.;FORBID \\.;");
    const char *output = converse("START 15\nINFO rule x\nINFO weights input\nABOUT\nBEGIN\nTURN 0,0\n");
    assert_contains(output, "\"\nMESSAGE ignored INFO: rule must be");
    assert_contains(output, "only be set on the command line");
    ck_assert_int_eq(count_occurrences(output, "ignored"), 2);
}
END_TEST

START_TEST(colours_follow_from_the_stones) {
    workbench_enter();
    // In any order, even counts make the side to move Black; one more opposing stone makes it White.
    expect(
        "INFO rule 4\nSTART 15\nYXBOARD\n0,0,2\n0,2,2\n7,5,1\n7,6,1\n5,7,1\n6,7,1\n0,4,2\n0,9,2\nDONE\nYXSHOWFORBID\n",
        "OK;FORBID 0707\\.;");
    expect("INFO rule 4\nSTART 15\nYXBOARD\n7,5,1\n7,6,1\n5,7,1\n6,7,1\nDONE\nYXSHOWFORBID\n",
           "OK;FORBID 0707\\.;");
    // An overline wins for White alone.
    const char *overline =
        "INFO rule 4\nSTART 15\nBOARD\n0,0,1\n1,0,1\n2,0,1\n4,0,1\n5,0,1\n0,5,2\n2,6,2\n4,5,2\n6,7,2\n9,9,2\n";
    Buffer input = {0};
    buffer_print(&input, "%s14,14,2\nDONE\n", overline);
    expect(buffer_text(&input), "OK;3,0;");
    buffer_clear(&input);
    buffer_print(&input, "%sDONE\n", overline);
    ck_assert_int_eq(count_occurrences(converse(buffer_text(&input)), "\n3,0\n"), 0);
    buffer_free(&input);
    // After YXBOARD, TURN is the move of the side on turn.
    expect(
        "START 15\nYXBOARD\n9,9,2\n0,5,1\n0,0,2\n2,6,1\n1,0,2\n4,5,1\n2,0,2\n6,7,1\n3,0,2\nDONE\nTURN 12,3\n",
        "OK;4,0;");
}
END_TEST

START_TEST(dead_stones_block_both_sides_and_count_for_neither) {
    workbench_enter();
    expect(
        "INFO rule 2\nSTART 15\nBOARD\n0,0,3\n1,0,3\n2,0,3\n3,0,3\n3,9,3\n4,9,2\n5,9,2\n6,9,2\n7,9,2\nDONE\n",
        "OK;8,9;");
}
END_TEST

START_TEST(a_flood_of_commands_loses_none) {
    workbench_enter();
    Run run = workbench_run(
        "(echo START 15; echo TURN 1,1; yes ABOUT | head -n 100000) | pbrain-sente --max_node 50000 | grep -c name=");
    ck_assert_str_eq(run.out, "100000\n");
}
END_TEST

START_TEST(random_lines_never_break_it) {
    static const char *const words[] = {"START ",    "RECTSTART ", "TURN ",      "PLAY ",
                                        "TAKEBACK ", "BEGIN\n",    "BOARD\n",    "YXBOARD\n",
                                        "DONE\n",    "RESTART\n",  "INFO rule ", "YXSHOWFORBID\n",
                                        "",          "",           "",           "\x01\xFF"};
    workbench_enter();
    Random random = {1};
    Buffer input = {0};
    buffer_add(&input, "INFO max_node 50\n");
    for (int line = 0; line < 4000; line++) {
        buffer_add(&input, words[random_below(&random, sizeof words / sizeof *words)]);
        for (int numbers = random_below(&random, 4); numbers > 0; numbers--) {
            buffer_print(&input, numbers > 1 ? "%d," : "%d", random_below(&random, numbers == 1 ? 7 : 10));
        }
        buffer_add_char(&input, '\n');
    }
    buffer_add(&input, "ABOUT\n");
    const char *output = converse(buffer_text(&input));
    ck_assert_int_gt(count_occurrences(output, "MESSAGE depth"), 50);
    assert_contains(output, "name=");
    buffer_free(&input);
}
END_TEST

START_TEST(a_script_runs_in_this_process_within_its_bounds) {
    static const char script[] = "START 15\nINFO max_node 999999999999\nINFO thread_num 8\nTURN 0,0\nABOUT";
    Options options;
    Buffer out = {0};
    Error error;
    options_init(&options);
    ck_assert(script_run(&options, script, strlen(script), 300, &out, &error));
    assert_contains(buffer_text(&out), "\nname=");
    ck_assert_int_le(strtol(strstr(buffer_text(&out), " nodes ") + strlen(" nodes "), NULL, 10), 600);
    buffer_free(&out);
}
END_TEST

START_TEST(flags_work_and_bad_ones_are_named) {
    workbench_enter();
    assert_contains(workbench_run("pbrain-sente --help").out, "--timeout_turn");
    assert_contains(workbench_run("pbrain-sente --version").out, "pbrain-sente ");
    assert_contains(workbench_run("echo ABOUT | pbrain-sente --force-utf8 --rule=renju").out, "name=");
    assert_refused("pbrain-sente --thread_num x", "thread_num must be");
    assert_refused("pbrain-sente --colour", "no option \"colour\"");
    Run missing = workbench_run("pbrain-sente --weights none.bin < /dev/null");
    assert_contains(missing.errors, "none.bin");
    ck_assert_int_eq(missing.status, 1);
}
END_TEST

START_TEST(a_finished_game_gets_a_move_but_no_score) {
    workbench_enter();
    const char *output = converse("START 15\nBOARD\n" FOUR "0,9,2\n1,9,2\n2,9,2\n3,9,2\n4,9,2\nDONE\n");
    assert_contains(output, "MESSAGE the game is over: the opponent has five\n4,0\n");
    ck_assert_int_eq(count_occurrences(output, "eval"), 0);
}
END_TEST

Suite *test_suite(void) {
    return suite_of(
        "commands",
        (const TTest *[]){each_command_gets_its_reply, the_report_has_its_shape,
                          lines_are_read_as_people_write_them, a_bad_line_gets_one_error_and_changes_nothing,
                          long_lines_are_refused, a_full_board_has_no_move,
                          settings_come_at_any_time_and_last, colours_follow_from_the_stones,
                          dead_stones_block_both_sides_and_count_for_neither, a_flood_of_commands_loses_none,
                          random_lines_never_break_it, a_script_runs_in_this_process_within_its_bounds,
                          flags_work_and_bad_ones_are_named, a_finished_game_gets_a_move_but_no_score, NULL});
}
