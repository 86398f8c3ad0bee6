// The system's converter of encodings. The browser has its own, in web/core/converter.c.
#pragma once

#include "base/buffer.h"

typedef enum { CONVERSION_WHOLE, CONVERSION_DAMAGED, CONVERSION_UNKNOWN_ENCODING } ConversionResult;

// Adds the bytes as UTF-8, with a replacement for those that are not of the encoding.
ConversionResult convert_to_utf8(const char *encoding, const char *bytes, size_t length, Buffer *out);

// Adds the text in that encoding. CONVERSION_DAMAGED if the encoding lacks one of its characters.
ConversionResult convert_from_utf8(const char *encoding, const char *text, Buffer *out);
