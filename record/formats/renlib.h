// RenLib's libraries (.lib). They state neither a rule nor an encoding, and their board is 15 x 15.
#pragma once

#include "record/formats/reading.h"
#include "record/move_tree.h"

enum { RENLIB_SIDE = 15 };

// `named` says whether the file's extension is .lib.
bool renlib_claims(const Buffer *content, bool named);

// The Reading gives the encoding and takes the notes. The caller frees the tree whatever this returns.
bool renlib_read_tree(const Buffer *content, Reading *reading, MoveTree *tree, Error *error);

// As one game, which is taken for Renju unless a rule is given.
bool renlib_read(const Buffer *content, Reading *reading, Error *error);

bool renlib_check_size(int width, int height, Error *error);

// Leaves shapes out. `encoding` may be NULL, for UTF-8. Fails if it lacks a character of the text, or if the
// board has another size.
bool renlib_write_tree(const MoveTree *tree, const char *encoding, Buffer *out, Error *error);

// Turns a library in UTF-8 into one in that encoding.
bool renlib_encode(Buffer *content, const char *encoding, Error *error);
