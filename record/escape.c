#include "record/escape.h"

#include "base/utf8.h"

#include <string.h>

static void escape(const char *text, const char *kept, const char *numbered, Buffer *out) {
    while (*text) {
        int length = utf8_length(text);
        if (length == 0) {
            buffer_add_char(out, '?');
        } else if (strchr(numbered, *text)) {
            buffer_print(out, "&#%d;", *text);
        } else if (utf8_is_control(text) && !strchr(kept, *text)) {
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
