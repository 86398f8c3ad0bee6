#include "book/games.h"

#include "base/heap.h"
#include "book/store.h"
#include "record/formats/sgf.h"

bool book_count_games(Book *book, const BookPosition *position, BookTally *tally, Error *error) {
    *tally = (BookTally){0};
    BookKey key;
    sqlite3_stmt *select =
        store_prepare_for(book, "SELECT result FROM visits WHERE key = ?", position, &key, error);
    while (select && sqlite3_step(select) == SQLITE_ROW) {
        tally->games++;
        tally->results[clamp_int(sqlite3_column_int(select, 0), RESULT_UNKNOWN, RESULT_DRAW)]++;
    }
    return select && store_finish(book, select, error);
}

static bool read_game(const char *sgf, Collection *games) {
    char *text = heap_copy_text(sgf ? sgf : "");
    Reading reading = {0};
    bool ok = sgf_read(text, &reading, &(Error){""}) && reading.collection.count == 1;
    if (ok) {
        collection_add(games, reading.collection.games[0]);
        reading.collection.games[0].root = NULL;
    }
    reading_free(&reading);
    heap_free(text);
    return ok;
}

bool book_list_games(Book *book, const BookPosition *position, int limit, Collection *games, Error *error) {
    BookKey key;
    sqlite3_stmt *select =
        position ? store_prepare_for(book,
                                     "SELECT sgf FROM games WHERE id IN (SELECT id FROM visits JOIN games"
                                     " ON checksum = game WHERE key = ?1) ORDER BY id LIMIT ?2",
                                     position, &key, error)
                 : store_prepare(book, "SELECT sgf FROM games ORDER BY id LIMIT ?2", error);
    if (!select) {
        return false;
    }
    sqlite3_bind_int(select, 2, limit);
    bool whole = true;
    while (whole && sqlite3_step(select) == SQLITE_ROW) {
        whole = read_game((const char *)sqlite3_column_text(select, 0), games);
    }
    return store_finish(book, select, error) && (whole || store_damaged(book, error));
}
