// From a record's bytes to its text. Nothing is guessed.
#pragma once

#include "record/formats/reading.h"

typedef struct {
    size_t start;  // of the bytes that it governs
    size_t end;    // of the declaration itself
    char name[40]; // empty where it says that the bytes declare nothing
} Declaration;

// How a format declares its encoding: finds the first declaration at or after `from`.
typedef bool FindDeclaration(const char *bytes, size_t from, Declaration *found);

// Copies the name that `text` starts with, and returns its length.
size_t declaration_take_name(Declaration *declaration, const char *text);

// For text that declares none: the user's choice, or else UTF-8.
const char *encoding_usual(const Reading *reading);

// For a string within a binary file: adds it as UTF-8, with replacements and a note as below.
void encoding_add_text(const char *bytes, const char *encoding, Reading *reading, Buffer *out);

// The reverse, which fails rather than lose a character. `encoding` may be NULL, for UTF-8.
bool encoding_add_encoded(const char *text, const char *encoding, Buffer *out, Error *error);

// Turns the bytes into UTF-8 whose lines end in LF. The encoding is that of a byte-order mark, else the one
// that the user insists on, else the declared one, else the user's default, else UTF-8. What does not decode
// becomes U+FFFD, with a note. `find` may be NULL. Fails on binary data, and as `encoding_shared` says.
bool encoding_decode(Buffer *content, FindDeclaration *find, Reading *reading, Error *error);
