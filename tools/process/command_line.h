// Splitting a command line into words, the same way on every system and with no shell involved.
#pragma once

#include "base/buffer.h"
#include "base/text.h"

// Blanks separate words, and single or double quotes keep them together. A backslash is an ordinary
// character, as Windows paths need, except before a blank or a quote. A line that is the path of an existing
// file is one word. Returns a list that ends with NULL, to be released with one free(), or NULL on failure.
char **command_line_split(const char *line, Error *error);

// Adds a word, quoted so that command_line_split gives it back.
void command_line_add(Buffer *line, const char *word);
