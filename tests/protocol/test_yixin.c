// The Yixin dialect, spoken to the real executable as Yixin-Board speaks it.
#include "protocol/brain.h"
#include "protocol/script.h"
#include "search/worker_pool.h"
#include "tests/protocol/conversation.h"

#include <stdlib.h>

#define HELLO "info show_detail 3\nyxshowinfo\nSTART 15\n"
// The opponent's open three in row 7, with nothing else to think of.
#define THREE "yxboard\n7,5,2\n0,0,1\n7,6,2\n14,0,1\n7,7,2\ndone\n"

START_TEST(rule_2_is_renju_only_in_the_dialect) {
    workbench_enter();
    expect(HELLO "INFO rule 2\nstart 15\nyxboard\n" FORK "done\nyxshowforbid\n", "OK;OK;FORBID 0707\\.;");
    expect("START 15\nINFO rule 2\nyxboard\n" FORK "done\nyxshowforbid\n", "OK;FORBID \\.;");
    assert_contains(converse(HELLO), "MESSAGE INFO MAX_THREAD_NUM 64\nMESSAGE INFO MAX_HASH_SIZE 20\nOK\n");
}
END_TEST

START_TEST(messages_use_the_labels_of_its_board) {
    workbench_enter();
    const char *output = converse(HELLO "board\n" FOUR "done\n");
    assert_contains(output, "MESSAGE REALTIME PV a11\nMESSAGE REALTIME BEST 4,0\n");
    assert_contains(output, "INFO EVAL +M1\nINFO WINRATE 1.00\nINFO BESTLINE 4,0\nINFO PV DONE\n");
    assert_contains(output, " pv a11\n4,0\n");
    // Nine rows of twelve.
    assert_contains(converse("yxshowinfo\nSTART 9 12\nboard\n" FOUR "done\n"), " pv a5\n4,0\n");
}
END_TEST

START_TEST(show_detail_chooses_marks_and_labels) {
    workbench_enter();
    for (int detail = 0; detail < 4; detail++) {
        Buffer input = {0};
        buffer_print(&input, HELLO "INFO show_detail %d\n" THREE "yxnbest 2\nturn 0,14\n", detail);
        const char *output = converse(buffer_text(&input));
        ck_assert_int_eq(count_occurrences(output, "REALTIME") > 0, detail & 1);
        ck_assert_int_eq(count_occurrences(output, "\nINFO ") > 0, detail >> 1);
        buffer_free(&input);
    }
}
END_TEST

START_TEST(several_lines_end_in_the_best_move) {
    workbench_enter();
    const char *output = converse(HELLO "INFO max_node 60000\nyxboard\n7,7,2\ndone\nyxnbest 3\n");
    assert_contains(output, "MESSAGE line 3/3 ");
    // One depth to an update, and a higher one for the next: else the board loses labels or keeps stale ones.
    long depth = 0;
    int groups = 0;
    const char *best = NULL;
    for (const char *at = strstr(output, "INFO DEPTH "); at; at = strstr(at + 1, "INFO DEPTH ")) {
        long next = strtol(at + strlen("INFO DEPTH "), NULL, 10);
        ck_assert(groups % 3 ? next == depth : next > depth);
        best = groups++ % 3 ? best : strstr(at, "BESTLINE ") + strlen("BESTLINE ");
        depth = next;
    }
    ck_assert(best && groups >= 6 && groups % 3 == 0);
    Buffer move = {0};
    buffer_print(&move, "\n%.*s\n", (int)strcspn(best, " \n"), best);
    assert_contains(output, buffer_text(&move));
    buffer_free(&move);
    expect(HELLO "yxnbest 0\nyxnbest\nyxnbest 99999999999\n",
           "OK;" ERROR("at least 1") ERROR("missing") MOVE);
}
END_TEST

START_TEST(every_defence_is_scored_and_the_losing_ones_are_marked) {
    workbench_enter();
    // After a block at 7,4, a four at 7,8 makes an open three in column 8 too.
    const char *output =
        converse(HELLO "INFO max_node 30000\nyxboard\n7,5,2\n0,0,1\n7,6,2\n14,0,1\n7,7,2\n0,14,1\n"
                       "8,8,2\n14,14,1\n9,8,2\ndone\nyxsearchdefend\n");
    assert_contains(output, "MESSAGE REALTIME POS 7,4\nMESSAGE REALTIME DONE 7,4\n");
    ck_assert_int_eq(count_occurrences(output, "MESSAGE REALTIME LOSE 7,4\n"), 1);
    assert_contains(output, "\n7,8\n");
    // With no threat to meet, there are more moves than yxnbest can show.
    assert_contains(converse(HELLO "INFO max_node 200000\nINFO evaluation classic\nINFO max_depth 2\n"
                                   "yxboard\n4,4,1\n10,10,2\ndone\nyxsearchdefend\n"),
                    "INFO PV 32\n");
}
END_TEST

START_TEST(each_analysis_answers_once_even_if_stopped_or_cornered) {
    static const char *const requests[] = {"yxnbest 5", "yxsearchdefend", "yxbalanceone 0",
                                           "yxbalancetwo -50"};
    workbench_enter();
    for (int i = 0; i < 4; i++) {
        Buffer input = {0};
        buffer_print(&input,
                     HELLO "INFO max_node -1\nINFO timeout_match 100000000\nINFO timeout_turn 2000000\n"
                           "yxboard\n7,7,2\ndone\n%s\nyxstop\nstart 15\n%s\nyxstop\nstart 5\nyxboard\n",
                     requests[i], requests[i]);
        for (int point = 0; point < 24; point++) {
            buffer_print(&input, "%d,%d,3\n", point % 5, point / 5);
        }
        // The last request has no limit and no stop, so it must end with the input.
        buffer_print(&input, "done\n%s\n%s\nstart 15\nyxboard\n7,7,2\ndone\n%s\n", requests[i], requests[i],
                     requests[i]);
#define TWO "[0-9,]+ [0-9,]+;"
        expect(buffer_text(&input), i < 3 ? "OK;" MOVE "OK;" MOVE "OK;4,4;" ERROR("full") "OK;" MOVE
                                          : "OK;" TWO "OK;" TWO "OK;4,4;" ERROR("full") "OK;" TWO);
        buffer_free(&input);
    }
}
END_TEST

START_TEST(blocked_moves_stay_blocked_until_freed) {
    workbench_enter();
#define ASK "start 15\nboard\n" FOUR "done\n"
#define OTHER "OK;([0-35-9]|1[0-4]|4,[1-9])[0-9,]*;"
    expect(HELLO "yxblock\n4,0\ndone\n" ASK ASK "yxblockundo\n4,0\ndone\n" ASK, "OK;" OTHER OTHER "OK;4,0;");
    expect(HELLO "yxblock\n4,0\ndone\nyxblockreset\n" ASK, "OK;OK;4,0;");
    expect(HELLO "yxblock\n4,0\n15,0\ndone\n" ASK, "OK;" ERROR("off the") "OK;4,0;");
    expect("START 15\nyxblock\n4,0\ndone\n" ASK, "OK;OK;4,0;");
#define PATH "0,0\n0,5\n1,0\n2,6\n2,0\n4,5\n3,0\n6,7\n4,0\ndone\n"
    expect(HELLO "yxblockpath\n" PATH ASK "yxblockpathundo\n" PATH ASK, "OK;" OTHER "OK;4,0;");
    expect(HELLO "yxblockpath\n" PATH "yxblockpathreset\n" ASK, "OK;OK;4,0;");
    expect(HELLO "yxblockpath\n9,9\n4,0\ndone\nyxblockpath\n40,40\ndone\n" ASK, "OK;OK;4,0;");

    Buffer input = {0};
    buffer_add(&input, HELLO "yxblock\n");
    for (int point = 0; point < 225; point++) {
        buffer_print(&input, "%d,%d\n", point % 15, point / 15);
    }
    buffer_add(&input, "done\n" ASK "yxblockundo\n13,2\ndone\n" ASK "start 15\nyxnbest 3\n");
    expect(buffer_text(&input), "OK;OK;4,0;OK;13,2;OK;13,2;");
    assert_contains(converse(buffer_text(&input)), "MESSAGE every legal move is blocked");
    buffer_free(&input);
}
END_TEST

// Of search number `index`, from 0.
static long nodes_of(const char *output, int index) {
    for (int i = 0; i <= index; i++) {
        output = strstr(output + 1, "\nOK\n");
        ck_assert_ptr_nonnull(output);
    }
    return strtol(strstr(output, " nodes ") + strlen(" nodes "), NULL, 10);
}

#define SEARCH "start 15\nboard\n7,7,1\n8,8,2\n9,6,1\n6,9,2\ndone\n"
#define TO_DEPTH "yxshowinfo\nINFO max_node 0\nINFO max_depth 7\n"

START_TEST(the_table_outlasts_start_until_it_is_cleared) {
    workbench_enter();
    const char *output = converse(TO_DEPTH SEARCH SEARCH "yxhashclear\n" SEARCH);
    ck_assert_int_ne(nodes_of(output, 1), nodes_of(output, 0));
    ck_assert_int_eq(nodes_of(output, 2), nodes_of(output, 0));
}
END_TEST

// The second table is sized for a far longer search than the first.
#define AFTER_LOADING(file)                                                                                  \
    TO_DEPTH "start 15\nINFO max_depth 14\nyxhashload\n" file "\nINFO max_depth 7\n" SEARCH

// The saved search is the deeper one. Entries of equal depth may cost nodes: a known move is reduced less.
START_TEST(a_saved_table_spares_a_later_process_the_search) {
    workbench_enter();
    const char *first = converse(TO_DEPTH "INFO max_depth 10\nyxshowhashusage\n" SEARCH
                                          "yxshowhashusage\nyxhashdump\nmy table\n");
    assert_contains(first, "hash saved: ");
    ck_assert_int_eq(count_occurrences(first, "hash usage 0.00% "), 1);
    ck_assert_int_eq(count_occurrences(first, "hash usage "), 2);
    const char *later = converse(AFTER_LOADING("my table"));
    assert_contains(later, "hash loaded: ");
    ck_assert_int_lt(nodes_of(later, 1), nodes_of(first, 0));
    ck_assert_int_lt(nodes_of(later, 1), nodes_of(converse(AFTER_LOADING("none")), 1));
}
END_TEST

START_TEST(table_files_harm_nothing) {
    workbench_enter();
    workbench_write("notes", "mine");
    expect(HELLO "yxhashdump\ntable\n" SEARCH "yxhashdump\nnotes\nyxhashdump\nnone/table\nyxhashload\nnotes\n"
                 "yxhashdump\ntable\nyxhashdump\ntable\nyxhashload\ntable\n",
           "OK;" ERROR("no table") "OK;" MOVE ERROR("stays as it is") ERROR("cannot write")
               ERROR("not a saved table"));
    ck_assert_str_eq(workbench_read("notes"), "mine");
    workbench_run(
        "head -c 100 table > cut; cp table old; cp table bent;"
        "printf X | dd of=old bs=1 seek=8 conv=notrunc; printf XXXX | dd of=bent bs=1 seek=68 conv=notrunc");
    expect(HELLO "yxhashload\ncut\nyxhashload\nold\nyxhashload\nbent\n",
           "OK;" ERROR("damaged") ERROR("another version") ERROR("damaged"));

    static const char script[] = HELLO SEARCH "yxhashdump\nscripted\n";
    Options options;
    Buffer out = {0};
    Error error;
    options_init(&options);
    ck_assert(script_run(&options, script, strlen(script), 100, &out, &error));
    assert_contains(buffer_text(&out), "ERROR a script cannot open files");
    buffer_free(&out);
}
END_TEST

START_TEST(hash_size_sets_the_memory_within_the_managers_limit) {
    Brain *brain = calloc(1, sizeof *brain);
    options_init(&brain->options);
    brain_set_option(brain, "hash_size", "65536");
    SearchOptions options = brain_options(brain).search;
    ck_assert_uint_eq(affordable_bytes(&options, (MemoryExcess){0, 0}, 1), 64 << 20);
    // Neither a wider network nor more threads take anything from it.
    const MemoryExcess wider = {8 << 20, 2 << 20};
    ck_assert_uint_eq(affordable_bytes(&options, wider, 4), 64 << 20);
    brain_set_option(brain, "max_memory", "300000000");
    options = brain_options(brain).search;
    ck_assert_uint_eq(affordable_bytes(&options, wider, 4), 64 << 20);
    brain_set_option(brain, "max_memory", "30000000");
    options = brain_options(brain).search;
    ck_assert_int_eq(options.max_memory, 30000000);
    ck_assert_uint_eq(affordable_bytes(&options, wider, 1),
                      affordable_bytes(&(SearchOptions){.max_memory = 30000000}, wider, 1));
    brain_set_option(brain, "hash_size", "-1");
    ck_assert_int_eq(brain->complaint_count, 1);
    free(brain);
}
END_TEST

START_TEST(an_unsupported_command_is_swallowed_whole) {
    static const char *const commands[] = {
        "yxdeletedatabaseall wlinstep 5\n7,7\n8,8\ndone\n",
        "yxeditlabeldatabase 3,3 A\n7,7\ndone\n",
        "yxedittvddatabase 1 87 0 0\ndone\n",
        "yxedittextdatabase \"\"done\n",
        "yxedittextdatabase \"to the\nend\nbegin\n\\\"done\\\" \\\\\"7,7\ndone\n",
        "yxsetbestmovedatabase\n7,7\ndone\n",
        "yxsetdatabase\nbegin\n",
        "yxdbtotxtall\nturn 7,7\n",
        "yxlibtodb\nC:\\start 20.lib\n",
        "yxforbid add 7 7 0\n",
        "yxdraw\n",
    };
    workbench_enter();
    for (size_t i = 0; i < sizeof commands / sizeof *commands; i++) {
        Buffer input = {0};
        buffer_print(&input, HELLO "yxboard\n" FOUR "done\n%syxquerydatabaseallt\n6,9\ndone\nyxnbest 1\n",
                     commands[i]);
        expect(buffer_text(&input), strstr(commands[i], "database") || strstr(commands[i], "db")
                                        ? "OK;" ERROR("pbrain-sente-book") "4,0;"
                                        : "OK;UNKNOWN [^;]*;4,0;");
        buffer_free(&input);
    }
    expect(HELLO "yxsetdatabase\nEND\nABOUT\n", "OK;");
}
END_TEST

Suite *test_suite(void) {
    return suite_of(
        "yixin", (const TTest *[]){rule_2_is_renju_only_in_the_dialect, messages_use_the_labels_of_its_board,
                                   show_detail_chooses_marks_and_labels, several_lines_end_in_the_best_move,
                                   every_defence_is_scored_and_the_losing_ones_are_marked,
                                   each_analysis_answers_once_even_if_stopped_or_cornered,
                                   blocked_moves_stay_blocked_until_freed,
                                   the_table_outlasts_start_until_it_is_cleared,
                                   a_saved_table_spares_a_later_process_the_search, table_files_harm_nothing,
                                   hash_size_sets_the_memory_within_the_managers_limit,
                                   an_unsupported_command_is_swallowed_whole, NULL});
}
