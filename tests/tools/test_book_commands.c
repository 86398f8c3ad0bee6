// `sente book`, and the book in other commands.
#include "base/file.h"
#include "base/random.h"
#include "book/book.h"
#include "tests/support/suite.h"
#include "tests/support/workbench.h"
#include "tools/cli/system.h"

#include <signal.h>

static const char LIBRARY[] =
    "(;RU[renju];B[hh]C[centre]HO[1](;W[hg]C[direct\nopening]LB[ig:D4];B[ig])(;W[ig]C[é\x1b[2J]))";

static const Json *show(const char *arguments) {
    return json_of(workbench_run("sente book show --json %s", arguments));
}

START_TEST(a_library_and_games_are_shown_for_any_image) {
    workbench_enter();
    workbench_write("a.sgf", LIBRARY);
    workbench_write("games.sgf", "(;RU[renju]PB[Ann]PW[Bo]RE[W+];B[hh];W[hi];B[ii])");
    succeed("sente convert a.sgf a.lib && sente convert a.lib copy.lib --strict && cmp a.lib copy.lib");
    ck_assert_str_eq(succeed("sente book import a.book a.lib games.sgf"),
                     "Saved a.lib: 4 moves, 2 lines, 3 comments, 1 label, 5 new positions\n"
                     "Saved games.sgf: 1 game, 1 new game, 0 new positions\n");
    const char *text = succeed("sente book show a.book h8");
    assert_contains(text, "White to move.\ncentre\n");
    assert_contains(text, "\nh9                         1      +1 =0 -0        direct / opening\n");
    assert_contains(text, "é [2J\n");
    assert_contains(text, "Ann - Bo, 0-1, 3 moves");
    const Json *json = show("a.book h8 g8");
    ck_assert_str_eq(json_at(json, "comment"), "direct\nopening");
    ck_assert_str_eq(json_at(json, "moves.0.label"), "D4");
    ck_assert_str_eq(json_at(json, "moves.0.games.white"), "1");
    assert_contains(succeed("sente book show a.book h8 --rule standard"), "--rule renju --size 15");

    succeed("sente book merge b.book a.book && sente book export b.book b.lib && cmp a.lib b.lib");
    assert_contains(succeed("sente book export b.book - h8 h9 --games --to txt"), "h8 h7 i7");
    succeed("sente book export b.book c.lib --encoding windows-1252");
    assert_contains(succeed("sente convert c.lib --encoding windows-1252 --to sgf -"), "C[é");
    assert_refused("sente book export b.book d.lib --encoding koi8-r", "cannot hold the text");
    assert_refused("sente book export b.book c.lib", "--force");
    assert_refused("sente book export b.book b.book --to db --force", "b.book");
    assert_refused("sente book import a.lib a.sgf", "a.lib is not a book");
    assert_refused("sente book import new.book missing.lib", "no file missing.lib");
    assert_refused("sente convert h8 --size 20 big.lib", "15 x 15");
    ck_assert(!file_exists("new.book") && !file_exists("d.lib"));
}
END_TEST

START_TEST(nothing_is_left_out_unsaid) {
    workbench_enter();
    workbench_write("a.sgf", LIBRARY);
    workbench_write("games.sgf", "(;RU[freestyle];B[hh];W[hi])(;SZ[20]RU[freestyle];B[aa])");
    succeed("sente book import a.book a.sgf games.sgf");
    assert_contains(succeed("sente book show a.book h8"), "This is freestyle. The book has other positions");
    ck_assert_int_eq(count_occurrences(succeed("sente book show a.book h8 --rule renju"), "other"), 0);
    assert_refused("sente book export a.book a.db --size 15", "--rule renju");
    assert_refused("sente book export a.book a.db --rule freestyle", "--size 20");
    assert_refused("sente book export a.book a.lib h8", "--rule renju");
    ck_assert_str_eq(workbench_run("sente book export a.book a.lib h8 --rule renju").errors, "");
    assert_contains(workbench_run("sente book export a.book a.db").errors, "their positions: 2");
    Run run = workbench_run("sente book export a.book b.lib --rule freestyle --size 15");
    assert_contains(run.errors, "their positions: 1");
    assert_contains(run.errors, "not freestyle");

    workbench_write("timed.sgf", "(;RU[renju];B[hh]C[my plan](;W[hg]C[12 ms])(;W[ig]))");
    succeed("sente book import b.book timed.sgf");
    assert_contains(succeed("sente book export b.book - --games --to sgf"), "my plan");
}
END_TEST

START_TEST(analyses_reviews_and_games_use_the_book) {
    workbench_enter();
    const Json *deep = workbench_parse(succeed(
        "sente analyse --book a.book h8 i9 j6 --option evaluation=classic --depth 6 --lines 1 --json"));
    const Json *shallow = workbench_parse(succeed(
        "sente analyse --book a.book j6 i9 h8 --option evaluation=classic --depth 2 --lines 1 --json"));
    const char *best = json_at(deep, "lines.0.move");
    ck_assert_str_eq(json_at(shallow, "lines.0.move"), best);
    ck_assert_str_eq(json_at(shallow, "lines.0.depth"), "6");
    ck_assert_str_eq(json_at(show("a.book h8 i9 j6"), "best"), best);
    assert_contains(json_at(show("a.book h8 i9 j6"), "search.weights"), "classic");

    assert_contains(succeed("echo resign | sente play --book a.book --as black h8 i9 j6"),
                    ", from the book.");
    ck_assert_str_eq(json_at(show("a.book h8 i9 j6"), "games.white"), "1");
    const char *game = "printf 'START 15\\nINFO max_node 50\\nBOARD\\n7,7,2\\n8,8,1\\n9,5,2\\nDONE\\n' |";
    assert_contains(workbench_run("%s pbrain-sente-book --book a.book --book_moves 1", game).out,
                    "depth 6-6");
    ck_assert_int_eq(
        count_occurrences(workbench_run("%s pbrain-sente-book --book a.book", game).out, "depth 6-6"), 0);
    assert_contains(workbench_run("%s pbrain-sente --book a.book", game).out, "only pbrain-sente-book");

    workbench_write("game.txt", "h8 a1 i8 a3 j8 a5 k8 a7 l8\n");
    succeed(
        "sente review game.txt --book a.book --nodes 500 && sente review game.txt --all --book a.book --nodes 500");
    const Json *won = show("a.book h8 a1 i8 a3 j8 a5");
    ck_assert_str_eq(json_at(won, "win_in"), "3");
    ck_assert_str_eq(json_at(won, "games.count"), "1");
}
END_TEST

START_TEST(a_failure_leaves_no_new_book) {
    workbench_enter();
    workbench_write("a.sgf", LIBRARY);
    workbench_write("bad.lib", "text");
    assert_refused("sente book import a.book bad.lib a.sgf", "no RenLib library");
    assert_refused("sente book merge a.book a.sgf", "not a book");
    assert_refused("sente analyse --book a.book h8 h8", "h8");
    assert_refused("sente analyse --book a.book h8 --infinite --time 5", "either");
    assert_refused("sente analyse --book a.book h8 --svg ./a.book --force", "is the book");
    assert_refused("sente review --book a.book --all a.sgf --sgf a.book --force", "is the book");
    assert_refused("sente review --book a.book --all bad.lib", "no RenLib library");
    assert_refused("sente play --book a.book h8 h8", "h8");
    assert_refused("sente analyse --book missing/a.book h8 --infinite", "missing/a.book");
    ck_assert_str_eq(succeed("ls"), "a.sgf\nbad.lib\n");
    assert_refused("sente book import a.book a.sgf bad.lib", "no RenLib library");
    assert_refused("sente book import a.book bad.lib", "no RenLib library");
    ck_assert_str_eq(json_at(show("a.book h8"), "comment"), "centre");
}
END_TEST

START_TEST(a_book_that_appears_meanwhile_is_added_to) {
    workbench_enter();
    workbench_write("a.sgf", LIBRARY);
    Error error;
    Book *idle = book_open("a.book", BOOK_WRITE_LATER, &error);
    Book *late = book_open("a.book", BOOK_WRITE_LATER, &error);
    succeed("sente book import a.book a.sgf");
    BookPosition position;
    book_position_reset(&position, RULE_RENJU, 15, 15);
    ck_assert(book_add(late, &position, &(BookEntry){.comment = "late"}, &error));
    book_close(late);
    book_close(idle);
    ck_assert_str_eq(json_at(show("a.book"), "comment"), "late");
    ck_assert_str_eq(json_at(show("a.book h8"), "comment"), "centre");
}
END_TEST

START_TEST(a_signal_ends_the_wait_for_another_writer) {
    workbench_enter();
    workbench_write("a.sgf", LIBRARY);
    succeed("sente book import a.book a.sgf");
    Error error;
    Book *writer = book_open("a.book", BOOK_WRITE, &error);
    ck_assert(writer && book_begin(writer, &error));
    // Its first update shows that it catches signals, and it saves its lines even after one.
    pid_t id = workbench_start("sente analyse --book a.book h8 i9 --infinite --live --json >updates");
    workbench_await_lines("updates", 1);
    kill(id, SIGTERM);
    Run run = workbench_finish(id);
    assert_contains(run.errors, "a.book is being written by another program; stopped waiting");
    ck_assert_int_eq(run.status, 2);
    book_close(writer);
}
END_TEST

START_TEST(an_encoding_for_one_file_garbles_no_other) {
    workbench_enter();
    workbench_write("a.sgf", "(;CA[UTF-8]RU[renju];B[hh]C[é])");
    workbench_write("wrong.sgf", "(;CA[UTF-8]RU[renju];B[aa]C[\xE8])");
    succeed("SENTE_ENCODING=windows-1252 sente convert a.sgf a.lib");
    assert_refused("sente convert a.sgf b.lib --encoding windows-1252", "that it declares");
    assert_refused("sente convert a.lib a.sgf b.sgf --encoding windows-1252", "that it declares");
    assert_refused("sente book import a.book a.lib a.sgf --encoding windows-1252", "that it declares");
    succeed("sente book export a.book a.db");
    succeed("sente book import a.book a.lib a.db wrong.sgf --encoding windows-1252");
    succeed("SENTE_ENCODING=windows-1252 sente book import a.book a.lib a.sgf");
    ck_assert_str_eq(json_at(show("a.book h8"), "comment"), "é");
    ck_assert_str_eq(json_at(show("a.book a15"), "comment"), "è");

    assert_contains(succeed("sente convert a.sgf - --to sgf --strict --encoding windows-1252"), "C[Ã©]");
    assert_contains(workbench_run("sente book import b.book a.sgf --encoding windows-1252").errors,
                    "that it declares");
    ck_assert_str_eq(json_at(show("b.book h8"), "comment"), "Ã©");
}
END_TEST

START_TEST(a_database_that_belies_its_declaration_is_damaged) {
    workbench_enter();
    workbench_write("a.sgf", "(;RU[renju];B[hh]C[a~])");
    succeed("sente book import a.book a.sgf && sente book export a.book a.db");
    succeed("LC_ALL=C tr '~' '\\377' <a.db >bad.db && LC_ALL=C tr F X <bad.db >odd.db");
    assert_refused("sente book import b.book bad.db", "it declares UTF-8, but the text of record 3");
    assert_refused("sente book import b.book bad.db --encoding windows-1252", "it declares UTF-8");
    assert_refused("sente book import b.book odd.db", "'UTX-8', which this system does not know");
    assert_contains(workbench_run("sente book import b.book bad.db --encoding utf-8").errors,
                    "record 3 is damaged");
    ck_assert_str_eq(json_at(show("b.book h8"), "comment"), "a\uFFFD");
}
END_TEST

enum { GAMES_IN_FILE = 40 };

static void write_games(Random *random, const char *path) {
    Buffer games = {0};
    for (int game = 0; game < GAMES_IN_FILE; game++) {
        for (int move = 0; move < 15; move++) {
            buffer_print(&games, "%c%d ", 'a' + move, 1 + (int)(random_next(random) % 15));
        }
        buffer_add_char(&games, '\n');
    }
    workbench_write(path, games.bytes);
    buffer_free(&games);
}

static int count_games(void) {
    int64_t count = 0;
    ck_assert(text_to_integer(json_at(show("a.book --games 0"), "games.count"), &count));
    return (int)count;
}

START_TEST(a_kill_or_a_full_disk_leaves_whole_files_and_all_that_were_reported) {
    workbench_enter();
    Random random = {3};
    write_games(&random, "first.txt");
    succeed("sente book import a.book first.txt");
    for (int round = 0; round < 8; round++) {
        write_games(&random, "1.txt");
        write_games(&random, "2.txt");
        write_games(&random, "3.txt");
        int before = count_games();
        Run run;
        if (round % 4 == 0) {
            // In blocks of 512 bytes or more: too few for the log of three files.
            run = workbench_run("trap '' XFSZ; ulimit -f 100; sente book import a.book 1.txt 2.txt 3.txt");
            assert_contains(run.errors, "a.book");
            ck_assert_int_eq(run.status, 2);
        } else {
            pid_t id = workbench_start("sente book import a.book 1.txt 2.txt 3.txt");
            system_sleep_ms((int)(random_next(&random) % 60));
            kill(id, SIGKILL);
            run = workbench_finish(id);
        }
        int added = count_games() - before;
        ck_assert_int_eq(added % GAMES_IN_FILE, 0);
        ck_assert_int_ge(added / GAMES_IN_FILE, count_occurrences(run.out, "Saved"));
    }
    succeed("sente book merge b.book a.book");
}
END_TEST

Suite *test_suite(void) {
    return suite_of("book commands",
                    (const TTest *[]){
                        a_library_and_games_are_shown_for_any_image, nothing_is_left_out_unsaid,
                        analyses_reviews_and_games_use_the_book, a_failure_leaves_no_new_book,
                        a_book_that_appears_meanwhile_is_added_to, a_signal_ends_the_wait_for_another_writer,
                        an_encoding_for_one_file_garbles_no_other,
                        a_database_that_belies_its_declaration_is_damaged,
                        a_kill_or_a_full_disk_leaves_whole_files_and_all_that_were_reported, NULL});
}
