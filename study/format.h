// Reading and writing a record in whichever format its name or content shows.
#pragma once

#include "study/reading.h"

typedef enum {
    FORMAT_UNKNOWN,
    FORMAT_PSQ,
    FORMAT_SGF,
    FORMAT_MOVES,
    FORMAT_JSON,
    FORMAT_NPY,
    FORMAT_SVG
} Format;

// By a file name's extension, in either letter case.
Format format_of(const char *name);

// Reads a file's bytes, which it changes, and checks the moves: see legality.h. The content decides the
// format, and the `name` only where the content does not. On success there is at least one game.
bool format_read(Buffer *content, const char *name, Reading *reading, Error *error);
