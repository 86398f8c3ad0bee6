#include "record/formats/format.h"

#include "record/diagram/picture.h"
#include "record/formats/contest.h"
#include "record/formats/encoding.h"
#include "record/formats/game_json.h"
#include "record/formats/legality.h"
#include "record/formats/move_list.h"
#include "record/formats/npy.h"
#include "record/formats/npy_array.h"
#include "record/formats/omissions.h"
#include "record/formats/plain_line.h"
#include "record/formats/psq.h"
#include "record/formats/rec.h"
#include "record/formats/renlib.h"
#include "record/formats/rif.h"
#include "record/formats/sgf.h"
#include "record/formats/table.h"
#include "record/formats/yixin.h"
#include "record/move_tree_game.h"
#include "record/stones.h"

#include <limits.h>
#include <string.h>

// A file is of the first format that recognises its content, else of the one that its extension names, else
// of the first that it resembles, and else a move list.
typedef struct {
    const char *extensions[2];
    const char *holder; // the format, as the subject of "cannot hold"

    bool (*recognises)(const char *text);
    bool (*resembles)(const char *text);
    FindDeclaration *find_declaration;
    bool (*read)(char *text, Reading *reading, Error *error);

    // For a binary format instead. `named` says whether the extension is its own.
    bool (*claims)(const Buffer *content, bool named);
    bool (*read_bytes)(const Buffer *content, Reading *reading, Error *error);

    void (*write)(const GameTree *games, int count, Buffer *out, Omissions *omissions);
    bool holds_collections;
} FormatRow;

// Reads back what a plain format wrote, so that the losses are facts, not a second opinion.
static void compare_with_written(Format format, const GameTree *tree, Buffer *written, Omissions *omissions) {
    Reading copy = {0};
    Error ignored;
    if ((format == FORMAT_PSQ ? psq_read : move_list_read)(buffer_text(written), &copy, &ignored)) {
        PlainLine line;
        plain_line_from_tree(&line, tree, format == FORMAT_MOVES);
        omissions_add(omissions, tree, &copy.collection.games[0], line.set_up);
    }
    reading_free(&copy);
    buffer_free(written);
}

static void write_psq(const GameTree *games, int count, Buffer *out, Omissions *omissions) {
    (void)count;
    Buffer alone = {0};
    psq_write_tree(games, &alone);
    buffer_add(out, alone.bytes);
    compare_with_written(FORMAT_PSQ, games, &alone, omissions);
}

static void write_moves(const GameTree *games, int count, Buffer *out, Omissions *omissions) {
    for (int i = 0; i < count; i++) {
        Buffer alone = {0};
        move_list_write(&games[i], i > 0 ? &games[i - 1] : NULL, out);
        move_list_write(&games[i], NULL, &alone);
        compare_with_written(FORMAT_MOVES, &games[i], &alone, omissions);
    }
}

static void write_sgf(const GameTree *games, int count, Buffer *out, Omissions *omissions) {
    (void)omissions;
    for (int i = 0; i < count; i++) {
        sgf_write_tree(&games[i], out);
    }
}

static void write_json(const GameTree *games, int count, Buffer *out, Omissions *omissions) {
    (void)omissions;
    game_json_write(games, count, out);
}

static void write_npy(const GameTree *games, int count, Buffer *out, Omissions *omissions) {
    (void)count;
    (void)omissions;
    npy_write(games, out);
}

static void write_svg(const GameTree *games, int count, Buffer *out, Omissions *omissions) {
    (void)count;
    picture_write(games, out, omissions);
}

// The games become one tree, so each is compared with a library of its own.
static void write_lib(const GameTree *games, int count, Buffer *out, Omissions *omissions) {
    Error ignored;
    omissions->passes_give_turn = true;
    MoveTree all = move_tree_create(RENLIB_SIDE, RENLIB_SIDE);
    for (const GameTree *game = games; game < games + count; game++) {
        if (!format_check_size(FORMAT_LIB, game, &ignored)) {
            continue;
        }
        MoveTree alone = move_tree_create(RENLIB_SIDE, RENLIB_SIDE);
        Buffer written = {0};
        Reading copy = {0};
        Stones set_up;
        move_tree_add_game(&all, game);
        move_tree_add_game(&alone, game);
        stones_at(&set_up, tree_after(game, 0));
        if (renlib_write_tree(&alone, NULL, &written, &ignored) && renlib_read(&written, &copy, &ignored)) {
            omissions_add(omissions, game, &copy.collection.games[0], set_up.count);
        }
        reading_free(&copy);
        buffer_free(&written);
        move_tree_free(&alone);
    }
    renlib_write_tree(&all, NULL, out, &ignored);
    move_tree_free(&all);
}

static bool claims_npy(const Buffer *content, bool named) {
    return named || npy_has_magic(content);
}

static bool claims_pos(const Buffer *content, bool named) {
    return named && pos_is_binary(content);
}

static bool is_svg(const char *text) {
    return text_begins_with(text, "<svg");
}

static const FormatRow FORMATS[] = {
    [FORMAT_PSQ] =
        {{"psq"}, "a .psq file", psq_recognises, psq_resembles, .read = psq_read, .write = write_psq},
    [FORMAT_SGF] = {{"sgf"},
                    "SGF",
                    sgf_recognises,
                    sgf_resembles,
                    sgf_find_declaration,
                    sgf_read,
                    .write = write_sgf,
                    .holds_collections = true},
    [FORMAT_MOVES] = {{"txt", "moves"},
                      "a move list",
                      .read = move_list_read,
                      .write = write_moves,
                      .holds_collections = true},
    [FORMAT_JSON] = {{"json"},
                     "JSON",
                     game_json_recognises,
                     NULL,
                     game_json_find_declaration,
                     game_json_read,
                     .write = write_json,
                     .holds_collections = true},
    [FORMAT_NPY] = {{"npy"}, "a .npy file", .claims = claims_npy, .read_bytes = npy_read, .write = write_npy},
    [FORMAT_SVG] = {{"svg"}, "a picture", is_svg, .write = write_svg},
    [FORMAT_LIB] = {{"lib"},
                    "a .lib file",
                    .claims = renlib_claims,
                    .read_bytes = renlib_read,
                    .write = write_lib,
                    .holds_collections = true},
    {{"rif"}, .recognises = rif_recognises, .find_declaration = rif_find_declaration, .read = rif_read},
    {{"sav"}, .resembles = sav_resembles, .read = sav_read},
    {{"pos"}, .claims = claims_pos, .read_bytes = pos_read},
    {{"rec"}, .resembles = rec_resembles, .read = rec_read},
    {{"tsv", "csv"}, .resembles = table_resembles, .read = table_read},
    {.recognises = contest_recognises, .resembles = contest_resembles, .read = contest_read},
};

static const FormatRow *const FORMATS_END = FORMATS + sizeof FORMATS / sizeof *FORMATS;

// The row of FORMAT_UNKNOWN, which is empty, if there is none.
static const FormatRow *row_named(const char *extension) {
    for (const FormatRow *row = FORMATS; row < FORMATS_END; row++) {
        for (int i = 0; i < 2 && row->extensions[i]; i++) {
            if (text_equals(extension, row->extensions[i])) {
                return row;
            }
        }
    }
    return FORMATS;
}

static const char *extension_of(const char *name) {
    const char *dot = strrchr(name, '.');
    return dot ? dot + 1 : "";
}

Format format_named(const char *extension) {
    const FormatRow *row = row_named(extension);
    return row->write ? (Format)(row - FORMATS) : FORMAT_UNKNOWN;
}

Format format_of(const char *name) {
    return format_named(extension_of(name));
}

bool format_is_table(const char *name) {
    return row_named(extension_of(name))->read == table_read;
}

bool format_is_text(Format format) {
    return FORMATS[format].write && !FORMATS[format].read_bytes;
}

bool format_check_size(Format format, const GameTree *game, Error *error) {
    return format != FORMAT_LIB || renlib_check_size(game->width, game->height, error);
}

bool format_holds_collections(Format format) {
    return FORMATS[format].holds_collections;
}

void format_list_readable(Buffer *out) {
    const char *separator = "";
    for (const FormatRow *row = FORMATS; row < FORMATS_END; row++) {
        if (row->extensions[0] && (row->read || row->read_bytes)) {
            buffer_print(out, "%s.%s", separator, row->extensions[0]);
            separator = ", ";
        }
    }
}

// The signs of every format are ASCII, so this serves for bytes that are not yet decoded, too.
static const FormatRow *recognise(const char *text, const FormatRow *named) {
    text += strspn(text, " \t\r\n");
    for (const FormatRow *row = FORMATS; row < FORMATS_END; row++) {
        if (row->recognises && row->recognises(text)) {
            return row;
        }
    }
    // A spreadsheet of bare moves is a move list.
    const char *rest = text;
    bool is_bare = named->read == table_read && move_list_token(&rest).kind == TOKEN_MOVE;
    if (named != &FORMATS[FORMAT_MOVES] && (named->read || named->recognises) && !is_bare) {
        return named;
    }
    for (const FormatRow *row = FORMATS; row < FORMATS_END; row++) {
        if (row->resembles && row->resembles(text)) {
            return row;
        }
    }
    return &FORMATS[FORMAT_MOVES];
}

static bool read_content(Buffer *content, const FormatRow *named, Reading *reading, Error *error) {
    for (const FormatRow *row = FORMATS; row < FORMATS_END; row++) {
        if (row->claims && row->claims(content, row == named)) {
            return row->read_bytes(content, reading, error);
        }
    }
    if (!encoding_decode(content, recognise(buffer_text(content), named)->find_declaration, reading, error)) {
        return false;
    }
    char *text = buffer_text(content);
    if (!text[strspn(text, " \t\n")]) {
        return error_set(error, "it is empty");
    }
    const FormatRow *row = recognise(text, named);
    return row->read ? row->read(text, reading, error)
                     : error_set(error, "%s cannot be read as a game", row->holder);
}

bool format_read(Buffer *content, const char *name, Reading *reading, Error *error) {
    reading->name = name;
    bool ok = read_content(content, row_named(extension_of(name)), reading, error);
    reading->name = NULL;
    if (ok) {
        legality_check(reading);
    }
    return ok;
}

bool format_read_with_sidecar(Buffer *array, Buffer *sidecar, Reading *reading, Error *error) {
    Error cause = {"it describes other boards"};
    if (format_read(sidecar, SIDECAR_SUFFIX, reading, &cause) && reading->collection.count == 1 &&
        npy_matches(array, &reading->collection.games[0])) {
        return true;
    }
    reading_free(reading);
    notes_add(&reading->notes, "the JSON file beside it is not used: %s", cause.text);
    return format_read(array, ".npy", reading, error);
}

void format_write(Format format, const GameTree *games, int count, Buffer *out, Notes *losses) {
    const FormatRow *row = &FORMATS[format];
    if (count > 1 && !row->holds_collections) {
        notes_add(losses, "%s holds one game, the first of %d", row->holder, count);
    }
    Omissions lost = {0};
    row->write(games, count, out, &lost);
    omissions_note(&lost, row->holder, losses);
}

bool format_check_written(Format format, const Buffer *content, int count, Error *error) {
    const FormatRow *row = &FORMATS[format];
    if (!row->read && !row->read_bytes) {
        return true;
    }
    if (content->length > MAX_RECORD_BYTES) {
        return error_set(error, "it is larger than the limit of %d MiB", MAX_RECORD_BYTES >> 20);
    }
    Buffer copy = {0};
    buffer_add_bytes(&copy, content->bytes, content->length);
    Reading reading = {.only_game = INT_MAX};
    bool ok = read_content(&copy, row, &reading, error) &&
              (reading.collection.count == (format == FORMAT_LIB ? 1 : count) ||
               error_set(error, "its %d games read as %d", count, reading.collection.count));
    reading_free(&reading);
    buffer_free(&copy);
    return ok;
}
