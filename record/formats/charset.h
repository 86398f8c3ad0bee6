// Text in the encodings that came before UTF-8, converted by the system's tables.
#pragma once

#include "base/buffer.h"

#include <stdbool.h>

typedef struct Charset Charset;

// By a name such as "gb2312" or "Shift_JIS". NULL for UTF-8 and for an unknown name.
const Charset *charset_find(const char *name);

// Whether the byte starts a pair, whose second byte may look like ASCII.
bool charset_starts_pair(const Charset *charset, char byte);

// Whether the text is best read as UTF-8. Files often declare an encoding that they do not use.
bool charset_is_utf8(const Charset *declared, const char *text);

// Adds the text as UTF-8. With no declared encoding it is UTF-8, GB2312 or Windows-1252, whichever fits
// first. False if some bytes had to be replaced by U+FFFD.
bool charset_decode(const Charset *declared, const char *text, Buffer *out);
