#include "book/book.h"

#include "base/heap.h"
#include "book/row.h"
#include "book/store.h"

#include <string.h>

// Above any byte that can follow a key's prefix.
enum { PAST_PREFIX = 0xFF };

bool book_get(Book *book, const BookPosition *position, BookEntry *entry, Error *error) {
    book_entry_free(entry);
    BookKey key;
    sqlite3_stmt *select =
        store_prepare_for(book, "SELECT " ROW_COLUMNS " FROM positions WHERE key = ?", position, &key, error);
    if (!select) {
        return false;
    }
    bool whole = sqlite3_step(select) != SQLITE_ROW || row_read(select, position, key.symmetry, entry);
    return store_finish(book, select, error) && (whole || store_damaged(book, error));
}

static bool write_row(Book *book, const BookPosition *position, const BookEntry *entry, Error *error) {
    BookKey key;
    sqlite3_stmt *replace =
        store_prepare_for(book, "REPLACE INTO positions VALUES (" ROW_PARAMETERS ")", position, &key, error);
    if (replace) {
        row_bind(replace, position, key.symmetry, entry);
    }
    return store_run(book, replace, error);
}

bool book_put(Book *book, const BookPosition *position, const BookEntry *entry, Error *error) {
    return book_begin(book, error) && book_end(book, write_row(book, position, entry, error), error);
}

bool store_merge_entry(Book *book, const BookPosition *position, const BookEntry *entry, Error *error) {
    BookEntry merged = {0};
    bool ok = book_get(book, position, &merged, error);
    if (ok) {
        book_entry_merge(&merged, entry, position);
        ok = write_row(book, position, &merged, error);
    }
    book_entry_free(&merged);
    return ok;
}

bool book_add(Book *book, const BookPosition *position, const BookEntry *entry, Error *error) {
    return book_begin(book, error) && book_end(book, store_merge_entry(book, position, entry, error), error);
}

bool book_remove(Book *book, const BookPosition *position, Error *error) {
    if (!book_begin(book, error)) {
        return false;
    }
    BookKey key;
    bool ok =
        store_run(book, store_prepare_for(book, "DELETE FROM positions WHERE key = ?", position, &key, error),
                  error) &&
        store_run(book, store_prepare_for(book, "DELETE FROM visits WHERE key = ?", position, &key, error),
                  error);
    return book_end(book, ok, error);
}

bool book_scan(Book *book, const BookPosition *within, BookVisitor *visit, void *context, Error *error) {
    sqlite3_stmt *select =
        store_prepare(book, "SELECT " ROW_COLUMNS " FROM positions WHERE key > ? AND key < ?", error);
    if (!select) {
        return false;
    }
    BookKey key = {0};
    int prefix = within ? BOOK_KEY_PREFIX : 0;
    if (within) {
        book_key(within, &key);
    }
    key.bytes[prefix] = PAST_PREFIX;
    sqlite3_bind_blob(select, 1, key.bytes, prefix, SQLITE_STATIC);
    sqlite3_bind_blob(select, 2, key.bytes, prefix + 1, SQLITE_STATIC);
    BookPosition position;
    BookEntry entry = {0};
    bool ok = true;
    while (ok && sqlite3_step(select) == SQLITE_ROW) {
        ok = (row_read_position(select, &position) && row_read(select, &position, 0, &entry)) ||
             store_damaged(book, error);
        if (ok && (!within || book_position_contains(&position, within))) {
            ok = visit(context, &position, &entry, error);
        }
        book_entry_free(&entry);
    }
    return store_finish(book, select, error) && ok;
}

bool book_sections(Book *book, BookSection **sections, int *count, Error *error) {
    *sections = NULL;
    *count = 0;
    sqlite3_stmt *select = store_prepare(book, "SELECT key FROM positions WHERE key > ? LIMIT 1", error);
    uint8_t past[BOOK_KEY_PREFIX + 1] = {0};
    for (bool found = true; select && found;) {
        sqlite3_bind_blob(select, 1, past, sizeof past, SQLITE_TRANSIENT);
        BookPosition first;
        found = sqlite3_step(select) == SQLITE_ROW;
        bool whole = !found || (row_read_position(select, &first) &&
                                memcmp(sqlite3_column_blob(select, 0), past, sizeof past) > 0);
        if (found && whole) {
            *sections = heap_make_room(*sections, (size_t)*count, sizeof **sections);
            (*sections)[(*count)++] = (BookSection){first.rule, first.width, first.height};
            memcpy(past, sqlite3_column_blob(select, 0), BOOK_KEY_PREFIX);
            past[BOOK_KEY_PREFIX] = PAST_PREFIX;
        }
        if (!store_finish(book, select, error) || !(whole || store_damaged(book, error))) {
            return false;
        }
    }
    return select != NULL;
}
