// `sente convert`
#include "base/file.h"
#include "base/heap.h"
#include "record/formats/renlib.h"
#include "tools/commands.h"
#include "tools/position/record_file.h"
#include "tools/position/screen.h"
#include "tools/position/source.h"

#include <stdlib.h>
#include <string.h>

enum { REPORT_VERSION = 1 };

typedef struct {
    SourceSettings source;
    const char *to;
    bool split;
    bool strict;
    bool force;
    bool json;
} ConvertSettings;

static const Flag FLAGS[] = {
    SOURCE_FLAGS(ConvertSettings, source),
    {"to", "FORMAT", &FLAG_TEXT, offsetof(ConvertSettings, to),
     .help = "psq, sgf, txt, json, npy, lib or svg (default: by OUT's extension)"},
    {"split", NULL, &FLAG_SWITCH, offsetof(ConvertSettings, split), "false",
     .help = "write each game to a numbered file of its own"},
    {"strict", NULL, &FLAG_SWITCH, offsetof(ConvertSettings, strict), "false",
     .help = "write nothing, and exit with 1, if anything is amiss or would be lost"},
    {"force", NULL, &FLAG_SWITCH, offsetof(ConvertSettings, force), "false",
     .help = "replace existing files"},
    {"json", NULL, &FLAG_SWITCH, offsetof(ConvertSettings, json), "false",
     .help = "print the report as JSON"},
    {0},
};

typedef struct {
    ConvertSettings settings;
    TextList inputs;
    const char *out;
    bool to_output; // standard output
    Format format;
    Collection collection;
    Notes faults; // of the input, for the report
    Notes losses;
    RecordFile *files;
    int file_count;
} Conversion;

static bool choose_target(Conversion *conversion, Error *error) {
    const ConvertSettings *settings = &conversion->settings;
    TextList *inputs = &conversion->inputs;
    if (inputs->count < (settings->source.black || settings->source.white ? 1 : 2)) {
        return error_set(error,
                         "give what to read and where to write it, as in: sente convert game.psq game.sgf");
    }
    conversion->out = inputs->items[--inputs->count];
    conversion->to_output = strcmp(conversion->out, "-") == 0;
    conversion->format =
        settings->to ? format_named(settings->to + (*settings->to == '.')) : format_of(conversion->out);
    if (conversion->format == FORMAT_UNKNOWN) {
        return error_set(
            error,
            "'%.200s' names no format: end OUT with, or give --to, psq, sgf, txt, json, npy, lib or svg",
            settings->to ? settings->to : conversion->out);
    }
    if (conversion->to_output && (settings->split || settings->json || conversion->format == FORMAT_NPY)) {
        return error_set(error, "--split, --json and .npy need a file as OUT");
    }
    // The encoding may then be meant for the library alone.
    bool has_library = conversion->format == FORMAT_LIB;
    for (int i = 0; i < inputs->count; i++) {
        has_library |= format_of(inputs->items[i]) == FORMAT_LIB;
    }
    conversion->settings.source.encoding_shared = has_library;
    return true;
}

// Moves some of the games out of `reading`, and keeps its notes for the report.
static void take_games(Conversion *conversion, const char *path, const Reading *reading, GameTree *games,
                       int count) {
    for (int i = 0; i < count; i++) {
        collection_add(&conversion->collection, games[i]);
        games[i].root = NULL;
    }
    notes_add_all(&conversion->faults, path, &reading->notes);
}

static bool read_position(Conversion *conversion, Error *error) {
    Source source;
    bool ok = source_open(&source, &conversion->settings.source, &conversion->inputs, error) &&
              (source.reading.collection.count == 1 || conversion->settings.source.game ||
               error_set(error, "%s holds %d games; --game says which is meant", source.path,
                         source.reading.collection.count));
    if (ok) {
        if (conversion->settings.source.move || source.typed_moves > 0) {
            tree_cut_to(source.tree, source.node);
        }
        take_games(conversion, source.path, &source.reading, source.tree, 1);
    }
    source_close(&source);
    return ok;
}

static bool read_file(Conversion *conversion, const char *path, Error *error) {
    Reading reading;
    bool ok = source_start_reading(&conversion->settings.source, &reading, error) &&
              source_read_file(&conversion->settings.source, path, &reading, error) &&
              (!reading.games_left_out ||
               error_set(error, "a game of %s cannot be read; mend its line, or start it with #", path));
    if (ok) {
        take_games(conversion, path, &reading, reading.collection.games, reading.collection.count);
    }
    reading_free(&reading);
    return ok;
}

// Whole files, unless a flag or a typed move picks out one game or position.
static bool read_inputs(Conversion *conversion, Error *error) {
    const SourceSettings *source = &conversion->settings.source;
    const TextList *inputs = &conversion->inputs;
    bool picks = source->game || source->move || source->black || source->white || source->side;
    int files = 0;
    while (files < inputs->count && source_names_a_file(inputs->items[files])) {
        files++;
    }
    if (picks || files < inputs->count) {
        return files < 2 ? read_position(conversion, error)
                         : error_set(error, "a game or a position can be picked from one file only");
    }
    bool ok = true;
    for (int i = 0; ok && i < files; i++) {
        ok = read_file(conversion, inputs->items[i], error);
    }
    return ok;
}

// game.psq becomes game-07.psq.
static void add_numbered_path(const char *path, int number, int count, Buffer *out) {
    const char *extension = format_of(path) != FORMAT_UNKNOWN ? strrchr(path, '.') : "";
    int digits = snprintf(NULL, 0, "%d", count);
    buffer_print(out, "%.*s-%0*d%s", (int)(strlen(path) - strlen(extension)), path, digits, number,
                 extension);
}

static bool prepare_files(Conversion *conversion, Error *error) {
    const Collection *collection = &conversion->collection;
    bool split = conversion->settings.split;
    conversion->file_count = split ? collection->count : 1;
    conversion->files = heap_allocate((size_t)conversion->file_count, sizeof *conversion->files);
    Buffer path = {0};
    bool ok = true;
    for (int i = 0; ok && i < conversion->file_count; i++) {
        buffer_clear(&path);
        if (split) {
            add_numbered_path(conversion->out, i + 1, collection->count, &path);
        } else {
            buffer_add(&path, conversion->out);
        }
        Notes losses = {0};
        ok = record_file_prepare(&conversion->files[i], path.bytes, conversion->format, &collection->games[i],
                                 split ? 1 : collection->count, &losses, error);
        // A library declares no encoding, so it gets the one in which it would be read.
        ok = ok && (conversion->format != FORMAT_LIB ||
                    renlib_encode(&conversion->files[i].content,
                                  source_encoding(&conversion->settings.source), error));
        notes_add_all(&conversion->losses, path.bytes, &losses);
        notes_free(&losses);
    }
    buffer_free(&path);
    return ok;
}

static bool check_files(const Conversion *conversion, Error *error) {
    bool ok = true;
    for (int i = 0; ok && i < conversion->file_count; i++) {
        ok = conversion->to_output ||
             record_file_check(&conversion->files[i],
                               (PathList){conversion->inputs.items, conversion->inputs.count},
                               conversion->settings.force, error);
    }
    return ok;
}

static bool save_files(const Conversion *conversion, Error *error) {
    if (conversion->to_output) {
        return file_write_output(&conversion->files[0].content, error);
    }
    bool ok = true;
    for (int i = 0; ok && i < conversion->file_count; i++) {
        ok = record_file_save(&conversion->files[i], conversion->settings.force, error);
    }
    return ok;
}

static void print_json(const Conversion *conversion, bool written) {
    Buffer text = {0};
    JsonWriter writer = {.out = &text, .indented_depth = 2};
    json_begin_format(&writer, NULL, "sente-convert", REPORT_VERSION);
    json_write_integer(&writer, "games_read", conversion->collection.count);
    json_write_integer(&writer, "games_written", written ? conversion->collection.count : 0);
    json_begin_array(&writer, "files");
    for (int i = 0; written && i < conversion->file_count; i++) {
        json_write_string(&writer, NULL, conversion->files[i].path.bytes);
        if (conversion->files[i].sidecar_path.bytes) {
            json_write_string(&writer, NULL, conversion->files[i].sidecar_path.bytes);
        }
    }
    json_end_array(&writer);
    notes_write_json(&conversion->faults, "notes", &writer);
    notes_write_json(&conversion->losses, "losses", &writer);
    json_end_object(&writer);
    puts(text.bytes);
    buffer_free(&text);
}

static void print_summary(const Conversion *conversion) {
    int games = conversion->collection.count;
    int moves = 0;
    for (int i = 0; i < games; i++) {
        moves += node_move_number(tree_end(&conversion->collection.games[i]));
    }
    const RecordFile *first = &conversion->files[0];
    printf("Converted %d game%s of %d move%s to %s", games, games == 1 ? "" : "s", moves,
           moves == 1 ? "" : "s", first->path.bytes);
    if (conversion->file_count > 1) {
        printf(" ... %s", conversion->files[conversion->file_count - 1].path.bytes);
    } else if (first->sidecar_path.bytes) {
        printf(" and %s", first->sidecar_path.bytes);
    }
    putchar('\n');
}

static Status convert(Conversion *conversion, Error *error) {
    if (!choose_target(conversion, error) || !read_inputs(conversion, error)) {
        return STATUS_ERROR;
    }
    if (!prepare_files(conversion, error) || !check_files(conversion, error)) {
        return STATUS_ERROR;
    }
    screen_print_notes(NULL, &conversion->losses);
    bool refused = conversion->settings.strict && conversion->faults.count + conversion->losses.count > 0;
    if (refused) {
        fputs("Nothing is written, because of --strict.\n", stderr);
    } else if (!save_files(conversion, error)) {
        return STATUS_ERROR;
    }
    if (conversion->settings.json) {
        print_json(conversion, !refused);
    } else if (!refused && !conversion->to_output) {
        print_summary(conversion);
    }
    return refused ? STATUS_REJECTED : STATUS_OK;
}

static Status run(int argc, char **argv, Error *error) {
    Conversion conversion = {.settings.source = {.judges_nothing = true, .one_game = true}};
    Status status = flags_parse(FLAGS, &conversion.settings, argc, argv, &conversion.inputs, error)
                        ? convert(&conversion, error)
                        : STATUS_ERROR;
    for (int i = 0; i < conversion.file_count; i++) {
        record_file_free(&conversion.files[i]);
    }
    free(conversion.files);
    collection_free(&conversion.collection);
    notes_free(&conversion.faults);
    notes_free(&conversion.losses);
    return status;
}

static void add_help(Buffer *out) {
    buffer_add(out, "\nIN is one or more records (");
    format_list_readable(out);
    buffer_add(
        out,
        "),\nor moves such as h8 i9 j10. OUT may also be a picture (.svg). A - is standard input or output.\n"
        "Whatever OUT cannot hold is named on standard error.\n");
}

const Command CONVERT_COMMAND = {
    .name = "convert",
    .summary = "convert game records between formats, or draw one as SVG",
    .usage = "[FLAG]... IN... OUT",
    .flags = FLAGS,
    .add_help = add_help,
    .examples = "  sente convert game.psq game.sgf\n"
                "  sente convert games/*.psq all.sgf\n"
                "  sente convert all.sgf game.npy --split\n"
                "  sente convert game.sgf --move 20 diagram.svg\n"
                "  sente convert h8 i9 j10 --rule renju --to sgf -\n",
    .run = run,
};
