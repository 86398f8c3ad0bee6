#include "record/escape.h"

#include "base/utf8.h"

#include <string.h>

// Includes the C1 controls, which terminals obey, and the two code points that XML forbids.
static bool is_control(const char *text) {
    const unsigned char *bytes = (const unsigned char *)text;
    return bytes[0] < ' ' || bytes[0] == 0x7F || (bytes[0] == 0xC2 && bytes[1] < 0xA0) ||
           (bytes[0] == 0xEF && bytes[1] == 0xBF && bytes[2] >= 0xBE);
}

static void escape(const char *text, const char *kept, const char *numbered, Buffer *out) {
    while (*text) {
        int length = utf8_length(text);
        if (length == 0) {
            buffer_add_char(out, '?');
        } else if (strchr(numbered, *text)) {
            buffer_print(out, "&#%d;", *text);
        } else if (is_control(text) && !strchr(kept, *text)) {
            buffer_add_char(out, ' ');
        } else {
            buffer_add_bytes(out, text, (size_t)length);
        }
        text += length ? length : 1;
    }
}

void escape_line(const char *text, Buffer *out) {
    escape(text, "", "", out);
}

void escape_lines(const char *text, Buffer *out) {
    escape(text, "\n", "", out);
}

void escape_markup(const char *text, Buffer *out) {
    escape(text, "\n", "<>&\"'", out);
}
