#include "book/origin.h"

#include "book/store.h"

bool book_has_origin(Book *book, uint64_t checksum, bool *has, Error *error) {
    sqlite3_stmt *select = store_prepare(book, "SELECT checksum FROM origin", error);
    *has =
        select && sqlite3_step(select) == SQLITE_ROW && (uint64_t)sqlite3_column_int64(select, 0) == checksum;
    return select && store_finish(book, select, error);
}

bool book_set_origin(Book *book, uint64_t checksum, Error *error) {
    sqlite3_stmt *replace = store_prepare(book, "REPLACE INTO origin (rowid, checksum) VALUES (1, ?)", error);
    if (replace) {
        sqlite3_bind_int64(replace, 1, (sqlite3_int64)checksum);
    }
    return store_run(book, replace, error);
}
