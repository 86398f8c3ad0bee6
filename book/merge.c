#include "book/batch.h"
#include "book/children.h"
#include "book/files.h"
#include "book/row.h"

// Each table but that of the positions holds facts that are added whole or not at all. The games come last.
static const struct {
    const char *select;
    const char *insert;
} TABLES[] = {
    {"SELECT section, checksum, encoding, nodes FROM trees ORDER BY id",
     "INSERT OR IGNORE INTO trees (section, checksum, encoding, nodes) VALUES (?, ?, ?, ?)"},
    {"SELECT name, rule, width, height, winner, text FROM lemmas ORDER BY id",
     "INSERT OR IGNORE INTO lemmas (name, rule, width, height, winner, text) VALUES (?, ?, ?, ?, ?, ?)"},
    {"SELECT key, game, result FROM visits", "INSERT OR IGNORE INTO visits VALUES (?, ?, ?)"},
    {"SELECT checksum, sgf FROM games ORDER BY id",
     "INSERT OR IGNORE INTO games (checksum, sgf) VALUES (?, ?)"},
};

static bool copy_table(Book *book, Book *other, size_t table, int64_t *added, Error *error) {
    sqlite3_stmt *insert = store_prepare(book, TABLES[table].insert, error);
    sqlite3_stmt *select = insert ? store_prepare(other, TABLES[table].select, error) : NULL;
    bool ok = select != NULL;
    for (*added = 0; ok && sqlite3_step(select) == SQLITE_ROW; *added += sqlite3_changes(book->database)) {
        ok = store_copy_row(book, select, insert, error);
    }
    return select && store_finish(other, select, ok ? error : &(Error){""}) && ok;
}

static bool count_rows(Book *other, BookImport *counts, Error *error) {
    sqlite3_stmt *select =
        store_prepare(other, "SELECT (SELECT count(*) FROM positions), (SELECT count(*) FROM games)", error);
    if (select && sqlite3_step(select) == SQLITE_ROW) {
        counts->records = sqlite3_column_int64(select, 0);
        counts->games = sqlite3_column_int64(select, 1);
    }
    return select && store_finish(other, select, error);
}

// A decisive result is left to `sente book expand`, which knows whether it is proven.
static bool back_up(Book *book, BookPosition *position, Error *error) {
    BookEntry entry = {0};
    BookChild child = {0};
    int best = NO_SCORE;
    bool ok = book_get(book, position, &entry, error);
    for (int i = 0; ok && i < entry.moves.count; i++) {
        Point move = entry.moves.points[i];
        book_position_play(position, move);
        ok = book_get(book, position, &child.entry, error);
        book_position_undo(position, move);
        best = move == PASS || book_move_is_foul(position, move) ? best
                                                                 : max_int(best, book_child_score(&child));
    }
    if (ok && best != NO_SCORE && !score_is_decisive(best) && best != entry.backed_up) {
        entry.backed_up = best;
        ok = book_put(book, position, &entry, error);
    }
    book_entry_free(&child.entry);
    book_entry_free(&entry);
    return ok;
}

// Either book may have expanded a position further, so neither's backed-up score can be trusted. Keys sort by
// the number of stones, so in reverse a position comes after its moves.
static bool back_up_all(Book *book, Book *other, Error *error) {
    sqlite3_stmt *select =
        store_prepare(other, "SELECT key FROM positions WHERE backed_up NOT NULL ORDER BY key DESC", error);
    bool ok = select != NULL;
    while (ok && sqlite3_step(select) == SQLITE_ROW) {
        BookPosition position;
        ok = (row_read_position(select, &position) || store_damaged(other, error)) &&
             back_up(book, &position, error);
    }
    return select && store_finish(other, select, ok ? error : &(Error){""}) && ok;
}

static bool copy_all(Batch *batch, Book *other, Error *error) {
    bool ok = count_rows(other, batch->counts, error);
    batch->count = batch->counts->records;
    ok = ok && batch_save_positions(
                   batch, other, store_prepare(other, "SELECT " ROW_COLUMNS " FROM positions", error), error);
    for (size_t table = 0; ok && table < sizeof TABLES / sizeof *TABLES; table++) {
        ok = copy_table(batch->book, other, table, &batch->counts->new_games, error);
    }
    return ok && back_up_all(batch->book, other, error);
}

bool book_merge(Book *book, Book *other, const BookProgress *progress, BookImport *counts, Error *error) {
    *counts = (BookImport){0};
    Batch batch = {.book = book, .progress = progress, .counts = counts};
    if (!store_begin_large(book, error)) {
        return false;
    }
    return book_end(
        book, store_hold(other, error) && store_release(other, copy_all(&batch, other, error), error), error);
}
