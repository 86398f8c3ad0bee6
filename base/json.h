// JSON (RFC 8259): a reader that builds a tree, and a writer that appends to a buffer.
#pragma once

#include "base/buffer.h"
#include "base/text.h"

enum { JSON_MAX_BYTES = 4 << 20, JSON_MAX_DEPTH = 32 };

typedef enum { JSON_NULL, JSON_BOOLEAN, JSON_NUMBER, JSON_STRING, JSON_ARRAY, JSON_OBJECT } JsonType;

typedef struct Json {
    JsonType type;
    int line;
    char *key;          // of a member of an object
    char *text;         // a string's value, any other scalar as written, or NULL
    struct Json *first; // element or member
    struct Json *next;
} Json;

// NULL on failure, with an error that starts "line N: ". A string may not hold \u0000.
Json *json_parse(const char *text, Error *error);

// For a long list in a text of any length: each object of the root array, or of the array that is the root's
// member `key`, is handed over with the root so far, and then dropped. No more than `limit` bytes of the text
// are held as a tree at once.
typedef struct {
    const char *key;
    size_t limit;
    bool (*take)(void *context, const Json *root, const Json *item, Error *error);
    void *context;
} JsonStream;

Json *json_parse_stream(const char *text, const JsonStream *stream, Error *error);

void json_free(Json *json);

// These take NULL or a value of another type, and then find nothing.
const Json *json_member(const Json *object, const char *key);
const Json *json_first(const Json *array);
const char *json_string(const Json *json);
bool json_integer(const Json *json, int64_t *value);

// Start with `JsonWriter writer = {.out = &buffer}`. In every call, `key` is NULL outside an object.
// The output is always valid UTF-8 and holds no `<`, so it is safe inside an HTML script element.
typedef struct {
    Buffer *out;
    int indented_depth; // containers nested deeper than this stay on one line
    int depth;
    bool after_value;
} JsonWriter;

void json_begin_object(JsonWriter *writer, const char *key);
void json_end_object(JsonWriter *writer);
void json_begin_array(JsonWriter *writer, const char *key);
void json_end_array(JsonWriter *writer);

// Opens an object whose first members are its "format" and "version".
void json_begin_format(JsonWriter *writer, const char *key, const char *format, int version);

// NULL is written as null.
void json_write_string(JsonWriter *writer, const char *key, const char *value);
void json_write_integer(JsonWriter *writer, const char *key, int64_t value);

// Six significant digits; null if the value is not finite.
void json_write_real(JsonWriter *writer, const char *key, double value);
void json_write_boolean(JsonWriter *writer, const char *key, bool value);

// For text that is valid JSON already.
void json_write_raw(JsonWriter *writer, const char *key, const char *json);
