#include "book/store.h"

#include "base/file.h"
#include "base/heap.h"
#include "book/row.h"

#include <errno.h>
#include <string.h>

// "Snte", and the version of the tables.
#define APPLICATION_ID 1399747685
#define SCHEMA_VERSION 1
#define QUOTED(number) #number
#define TEXT_OF(number) QUOTED(number)

enum { USUAL_PATIENCE_MS = 600000, RETRY_MS = 10, MAX_RETRIES = 500 };

// Long enough for another's usual commit, so that an interrupted search still saves its last results.
enum { INTERRUPTED_PATIENCE_MS = 2000 };

static bool (*interrupt_test)(void);

static const char MAGIC[] = "SQLite format 3";

// clang-format off
static const char SCHEMA[] =
    "CREATE TABLE IF NOT EXISTS positions (" ROW_COLUMNS ", PRIMARY KEY (key)) WITHOUT ROWID;"
    "CREATE TABLE IF NOT EXISTS trees (id INTEGER PRIMARY KEY, section, checksum, encoding, nodes,"
    "  UNIQUE (section, checksum));"
    "CREATE TABLE IF NOT EXISTS games (id INTEGER PRIMARY KEY, checksum UNIQUE, sgf);"
    "CREATE TABLE IF NOT EXISTS visits (key, game, result, PRIMARY KEY (key, game)) WITHOUT ROWID;"
    "CREATE TABLE IF NOT EXISTS lemmas (id INTEGER PRIMARY KEY, name INTEGER NOT NULL UNIQUE,"
    "  rule INTEGER NOT NULL, width INTEGER NOT NULL, height INTEGER NOT NULL,"
    "  winner INTEGER NOT NULL, text TEXT NOT NULL);"
    "CREATE TABLE IF NOT EXISTS origin (checksum);"
    "PRAGMA application_id = " TEXT_OF(APPLICATION_ID) ";"
    "PRAGMA user_version = " TEXT_OF(SCHEMA_VERSION) ";";

// A commit outlasts a power cut, and a log that one import has swollen shrinks again.
static const char SETTINGS[] =
    "PRAGMA synchronous = FULL; PRAGMA journal_size_limit = 16000000; PRAGMA trusted_schema = OFF;"
    "PRAGMA cache_size = -16000";
// clang-format on

void book_heed_interrupts(bool (*is_interrupted)(void)) {
    interrupt_test = is_interrupted;
}

static bool was_interrupted(void) {
    return interrupt_test && interrupt_test();
}

bool store_damaged(const Book *book, Error *error) {
    return error_set(error, "%s is damaged", book->name);
}

static bool refuse_file(const Book *book, Error *error) {
    return error_set(error, "%s is not a book; `sente book import` makes one from other files", book->name);
}

bool store_fail(Book *book, Error *error) {
    int cause = sqlite3_system_errno(book->database);
    switch (sqlite3_errcode(book->database)) {
    case SQLITE_NOTADB:
        return refuse_file(book, error);
    case SQLITE_CORRUPT:
        return store_damaged(book, error);
    case SQLITE_BUSY:
        return error_set(error, "%s is being written by another program%s", book->name,
                         was_interrupted() ? "; stopped waiting, so the last change is not saved" : "");
    case SQLITE_FULL:
        return error_set(error, "cannot write %s: its disk, or that of temporary files, is full", book->name);
    case SQLITE_READONLY:
        return error_set(error, "cannot write %s: it or its folder is read-only", book->name);
    case SQLITE_IOERR:
    case SQLITE_CANTOPEN:
        return error_set(error, "cannot use %s: %s", book->name,
                         cause ? strerror(cause) : sqlite3_errmsg(book->database));
    default:
        return error_set(error, "cannot use %s: %s", book->name, sqlite3_errmsg(book->database));
    }
}

sqlite3_stmt *store_prepare(Book *book, const char *sql, Error *error) {
    for (int i = 0; i < book->statement_count; i++) {
        if (book->statements[i].sql == sql) {
            return book->statements[i].statement;
        }
    }
    sqlite3_stmt *statement = NULL;
    if (sqlite3_prepare_v3(book->database, sql, -1, SQLITE_PREPARE_PERSISTENT, &statement, NULL)) {
        store_fail(book, error);
        return NULL;
    }
    book->statements =
        heap_make_room(book->statements, (size_t)book->statement_count, sizeof *book->statements);
    book->statements[book->statement_count++] = (Prepared){sql, statement};
    return statement;
}

sqlite3_stmt *store_prepare_for(Book *book, const char *sql, const BookPosition *position, BookKey *key,
                                Error *error) {
    sqlite3_stmt *statement = store_prepare(book, sql, error);
    if (statement) {
        book_key(position, key);
        sqlite3_bind_blob(statement, 1, key->bytes, key->length, SQLITE_STATIC);
    }
    return statement;
}

bool store_finish(Book *book, sqlite3_stmt *statement, Error *error) {
    bool ok = sqlite3_reset(statement) == SQLITE_OK || store_fail(book, error);
    sqlite3_clear_bindings(statement);
    return ok;
}

bool store_run(Book *book, sqlite3_stmt *statement, Error *error) {
    if (statement) {
        sqlite3_step(statement);
    }
    return statement && store_finish(book, statement, error);
}

bool store_execute(Book *book, const char *sql, Error *error) {
    return sqlite3_exec(book->database, sql, NULL, NULL, NULL) == SQLITE_OK || store_fail(book, error);
}

bool store_copy_row(Book *book, sqlite3_stmt *select, sqlite3_stmt *insert, Error *error) {
    for (int column = 0; insert && column < sqlite3_column_count(select); column++) {
        sqlite3_value *value = sqlite3_column_value(select, column);
        if (sqlite3_value_type(value) != SQLITE_NULL && sqlite3_bind_value(insert, column + 1, value)) {
            return store_fail(book, error);
        }
    }
    return store_run(book, insert, error);
}

bool store_hold(Book *book, Error *error) {
    return store_run(book, store_prepare(book, "SAVEPOINT hold", error), error);
}

bool store_release(Book *book, bool ok, Error *error) {
    ok = ok && store_run(book, store_prepare(book, "RELEASE hold", error), error);
    if (!ok) {
        store_execute(book, "ROLLBACK TO hold; RELEASE hold", &(Error){""});
    }
    return ok;
}

static int wait_for_lock(void *context, int tries) {
    Book *book = context;
    book->waited_ms = tries ? book->waited_ms : 0;
    if (book->waited_ms >= book->patience_ms ||
        (book->waited_ms >= INTERRUPTED_PATIENCE_MS && was_interrupted())) {
        return false;
    }
    book->waited_ms += sqlite3_sleep(RETRY_MS);
    return true;
}

void book_set_patience(Book *book, int milliseconds) {
    book->patience_ms = milliseconds;
    sqlite3_busy_handler(book->database, wait_for_lock, book);
}

// A temporary book has stood in for the file. An import has its rows in that one's temporary tables by now.
static bool make_file(Book *book, Error *error) {
    Book *made = book_open(book->name, BOOK_WRITE, error);
    if (!made) {
        return false;
    }
    sqlite3_backup *copy = sqlite3_backup_init(made->database, "temp", book->database, "temp");
    if (copy) {
        sqlite3_backup_step(copy, -1);
    }
    bool ok = (copy && sqlite3_backup_finish(copy) == SQLITE_OK) || store_fail(made, error);
    if (ok) {
        Book stand_in = *book;
        *book = *made;
        *made = stand_in;
        book_set_patience(book, stand_in.patience_ms);
    }
    book_close(made);
    return ok;
}

bool book_begin(Book *book, Error *error) {
    if (book->access == BOOK_WRITE_LATER && !make_file(book, error)) {
        return false;
    }
    if (book->depth > 0 && sqlite3_get_autocommit(book->database)) {
        return error_set(error, "an earlier failure has undone the changes to %s", book->name);
    }
    // Taking the lock at once makes a second writer wait, where taking it later could only fail.
    const char *sql = book->depth > 0             ? "SAVEPOINT step"
                      : book->access == BOOK_READ ? "BEGIN"
                                                  : "BEGIN IMMEDIATE";
    bool ok = store_run(book, store_prepare(book, sql, error), error);
    book->depth += ok;
    return ok;
}

bool store_begin_large(Book *book, Error *error) {
    store_execute(book, "PRAGMA main.wal_checkpoint", &(Error){""});
    return book_begin(book, error);
}

bool book_end(Book *book, bool ok, Error *error) {
    bool inner = --book->depth > 0;
    ok = ok && store_run(book, store_prepare(book, inner ? "RELEASE step" : "COMMIT", error), error);
    if (!ok) {
        store_execute(book, inner ? "ROLLBACK TO step; RELEASE step" : "ROLLBACK", &(Error){""});
    }
    return ok;
}

bool book_has_magic(const char *bytes, size_t length) {
    return length >= sizeof MAGIC && memcmp(bytes, MAGIC, sizeof MAGIC) == 0;
}

// An empty file is what a kill leaves of a book that was being made.
static bool check_identity(Book *book, bool *is_empty, Error *error) {
    sqlite3_stmt *identity =
        store_prepare(book,
                      "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master)"
                      " FROM pragma_application_id, pragma_user_version",
                      error);
    if (!identity || sqlite3_step(identity) != SQLITE_ROW) {
        return identity && store_fail(book, error);
    }
    int application = sqlite3_column_int(identity, 0);
    int version = sqlite3_column_int(identity, 1);
    *is_empty = application == 0 && sqlite3_column_int(identity, 2) == 0;
    sqlite3_reset(identity);
    if (!*is_empty && application != APPLICATION_ID) {
        return error_set(error, "%s is the database of another program, not a book", book->name);
    }
    return *is_empty || version == SCHEMA_VERSION ||
           error_set(error, "%s is a book of version %d, but this Sente knows only version %d", book->name,
                     version, SCHEMA_VERSION);
}

// With a write-ahead log, readers and the writer never wait for each other. Two programs that turn it on at
// once would deadlock, so SQLite fails one of them without waiting.
static bool start_log(Book *book, Error *error) {
    for (int tries = 0; !store_execute(book, "PRAGMA journal_mode = WAL", error); tries++) {
        if (sqlite3_errcode(book->database) != SQLITE_BUSY || tries == MAX_RETRIES || was_interrupted()) {
            return false;
        }
        sqlite3_sleep(RETRY_MS);
    }
    return true;
}

static bool open_database(Book *book, const char *path, Error *error) {
    // SQLite gives these names a meaning of its own.
    bool is_special = path && (*path == ':' || text_begins_with(path, "file:"));
    // Even a reader may have to recover after a kill. SQLite falls back on reading where it may not write.
    int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX |
                (book->access == BOOK_WRITE || !path ? SQLITE_OPEN_CREATE : 0);
    if (sqlite3_open_v2(is_special ? path_join(".", path).text
                        : path     ? path
                                   : "",
                        &book->database, flags, NULL)) {
        // Where it may not make the file, SQLite tries to read it, and reports only that it is missing.
        return book->access == BOOK_WRITE && sqlite3_system_errno(book->database) == ENOENT
                   ? error_set(error, "cannot make %s: its folder is missing or read-only", book->name)
                   : store_fail(book, error);
    }
    book_set_patience(book, USUAL_PATIENCE_MS);
    // SQLite would take a file of one byte for an empty one, and write over it.
    sqlite3_file *file = NULL;
    char first = 0;
    sqlite3_file_control(book->database, "main", SQLITE_FCNTL_FILE_POINTER, &file);
    return !path || file->pMethods->xRead(file, &first, 1, 0) || first == *MAGIC || refuse_file(book, error);
}

static bool start(Book *book, const char *path, Error *error) {
    bool is_empty = false;
    if (!open_database(book, path, error) || !check_identity(book, &is_empty, error) ||
        !store_execute(book, SETTINGS, error)) {
        return false;
    }
    if (book->access == BOOK_READ && path) {
        return is_empty ? error_set(error, "%s is empty", book->name)
                        : store_execute(book, "PRAGMA query_only = ON", error);
    }
    return start_log(book, error) &&
           (!is_empty ||
            (book_begin(book, error) && book_end(book, store_execute(book, SCHEMA, error), error)));
}

static void release(Book *book) {
    sqlite3_close(book->database);
    heap_free(book->statements);
    heap_free(book->name);
    heap_free(book);
}

static void finalise_statements(Book *book) {
    while (book->statement_count > 0) {
        sqlite3_finalize(book->statements[--book->statement_count].statement);
    }
}

Book *book_open(const char *path, BookAccess access, Error *error) {
    if (path && !*path) {
        error_set(error, "the book's name is empty");
        return NULL;
    }
    Book *book = heap_allocate(1, sizeof *book);
    book->name = heap_copy_text(path ? path : "the temporary book");
    bool stands_in = access == BOOK_WRITE_LATER;
    book->access = stands_in ? BOOK_WRITE : access;
    if (!start(book, stands_in ? NULL : path, error)) {
        finalise_statements(book);
        release(book);
        return NULL;
    }
    book->access = access;
    return book;
}

void book_close(Book *book) {
    if (!book) {
        return;
    }
    finalise_statements(book);
    // The last to close turns the log off, so that the book is one plain file, which can be read even in a
    // read-only folder. For all others this fails at once.
    Error ignored;
    book_set_patience(book, 0);
    store_execute(book, "ROLLBACK", &ignored);
    store_execute(book, "PRAGMA query_only = OFF; PRAGMA journal_mode = DELETE", &ignored);
    release(book);
}
