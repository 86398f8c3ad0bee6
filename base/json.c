#include "base/json.h"

#include "base/heap.h"
#include "base/utf8.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

// The letters that may follow a backslash, and what each stands for.
static const char ESCAPE_LETTERS[] = "\"\\bfnrt/";
static const char ESCAPED[] = "\"\\\b\f\n\r\t/";

typedef struct {
    const char *at;
    int line;
    Error *error;
    const JsonStream *stream; // or NULL
    const Json *root;
    const char *start; // of the text, moved on by the length of what is dropped
} Reader;

static bool fail(const Reader *reader, const char *cause) {
    return error_set(reader->error, "line %d: %s", reader->line, cause);
}

static bool fail_expecting(const Reader *reader, const char *expected) {
    if (!*reader->at) {
        return error_set(reader->error, "line %d: expected %s, but the text ends", reader->line, expected);
    }
    char found[20];
    utf8_copy(found, sizeof found, reader->at);
    found[strcspn(found, "\r\n")] = '\0';
    return error_set(reader->error, "line %d: expected %s at '%s'", reader->line, expected, found);
}

static char peek(Reader *reader) {
    while (*reader->at == ' ' || *reader->at == '\n' || *reader->at == '\r' || *reader->at == '\t') {
        reader->line += *reader->at++ == '\n';
    }
    return *reader->at;
}

static bool take(Reader *reader, char wanted) {
    bool found = peek(reader) == wanted;
    reader->at += found;
    return found;
}

// The value of "\uXXXX", or 0.
static uint32_t escaped_unit(const char *text) {
    if (strncmp(text, "\\u", 2) != 0 || strspn(text + 2, "0123456789abcdefABCDEF") < 4) {
        return 0;
    }
    char digits[5] = {0};
    memcpy(digits, text + 2, 4);
    return (uint32_t)strtoul(digits, NULL, 16);
}

static bool read_escape(Reader *reader, Buffer *text) {
    const char *letter = reader->at[1] ? strchr(ESCAPE_LETTERS, reader->at[1]) : NULL;
    uint32_t unit = escaped_unit(reader->at);
    if (letter) {
        buffer_add_char(text, ESCAPED[letter - ESCAPE_LETTERS]);
        reader->at += 2;
    } else if (unit) {
        uint32_t joined = utf8_join_surrogates(unit, escaped_unit(reader->at + 6));
        utf8_add(text, joined ? joined : unit);
        reader->at += joined ? 12 : 6;
    } else {
        return fail(reader, "a string has a bad escape; in a path, write each backslash twice");
    }
    return true;
}

static bool read_characters(Reader *reader, Buffer *text) {
    while (*reader->at != '"') {
        int length = utf8_length(reader->at);
        if ((unsigned char)*reader->at < ' ') {
            return fail(reader, "a string lacks its closing quote, or holds a control character");
        }
        if (length == 0) {
            return fail(reader, "a string is not in UTF-8; save the file in that encoding");
        }
        if (*reader->at != '\\') {
            buffer_add_bytes(text, reader->at, (size_t)length);
            reader->at += length;
        } else if (!read_escape(reader, text)) {
            return false;
        }
    }
    reader->at++;
    return true;
}

// Starts after the opening quote. The tree owns `*result` even on failure.
static bool read_string(Reader *reader, char **result) {
    Buffer text = {0};
    bool ok = read_characters(reader, &text);
    *result = buffer_text(&text);
    return ok;
}

static bool skip_digits(const char **text) {
    size_t count = strspn(*text, "0123456789");
    *text += count;
    return count > 0;
}

// 0 if `text` does not start with a number.
static size_t number_length(const char *text) {
    const char *end = text + (*text == '-');
    bool ok = !(end[0] == '0' && isdigit((unsigned char)end[1])) && skip_digits(&end);
    if (ok && *end == '.') {
        end++;
        ok = skip_digits(&end);
    }
    if (ok && (*end == 'e' || *end == 'E')) {
        end += 1 + (end[1] == '+' || end[1] == '-');
        ok = skip_digits(&end);
    }
    return ok ? (size_t)(end - text) : 0;
}

static bool read_scalar(Reader *reader, Json *json) {
    static const char *const words[] = {"null", "true", "false"};
    size_t length = number_length(reader->at);
    json->type = JSON_NUMBER;
    for (int i = 0; i < 3 && length == 0; i++) {
        if (strncmp(reader->at, words[i], strlen(words[i])) == 0) {
            length = strlen(words[i]);
            json->type = i == 0 ? JSON_NULL : JSON_BOOLEAN;
        }
    }
    if (length == 0) {
        return fail_expecting(reader, "a value");
    }
    json->text = memcpy(heap_allocate(length + 1, 1), reader->at, length);
    reader->at += length;
    return true;
}

static bool read_key(Reader *reader, Json *member) {
    if (!take(reader, '"')) {
        return fail_expecting(reader, "a key in double quotes");
    }
    return read_string(reader, &member->key) && (take(reader, ':') || fail_expecting(reader, "':'"));
}

static bool read_value(Reader *reader, Json *json, int depth);

static bool is_streamed(const Reader *reader, const Json *list, int depth) {
    return reader->stream && list->type == JSON_ARRAY &&
           (depth == 1 || (depth == 2 && list->key && text_equals(list->key, reader->stream->key)));
}

static bool read_children(Reader *reader, Json *parent, int depth) {
    bool object = parent->type == JSON_OBJECT;
    char closer = object ? '}' : ']';
    if (depth > JSON_MAX_DEPTH) {
        return error_set(reader->error, "line %d: nested more than %d deep", reader->line, JSON_MAX_DEPTH);
    }
    if (take(reader, closer)) {
        return true;
    }
    Json **link = &parent->first;
    do {
        if (peek(reader) == closer) {
            return fail(reader, "a comma stands before the closing bracket");
        }
        const char *start = reader->at;
        if (reader->stream && (size_t)(start - reader->start) > reader->stream->limit) {
            return error_set(reader->error, "line %d: an item is longer than the limit of %d MiB",
                             reader->line, (int)(reader->stream->limit >> 20));
        }
        Json *child = *link = heap_allocate(1, sizeof *child);
        if ((object && !read_key(reader, child)) || !read_value(reader, child, depth)) {
            return false;
        }
        if (child->type != JSON_OBJECT || !is_streamed(reader, parent, depth)) {
            link = &child->next;
            continue;
        }
        if (!reader->stream->take(reader->stream->context, reader->root, child, reader->error)) {
            return false;
        }
        json_free(child);
        *link = NULL;
        reader->start += reader->at - start;
    } while (take(reader, ','));
    return take(reader, closer) || fail_expecting(reader, object ? "',' or '}'" : "',' or ']'");
}

static bool read_value(Reader *reader, Json *json, int depth) {
    char first = peek(reader);
    json->line = reader->line;
    if (take(reader, '"')) {
        json->type = JSON_STRING;
        return read_string(reader, &json->text);
    }
    if (take(reader, '[') || take(reader, '{')) {
        json->type = first == '[' ? JSON_ARRAY : JSON_OBJECT;
        return read_children(reader, json, depth + 1);
    }
    return read_scalar(reader, json);
}

Json *json_parse(const char *text, Error *error) {
    if (strlen(text) > JSON_MAX_BYTES) {
        error_set(error, "line 1: the text is longer than %d MiB", JSON_MAX_BYTES >> 20);
        return NULL;
    }
    return json_parse_stream(text, NULL, error);
}

Json *json_parse_stream(const char *text, const JsonStream *stream, Error *error) {
    Json *json = heap_allocate(1, sizeof *json);
    Reader reader = {.at = text, .line = 1, .error = error, .stream = stream, .root = json, .start = text};
    if (read_value(&reader, json, 0) && (!peek(&reader) || fail_expecting(&reader, "nothing more"))) {
        return json;
    }
    json_free(json);
    return NULL;
}

void json_free(Json *json) {
    while (json) {
        Json *next = json->next;
        json_free(json->first);
        heap_free(json->key);
        heap_free(json->text);
        heap_free(json);
        json = next;
    }
}

const Json *json_member(const Json *object, const char *key) {
    const Json *member = object && object->type == JSON_OBJECT ? object->first : NULL;
    while (member && strcmp(member->key, key) != 0) {
        member = member->next;
    }
    return member;
}

const Json *json_first(const Json *array) {
    return array && array->type == JSON_ARRAY ? array->first : NULL;
}

const char *json_string(const Json *json) {
    return json && json->type == JSON_STRING ? json->text : NULL;
}

bool json_integer(const Json *json, int64_t *value) {
    return json && json->type == JSON_NUMBER && text_to_integer(json->text, value);
}

static void write_quoted(Buffer *out, const char *text) {
    buffer_add_char(out, '"');
    while (*text) {
        int length = utf8_length(text);
        const char *escaped = *text == '/' ? NULL : strchr(ESCAPED, *text);
        if (escaped) {
            buffer_print(out, "\\%c", ESCAPE_LETTERS[escaped - ESCAPED]);
        } else if ((unsigned char)*text < ' ' || *text == '<') {
            buffer_print(out, "\\u%04x", (unsigned)*text);
        } else if (length == 0) {
            utf8_add(out, UTF8_REPLACEMENT);
        } else {
            buffer_add_bytes(out, text, (size_t)length);
        }
        text += length ? length : 1;
    }
    buffer_add_char(out, '"');
}

static bool is_indented(const JsonWriter *writer) {
    return writer->depth > 0 && writer->depth <= writer->indented_depth;
}

static void begin_value(JsonWriter *writer, const char *key) {
    bool spaced = writer->indented_depth > 0;
    if (writer->after_value) {
        buffer_add(writer->out, spaced && !is_indented(writer) ? ", " : ",");
    }
    if (is_indented(writer)) {
        buffer_print(writer->out, "\n%*s", 2 * writer->depth, "");
    }
    if (key) {
        write_quoted(writer->out, key);
        buffer_add(writer->out, spaced ? ": " : ":");
    }
    writer->after_value = true;
}

static void begin_container(JsonWriter *writer, const char *key, char opener) {
    begin_value(writer, key);
    buffer_add_char(writer->out, opener);
    writer->depth++;
    writer->after_value = false;
}

static void end_container(JsonWriter *writer, char closer) {
    if (is_indented(writer) && writer->after_value) {
        buffer_print(writer->out, "\n%*s", 2 * (writer->depth - 1), "");
    }
    buffer_add_char(writer->out, closer);
    writer->depth--;
    writer->after_value = true;
}

void json_begin_object(JsonWriter *writer, const char *key) {
    begin_container(writer, key, '{');
}

void json_begin_format(JsonWriter *writer, const char *key, const char *format, int version) {
    json_begin_object(writer, key);
    json_write_string(writer, "format", format);
    json_write_integer(writer, "version", version);
}

void json_end_object(JsonWriter *writer) {
    end_container(writer, '}');
}

void json_begin_array(JsonWriter *writer, const char *key) {
    begin_container(writer, key, '[');
}

void json_end_array(JsonWriter *writer) {
    end_container(writer, ']');
}

void json_write_string(JsonWriter *writer, const char *key, const char *value) {
    begin_value(writer, key);
    if (value) {
        write_quoted(writer->out, value);
    } else {
        buffer_add(writer->out, "null");
    }
}

void json_write_integer(JsonWriter *writer, const char *key, int64_t value) {
    begin_value(writer, key);
    buffer_add_integer(writer->out, value);
}

void json_write_real(JsonWriter *writer, const char *key, double value) {
    begin_value(writer, key);
    if (isfinite(value)) {
        buffer_print(writer->out, "%g", value);
    } else {
        buffer_add(writer->out, "null");
    }
}

void json_write_boolean(JsonWriter *writer, const char *key, bool value) {
    json_write_raw(writer, key, value ? "true" : "false");
}

void json_write_raw(JsonWriter *writer, const char *key, const char *json) {
    begin_value(writer, key);
    buffer_add(writer->out, json);
}
