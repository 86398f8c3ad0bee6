// The browser's converter of encodings.
#include "record/formats/converter.h"

#include "base/heap.h"
#include "bindings/javascript/core/host.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

// No byte of any encoding takes more in UTF-8.
enum { MAX_GROWTH = 4 };

ConversionResult convert_to_utf8(const char *encoding, const char *bytes, size_t length, Buffer *out) {
    char *text = heap_allocate(length + 1, MAX_GROWTH);
    size_t written = host_decode(encoding, bytes, length, text, MAX_GROWTH * length);
    buffer_add_bytes(out, text, written);
    bool damaged = strstr(text, "\uFFFD");
    free(text);
    return written == 0 ? CONVERSION_UNKNOWN_ENCODING : damaged ? CONVERSION_DAMAGED : CONVERSION_WHOLE;
}

// A browser only decodes.
ConversionResult convert_from_utf8(const char *encoding, const char *text, Buffer *out) {
    (void)encoding;
    (void)text;
    (void)out;
    return CONVERSION_UNKNOWN_ENCODING;
}
