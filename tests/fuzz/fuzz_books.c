// RenLib libraries and Yixin databases, into a book and out again.
#include "book/files.h"
#include "book/yixin_db.h"
#include "record/formats/renlib.h"
#include "tests/fuzz/support.h"

#include <string.h>

static bool import(Book *book, const void *bytes, size_t size, const char *name, Error *error) {
    Buffer content = {0};
    // Any byte is a letter in this encoding.
    Reading reading = {.encoding = size % 2 ? "ISO-8859-1" : "UTF-8"};
    buffer_add_bytes(&content, bytes, size);
    bool ok = book_import(book, &content, name, &reading, NULL, &(BookImport){0}, error);
    reading_free(&reading);
    buffer_free(&content);
    return ok;
}

// Whatever is written can be read. A library fails for a book of other sizes, and an empty book for all but
// a database.
static void try_export(Book *book, BookFormat format, bool compress) {
    static const char *const NAMES[] = {
        [BOOK_AS_LIB] = "a.lib", [BOOK_AS_DB] = "a.db", [BOOK_AS_SGF] = "a.sgf"};
    Buffer out = {0};
    Notes losses = {0};
    Error error = {""};
    BookExport wish = {format, .encoding = "UTF-8", .compress = compress};
    if (book_export(book, &wish, &out, NULL, &losses, &error)) {
        require(import(book, out.bytes, out.length, NAMES[format], &error));
    } else {
        require(format != BOOK_AS_DB && !strstr(error.text, "damaged"));
    }
    notes_free(&losses);
    buffer_free(&out);
}

static bool ignore_record(void *context, const BookPosition *position, const BookEntry *entry, Error *error) {
    (void)context;
    (void)position;
    (void)entry;
    (void)error;
    return true;
}

// The readers alone are a hundred times as quick as a book, and most inputs get no further.
static bool is_readable(const uint8_t *data, size_t size, bool is_library, Error *error) {
    Buffer content = {0};
    Reading reading = {0};
    MoveTree tree = {0};
    buffer_add_bytes(&content, data, size);
    bool ok = is_library ? renlib_read_tree(&content, &reading, &tree, error)
                         : yixin_db_read(&content, &reading, ignore_record, NULL, &(int64_t){0}, error);
    move_tree_free(&tree);
    reading_free(&reading);
    buffer_free(&content);
    return ok;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Error error = {""};
    bool is_library = size > 0 && (data[0] == 'x' || data[0] == 0xFF);
    if (!fuzz_verdict(is_readable(data, size, is_library, &error), &error)) {
        return 0;
    }
    Book *book = book_open(NULL, BOOK_WRITE, &error);
    require(book != NULL);
    if (fuzz_verdict(import(book, data, size, is_library ? "a.lib" : "a.db", &error), &error)) {
        try_export(book, BOOK_AS_LIB, false);
        try_export(book, BOOK_AS_DB, size % 2);
        try_export(book, BOOK_AS_SGF, false);
    }
    book_close(book);
    return 0;
}
