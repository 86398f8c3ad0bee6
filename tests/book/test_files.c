// Libraries, databases and games, into the book and out again.
#include "base/heap.h"
#include "book/files.h"
#include "book/games.h"
#include "record/formats/renlib.h"
#include "tests/book/books.h"
#include "tests/support/suite.h"
#include "tests/support/workbench.h"

#include <string.h>

#define BYTES(text) (text), sizeof(text) - 1
#define HEADER(minor) "\xFFRenLib\xFF\x03" minor "\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF"

// h8, with a comment in GBK, and then h9 i9 with a mark, or the label "A" alone on g9.
#define LIBRARY                                                                                              \
    HEADER("\x00")                                                                                           \
    "\x78\x08\xBB\xA8\xD4\xC2\b1\r\n2\0"                                                                     \
    "\x68\x80\x69\x50\x67\x43\x00\x01"                                                                       \
    "A\0"

// As Rapfi writes them: after h8 h9, -120 at depth 14 with a label and a comment; after i9, a win in 22.
#define DATABASE                                                                                             \
    "\x03\0\0\0\x03\0\0\0\0\x14\0\0\0\0\0\0charset=\"UTF-8\""                                                \
    "\x07\0\x02\x0F\x0F\x07\x07\x06\x07\x15\0\xFF\x88\xFF\x3B\0@BTXT@66A\bdirect"                            \
    "\x09\0\x02\x0F\x0F\x06\x06\x07\x07\x06\x07\x05\0w\xE5\x8A\x53\0"

static bool try_import(Book *book, const char *bytes, size_t length, const char *name, const char *encoding,
                       BookImport *counts, Error *error) {
    Buffer content = {0};
    Reading reading = {.encoding = encoding};
    buffer_add_bytes(&content, bytes, length);
    bool ok = book_import(book, &content, name, &reading, NULL, counts, error);
    reading_free(&reading);
    buffer_free(&content);
    return ok;
}

static BookImport import(Book *book, const char *bytes, size_t length, const char *name,
                         const char *encoding) {
    BookImport counts;
    ASSERT_OK(try_import(book, bytes, length, name, encoding, &counts, &error));
    return counts;
}

static Buffer export(Book *book, BookExport wish) {
    Buffer out = {0};
    Notes losses = {0};
    ASSERT_OK(book_export(book, &wish, &out, NULL, &losses, &error));
    notes_free(&losses);
    return out;
}

static void assert_exports(Book *book, BookFormat format, const char *bytes, size_t length) {
    Buffer out = export(book, (BookExport){.format = format});
    ck_assert_msg(out.length == length && memcmp(out.bytes, bytes, length) == 0, "it wrote %s", out.bytes);
    buffer_free(&out);
}

static void assert_tree(Book *book, const char *within, const char *wanted) {
    BookPosition position = position_of(within);
    Buffer sgf = export(book, (BookExport){.format = BOOK_AS_SGF, .within = &position});
    for (char *end = sgf.bytes; (end = strchr(end, '\n'));) {
        memmove(end, end + 1, strlen(end));
    }
    ck_assert_str_eq(strstr(sgf.bytes, "RU[renju]") + strlen("RU[renju]"), wanted);
    buffer_free(&sgf);
}

static BookEntry entry_of(Book *book, const char *moves) {
    BookPosition position = position_of(moves);
    BookEntry entry = {0};
    ASSERT_OK(book_get(book, &position, &entry, &error));
    return entry;
}

START_TEST(a_library_is_read_and_comes_back_as_it_was) {
    Book *book = open_book(NULL);
    BookImport counts;
    Error error;
    ck_assert(!try_import(book, BYTES(LIBRARY), "a.lib", NULL, &counts, &error));
    assert_contains(error.text, "--encoding");
    ck_assert(!try_import(book, BYTES(LIBRARY), "a.lib", "chinese-simple", &counts, &error));
    assert_contains(error.text, "does not know the encoding");
    counts = import(book, BYTES(LIBRARY), "unnamed", "gb18030");
    ck_assert(counts.moves == 3 && counts.lines == 1 && counts.comments == 1 && counts.labels == 1);
    ck_assert_int_eq(counts.new_positions, 4);
    ck_assert_int_eq(import(book, BYTES(LIBRARY), "a.lib", "gb18030").new_positions, 0);
    BookPosition position = position_of("h8");
    BookEntry entry = entry_of(book, "h8");
    ck_assert_str_eq(entry.comment, "花月\n1\n2");
    ck_assert_str_eq(book_entry_label(&entry, &position, point_of("i7")), "A");
    book_entry_free(&entry);
    ck_assert(entry_of(book, "h8 g8 g7").flags == BOOK_MARKED && !entry_of(book, "h8 g9").found);
    assert_exports(book, BOOK_AS_LIB, BYTES(LIBRARY));
    book_close(book);
}
END_TEST

START_TEST(old_libraries_are_read) {
    Book *book = open_book(NULL);
    import(book,
           BYTES("\x78\x20"
                 "b}\xF4 "
                 "\x68\x00\n"),
           "old.lib", NULL);
    assert_tree(book, "", ";B[hh]C[båt];W[hg])");
    book_close(book);
}
END_TEST

START_TEST(a_database_holds_claims_and_comes_back_as_it_was) {
    Book *book = open_book(NULL);
    ck_assert_int_eq(import(book, BYTES(DATABASE), "unnamed", "big5").records, 2);
    BookPosition position = position_of("h8 h9");
    BookEntry entry = entry_of(book, "h8 h9");
    ck_assert(book_entry_score(&entry) == -120 && entry.search.depth == 14);
    ck_assert_str_eq(entry.comment, "direct");
    ck_assert_str_eq(book_entry_label(&entry, &position, point_of("i9")), "A");
    book_entry_free(&entry);
    entry = entry_of(book, "h8 h9 i9");
    ck_assert(entry.claim.outcome == BOOK_LOSS && score_plies(entry.claim.score) == 21);
    ck_assert(!entry.proof.outcome && book_entry_score(&entry) == NO_SCORE);
    assert_exports(book, BOOK_AS_DB, BYTES(DATABASE));
    // Rapfi finds a label only on the first of two mirrored points.
    for (int i = 0; i < 2; i++) {
        ASSERT_OK(book_get(book, &position, &entry, &error));
        book_entry_set_label(&entry, &position, point_of(i ? "g9" : "i9"), "A");
        ASSERT_OK(book_put(book, &position, &entry, &error));
        assert_exports(book, BOOK_AS_DB, BYTES(DATABASE));
    }
    book_entry_free(&entry);

    Buffer compressed = export(book, (BookExport){.format = BOOK_AS_DB, .compress = true});
    Book *again = open_book(NULL);
    ck_assert(memcmp(compressed.bytes, "\x04\x22\x4D\x18", 4) == 0);
    for (size_t length = 0; length < compressed.length; length++) {
        ck_assert(!try_import(again, compressed.bytes, length, "a.db", NULL, &(BookImport){0}, &(Error){""}));
    }
    import(again, compressed.bytes, compressed.length, "a.db", NULL);
    assert_exports(again, BOOK_AS_DB, BYTES(DATABASE));
    buffer_free(&compressed);
    book_close(again);
    book_close(book);
}
END_TEST

START_TEST(a_damaged_file_is_named_so_and_adds_nothing) {
    static const struct {
        const char *bytes;
        size_t length;
        const char *name, *cause;
    } FILES[] = {
        {BYTES(""), "a.lib", "empty"},
        {BYTES("!<arch>\n"), "a.lib", "no RenLib library"},
        {BYTES(HEADER("\x05")), "a.lib", "version 3.5"},
        {BYTES(HEADER("\x00") "\x78\x00\x68\xC0"), "a.lib", "cut short"},
        {BYTES(HEADER("\x00") "\x78\x08text"), "a.lib", "cut short"},
        {BYTES(HEADER("\x00") "\x78\x00\x70\x40"), "a.lib", "byte 22 is no point"},
        {BYTES(HEADER("\x00") "\x78\x40\x68\x00\x69\x40"), "a.lib", "end at byte 22 of 26"},
        {DATABASE, sizeof DATABASE - 2, "a.db", "cut short"},
        {BYTES(DATABASE "more"), "a.db", "after its last record"},
        {BYTES("\x01\0\0\0\x07\0\x02\x0F\x0F\x07\x07\x07\x07\0\0"), "a.db", "record 1 has a stone"},
        {BYTES("\x01\0\0\0\x03\0\x02\x40\x40\0\0"), "a.db", "64 x 64"},
        {BYTES("\x04\x22\x4D\x18junk of a frame"), "a.db", "LZ4"},
        {BYTES("just some words\n"), "a.db", "database"},
        {BYTES("SQLite format 3\0"), "a.db", "merge"},
    };
    Book *book = open_book(NULL);
    for (size_t i = 0; i < sizeof FILES / sizeof *FILES; i++) {
        Error error;
        ck_assert(!try_import(book, FILES[i].bytes, FILES[i].length, FILES[i].name, NULL, &(BookImport){0},
                              &error));
        assert_contains(error.text, FILES[i].cause);
    }
    ck_assert_int_eq(import(book, BYTES("h8"), "a.txt", NULL).new_positions, 2);
    ck_assert(!entry_of(book, "h8 h9").found);
    book_close(book);
}
END_TEST

// On few points near the centre, so that lines transpose, mirror each other and run onto stones.
static MoveTree random_library(Random *random) {
    static const char *const TEXTS[] = {"", "", "", "A", "B", "win\bline 1\nline 2", "\b五"};
    MoveTree tree = move_tree_create(RENLIB_SIDE, RENLIB_SIDE);
    for (int count = 1 + (int)(random_next(random) % 150); count > 0; count--) {
        uint64_t bits = random_next(random);
        MoveIndex parent = (MoveIndex)(random_next(random) % tree.count);
        Point move = bits % 23 ? point_at(6 + (int)(bits / 23 % 3), 6 + (int)(bits / 69 % 3)) : PASS;
        MoveIndex node = move_tree_add(&tree, parent, move);
        tree.nodes[node].flags = bits >> 20 & 7 ? 0 : bits >> 30 & (MOVE_MARKED | MOVE_START);
        const char *label = TEXTS[(bits >> 50) % 5];
        move_tree_set_texts(&tree, node, TEXTS[(bits >> 40) % 7], label);
        tree.nodes[node].flags |= *label && bits >> 60 == 0 ? MOVE_UNPLAYED : 0;
    }
    return tree;
}

static Buffer import_random_library(Book *book, Random *random) {
    MoveTree tree = random_library(random);
    Buffer file = {0};
    ASSERT_OK(renlib_write_tree(&tree, NULL, &file, &error));
    import(book, file.bytes, file.length, "a.lib", NULL);
    move_tree_free(&tree);
    return file;
}

START_TEST(any_library_comes_back_byte_for_byte_even_through_a_merge) {
    Random random = {1};
    for (int round = 0; round < 60; round++) {
        Book *book = open_book(NULL);
        Book *merged = open_book(NULL);
        Buffer file = import_random_library(book, &random);
        ASSERT_OK(book_merge(merged, book, NULL, &(BookImport){0}, &error));
        ASSERT_OK(book_merge(merged, book, NULL, &(BookImport){0}, &error));
        assert_exports(merged, BOOK_AS_LIB, file.bytes, file.length);
        buffer_free(&file);
        book_close(merged);
        book_close(book);
    }
}
END_TEST

// Whether `other` knows all that the entry does of its texts.
static bool assert_known(void *other, const BookPosition *position, const BookEntry *entry, Error *error) {
    BookEntry copy = {0};
    ck_assert(book_get(other, position, &copy, error) && copy.found && copy.flags == entry->flags);
    char *lines = heap_copy_text(entry->comment ? entry->comment : "");
    for (char *rest = lines; *rest;) {
        assert_contains(copy.comment ? copy.comment : "", take_line(&rest));
    }
    for (int i = 0; i < entry->mark_count; i++) {
        ck_assert(*book_entry_label(&copy, position, entry->marks[i].point));
    }
    heap_free(lines);
    book_entry_free(&copy);
    return true;
}

START_TEST(a_library_holds_all_of_a_book_from_many_sources) {
    Random random = {2};
    for (int round = 0; round < 30; round++) {
        Book *book = open_book(NULL);
        Book *loose = open_book(NULL);
        Book *copy = open_book(NULL);
        Buffer files[] = {import_random_library(book, &random), import_random_library(book, &random),
                          import_random_library(loose, &random),
                          export(loose, (BookExport){.format = BOOK_AS_DB})};
        import(book, files[3].bytes, files[3].length, "a.db", NULL);
        Buffer all = export(book, (BookExport){.format = BOOK_AS_LIB});
        import(copy, all.bytes, all.length, "a.lib", NULL);
        ASSERT_OK(book_scan(book, NULL, assert_known, copy, &error));
        for (int i = 0; i < 4; i++) {
            buffer_free(&files[i]);
        }
        buffer_free(&all);
        book_close(copy);
        book_close(loose);
        book_close(book);
    }
}
END_TEST

START_TEST(an_export_shows_edits_additions_and_removals_in_the_owners_tree) {
    Book *book = open_book(NULL);
    import(book,
           BYTES("(;RU[renju];B[hh](;W[hg]C[old]LB[jf:D3]TR[aa](;B[jf])(;B[ig];W[aa]))(;W[ig]C[kept]))"),
           "a.sgf", NULL);
    BookPosition position = position_of("h8 g8");
    BookEntry entry = entry_of(book, "h8 g8");
    book_entry_set_comment(&entry, "new");
    ASSERT_OK(book_put(book, &position, &entry, &error));
    book_entry_free(&entry);
    position = position_of("h8 h9 j10");
    ASSERT_OK(book_remove(book, &position, &error));
    position = position_of("h8 g7 f6 a1");
    ASSERT_OK(book_add(book, &position, &entry, &error));
    assert_tree(book, "", ";B[hh](;W[hg]C[new]LB[jf:D3]TR[aa];B[ig];W[aa])(;W[ig]C[kept];B[jf];W[oa]))");
    assert_tree(book, "h8 h9 g9", ";B[hh];W[hg];B[ig];W[aa])");
    book_close(book);
}
END_TEST

START_TEST(games_are_counted_once_wherever_they_transpose) {
    static const char GAMES[] = "(;RU[renju]PB[Ann]RE[B+];B[hh];W[hg];B[ig];W[aa])"
                                "(;RU[renju]RE[W+];B[gg];W[hg];B[hh]C[mine])"
                                "(;RU[renju];B[hh]C[12 ms, eval +5];W[ig]C[9 ms])";
    Book *book = open_book(NULL);
    ck_assert_int_eq(import(book, BYTES(GAMES), "a.sgf", NULL).new_games, 3);
    ck_assert_int_eq(import(book, BYTES(GAMES), "a.sgf", NULL).new_games, 0);
    BookPosition position = position_of("h8 i8 i7");
    BookTally tally;
    Collection games = {0};
    ASSERT_OK(book_count_games(book, &position, &tally, &error) &&
              book_list_games(book, &position, -1, &games, &error));
    ck_assert(tally.games == 2 && tally.results[RESULT_BLACK_WINS] == 1 &&
              tally.results[RESULT_WHITE_WINS] == 1);
    ck_assert(games.count == 2 && strcmp(node_text(games.games[0].root, "PB"), "Ann") == 0);
    BookEntry entry = entry_of(book, "h8 i8 i7");
    ck_assert_str_eq(entry.comment, "mine");
    ck_assert(!entry_of(book, "h8").comment);
    book_entry_free(&entry);
    collection_free(&games);
    book_close(book);
}
END_TEST

static bool stop_when_saving(void *context, BookStage stage, int64_t done, int64_t total) {
    (void)context;
    (void)done;
    (void)total;
    return stage != BOOK_SAVING;
}

START_TEST(a_stopped_import_adds_nothing) {
    Book *book = open_book(NULL);
    Buffer content = {0};
    Reading reading = {0};
    buffer_add_bytes(&content, BYTES(DATABASE));
    ck_assert(!book_import(book, &content, "a.db", &reading, &(BookProgress){stop_when_saving, NULL},
                           &(BookImport){0}, &(Error){""}));
    ck_assert_int_eq(import(book, BYTES(DATABASE), "a.db", NULL).new_positions, 2);
    buffer_free(&content);
    reading_free(&reading);
    book_close(book);
}
END_TEST

Suite *test_suite(void) {
    return suite_of("book files",
                    (const TTest *[]){a_library_is_read_and_comes_back_as_it_was, old_libraries_are_read,
                                      a_database_holds_claims_and_comes_back_as_it_was,
                                      a_damaged_file_is_named_so_and_adds_nothing,
                                      any_library_comes_back_byte_for_byte_even_through_a_merge,
                                      a_library_holds_all_of_a_book_from_many_sources,
                                      an_export_shows_edits_additions_and_removals_in_the_owners_tree,
                                      games_are_counted_once_wherever_they_transpose,
                                      a_stopped_import_adds_nothing, NULL});
}
