#include "book/batch.h"

#include "book/row.h"

// clang-format off
static const char CREATE[] =
    "CREATE TEMP TABLE IF NOT EXISTS new_positions (" ROW_COLUMNS ");"
    "CREATE TEMP TABLE IF NOT EXISTS new_trees (section, checksum, encoding, nodes);"
    "CREATE TEMP TABLE IF NOT EXISTS new_games (checksum, sgf);"
    "CREATE TEMP TABLE IF NOT EXISTS new_visits (key, game, result);";

static const char EMPTY_TABLES[] =
    "DELETE FROM new_positions; DELETE FROM new_trees; DELETE FROM new_games; DELETE FROM new_visits";

static const char SAVE_OTHERS[] =
    "INSERT OR IGNORE INTO trees (section, checksum, encoding, nodes) SELECT * FROM new_trees;"
    "INSERT OR IGNORE INTO visits SELECT * FROM new_visits ORDER BY key, game;"
    "INSERT OR IGNORE INTO games (checksum, sgf) SELECT * FROM new_games";
// clang-format on

bool batch_begin(Batch *batch, Error *error) {
    *batch->counts = (BookImport){0};
    return store_execute(batch->book, CREATE, error) && store_execute(batch->book, EMPTY_TABLES, error) &&
           store_hold(batch->book, error);
}

bool batch_add(Batch *batch, const BookPosition *position, const BookEntry *entry, Error *error) {
    BookKey key;
    sqlite3_stmt *insert = store_prepare_for(
        batch->book, "INSERT INTO new_positions VALUES (" ROW_PARAMETERS ")", position, &key, error);
    if (insert) {
        row_bind(insert, position, key.symmetry, entry);
    }
    return store_run(batch->book, insert, error) &&
           book_report(batch->progress, BOOK_READING, batch->count++, batch->expected, error);
}

static bool save_row(Batch *batch, Book *source, sqlite3_stmt *select, Error *error) {
    Book *book = batch->book;
    sqlite3_stmt *insert =
        store_prepare(book, "INSERT OR IGNORE INTO positions VALUES (" ROW_PARAMETERS ")", error);
    if (!store_copy_row(book, select, insert, error)) {
        return false;
    }
    bool is_new = sqlite3_changes(book->database) > 0;
    batch->counts->new_positions += is_new;
    // Another book's rows are checked even when they are new.
    if (is_new && source == book) {
        return true;
    }
    BookPosition position;
    BookEntry entry = {0};
    bool ok = ((row_read_position(select, &position) && row_read(select, &position, 0, &entry)) ||
               store_damaged(source, error)) &&
              (is_new || store_merge_entry(book, &position, &entry, error));
    book_entry_free(&entry);
    return ok;
}

bool batch_save_positions(Batch *batch, Book *source, sqlite3_stmt *select, Error *error) {
    bool ok = select != NULL;
    int64_t done = 0;
    while (ok && sqlite3_step(select) == SQLITE_ROW) {
        ok = save_row(batch, source, select, error) &&
             book_report(batch->progress, BOOK_SAVING, done++, batch->count, error);
    }
    return select && store_finish(source, select, ok ? error : &(Error){""}) && ok;
}

static bool save(Batch *batch, Error *error) {
    Book *book = batch->book;
    sqlite3_stmt *select =
        store_prepare(book, "SELECT " ROW_COLUMNS " FROM new_positions ORDER BY key, rowid", error);
    bool ok = batch_save_positions(batch, book, select, error) && store_execute(book, SAVE_OTHERS, error);
    batch->counts->new_games = sqlite3_changes(book->database);
    return ok;
}

bool batch_end(Batch *batch, bool ok, Error *error) {
    Book *book = batch->book;
    ok = store_release(book, ok, error) && store_begin_large(book, error) &&
         book_end(book, save(batch, error), error);
    store_execute(book, EMPTY_TABLES, &(Error){""});
    return ok;
}
