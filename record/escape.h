// Keeping a record's text as text. Bytes that are not UTF-8 become `?`, and control characters spaces.
#pragma once

#include "base/buffer.h"

// For a terminal or a file of lines.
void escape_line(const char *text, Buffer *out);

// The same, but line feeds stay.
void escape_lines(const char *text, Buffer *out);

// For the content and the attributes of HTML and SVG. Line feeds stay.
void escape_markup(const char *text, Buffer *out);
