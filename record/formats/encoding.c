#include "record/formats/encoding.h"

#include "base/utf8.h"
#include "record/formats/converter.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

static const char UTF8[] = "UTF-8";

size_t declaration_take_name(Declaration *declaration, const char *text) {
    size_t length = 0;
    while (length + 1 < sizeof declaration->name &&
           (isalnum((unsigned char)text[length]) || (text[length] && strchr("-_.:", text[length])))) {
        length++;
    }
    snprintf(declaration->name, sizeof declaration->name, "%.*s", (int)length, text);
    return length;
}

// Returns whether all of it was UTF-8.
static bool add_utf8(const char *bytes, size_t length, Buffer *out) {
    size_t added = 0;
    for (size_t at = 0; at < length;) {
        size_t step = (size_t)utf8_length(bytes + at);
        if (step == 0) {
            buffer_add_bytes(out, bytes + added, at - added);
            utf8_add(out, UTF8_REPLACEMENT);
            added = ++at;
        }
        at += step;
    }
    buffer_add_bytes(out, bytes + added, length - added);
    return added == 0;
}

static bool names_utf8(const char *encoding) {
    return text_equals(encoding, UTF8) || text_equals(encoding, "UTF8");
}

static void add_part(const char *encoding, const char *bytes, size_t length, Reading *reading, Buffer *out) {
    if (length == 0) {
        return;
    }
    bool is_utf8 = names_utf8(encoding);
    ConversionResult result = is_utf8 ? CONVERSION_WHOLE : convert_to_utf8(encoding, bytes, length, out);
    if (is_utf8 && !add_utf8(bytes, length, out)) {
        result = CONVERSION_DAMAGED;
    } else if (result == CONVERSION_UNKNOWN_ENCODING) {
        add_utf8(bytes, length, out);
        reading->encoding_unknown = true;
    }
    if (result != CONVERSION_WHOLE && !reading->undecoded) {
        reading->undecoded = true;
        notes_add(
            &reading->notes,
            result == CONVERSION_DAMAGED
                ? "some of its text is not %.40s, and shows as \uFFFD; %s names the right encoding"
                : "this system knows no encoding '%.40s', so its text is read as UTF-8; %s names another",
            encoding, reading->encoding_setting ? reading->encoding_setting : "--encoding");
    }
}

const char *encoding_usual(const Reading *reading) {
    return reading->encoding && *reading->encoding ? reading->encoding : UTF8;
}

// Most strings are, and opening a converter for each would take long.
static bool is_ascii(const char *text) {
    while (*text && (unsigned char)*text < 0x80) {
        text++;
    }
    return !*text;
}

void encoding_add_text(const char *bytes, const char *encoding, Reading *reading, Buffer *out) {
    add_part(is_ascii(bytes) ? UTF8 : encoding, bytes, strlen(bytes), reading, out);
}

bool encoding_add_encoded(const char *text, const char *encoding, Buffer *out, Error *error) {
    if (!encoding || !*encoding || names_utf8(encoding) || is_ascii(text)) {
        buffer_add(out, text);
        return true;
    }
    size_t start = out->length;
    ConversionResult result = convert_from_utf8(encoding, text, out);
    if (result == CONVERSION_UNKNOWN_ENCODING) {
        return error_set(error, "this system cannot write the encoding '%.40s'", encoding);
    }
    // A zero byte, as in UTF-16, would end the string.
    return (result == CONVERSION_WHOLE && strlen(out->bytes + start) == out->length - start) ||
           error_set(error, "%.40s cannot hold the text '%.60s'; choose another encoding, such as UTF-8",
                     encoding, text);
}

static void add_file(Buffer *content, FindDeclaration *find, const char *usual, Reading *reading,
                     Buffer *out) {
    const char *bytes = buffer_text(content);
    Declaration current = {0};
    Declaration next = {0};
    while (find && find(bytes, next.end, &next)) {
        if (!text_equals(next.name, current.name)) {
            add_part(*current.name ? current.name : usual, bytes + current.start, next.start - current.start,
                     reading, out);
            current = next;
        }
    }
    add_part(*current.name ? current.name : usual, bytes + current.start, content->length - current.start,
             reading, out);
}

static bool declares_other_text(Buffer *content, FindDeclaration *find, const char *usual, Buffer *text) {
    Reading trial = {0};
    Buffer declared = {0};
    add_file(content, find, usual, &trial, &declared);
    bool differs = !trial.undecoded && strcmp(buffer_text(&declared), buffer_text(text)) != 0;
    buffer_free(&declared);
    reading_free(&trial);
    return differs;
}

bool encoding_decode(Buffer *content, FindDeclaration *find, Reading *reading, Error *error) {
    bool is_marked = utf8_is_marked(content);
    if (is_marked && !utf8_decode_file(content, error)) {
        return false;
    }
    const char *usual = is_marked ? UTF8 : encoding_usual(reading);
    Buffer text = {0};
    add_file(content, is_marked || reading->encoding_given ? NULL : find, usual, reading, &text);
    reading->overridden = find && !is_marked && reading->encoding_given && !is_ascii(buffer_text(content)) &&
                          declares_other_text(content, find, usual, &text);
    buffer_free(content);
    *content = text;
    if (reading->overridden && reading->encoding_shared) {
        return error_set(
            error,
            "its text fits the encoding that it declares, and --encoding %.40s would change it; "
            "give this file alone, or set SENTE_ENCODING, which is only for files that declare none",
            usual);
    }
    return utf8_decode_file(content, error);
}
