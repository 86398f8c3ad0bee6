// The store: keys, entries, and what may replace what.
#include "base/file.h"
#include "base/heap.h"
#include "book/analysis.h"
#include "book/children.h"
#include "book/choice.h"
#include "book/files.h"
#include "engine/notation.h"
#include "tests/book/books.h"
#include "tests/support/suite.h"
#include "tests/support/workbench.h"

#include <sqlite3.h>
#include <string.h>

static bool same_key(const BookPosition *a, const BookPosition *b) {
    BookKey first;
    BookKey second;
    book_key(a, &first);
    book_key(b, &second);
    return first.length == second.length && memcmp(first.bytes, second.bytes, (size_t)first.length) == 0;
}

static Point random_move(Random *random, const BookPosition *position) {
    Point move = NO_POINT;
    while (!book_position_allows(position, move)) {
        move = point_at((int)(random_next(random) % (unsigned)position->width),
                        (int)(random_next(random) % (unsigned)position->height));
    }
    return move;
}

START_TEST(every_image_finds_the_entry_turned_its_way) {
    static const int SIZES[][2] = {{15, 15}, {16, 16}, {26, 26}, {5, 9}, {15, 17}};
    Random random = {26};
    Book *book = open_book(NULL);
    for (int round = 0; round < 200; round++) {
        int width = SIZES[round % 5][0];
        int height = SIZES[round % 5][1];
        Rule rule = ALL_RULES[round / 5 % RULE_COUNT];
        Symmetry symmetry = (Symmetry)(random_next(&random) % (unsigned)symmetry_count(width, height));
        BookPosition position;
        BookPosition image;
        book_position_reset(&position, rule, width, height);
        book_position_reset(&image, rule, width, height);
        for (int i = 0; i < 8 + round % 30; i++) {
            Point move = i % 11 == 10 ? PASS : random_move(&random, &position);
            book_position_play(&position, move);
            book_position_play(&image, symmetry_apply(symmetry, move, width, height));
        }
        BookKey key;
        BookPosition decoded;
        book_key(&position, &key);
        ck_assert(book_position_from_key(&decoded, key.bytes, key.length) && same_key(&decoded, &image));

        Point best = random_move(&random, &position);
        Point turned = symmetry_apply(symmetry, best, width, height);
        BookEntry entry = {0};
        book_entry_set_search(&entry, round, 7, best, "classic");
        book_entry_set_label(&entry, &position, best, "A");
        book_entry_add_move(&entry, &position, best);
        ASSERT_OK(book_add(book, &position, &entry, &error) && book_get(book, &image, &entry, &error));
        ck_assert(entry.found && entry.search.score == round && entry.search.move == turned);
        ck_assert_int_eq(entry.moves.points[0], turned);
        ck_assert_str_eq(book_entry_label(&entry, &image, turned), "A");
        book_position_play(&image, PASS);
        ASSERT_OK(book_get(book, &image, &entry, &error));
        ck_assert(!entry.found);
    }
    BookSection *sections = NULL;
    int count = 0;
    ASSERT_OK(book_sections(book, &sections, &count, &error));
    ck_assert_int_eq(count, 5 * RULE_COUNT);
    heap_free(sections);
    book_close(book);
}
END_TEST

// Stored books depend on these bytes.
START_TEST(a_key_is_that_of_version_1) {
    static const uint8_t WANTED[] = {4, 15, 15, 0, 7, 96, 112, 255, 97};
    BookPosition position = position_of("h8 h9 i9");
    BookKey key;
    book_key(&position, &key);
    ck_assert_int_eq(key.length, sizeof WANTED);
    ck_assert_mem_eq(key.bytes, WANTED, sizeof WANTED);
}
END_TEST

static void add_search(Book *book, const char *moves, int score, int depth, const char *best) {
    BookPosition position = position_of(moves);
    BookEntry entry = {0};
    book_entry_set_search(&entry, score, depth, *best ? point_of(best) : NO_POINT, "classic");
    ASSERT_OK(book_add(book, &position, &entry, &error));
}

START_TEST(a_search_replaces_only_a_shallower_search) {
    Book *book = open_book(NULL);
    BookPosition position = position_of("h8 i9 j6");
    BookEntry entry = {.claim = {BOOK_LOSS, 0, 30}};
    book_entry_set_comment(&entry, "mine");
    ASSERT_OK(book_put(book, &position, &entry, &error));
    add_search(book, "h8 i9 j6", 10, 12, "g7");
    add_search(book, "j6 i9 h8", 99, 11, "a1");
    ASSERT_OK(book_get(book, &position, &entry, &error));
    ck_assert(book_entry_score(&entry) == 10 && entry.search.move == point_of("g7"));
    add_search(book, "h8 i9 j6", SCORE_WIN - 9, 3, "i7");
    add_search(book, "h8 i9 j6", -50, 40, "g8");
    add_search(book, "h8 i9 j6", SCORE_WIN - 11, 50, "g9");
    ASSERT_OK(book_get(book, &position, &entry, &error));
    ck_assert(book_entry_score(&entry) == SCORE_WIN - 9 && entry.proof.move == point_of("i7"));
    ck_assert(entry.search.depth == 40 && entry.claim.outcome == BOOK_LOSS);
    ck_assert_str_eq(entry.comment, "mine");
    book_entry_free(&entry);
    book_close(book);
}
END_TEST

START_TEST(an_import_replaces_sentes_search_only_with_a_deeper_score) {
    static const struct {
        int depth;
        BookBound bound;
        int score;
    } IMPORTS[] = {{12, BOOK_EXACT, 10}, {30, BOOK_UPPER, 10}, {30, BOOK_LOWER, 10}, {13, BOOK_EXACT, 99}};
    BookPosition position = position_of("h8");
    for (size_t i = 0; i < sizeof IMPORTS / sizeof *IMPORTS; i++) {
        BookEntry entry = {0};
        BookEntry other = {.search = {true, 99, IMPORTS[i].depth, IMPORTS[i].bound, NO_POINT, BOOK_IMPORTED}};
        book_entry_set_search(&entry, 10, 12, NO_POINT, "classic");
        book_entry_merge(&entry, &other, &position);
        ck_assert_int_eq(book_entry_score(&entry), IMPORTS[i].score);
    }
}
END_TEST

START_TEST(a_claim_keeps_its_depth_and_its_length) {
    static const BookClaim CLAIMS[] = {{BOOK_WIN, 0, 30},
                                       {BOOK_WIN, SCORE_WIN - 9, 2},
                                       {BOOK_LOSS, 0, 10},
                                       {BOOK_WIN, 0, 40},
                                       {BOOK_WIN, 0, 1}};
    BookPosition position = position_of("h8");
    BookEntry entry = {0};
    for (size_t i = 0; i < sizeof CLAIMS / sizeof *CLAIMS; i++) {
        book_entry_merge(&entry, &(BookEntry){.claim = CLAIMS[i]}, &position);
        ck_assert_int_eq(entry.claim.outcome, BOOK_WIN);
    }
    ck_assert(entry.claim.score == SCORE_WIN - 9 && entry.claim.depth == 40);
}
END_TEST

static void add_expanded(Book *book, const char *moves, int score, const char *move) {
    BookPosition position = position_of(moves);
    BookEntry entry = {.has_backed_up = true, .backed_up = score};
    book_entry_add_move(&entry, &position, point_of(move));
    ASSERT_OK(book_add(book, &position, &entry, &error));
}

START_TEST(a_merge_backs_up_the_further_expansion_whichever_book_has_it) {
    Book *books[] = {open_book(NULL), open_book(NULL)};
    for (int i = 0; i < 2; i++) {
        add_expanded(books[i], "h8", i ? 70 : 10, "i9");
        add_expanded(books[i], "h8 i9", i ? -70 : -10, "j6");
        add_search(books[i], "h8 i9 j6", 10, 9, "g7");
    }
    add_expanded(books[1], "h8 i9 j6", 70, "g7");
    add_search(books[1], "h8 i9 j6 g7", -70, 9, "");
    for (int first = 0; first < 2; first++) {
        Book *merged = open_book(NULL);
        BookPosition position = position_of("h8");
        BookEntry entry = {0};
        ASSERT_OK(book_merge(merged, books[first], NULL, &(BookImport){0}, &error) &&
                  book_merge(merged, books[1 - first], NULL, &(BookImport){0}, &error) &&
                  book_get(merged, &position, &entry, &error));
        ck_assert_int_eq(book_entry_score(&entry), 70);
        book_close(merged);
    }
    book_close(books[0]);
    book_close(books[1]);
}
END_TEST

START_TEST(texts_that_differ_are_both_kept_once) {
    BookEntry entry = {0};
    const char *texts[] = {"win", "sure win", "win", "win\nsure win\nreally", "sure win\nreally"};
    for (int i = 0; i < 5; i++) {
        book_entry_add_comment(&entry, texts[i]);
        book_entry_add_mark(&entry, point_of("h8"), AS_LABEL, i % 2 ? "A" : "AB");
    }
    ck_assert_str_eq(entry.comment, "win\nsure win\nreally");
    ck_assert(entry.mark_count == 1 && strcmp(entry.marks[0].text, "AB/A") == 0);
    book_entry_free(&entry);
}
END_TEST

START_TEST(children_come_in_their_order_and_include_transpositions) {
    Book *book = open_book(NULL);
    BookPosition position = position_of("h8 h9");
    BookEntry entry = {0};
    book_entry_add_move(&entry, &position, point_of("g6"));
    ASSERT_OK(book_add(book, &position, &entry, &error));
    add_search(book, "h8 h9 g6", 5, 1, "");
    add_search(book, "h10 h9 h8", -SCORE_WIN + 4, 1, "");
    BookChildren children = {0};
    ASSERT_OK(book_children(book, &position, &children, &error));
    ck_assert_int_eq(children.count, 3);
    ck_assert(children.list[0].move == point_of("g6") && book_child_score(&children.list[0]) == -5);
    ck_assert(children.list[1].move == point_of("h10") &&
              book_child_score(&children.list[1]) == SCORE_WIN - 5);
    ck_assert(children.list[2].move == point_of("i6") && children.list[2].mirror_of == point_of("g6"));
    book_children_free(&children);
    book_close(book);
}
END_TEST

static SearchResult line_of(const char *move, int score, int depth) {
    return (SearchResult){point_of(move), score, depth, .line_length = 1, .line = {(int16_t)point_of(move)}};
}

static Board *board_of(const char *moves) {
    Board *board = board_create(RULE_RENJU, 15, 15);
    ASSERT_OK(notation_play(board, moves, &error));
    return board;
}

START_TEST(a_shallow_analysis_gives_way_to_the_books_deeper_lines_and_proofs) {
    Book *book = open_book(NULL);
    Board *board = board_of("h8 i9 j6");
    MultiPv deep = {2, .lines = {line_of("g9", 30, 14), line_of("i7", -80, 12)}};
    const MultiPv shallow = {2, .lines = {line_of("h9", 200, 5), line_of("i7", 90, 5)}};
    ASSERT_OK(book_add_lines(book, board, multi_pv_list(&deep), false, "classic", &error));
    ASSERT_OK(book_add_lines(book, board, multi_pv_list(&shallow), false, "classic", &error));
    MultiPv lines = shallow;
    ASSERT_OK(book_improve_lines(book, board, NULL, 2, &lines, &error));
    ck_assert(lines.count == 2 && lines.lines[0].move == point_of("g9") && lines.lines[0].depth == 14);
    ck_assert(lines.lines[1].move == point_of("i7") && lines.lines[1].score == -80);

    add_search(book, "h8 i9 j6 a1", 8 - SCORE_WIN, 1, "");
    ASSERT_OK(book_improve_lines(book, board, NULL, 1, &lines, &error));
    ck_assert(lines.count == 1 && lines.lines[0].move == point_of("a1") &&
              lines.lines[0].score == SCORE_WIN - 9);
    PointSet excluded = {0};
    set_add(&excluded, point_of("a1"));
    ASSERT_OK(book_improve_lines(book, board, &excluded, 1, &deep, &error));
    ck_assert_int_eq(deep.lines[0].move, point_of("g9"));
    board_destroy(board);
    book_close(book);
}
END_TEST

static SearchResult choice_after(Book *book, const char *moves) {
    Board *board = board_of(moves);
    SearchResult choice;
    ASSERT_OK(book_choose(book, board, NULL, &choice, &error));
    board_destroy(board);
    return choice;
}

static void add_claim(Book *book, const char *moves, BookOutcome outcome) {
    BookPosition position = position_of(moves);
    ASSERT_OK(book_add(book, &position, &(BookEntry){.claim = {outcome, 0, 0}}, &error));
}

START_TEST(the_choice_is_a_sound_move_or_none) {
    Book *book = open_book(NULL);
    add_search(book, "h8 i9 j6 a1", 900, 20, "");
    ck_assert_int_eq(choice_after(book, "h8 i9 j6").move, NO_POINT);
    add_search(book, "h8 i9 j6", 30, 14, "g9");
    add_search(book, "h8 i9 j6 h9", -200, 4, "");
    ck_assert_int_eq(choice_after(book, "h8 g9 f6").move, point_of("i9"));
    add_claim(book, "h8 i9 j6 g9", BOOK_WIN);
    ck_assert_int_eq(choice_after(book, "h8 i9 j6").move, NO_POINT);
    add_claim(book, "h8 i9 j6 g7", BOOK_LOSS);
    SearchResult claimed = choice_after(book, "h8 i9 j6");
    ck_assert(claimed.move == point_of("g7") && !score_is_decisive(claimed.score));
    add_search(book, "h8 i9 j6 g8", 20 - SCORE_WIN, 1, "");
    ck_assert_int_eq(choice_after(book, "h8 i9 j6").score, SCORE_WIN - 21);
    // A double three.
    add_claim(book, "g8 a1 i8 a3 h7 a5 h9 o1 h8", BOOK_LOSS);
    ck_assert_int_eq(choice_after(book, "g8 a1 i8 a3 h7 a5 h9 o1").move, NO_POINT);
    book_close(book);
}
END_TEST

START_TEST(a_reader_sees_only_what_is_committed) {
    workbench_enter();
    Book *writer = open_book("a.book");
    Book *reader = NULL;
    BookPosition position = position_of("h8");
    BookEntry entry = {0};
    ASSERT_OK(book_begin(writer, &error) && book_add(writer, &position, &entry, &error));
    ASSERT_OK((reader = book_open("a.book", BOOK_READ, &error)) &&
              book_get(reader, &position, &entry, &error));
    ck_assert(!entry.found);
    ASSERT_OK(book_end(writer, true, &error) && book_get(reader, &position, &entry, &error));
    ck_assert(entry.found);
    ASSERT_OK(book_begin(writer, &error) && book_remove(writer, &position, &error));
    ck_assert(!book_end(writer, false, &(Error){""}));
    ASSERT_OK(book_get(writer, &position, &entry, &error));
    ck_assert(entry.found);
    ck_assert(!book_remove(reader, &position, &(Error){""}));
    book_close(writer);
    book_close(reader);
    ck_assert_str_eq(succeed("ls | grep book"), "a.book\n");
}
END_TEST

static void assert_not_opened(const char *path, const char *sql, const char *cause) {
    sqlite3 *database = NULL;
    ck_assert(!sql || !(sqlite3_open(path, &database) || sqlite3_exec(database, sql, NULL, NULL, NULL)));
    sqlite3_close(database);
    const char *before = workbench_run("cksum %s", path).out;
    Error error;
    ck_assert(!book_open(path, BOOK_WRITE, &error));
    assert_contains(error.text, cause);
    ck_assert_str_eq(workbench_run("cksum %s", path).out, before);
}

START_TEST(other_files_are_refused_and_left_alone) {
    workbench_enter();
    workbench_write("game.txt", "h8 i9 j10\n");
    assert_not_opened("game.txt", NULL, "game.txt is not a book");
    workbench_write("byte.txt", "x");
    assert_not_opened("byte.txt", NULL, "byte.txt is not a book");
    assert_not_opened("other.sqlite", "CREATE TABLE t (x)", "another program");
    book_close(open_book("new.book"));
    assert_not_opened("new.book", "PRAGMA user_version = 2", "version 2");
    assert_not_opened("none/a.book", NULL, "its folder");
    ck_assert(!book_open("none.book", BOOK_READ, &(Error){""}) && !file_exists("none.book"));
}
END_TEST

START_TEST(a_name_that_sqlite_would_interpret_is_a_file) {
    static const char *const NAMES[] = {":memory:", "file:a?mode=memory", "棋 谱.book"};
    workbench_enter();
    for (size_t i = 0; i < sizeof NAMES / sizeof *NAMES; i++) {
        book_close(open_book(NAMES[i]));
        ck_assert(file_exists(NAMES[i]));
    }
}
END_TEST

Suite *test_suite(void) {
    return suite_of(
        "book",
        (const TTest *[]){
            every_image_finds_the_entry_turned_its_way, a_key_is_that_of_version_1,
            a_search_replaces_only_a_shallower_search,
            an_import_replaces_sentes_search_only_with_a_deeper_score, a_claim_keeps_its_depth_and_its_length,
            a_merge_backs_up_the_further_expansion_whichever_book_has_it,
            texts_that_differ_are_both_kept_once, children_come_in_their_order_and_include_transpositions,
            a_shallow_analysis_gives_way_to_the_books_deeper_lines_and_proofs,
            the_choice_is_a_sound_move_or_none, a_reader_sees_only_what_is_committed,
            other_files_are_refused_and_left_alone, a_name_that_sqlite_would_interpret_is_a_file, NULL});
}
