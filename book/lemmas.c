#include "book/lemmas.h"

#include "base/checksum.h"
#include "book/store.h"

#include <string.h>

uint64_t book_lemma_name(LemmaKind kind, const char *text) {
    uint8_t bytes[] = {kind.section.rule, kind.section.width, kind.section.height, kind.winner};
    // SQLite's integers have a sign.
    return checksum_add(checksum_add(CHECKSUM_START, bytes, sizeof bytes), text, strlen(text)) >> 1;
}

// With the kind as its first four parameters.
static sqlite3_stmt *prepare_for_kind(Book *book, const char *sql, LemmaKind kind, Error *error) {
    sqlite3_stmt *statement = store_prepare(book, sql, error);
    if (statement) {
        sqlite3_bind_int(statement, 1, kind.section.rule);
        sqlite3_bind_int(statement, 2, kind.section.width);
        sqlite3_bind_int(statement, 3, kind.section.height);
        sqlite3_bind_int(statement, 4, kind.winner);
    }
    return statement;
}

// A text that differs under the same name is damaged, and must not get into a proof.
bool book_add_lemma(Book *book, LemmaKind kind, const char *text, int64_t *added, Error *error) {
    sqlite3_stmt *insert = prepare_for_kind(
        book,
        "INSERT INTO lemmas (rule, width, height, winner, name, text) VALUES (?, ?, ?, ?, ?, ?) "
        "ON CONFLICT (name) DO UPDATE SET text = excluded.text WHERE text <> excluded.text",
        kind, error);
    if (insert) {
        sqlite3_bind_int64(insert, 5, (sqlite3_int64)book_lemma_name(kind, text));
        sqlite3_bind_text(insert, 6, text, -1, SQLITE_STATIC);
    }
    bool ok = store_run(book, insert, error);
    *added += ok && sqlite3_changes(book->database) > 0;
    return ok;
}

static const char *column_text(sqlite3_stmt *statement, int column) {
    const unsigned char *text = sqlite3_column_text(statement, column);
    return text ? (const char *)text : "";
}

bool book_get_lemma(Book *book, uint64_t name, Buffer *text, Error *error) {
    sqlite3_stmt *select = store_prepare(book, "SELECT text FROM lemmas WHERE name = ?", error);
    if (!select) {
        return false;
    }
    sqlite3_bind_int64(select, 1, (sqlite3_int64)name);
    bool found = sqlite3_step(select) == SQLITE_ROW;
    buffer_clear(text);
    buffer_add(text, found ? column_text(select, 0) : "");
    return store_finish(book, select, error) && (found || store_damaged(book, error));
}

bool book_scan_lemmas(Book *book, LemmaKind kind, LemmaVisitor *visit, void *context, Error *error) {
    sqlite3_stmt *select = prepare_for_kind(
        book,
        "SELECT name, text FROM lemmas WHERE rule = ? AND width = ? AND height = ? AND winner = ? ORDER BY id",
        kind, error);
    for (bool more = select; more;) {
        more = sqlite3_step(select) == SQLITE_ROW &&
               visit(context, (uint64_t)sqlite3_column_int64(select, 0), column_text(select, 1));
    }
    return select && store_finish(book, select, error);
}
