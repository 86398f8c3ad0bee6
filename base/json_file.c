#include "base/json_file.h"

#include "base/file.h"

#include <math.h>
#include <stdlib.h>

double json_number(const Json *json) {
    char *end = NULL;
    double number = json->text ? strtod(json->text, &end) : NAN;
    return end && end != json->text && !*end ? number : NAN;
}

int64_t json_format_version(const Json *object, const char *name) {
    const char *format = json_string(json_member(object, "format"));
    int64_t version = 0;
    return format && text_equals(format, name) && json_integer(json_member(object, "version"), &version)
               ? version
               : 0;
}

static bool is_header(const Json *member) {
    return text_equals(member->key, "format") || text_equals(member->key, "version");
}

static bool check_header(const Json *member, const JsonFormat *format, Error *error) {
    const char *text = member->text ? member->text : "";
    if (text_equals(member->key, "format")) {
        return text_equals(text, format->name) ||
               error_set(error, "the format is \"%.40s\", not \"%s\"", text, format->name);
    }
    double version = json_number(member);
    return (version == floor(version) && version >= 1 && version <= format->version) ||
           error_set(error, "the version is \"%.40s\"; this Sente reads version %d of %s", text,
                     format->version, format->name);
}

static bool read_member(const Json *object, const Json *member, const JsonFormat *format, void *context,
                        Error *error) {
    for (const Json *earlier = object->first; earlier != member; earlier = earlier->next) {
        if (text_equals(earlier->key, member->key)) {
            return error_set(error, "%.40s is set twice", member->key);
        }
    }
    return is_header(member) ? check_header(member, format, error)
                             : format->read_member(context, member, error);
}

bool json_read_format(const Json *object, const JsonFormat *format, void *context, Error *error) {
    if (object->type != JSON_OBJECT) {
        return error_set(error, "line %d: expected an object, in braces", object->line);
    }
    // The header comes first wherever it stands: it explains any other error.
    for (int header = 1; header >= 0; header--) {
        for (const Json *member = object->first; member; member = member->next) {
            Error cause;
            if (is_header(member) == header && !read_member(object, member, format, context, &cause)) {
                return error_set(error, "line %d: %s", member->line, cause.text);
            }
        }
    }
    return true;
}

bool json_load_format(const char *path, const JsonFormat *format, void *context, Error *error) {
    Error cause;
    Json *json = file_read_json(path, error);
    bool loaded = json && (json_read_format(json, format, context, &cause) ||
                           error_set(error, "%s, %s", path, cause.text));
    json_free(json);
    return loaded;
}
