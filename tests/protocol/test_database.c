// Yixin-Board's database commands, in the brain with the book.
#include "base/random.h"
#include "tests/protocol/conversation.h"

#define HELLO "yxshowinfo\nINFO rule 2\nINFO evaluation classic\nSTART 15\n"
#define H8 "7,7\n"
#define H9 H8 "6,7\n"
#define I9 H9 "6,8\n"
#define J10 H9 "5,9\n"
#define ONE(moves) "yxquerydatabaseone\n" moves "done\n"
#define ALL(moves) "yxquerydatabaseallt\n" moves "done\n"
#define EDIT(fields, moves) "yxedittvddatabase " fields "\n" moves "done\n"
#define COMMENT(text, moves) "yxedittextdatabase \"" text "\"" moves "done\n"
#define SAID "MESSAGE DATABASE "
#define UNKNOWN_POSITION SAID "ONE 0 0 0 0\n"

// Each conversation has a process of its own.
static const char *ask(const char *commands) {
    Buffer input = {0};
    buffer_print(&input, HELLO "%s", commands);
    workbench_write("input", input.bytes);
    buffer_free(&input);
    return strstr(succeed("pbrain-sente-book --max_node 3000 < input"), "OK\n") + strlen("OK\n");
}

static bool holds(const char *condition) {
    return workbench_run("%s", condition).status == 0;
}

START_TEST(edits_are_kept_and_found_in_every_image) {
    workbench_enter();
    ck_assert_str_eq(ask(ALL(H8) ONE(H8)),
                     SAID "REFRESH\n" SAID "DONE\n" SAID "TEXT \"\"\n" UNKNOWN_POSITION);
    ck_assert(!holds("test -e sente.book"));
    ck_assert_str_eq(
        ask(EDIT("7 87 -29979 20", I9) EDIT("1 108 0 0", J10) EDIT("2 -1 -200 0", H9) EDIT("4 -1 0 14", H9)),
        SAID "ONE 119 -29979 20 3 w22\n" SAID "ONE 108 0 0 3 l*\n" SAID "ONE -1 -200 0 3 73%\n" SAID
             "ONE -1 -200 14 3 73%\n");
    ask("yxeditlabeldatabase 6,8 \xE8\x8A\xB1\xE6\x9C\x88"
        "A\n" H9 "done\n" COMMENT("why", I9));
    // Turned by a quarter. The tag is "w22", and the label is cut to whole characters.
    const char *turned = ask(ALL(H8 "7,8\n"));
    assert_contains(turned, SAID "6 8 7811634 -29979 20 3 1 \xE8\x8A\xB1\xE6\x9C\x88\n");
    assert_contains(turned, SAID "8 8 7811634 -29979 20 3 1 \xE8\x8A\xB1\xE6\x9C\x88\n");
    assert_contains(turned, SAID "9 9 27690 0 0 3 0 \n");
    ck_assert_int_eq(count_occurrences(turned, "\n"), 4 + 3);
    assert_contains(ask("yxeditlabeldatabase 6,6 \n" H9 "done\n" ALL(H9)),
                    SAID "6 8 7811634 -29979 20 3 1 \n");
    ck_assert_str_eq(ask("INFO rule 0\n" ONE(I9)), UNKNOWN_POSITION);
    ck_assert_str_eq(
        ask("yxsetbestmovedatabase\n" H9 "done\n" ONE(H9) "yxclearbestmovedatabase\n" H9 "done\n" ONE(H9)),
        SAID "ONE 33 -200 14 3 !\n" SAID "ONE -1 -200 14 3 73%\n");
}
END_TEST

START_TEST(any_comment_comes_back_as_it_was_typed) {
    static const char *const pieces[] = {"\n",   "\\\"",     "\\\\", " ",           "end\n",
                                         "done", "yxstop\n", "7,7",  "\xE6\x9C\x88"};
    Random random = {1};
    workbench_enter();
    for (int count = 0; count < 5000; count = 5 * count + 1) {
        Buffer text = {0};
        Buffer commands = {0};
        Buffer reply = {0};
        for (int i = 0; i < count; i++) {
            buffer_add(&text, pieces[random_below(&random, sizeof pieces / sizeof *pieces)]);
        }
        buffer_print(&commands, COMMENT("%s", H8) "yxquerydatabasetext\n" H8 "done\n", buffer_text(&text));
        buffer_print(&reply, SAID "TEXT \"%s\"\n", buffer_text(&text));
        ck_assert(strcmp(ask(commands.bytes), reply.bytes) == 0);
        buffer_free(&text);
        buffer_free(&commands);
        buffer_free(&reply);
    }
}
END_TEST

START_TEST(bad_edits_change_nothing) {
    static const char *const cases[][2] = {
        {EDIT("1 63 0 0", H8), "a tag is"},
        {EDIT("3 119 40000 0", H8), "a score lies"},
        {EDIT("4 -1 0 5", H8), "needs a tag or a score"},
        {EDIT("1", H8), "expected a mask"},
        {EDIT("1 119 0 0", H8 H8), "occupied"},
        {COMMENT("\xBB\xA8", H8), "not UTF-8"},
        {"yxeditlabeldatabase 20,20 A\n" H8 "done\n", "off the"},
        {"yxdeletedatabaseall wx\ndone\n", "no filter"},
        {"info database_readonly 1\n" COMMENT("no", H8), "read-only"},
        {"info database_readonly 1\nyxdeletedatabaseall\ndone\n", "read-only"},
    };
    workbench_enter();
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const char *reply = ask(cases[i][0]);
        ck_assert(starts_with(reply, "ERROR ") && count_occurrences(reply, "\n") == 1);
        assert_contains(reply, cases[i][1]);
    }
    ck_assert_str_eq(ask(ONE(H8)), UNKNOWN_POSITION);
}
END_TEST

#define BOARD "yxboard\n7,7,2\n6,7,1\n5,9,2\ndone\n"
#define ON "info usedatabase 1\n"

START_TEST(searches_are_kept_only_while_the_database_is_on) {
    workbench_enter();
    ask(BOARD "yxnbest 3\n" ON "info database_readonly 1\n" BOARD "yxnbest 3\ninfo database_readonly 0\n"
              "INFO level 5\n" BOARD "yxnbest 3\n");
    ck_assert(!holds("test -e sente.book"));

    // With a move blocked, the best of the others is not the position's score.
    assert_contains(ask(ON "yxblock\n6,8\ndone\n" BOARD "yxnbest 3\n" ONE(J10)), SAID "ONE -1 0 0 0\n");
    ck_assert_int_eq(count_occurrences(ask(ALL(J10)), " 3 0 \n"), 3);
    assert_contains(ask(ON BOARD "yxnbest 1\n" ONE(J10)), "%\n");

#define THREE "7,5\n0,0\n7,6\n0,2\n7,7\n0,4\n"
    const char *won =
        ask(ON "board\n7,5,1\n0,0,2\n7,6,1\n0,2,2\n7,7,1\n0,4,2\ndone\n" ONE(THREE) EDIT("1 119 0 0", THREE));
    assert_contains(won, "ONE 108 29997 0 3 l4\nERROR this position's result is proven");
}
END_TEST

// h9 has two children: i9 wins in 22, and j10 is undecided but has a lost move below it.
#define BELOW_I9 EDIT("2 -1 -29979 0", I9) EDIT("2 -1 5 0", I9 "0,0\n")
#define BELOW_J10 EDIT("2 -1 5 0", J10) EDIT("1 108 0 0", J10 "0,0\n")
#define TREE EDIT("2 -1 5 0", H9) BELOW_I9 BELOW_J10

START_TEST(deleting_follows_the_filter) {
    static const char *const cases[][2] = {
        {"", "deleted 4 "},
        {"w", "deleted 2 "},
        {"l", "deleted 0 "},
        {"lrecursive", "deleted 1 "},
        {"wlrecursive", "deleted 3 "},
        {"nonwl", "deleted 2 "},
        {"nonwlrecursive", "deleted 3 "},
        {"wlnosteprecursive", "deleted 1 "},
        {"wlinstep 21", "deleted 0 "},
        {"wlinsteprecursive 22", "deleted 2 "},
    };
    workbench_enter();
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        Buffer commands = {0};
        buffer_print(&commands, TREE "yxdeletedatabaseall %s\n" H9 "done\n" ONE(H9), cases[i][0]);
        const char *reply = ask(commands.bytes);
        assert_contains(reply, cases[i][1]);
        assert_contains(reply, "DONE\n" SAID "ONE -1 5 ");
        buffer_free(&commands);
    }
    const char *reply = ask(TREE "yxdeletedatabaseone\n" I9 "done\n" ONE(I9) ONE(I9 "0,0\n"));
    assert_contains(reply, UNKNOWN_POSITION SAID "ONE -1 5 ");
}
END_TEST

#define OPEN(file) "yxsetdatabase\n" file "\n"

START_TEST(a_users_file_changes_only_when_it_is_saved) {
    workbench_enter();
    ask(OPEN("new.db") COMMENT("first", H8) EDIT("1 119 0 0", I9) "yxsavedatabase\n");
    succeed("cp new.db mine.db && cp new.db first.db");

    assert_contains(ask(OPEN("mine.db") ON ALL(H8) COMMENT("second", H8) "yxdeletedatabaseone\n" I9
                                                                         "done\n" BOARD "yxnbest 2\n"),
                    "TEXT \"first\"");
    ck_assert(holds("cmp mine.db first.db"));
    // The unsaved changes are still there, and the file does not undo them.
    assert_contains(ask(OPEN("mine.db") ALL(H8) ONE(I9)), "TEXT \"second\"\n" UNKNOWN_POSITION);

    // Another program adds to the file.
    ask(OPEN("other.db") EDIT("1 100 0 0", H8 "0,0\n") "yxsavedatabase\n");
    succeed("cp other.db mine.db");
    assert_contains(ask(OPEN("mine.db") "yxsavedatabase\n"), SAID "SAVE START mine.db\n" SAID "SAVE DONE\n");
    succeed("cmp mine.db.orig other.db && cp mine.db saved.db");
    assert_contains(ask(OPEN("saved.db") ALL(H8) ONE(H8 "0,0\n")), "TEXT \"second\"\n" SAID "ONE 100 ");
}
END_TEST

START_TEST(a_bad_file_closes_the_dialog_and_leaves_the_open_database) {
    workbench_enter();
    workbench_write("bad.db", "no database");
    workbench_write("notes.txt", "no book");
    const char *reply =
        ask(EDIT("1 119 0 0", H8) OPEN("bad.db") OPEN("notes.txt") OPEN("nowhere/a.db") ONE(H8));
    ck_assert_int_eq(count_occurrences(reply, "LOAD START sente.book\n" SAID "LOAD DONE\nERROR "), 3);
    ck_assert_int_eq(count_occurrences(reply, "ONE 119 "), 2);
    ck_assert(!holds("test -e bad.db.book"));
    ck_assert_str_eq(workbench_read("notes.txt"), "no book");
}
END_TEST

START_TEST(files_are_merged_split_and_listed) {
    workbench_enter();
    workbench_write("game.sgf", "(;GM[4]SZ[15]RU[renju];B[hh];W[ig]C[from a library])");
    succeed("sente convert game.sgf game.lib");
    ask(TREE COMMENT("=1+\\\"2\\\"", H9) "yxlibtodb\ngame.lib\n" BOARD
                                         "yxdbsplit\npart.db\nINFO rule 0\n" COMMENT(
                                             "free", H8) "yxdbtotxt\nfree.csv\nyxdbtotxtall\nall.csv\n");
    assert_contains(ask(ALL(H8 "6,8\n")), "TEXT \"from a library\"");
    assert_contains(ask(OPEN("part.db") ONE(I9) ONE(J10 "0,0\n")), UNKNOWN_POSITION SAID "ONE 108 ");
    assert_contains(ask(OPEN("both.book") "yxdbmerge\npart.db\n" ONE(I9) "yxdbmerge\nsente.book\n" ONE(I9)),
                    "positions\n" SAID "ONE 119 ");
    ck_assert_str_eq(strchr(workbench_read("free.csv"), '\n'),
                     "\nfreestyle,15,15,h8,,white,,0,0,,\"free\"\n");
    assert_contains(workbench_read("all.csv"), ",black,,5,0,exact,\"'=1+\"\"2\"\"\"\n");
    ck_assert_int_eq(
        count_occurrences(ask("yxdbsplit\ngame.lib\nyxdbtotxtall\ngame.sgf\n"), "is not replaced"), 2);
}
END_TEST

START_TEST(a_typed_depth_or_score_is_no_search_of_the_engine) {
    static const char *const edits[] = {EDIT("4 -1 0 99", J10), EDIT("2 -1 50 0", J10)};
    workbench_enter();
    for (size_t i = 0; i < sizeof edits / sizeof *edits; i++) {
        succeed("rm -f sente.book*");
        ask(ON BOARD "yxnbest 2\n");
        const char *show = "sente book show sente.book --rule renju --json h8 h9 j10";
        ck_assert(starts_with(json_at(run_json(show), "search.weights"), "classic"));
        ask(edits[i]);
        ck_assert_str_eq(json_at(run_json(show), "search.weights"), "imported");
    }
}
END_TEST

START_TEST(a_book_is_read_once_another_program_has_made_it) {
    workbench_enter();
    ask(OPEN("other.book") EDIT("1 119 0 0", H8));
    workbench_write("before", HELLO "yxdbmerge\nmissing.db\n" ONE(H8));
    workbench_write("after", ONE(H8));
    succeed("touch replies; { cat before; until grep -q ONE replies; do sleep 0.05; done; "
            "test -e sente.book || cp other.book sente.book; cat after; } | pbrain-sente-book > replies");
    assert_contains(workbench_read("replies"), UNKNOWN_POSITION SAID "ONE 119 ");
}
END_TEST

Suite *test_suite(void) {
    const TTest *tests[] = {edits_are_kept_and_found_in_every_image,
                            any_comment_comes_back_as_it_was_typed,
                            bad_edits_change_nothing,
                            searches_are_kept_only_while_the_database_is_on,
                            deleting_follows_the_filter,
                            a_users_file_changes_only_when_it_is_saved,
                            a_bad_file_closes_the_dialog_and_leaves_the_open_database,
                            files_are_merged_split_and_listed,
                            a_typed_depth_or_score_is_no_search_of_the_engine,
                            a_book_is_read_once_another_program_has_made_it,
                            NULL};
    return suite_of("database", tests);
}
