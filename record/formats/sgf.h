// Smart Game Format records.
#pragma once

#include "record/formats/encoding.h"

// Writes one game tree; a collection is such trees in a row.
void sgf_write_tree(const GameTree *tree, Buffer *out);

// The same for a played game. `title` may be NULL.
void sgf_write(const Record *record, const char *title, Buffer *out);

bool sgf_recognises(const char *text);
bool sgf_resembles(const char *text);
bool sgf_find_declaration(const char *bytes, size_t from, Declaration *found);

// Reads every game in the text. Damage, and a move off the board, end a game or a variation with a note.
// The moves are not checked against each other or the rule: format_read does that.
bool sgf_read(char *text, Reading *reading, Error *error);
