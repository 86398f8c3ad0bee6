// `sente book import` and `sente book merge`
#include "base/file.h"
#include "tools/book/commands.h"
#include "tools/book/report.h"
#include "tools/position/record_file.h"
#include "tools/position/screen.h"
#include "tools/position/study_book.h"

#include <string.h>

typedef struct {
    SourceSettings source;
    bool json;
} ImportSettings;

#define JSON_FLAG                                                                                            \
    {                                                                                                        \
        "json", NULL, &FLAG_SWITCH, offsetof(ImportSettings, json), "false",                                 \
            .help = "print a line of JSON for each file"                                                     \
    }

static const Flag IMPORT_FLAGS[] = {
    SOURCE_FLAG(ImportSettings, source, rule, "RULE",
                "of libraries and games (default: the file's, or renju for .lib, or freestyle)"),
    SOURCE_FLAG(ImportSettings, source, size, "N",
                "the board's side, or WxH, unless the file states it (default 15)"),
    ENCODING_FLAG(ImportSettings, source),
    JSON_FLAG,
    {0},
};

static const Flag MERGE_FLAGS[] = {JSON_FLAG, {0}};

typedef bool AddFile(Book *book, const char *path, const ImportSettings *settings, Error *error);

static bool import_file(Book *book, const char *path, const ImportSettings *settings, Error *error) {
    Reading reading;
    Buffer content = {0};
    // An array's game is in the file beside it.
    bool is_record = format_of(path) == FORMAT_NPY;
    bool ok = source_start_reading(&settings->source, &reading, error) &&
              (is_record                ? record_file_read(path, &reading, error)
               : strcmp(path, "-") == 0 ? file_read_input(MAX_BOOK_FILE_BYTES, &content, error)
                                        : file_read(path, MAX_BOOK_FILE_BYTES, &content, error));
    BookImport counts;
    if (ok) {
        BookWatch watch;
        Error cause;
        book_watch_start(&watch);
        ok = (is_record ? book_import_games(book, &reading, &watch.hook, &counts, &cause)
                        : book_import(book, &content, path, &reading, &watch.hook, &counts, &cause)) ||
             error_set(error, "cannot import %s: %s", path, cause.text);
        book_watch_end(&watch);
    }
    if (ok) {
        screen_print_notes(path, &reading.notes);
        book_print_saved(path, &counts, &reading.notes, settings->json);
    }
    buffer_free(&content);
    reading_free(&reading);
    return ok;
}

static bool merge_file(Book *book, const char *path, const ImportSettings *settings, Error *error) {
    Book *other = book_open(path, BOOK_READ, error);
    BookWatch watch;
    BookImport counts;
    book_watch_start(&watch);
    bool ok = other && book_merge(book, other, &watch.hook, &counts, error);
    book_watch_end(&watch);
    if (ok) {
        book_print_saved(path, &counts, NULL, settings->json);
    }
    book_close(other);
    return ok;
}

// Before a book is made, so that a forgotten or misplaced name costs nothing.
static bool check_operands(const char *path, const TextList *files, Error *error) {
    if (files->count == 0) {
        return error_set(error, "name the book, and then the files to add to it");
    }
    for (int i = 0; i < files->count; i++) {
        const char *file = files->items[i];
        if (strcmp(file, "-") != 0 && !file_exists(file)) {
            return error_set(error, "there is no file %s", file);
        }
        if (file_is_same(path, file)) {
            return error_set(error, "%s cannot be added to itself", file);
        }
    }
    return true;
}

static Status add_files(const Flag *flags, AddFile *add, int argc, char **argv, Error *error) {
    ImportSettings settings = {0};
    TextList files = {0};
    const char *path = NULL;
    Book *book = NULL;
    Reading choices;
    bool ok = flags_parse(flags, &settings, argc, argv, &files, error) &&
              source_start_reading(&settings.source, &choices, error) &&
              book_take_path(&files, &path, error) && check_operands(path, &files, error) &&
              (book = book_open_to_add(path, error));
    settings.source.encoding_shared = files.count > 1;
    for (int i = 0; ok && i < files.count; i++) {
        ok = add(book, files.items[i], &settings, error);
    }
    book_close(book);
    return book_status(ok, error);
}

static Status run_import(int argc, char **argv, Error *error) {
    return add_files(IMPORT_FLAGS, import_file, argc, argv, error);
}

static Status run_merge(int argc, char **argv, Error *error) {
    return add_files(MERGE_FLAGS, merge_file, argc, argv, error);
}

static void add_help(Buffer *out) {
    buffer_add(out, "\nA FILE is a Yixin database (.db), a RenLib library or any other record:\n");
    format_list_readable(out);
    buffer_add(out, ".\nEach is saved whole or not at all, and adding it again changes nothing.\n");
}

const Command BOOK_IMPORT_COMMAND = {
    .name = "book import",
    .summary = "add RenLib libraries, Yixin databases and games to a book, or start one",
    .usage = "[FLAG]... BOOK FILE...",
    .flags = IMPORT_FLAGS,
    .add_help = add_help,
    .examples = "  sente book import my.book openings.lib --encoding gb18030\n"
                "  sente book import my.book rapfi.db games/*.psq\n",
    .run = run_import,
};

const Command BOOK_MERGE_COMMAND = {
    .name = "book merge",
    .summary = "add other books to a book",
    .usage = "[FLAG]... BOOK OTHER...",
    .flags = MERGE_FLAGS,
    .examples = "  sente book merge my.book laptop.book\n",
    .run = run_merge,
};
