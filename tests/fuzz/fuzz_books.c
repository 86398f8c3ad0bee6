// RenLib libraries and Yixin databases, into a book and out again.
#include "book/files.h"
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

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Error error = {""};
    Book *book = book_open(NULL, BOOK_WRITE, &error);
    require(book != NULL);
    if (fuzz_verdict(import(book, data, size, size > 0 && data[0] == 'x' ? "a.lib" : "a.db", &error),
                     &error)) {
        try_export(book, BOOK_AS_LIB, false);
        try_export(book, BOOK_AS_DB, size % 2);
        try_export(book, BOOK_AS_SGF, false);
    }
    book_close(book);
    return 0;
}
