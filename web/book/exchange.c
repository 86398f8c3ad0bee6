// Files into the book, and out of it.
#include "base/heap.h"
#include "book/files.h"
#include "web/book/host.h"
#include "web/book/module.h"

// The part of SQLite's header that says whether a write-ahead log belongs to the file.
enum { HEADER_BYTES = 20, LOG_BYTE = 18, USES_LOG = 2 };

static bool report(void *context, BookStage stage, int64_t done, int64_t total) {
    (void)context;
    Buffer update = {0};
    JsonWriter writer = {.out = &update};
    json_begin_object(&writer, NULL);
    json_write_string(&writer, "stage", stage == BOOK_READING ? "reading" : "saving");
    json_write_integer(&writer, "done", done);
    json_write_integer(&writer, "total", total);
    json_end_object(&writer);
    host_update(update.bytes);
    buffer_free(&update);
    return true;
}

static const BookProgress PROGRESS = {report, NULL};

static bool read_start(size_t length, Buffer *content, Error *error) {
    buffer_free(content);
    *content = (Buffer){heap_allocate(length + 1, 1), length, length + 1};
    return host_file_read(host_file_open(CHOSEN_FILE), content->bytes, (int)length, 0) == (int)length ||
           error_set(error, "the browser cannot read it");
}

static bool merge_book(Book *book, const Buffer *header, BookImport *counts, Error *error) {
    if (header->length == HEADER_BYTES && header->bytes[LOG_BYTE] == USES_LOG) {
        return error_set(error, "a program has it open, or was killed, so its latest changes are in another "
                                "file; end that program, run `sente book show` on it, and try again");
    }
    Book *other = book_open(CHOSEN_FILE, BOOK_READ, error);
    bool ok = other && book_merge(book, other, &PROGRESS, counts, error);
    book_close(other);
    return ok;
}

static bool add_file(Book *book, Call *call, Buffer *content, Reading *reading, BookImport *counts) {
    Error *error = &call->error;
    double size = host_file_size(host_file_open(CHOSEN_FILE));
    if (!read_start(size < HEADER_BYTES ? (size_t)size : HEADER_BYTES, content, error)) {
        return false;
    }
    if (book_has_magic(content->bytes, content->length)) {
        return merge_book(book, content, counts, error);
    }
    return (size <= MAX_RECORD_BYTES ||
            error_set(error, "it is larger than %d MiB", MAX_RECORD_BYTES >> 20)) &&
           read_start((size_t)size, content, error) &&
           book_import(book, content, call_text(call, "name"), reading, &PROGRESS, counts, error);
}

// Adds the chosen file. "rule" and "encoding" are for one that states none, as a "library" never does.
bool module_import(void *module, Call *call) {
    Reading reading = {.rule_given = call_flag(call, "library"),
                       .encoding = call_text(call, "encoding"),
                       .encoding_setting = "Settings"};
    rule_parse(call_text(call, "rule"), &reading.rule);
    Buffer content = {0};
    BookImport counts = {0};
    bool ok = add_file(((BookModule *)module)->book, call, &content, &reading, &counts);
    JsonWriter *writer = &call->reply;
    json_begin_object(writer, NULL);
    json_write_integer(writer, "new_positions", counts.new_positions);
    json_write_integer(writer, "new_games", counts.new_games);
    // Nothing was added, but the right encoding would mend that.
    json_write_boolean(writer, "undecoded", !ok);
    notes_write_json(&reading.notes, "notes", writer);
    json_end_object(writer);
    ok = ok || (reading.undecoded && !*reading.encoding);
    reading_free(&reading);
    buffer_free(&content);
    return ok;
}

// Delivers the positions that contain the request's, or with "whole" all, in the "format".
bool module_export(void *context, Call *call) {
    BookModule *module = context;
    const char *format = call_text(call, "format");
    Place place;
    BookExport wish = {.format = text_equals(format, "lib")  ? BOOK_AS_LIB
                                 : text_equals(format, "db") ? BOOK_AS_DB
                                                             : BOOK_AS_SGF,
                       .within = call_flag(call, "whole") ? NULL : &place.position,
                       // A browser writes no other.
                       .encoding = "UTF-8",
                       .progress = &PROGRESS};
    Buffer content = {0};
    Notes losses = {0};
    bool ok = place_read(module, call->request, &place, &call->error) &&
              book_export(module->book, &wish, &content, NULL, &losses, &call->error);
    if (ok) {
        host_deliver(content.bytes, content.length);
        json_begin_object(&call->reply, NULL);
        notes_write_json(&losses, "notes", &call->reply);
        json_end_object(&call->reply);
    }
    notes_free(&losses);
    buffer_free(&content);
    return ok;
}
