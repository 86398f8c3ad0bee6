// `sente book export`
#include "book/games.h"
#include "record/formats/renlib.h"
#include "tools/book/commands.h"
#include "tools/book/report.h"
#include "tools/position/record_file.h"
#include "tools/position/screen.h"

#include <string.h>

typedef struct {
    SourceSettings source;
    const char *to;
    bool games;
    bool compress;
    bool force;
} ExportSettings;

static const Flag FLAGS[] = {
    {"to", "FORMAT", &FLAG_TEXT, offsetof(ExportSettings, to),
     .help = "lib, db or sgf; for games also txt, json, psq or npy (default: by OUT's extension)"},
    {"games", NULL, &FLAG_SWITCH, offsetof(ExportSettings, games), "false",
     .help = "write the games that reached the position, as they were played"},
    {"compress", NULL, &FLAG_SWITCH, offsetof(ExportSettings, compress), "false",
     .help = "compress a .db file, which Rapfi then opens, but not Yixin"},
    SOURCE_FLAG(ExportSettings, source, rule, "RULE", "only the positions of this rule"),
    SOURCE_FLAG(ExportSettings, source, size, "N", "only those of this side, or WxH"),
    SOURCE_FLAG(ExportSettings, source, encoding, "NAME",
                "of a .lib file (default: $SENTE_ENCODING, or that of the imported libraries, or UTF-8)"),
    {"force", NULL, &FLAG_SWITCH, offsetof(ExportSettings, force), "false",
     .help = "replace a file that exists"},
    {0},
};

typedef struct {
    ExportSettings settings;
    const char *book_path;
    const char *out;
    const char *extension;
    Book *book;
    Source source;
    BookPosition position;
    const BookPosition *within; // or NULL
    Notes losses;
} Export;

static bool to_output(const Export *export) {
    return strcmp(export->out, "-") == 0;
}

static void report(const Export *export, int64_t count, const char *noun) {
    screen_print_notes(export->out, &export->losses);
    if (!to_output(export)) {
        printf("Wrote %.0f %s%s to %s\n", (double)count, noun, count == 1 ? "" : "s", export->out);
    }
}

static bool export_positions(Export *export, Error *error) {
    static const char *const EXTENSIONS[] = {
        [BOOK_AS_LIB] = "lib", [BOOK_AS_DB] = "db", [BOOK_AS_SGF] = "sgf"};
    const ExportSettings *settings = &export->settings;
    BookWatch watch;
    BookExport wish = {BOOK_AS_LIB, export->within, source_encoding(&settings->source), settings->compress,
                       &watch.hook};
    while (!text_equals(export->extension, EXTENSIONS[wish.format])) {
        if (wish.format++ == BOOK_AS_SGF) {
            return error_set(error,
                             "end OUT with, or give --to, lib, db or sgf; other formats are for --games");
        }
    }
    if (settings->compress && wish.format != BOOK_AS_DB) {
        return error_set(error, "--compress is for a .db file");
    }
    if (!to_output(export) &&
        !file_check_outputs(PATHS(export->out), PATHS(export->book_path, export->source.path),
                            settings->force, error)) {
        return false;
    }
    Buffer content = {0};
    int64_t count = 0;
    book_watch_start(&watch);
    bool ok = book_export(export->book, &wish, &content, &count, &export->losses, error);
    book_watch_end(&watch);
    ok = ok && (count > 0 || error_set(error, "the book has no such position that this format can hold")) &&
         (to_output(export) ? file_write_output(&content, error)
                            : file_save(export->out, &content, settings->force, error));
    if (ok) {
        report(export, count, "position");
    }
    buffer_free(&content);
    return ok;
}

static bool export_games(Export *export, Error *error) {
    const ExportSettings *settings = &export->settings;
    Format format = format_named(export->extension);
    if (format == FORMAT_UNKNOWN || settings->compress || (to_output(export) && format == FORMAT_NPY)) {
        return error_set(error, "for --games, end OUT with, or give --to, sgf, txt, json, psq, npy or lib");
    }
    Collection games = {0};
    RecordFile file = {0};
    bool ok =
        book_list_games(export->book, export->within, -1, &games, error) &&
        (games.count > 0 || error_set(error, "the book has no such game")) &&
        (games.count == 1 || format_holds_collections(format) ||
         error_set(error,
                   "%s can hold only one of the %d games; write SGF, which `sente convert --split` parts",
                   export->out, games.count)) &&
        record_file_prepare(&file, export->out, format, games.games, games.count, &export->losses, error) &&
        (format != FORMAT_LIB || renlib_encode(&file.content, source_encoding(&settings->source), error)) &&
        (to_output(export) ? file_write_output(&file.content, error)
                           : record_file_check(&file, PATHS(export->book_path, export->source.path),
                                               settings->force, error) &&
                                 record_file_save(&file, settings->force, error));
    if (ok) {
        report(export, games.count, "game");
    }
    record_file_free(&file);
    collection_free(&games);
    return ok;
}

// A default would leave the others out unseen.
static bool require_one_section(const Export *export, Error *error) {
    Buffer others = {0};
    bool ok = book_name_other_sections(export->book, export->source.board, &export->settings.source, &others,
                                       error) &&
              (!others.length ||
               error_set(error, "the book has several rules or sizes; choose one, such as %s", others.bytes));
    buffer_free(&others);
    return ok;
}

static bool start(Export *export, int argc, char **argv, Error *error) {
    const ExportSettings *settings = &export->settings;
    TextList operands = {0};
    if (!flags_parse(FLAGS, &export->settings, argc, argv, &operands, error) ||
        !book_take_path(&operands, &export->book_path, error)) {
        return false;
    }
    if (!book_take_path(&operands, &export->out, error)) {
        return error_set(error, "name the file to write after the book");
    }
    const char *name = settings->to ? settings->to : export->out;
    export->extension = strrchr(name, '.') ? strrchr(name, '.') + 1 : name;
    export->book = book_open(export->book_path, BOOK_READ, error);
    if (!export->book || !(operands.count || settings->source.rule || settings->source.size)) {
        return export->book != NULL;
    }
    export->within = &export->position;
    return book_open_source(export->book, &export->source, settings->source, &operands, error) &&
           (export->source.path || require_one_section(export, error)) &&
           book_position_from_board(&export->position, export->source.board);
}

static Status run(int argc, char **argv, Error *error) {
    Export export = {.settings.source.one_game = true};
    bool ok = start(&export, argc, argv, error) &&
              (export.settings.games ? export_games(&export, error) : export_positions(&export, error));
    notes_free(&export.losses);
    source_close(&export.source);
    book_close(export.book);
    return book_status(ok, error);
}

static void add_help(Buffer *out) {
    buffer_add(
        out,
        "\nWith moves, only the positions that contain those stones are written. A - is standard output.\n"
        "Whatever OUT cannot hold is named on standard error.\n");
}

const Command BOOK_EXPORT_COMMAND = {
    .name = "book export",
    .summary = "write a book as a RenLib library, a Yixin database or SGF, or write its games",
    .usage = "[FLAG]... BOOK OUT [MOVE]...",
    .flags = FLAGS,
    .add_help = add_help,
    .examples = "  sente book export my.book all.db\n"
                "  sente book export my.book hogetsu.lib h8 i9 i7\n"
                "  sente book export my.book games.sgf h8 h9 --games\n",
    .run = run,
};
