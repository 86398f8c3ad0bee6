// UTF-8, the encoding of all text inside the programs, and the ways in which editors save it.
#pragma once

#include "base/buffer.h"
#include "base/text.h"

enum { UTF8_REPLACEMENT = 0xFFFD };

// The length of the character that `text` starts with, or 0 if its bytes are not UTF-8.
int utf8_length(const char *text);

// Of a whole character. Includes the C1 controls, which terminals obey, and the two that XML forbids.
bool utf8_is_control(const char *text);

void utf8_add(Buffer *buffer, uint32_t code_point);

// The code point of a UTF-16 surrogate pair, or 0 if the two are not one.
uint32_t utf8_join_surrogates(uint32_t high, uint32_t low);

// Copies as many whole characters as fit, with `?` for each byte that is not UTF-8.
void utf8_copy(char *target, size_t capacity, const char *text);

// Whether a file's first bytes show it to be UTF-8 or UTF-16.
bool utf8_is_marked(const Buffer *content);

// Turns a file's bytes, in UTF-8 or UTF-16 with or without a byte-order mark, into text whose lines end
// in LF. Bytes of other encodings pass unchanged. Fails on binary data.
bool utf8_decode_file(Buffer *content, Error *error);
