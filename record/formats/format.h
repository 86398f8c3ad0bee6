// Reading and writing a record in whichever format its name or content shows.
#pragma once

#include "record/formats/reading.h"

// Those that Sente writes. The table in format.c also has those that it only reads.
typedef enum {
    FORMAT_UNKNOWN,
    FORMAT_PSQ,
    FORMAT_SGF,
    FORMAT_MOVES,
    FORMAT_JSON,
    FORMAT_NPY,
    FORMAT_SVG,
    FORMAT_LIB
} Format;

// The JSON file beside game.npy is game.npy.json, so that it never replaces a game.json.
#define SIDECAR_SUFFIX ".json"

// By an extension without its dot, in either letter case.
Format format_named(const char *extension);

// By a file name's extension.
Format format_of(const char *name);

// Whether the extension is that of a table of positions.
bool format_is_table(const char *name);

// Whether Sente writes it as text.
bool format_is_text(Format format);

// Fails if the format has no room for the game's board, which format_write then leaves out.
bool format_check_size(Format format, const GameTree *game, Error *error);

bool format_holds_collections(Format format);

// Adds ".psq, .sgf" and so on.
void format_list_readable(Buffer *out);

// Reads a file's bytes, which it changes, and checks the moves: see legality.h. The content decides the
// format, and the `name` only where the content does not. On success there is at least one game.
bool format_read(Buffer *content, const char *name, Reading *reading, Error *error);

// Reads an array with the JSON file beside it, which gives the game unless the two disagree.
bool format_read_with_sidecar(Buffer *array, Buffer *sidecar, Reading *reading, Error *error);

// Writes the games, or the first if the format holds no collection, and notes in `losses` all that it cannot
// hold. For FORMAT_NPY the caller also writes that game as FORMAT_JSON beside it. FORMAT_SVG draws the end
// of the main line with numbered stones.
void format_write(Format format, const GameTree *games, int count, Buffer *out, Notes *losses);

// Fails unless Sente reads all `count` games back from what format_write gave; from FORMAT_LIB, as one tree.
bool format_check_written(Format format, const Buffer *content, int count, Error *error);
