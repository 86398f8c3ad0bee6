#include "base/utf8.h"

#include <string.h>

enum { END_OF_DOS_FILE = 0x1A };

static bool is_surrogate(uint32_t code_point) {
    return code_point >= 0xD800 && code_point <= 0xDFFF;
}

int utf8_length(const char *text) {
    static const uint32_t smallest[] = {[2] = 0x80, [3] = 0x800, [4] = 0x10000};
    const unsigned char *bytes = (const unsigned char *)text;
    if (bytes[0] < 0x80) {
        return 1;
    }
    if (bytes[0] < 0xC0 || bytes[0] >= 0xF8) {
        return 0;
    }
    int length = 2 + (bytes[0] >= 0xE0) + (bytes[0] >= 0xF0);
    uint32_t code_point = bytes[0] & (0x7FU >> length);
    for (int i = 1; i < length; i++) {
        if ((bytes[i] & 0xC0) != 0x80) {
            return 0;
        }
        code_point = code_point << 6 | (bytes[i] & 0x3FU);
    }
    return code_point >= smallest[length] && code_point <= 0x10FFFF && !is_surrogate(code_point) ? length : 0;
}

bool utf8_is_control(const char *text) {
    const unsigned char *bytes = (const unsigned char *)text;
    return bytes[0] < ' ' || bytes[0] == 0x7F || (bytes[0] == 0xC2 && bytes[1] < 0xA0) ||
           (bytes[0] == 0xEF && bytes[1] == 0xBF && bytes[2] >= 0xBE);
}

void utf8_add(Buffer *buffer, uint32_t code_point) {
    static const uint32_t lead[] = {0, 0xC0, 0xE0, 0xF0};
    if (is_surrogate(code_point)) {
        code_point = UTF8_REPLACEMENT;
    }
    int following = (code_point >= 0x80) + (code_point >= 0x800) + (code_point >= 0x10000);
    buffer_add_char(buffer, (char)(lead[following] | code_point >> (6 * following)));
    while (following-- > 0) {
        buffer_add_char(buffer, (char)(0x80 | (code_point >> (6 * following) & 0x3F)));
    }
}

uint32_t utf8_join_surrogates(uint32_t high, uint32_t low) {
    bool paired = (high & 0xFC00) == 0xD800 && (low & 0xFC00) == 0xDC00;
    return paired ? 0x10000 + ((high & 0x3FF) << 10) + (low & 0x3FF) : 0;
}

void utf8_copy(char *target, size_t capacity, const char *text) {
    size_t used = 0;
    while (text[used]) {
        size_t length = (size_t)utf8_length(text + used);
        size_t taken = length ? length : 1;
        if (used + taken >= capacity) {
            break;
        }
        memcpy(target + used, length ? text + used : "?", taken);
        used += taken;
    }
    target[used] = '\0';
}

static uint32_t utf16_unit(const Buffer *content, size_t at, bool big_endian) {
    const unsigned char *bytes = (const unsigned char *)content->bytes + at;
    return at + 1 < content->length ? (uint32_t)bytes[!big_endian] << 8 | bytes[big_endian] : 0;
}

static void convert_utf16(Buffer *content, bool big_endian) {
    Buffer converted = {0};
    for (size_t at = 0; at + 1 < content->length; at += 2) {
        uint32_t unit = utf16_unit(content, at, big_endian);
        uint32_t joined = utf8_join_surrogates(unit, utf16_unit(content, at + 2, big_endian));
        utf8_add(&converted, joined ? joined : unit);
        at += joined ? 2 : 0;
    }
    buffer_free(content);
    *content = converted;
}

// Without a mark, UTF-16 shows by its first character, which is ASCII in every format read here.
static bool is_utf16(const Buffer *content, bool big_endian) {
    uint32_t first = content->length >= 2 ? utf16_unit(content, 0, big_endian) : 0;
    return first == 0xFEFF || (first > 0 && first < 0x80);
}

bool utf8_is_marked(const Buffer *content) {
    return is_utf16(content, false) || is_utf16(content, true) ||
           (content->length >= 3 && memcmp(content->bytes, "\xEF\xBB\xBF", 3) == 0);
}

bool utf8_decode_file(Buffer *content, Error *error) {
    if (is_utf16(content, false) || is_utf16(content, true)) {
        convert_utf16(content, is_utf16(content, true));
    }
    char *text = buffer_text(content);
    size_t kept = 0;
    for (size_t at = 0; at < content->length; at++) {
        // Files that were joined have byte-order marks in the middle too.
        bool starts_line = kept == 0 || text[kept - 1] == '\n';
        if (starts_line && strncmp(text + at, "\xEF\xBB\xBF", 3) == 0) {
            at += 2;
        } else if (text[at] == '\0') {
            return error_set(error, "it is not a text file");
        } else if (text[at] == '\r') {
            at += text[at + 1] == '\n';
            text[kept++] = '\n';
        } else if (text[at] != END_OF_DOS_FILE) {
            text[kept++] = text[at];
        }
    }
    text[kept] = '\0';
    content->length = kept;
    return true;
}
