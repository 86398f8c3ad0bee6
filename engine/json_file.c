#include "engine/json_file.h"

#include "engine/utf8.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

static bool is_header(const Json *member) {
    return text_equals(member->key, "format") || text_equals(member->key, "version");
}

static bool check_header(const Json *member, const JsonFormat *format, Error *error) {
    const char *text = member->text ? member->text : "";
    int64_t version = 0;
    if (text_equals(member->key, "format")) {
        return text_equals(text, format->name) ||
               error_set(error, "the format is \"%.40s\", not \"%s\"", text, format->name);
    }
    return (text_to_integer(text, &version) && version >= 1 && version <= format->version) ||
           error_set(error, "the version is \"%.40s\"; this Sente reads version %d of %s", text,
                     format->version, format->name);
}

bool json_read_format(const Json *object, const JsonFormat *format, void *context, Error *error) {
    if (object->type != JSON_OBJECT) {
        return error_set(error, "line %d: expected an object, in braces", object->line);
    }
    // The header comes first wherever it stands: it explains any other error.
    for (int header = 1; header >= 0; header--) {
        for (const Json *member = object->first; member; member = member->next) {
            Error cause;
            if (is_header(member) == header && !(header ? check_header(member, format, &cause)
                                                        : format->read_member(context, member, &cause))) {
                return error_set(error, "line %d: %s", member->line, cause.text);
            }
        }
    }
    return true;
}

static bool read_text(const char *path, Buffer *text, Error *error) {
    FILE *file = fopen(path, "rb");
    if (!file) {
        return error_set(error, "%s", strerror(errno));
    }
    char block[BUFSIZ];
    for (size_t count; text->length <= JSON_MAX_BYTES && (count = fread(block, 1, sizeof block, file));) {
        buffer_add_bytes(text, block, count);
    }
    bool read = !ferror(file) || error_set(error, "%s", strerror(errno));
    fclose(file);
    return read && (text->length <= JSON_MAX_BYTES
                        ? utf8_decode_file(text, error)
                        : error_set(error, "larger than the limit of %d MiB", JSON_MAX_BYTES >> 20));
}

bool json_load_format(const char *path, const JsonFormat *format, void *context, Error *error) {
    Buffer text = {0};
    Error cause;
    bool has_text = read_text(path, &text, &cause);
    Json *json = has_text ? json_parse(buffer_text(&text), &cause) : NULL;
    bool loaded = json && json_read_format(json, format, context, &cause);
    json_free(json);
    buffer_free(&text);
    return loaded || error_set(error, "%s%s %s", path, has_text ? "," : ":", cause.text);
}

void json_write_format(JsonWriter *writer, const JsonFormat *format) {
    json_write_string(writer, "format", format->name);
    json_write_integer(writer, "version", format->version);
}
