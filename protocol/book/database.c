#include "protocol/book/database.h"

#include "base/checksum.h"
#include "base/heap.h"
#include "book/files.h"
#include "book/origin.h"
#include "book/yixin_db.h"
#include "protocol/book.h"
#include "protocol/book/csv.h"
#include "record/formats/format.h"

#include <string.h>

// In the working folder, which is Yixin-Board's own.
static const char DEFAULT_PATH[] = "sente.book";

// How long to wait for another program that writes. In a game, the clock matters more than the book.
enum { READING_PATIENCE_MS = 20, WRITING_PATIENCE_MS = 2000 };

static Path with_ending(const char *path, const char *ending) {
    Path longer;
    bool fits = snprintf(longer.text, sizeof longer.text, "%s%s", path, ending) < PATH_CAPACITY;
    return fits ? longer : (Path){""};
}

static bool is_book(const char *path) {
    char start[32];
    FILE *file = file_open(path, "rb", &(Error){""});
    size_t length = file ? fread(start, 1, sizeof start, file) : 0;
    if (file) {
        fclose(file);
    }
    return book_has_magic(start, length);
}

static bool is_yixin_file(const char *path) {
    const char *extension = strrchr(path, '.');
    return extension && text_equals(extension, ".db") && !is_book(path);
}

static void say_notes(const Brain *brain, const Notes *notes) {
    Buffer lines = {0};
    notes_write_text(notes, NULL, &lines);
    for (char *rest = buffer_text(&lines); *rest;) {
        output_line(&brain->output, "MESSAGE %s", take_line(&rest));
    }
    buffer_free(&lines);
}

// A reader makes no file. An empty book stands in until there is something to write.
static bool open_for(Database *database, bool to_write, Error *error) {
    const char *path = *database->path.text ? database->path.text : NULL;
    const bool is_outdated = database->stands_in && path && file_exists(path);
    if (database->book && (database->may_write || !to_write) && !is_outdated) {
        return true;
    }
    const bool stands_in = !to_write && path && !file_exists(path);
    Book *book = book_open(stands_in ? NULL : path, to_write ? BOOK_WRITE : BOOK_READ, error);
    if (!book) {
        return false;
    }
    book_set_patience(book, to_write ? WRITING_PATIENCE_MS : READING_PATIENCE_MS);
    book_close(database->book);
    database->book = book;
    database->may_write = to_write;
    database->stands_in = stands_in;
    return true;
}

void brain_open_book(Brain *brain) {
    const char *path = brain->options.paths.book;
    Database *database = brain->database = heap_allocate(1, sizeof *database);
    Error cause;
    database->path = path_join("", *path ? path : DEFAULT_PATH);
    // A book to play from must be there. One for Yixin-Board's analysis may be yet to come.
    if (*path && (brain->options.book_moves || file_exists(path))) {
        database->book = book_open(path, BOOK_READ, &cause);
        if (database->book) {
            book_set_patience(database->book, READING_PATIENCE_MS);
        } else {
            brain_complain(brain, "the book", &cause);
        }
    }
}

void brain_close_book(Brain *brain) {
    if (brain->database) {
        book_close(brain->database->book);
    }
    heap_free(brain->database);
    brain->database = NULL;
}

static Book *use(Brain *brain, bool to_write, Error *error) {
    Database *database = brain->database;
    // A script opens no file.
    if (brain->confined_nodes) {
        database->path = (Path){""};
        to_write = true;
    }
    return open_for(database, to_write, error) ? database->book : NULL;
}

Book *database_read(Brain *brain, Error *error) {
    return use(brain, false, error);
}

Book *database_write(Brain *brain, Error *error) {
    if (brain->only_reads_database) {
        error_set(error, "the database is read-only: turn that off in the Game menu");
        return NULL;
    }
    if (*brain->database->origin.text && !*brain->database->path.text) {
        error_set(error, "the database is read-only: no working copy can be made beside it");
        return NULL;
    }
    return use(brain, true, error);
}

static void say_counts(const Brain *brain, const char *path, const BookImport *counts) {
    output_line(&brain->output, "MESSAGE read %s: %.0f new positions", path, (double)counts->new_positions);
}

// A library names no rule, and is taken for the present one.
static bool import(Brain *brain, Book *book, Buffer *content, const char *path, Error *error) {
    Reading reading = {.rule = rule_from_bits((int)brain->options.rule),
                       .rule_given = format_of(path) == FORMAT_LIB,
                       .encoding_setting = "`sente book import` and its --encoding"};
    BookImport counts;
    Error cause;
    bool ok = book_import(book, content, path, &reading, NULL, &counts, &cause) ||
              error_set(error, "cannot read %s: %s", path, cause.text);
    if (ok) {
        say_notes(brain, &reading.notes);
        say_counts(brain, path, &counts);
    }
    reading_free(&reading);
    return ok;
}

static uint64_t checksum_of(const Buffer *content) {
    return checksum_add(CHECKSUM_START, content->bytes, content->length);
}

// Takes in the .db file, unless the working copy has seen it as it is. `content` gets its bytes.
static bool catch_up(Brain *brain, const Database *database, Buffer *content, Error *error) {
    const char *path = database->origin.text;
    Book *book = database->book;
    bool has_seen = false;
    if (!file_exists(path)) {
        return true;
    }
    if (!file_read(path, MAX_BOOK_FILE_BYTES, content, error)) {
        return false;
    }
    uint64_t checksum = checksum_of(content);
    if (!book_has_origin(book, checksum, &has_seen, error) || has_seen) {
        return has_seen;
    }
    return book_begin(book, error) &&
           book_end(book, import(brain, book, content, path, error) && book_set_origin(book, checksum, error),
                    error);
}

static bool open_working_copy(Brain *brain, Database *database, const char *origin, Error *error) {
    const Path path = database->path = with_ending(origin, ".book");
    const bool is_new = !file_exists(path.text);
    database->origin = path_join("", origin);
    if (!open_for(database, true, error)) {
        // As in a read-only folder: the file can still be looked at.
        database->path = (Path){""};
        if (!is_new || !file_exists(origin) || !open_for(database, true, error)) {
            return false;
        }
        output_line(&brain->output, "MESSAGE %s cannot be made, so the database is read-only", path.text);
    }
    Buffer content = {0};
    bool ok = catch_up(brain, database, &content, error);
    buffer_free(&content);
    if (!ok) {
        book_close(database->book);
    }
    if (!ok && is_new) {
        file_remove(path.text);
    }
    return ok;
}

bool database_open(Brain *brain, const char *path, Error *error) {
    Database opened = {.path = path_join("", path)};
    if (!*opened.path.text) {
        return error_set(error, "the database's name is too long");
    }
    bool ok = is_yixin_file(path) ? open_working_copy(brain, &opened, path, error)
                                  : open_for(&opened, !file_exists(path), error);
    if (ok) {
        book_close(brain->database->book);
        *brain->database = opened;
    }
    return ok;
}

static bool export(Brain *brain, Book *book, BookExport wishes, Buffer *content, Error *error) {
    Notes losses = {0};
    wishes.format = BOOK_AS_DB;
    bool ok = book_export(book, &wishes, content, NULL, &losses, error);
    say_notes(brain, &losses);
    notes_free(&losses);
    return ok;
}

// A book drops what Sente has no use for, so the user's file is kept as it first was.
static bool keep_original(const char *path, const Buffer *content, Error *error) {
    Path copy = with_ending(path, ".orig");
    return !content->length || file_exists(copy.text) || file_save(copy.text, content, false, error);
}

bool database_save(Brain *brain, Error *error) {
    const Database *database = brain->database;
    const char *path = database->origin.text;
    Book *book = database_write(brain, error);
    Buffer content = {0};
    // Another program may have added to the file since it was opened.
    bool ok =
        book && catch_up(brain, database, &content, error) && keep_original(path, &content, error) &&
        export(brain, book, (BookExport){.compress = yixin_db_is_compressed(&content)}, &content, error) &&
        file_save(path, &content, true, error) && book_set_origin(book, checksum_of(&content), error);
    buffer_free(&content);
    return ok;
}

bool database_merge(Brain *brain, const char *path, Error *error) {
    if (file_is_same(path, brain->database->path.text)) {
        return error_set(error, "%s is the open database", path);
    }
    // The source first, so that a bad name leaves no new book behind.
    const bool from_book = is_book(path);
    Book *other = from_book ? book_open(path, BOOK_READ, error) : NULL;
    Buffer content = {0};
    const bool is_read = from_book ? other != NULL : file_read(path, MAX_BOOK_FILE_BYTES, &content, error);
    Book *book = is_read ? database_write(brain, error) : NULL;
    BookImport counts;
    const bool ok = book && (other ? book_merge(book, other, NULL, &counts, error)
                                   : import(brain, book, &content, path, error));
    if (ok && other) {
        say_counts(brain, path, &counts);
    }
    book_close(other);
    buffer_free(&content);
    return ok;
}

static Book *read_for_new_file(Brain *brain, const char *path, Error *error) {
    bool is_new =
        !file_exists(path) || error_set(error, "%s exists, and is not replaced: name a new file", path);
    return is_new ? database_read(brain, error) : NULL;
}

bool database_write_csv(Brain *brain, const BookPosition *within, const char *path, Error *error) {
    Book *book = read_for_new_file(brain, path, error);
    int64_t count = 0;
    if (!book || !csv_save(book, within, path, &count, error)) {
        return false;
    }
    output_line(&brain->output, "MESSAGE wrote %s: %.0f positions", path, (double)count);
    return true;
}

bool database_split(Brain *brain, const BookPosition *within, const char *path, Error *error) {
    Book *book = read_for_new_file(brain, path, error);
    Buffer content = {0};
    bool ok = book && export(brain, book, (BookExport){.within = within}, &content, error) &&
              file_save(path, &content, false, error);
    if (ok) {
        output_line(&brain->output, "MESSAGE wrote %s", path);
    }
    buffer_free(&content);
    return ok;
}
