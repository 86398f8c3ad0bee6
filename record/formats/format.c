#include "record/formats/format.h"

#include "base/json.h"
#include "base/utf8.h"
#include "record/diagram/picture.h"
#include "record/escape.h"
#include "record/formats/charset.h"
#include "record/formats/game_json.h"
#include "record/formats/legality.h"
#include "record/formats/move_list.h"
#include "record/formats/npy.h"
#include "record/formats/npy_array.h"
#include "record/formats/omissions.h"
#include "record/formats/plain_line.h"
#include "record/formats/psq.h"
#include "record/formats/sgf.h"

#include <string.h>

static const char BLANKS[] = " \t\n";

Format format_named(const char *extension) {
    static const struct {
        const char *extension;
        Format format;
    } known[] = {{"psq", FORMAT_PSQ},   {"sgf", FORMAT_SGF}, {"txt", FORMAT_MOVES}, {"moves", FORMAT_MOVES},
                 {"json", FORMAT_JSON}, {"npy", FORMAT_NPY}, {"svg", FORMAT_SVG}};
    for (size_t i = 0; i < sizeof known / sizeof *known; i++) {
        if (text_equals(extension, known[i].extension)) {
            return known[i].format;
        }
    }
    return FORMAT_UNKNOWN;
}

Format format_of(const char *name) {
    const char *dot = strrchr(name, '.');
    return dot ? format_named(dot + 1) : FORMAT_UNKNOWN;
}

bool format_holds_collections(Format format) {
    return format == FORMAT_SGF || format == FORMAT_MOVES || format == FORMAT_JSON;
}

static Format recognise(const char *text, Format by_name) {
    if (*text == '(' && text[1 + strspn(text + 1, BLANKS)] == ';') {
        return FORMAT_SGF;
    }
    if (text_begins_with(text, "piskvork")) {
        return FORMAT_PSQ;
    }
    if (*text == '{' || text_begins_with(text, "[[") || text_begins_with(text, "[{")) {
        return FORMAT_JSON;
    }
    if (text_begins_with(text, "<svg")) {
        return FORMAT_SVG;
    }
    bool is_plain = by_name == FORMAT_UNKNOWN || by_name == FORMAT_MOVES;
    return !is_plain ? by_name : strstr(text, "(;") ? FORMAT_SGF : FORMAT_MOVES;
}

static bool read_json(const char *text, Reading *reading, Error *error) {
    Buffer decoded = {0};
    if (!charset_decode(NULL, text, &decoded)) {
        reading_note_damaged_text(reading);
    }
    bool ok = game_json_read(buffer_text(&decoded), reading, error);
    buffer_free(&decoded);
    return ok;
}

static bool read_text(Buffer *content, const char *name, Reading *reading, Error *error) {
    if (!utf8_decode_file(content, error)) {
        return false;
    }
    char *text = buffer_text(content);
    const char *start = text + strspn(text, BLANKS);
    if (!*start) {
        return error_set(error, "it is empty");
    }
    switch (recognise(start, format_of(name))) {
    case FORMAT_PSQ:
        return psq_read(text, name, reading, error);
    case FORMAT_SGF:
        return sgf_read(text, reading, error);
    case FORMAT_JSON:
        return read_json(text, reading, error);
    case FORMAT_SVG:
        return error_set(error, "a picture cannot be read as a game");
    default:
        return move_list_read(text, reading, error);
    }
}

bool format_read(Buffer *content, const char *name, Reading *reading, Error *error) {
    bool is_array = npy_has_magic(content) || format_of(name) == FORMAT_NPY;
    bool ok = is_array ? npy_read(content, reading, error) : read_text(content, name, reading, error);
    if (ok) {
        legality_check(reading);
    } else {
        // Readers quote the file, which must not steer the terminal.
        Buffer clean = {0};
        escape_line(error->text, &clean);
        error_set(error, "%s", buffer_text(&clean));
        buffer_free(&clean);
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

// Reads back what a plain format wrote, so that the losses are facts, not a second opinion.
static void compare_with_written(Format format, const GameTree *tree, const char *written,
                                 Omissions *omissions) {
    Buffer text = {0};
    buffer_add(&text, written);
    Reading copy = {.width = tree->width, .height = tree->height};
    Error ignored;
    if (read_text(&text, "", &copy, &ignored) && copy.collection.games) {
        // A move list states the rule once, for all the games that follow.
        copy.collection.games[0].rule_known |= format == FORMAT_MOVES;
        PlainLine line;
        plain_line_from_tree(&line, tree, format == FORMAT_MOVES);
        omissions_add(omissions, tree, &copy.collection.games[0], line.set_up);
    }
    reading_free(&copy);
    buffer_free(&text);
}

static void write_game(Format format, const GameTree *tree, const GameTree *previous, Buffer *out,
                       Omissions *omissions) {
    size_t start = out->length;
    switch (format) {
    case FORMAT_PSQ:
        psq_write_tree(tree, out);
        compare_with_written(format, tree, out->bytes + start, omissions);
        break;
    case FORMAT_MOVES:
        move_list_write(tree, previous, out);
        compare_with_written(format, tree, out->bytes + start, omissions);
        break;
    case FORMAT_NPY:
        npy_write(tree, out);
        break;
    case FORMAT_SVG:
        picture_write(tree, out, omissions);
        break;
    default:
        sgf_write_tree(tree, out);
    }
}

void format_write(Format format, const GameTree *games, int count, Buffer *out, Notes *losses) {
    static const char *const holders[] = {
        [FORMAT_PSQ] = "a .psq file", [FORMAT_SGF] = "SGF",         [FORMAT_MOVES] = "a move list",
        [FORMAT_JSON] = "JSON",       [FORMAT_NPY] = "a .npy file", [FORMAT_SVG] = "a picture"};
    if (count > 1 && !format_holds_collections(format)) {
        notes_add(losses, "%s holds one game, the first of %d", holders[format], count);
        count = 1;
    }
    Omissions lost = {0};
    if (format == FORMAT_JSON) {
        game_json_write(games, count, out);
    }
    for (int i = 0; i < count && format != FORMAT_JSON; i++) {
        write_game(format, &games[i], i > 0 ? &games[i - 1] : NULL, out, &lost);
    }
    omissions_note(&lost, holders[format], losses);
    size_t limit = format == FORMAT_JSON ? JSON_MAX_BYTES : MAX_RECORD_BYTES;
    if (out->length > limit) {
        notes_add(losses, "Sente cannot read this back: its limit for %s is %d MiB", holders[format],
                  (int)(limit >> 20));
    }
}
