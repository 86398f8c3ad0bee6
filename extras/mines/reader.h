// Boards and their sizes as people type them. docs/players/mines.md describes the forms.
#pragma once

#include "extras/mines/board.h"

enum { MAX_BOARD_BYTES = 1 << 20 };

// `text` is UTF-8 with LF line ends, and is cut up in place. `prior`, unless NULL, overrides the text's own.
bool board_parse(Board *board, char *text, const Prior *prior, Error *error);

// WIDTHxHEIGHTxMINES, with room for a safe first click. A `density` above 0 replaces the mines.
bool shape_parse(Shape *shape, const char *text, double density, Error *error);

// A fraction, or a percentage with its sign, from MIN_DENSITY to MAX_DENSITY.
bool density_parse(const char *text, double *density);

#define MIN_DENSITY 0.001
#define MAX_DENSITY 0.999
