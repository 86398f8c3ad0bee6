// JSON files that people write for the brain: each is one object, which may name its format and version.
#pragma once

#include "base/json.h"

typedef struct {
    const char *name;
    int version;
    // Gets each member but "format" and "version". The error need not name the file or the line.
    bool (*read_member)(void *context, const Json *member, Error *error);
} JsonFormat;

// A number however it is written, even in quotes; NAN for anything else.
double json_number(const Json *json);

// For a file that only Sente writes: the version that it states, or 0 if it is not of the format `name`.
int64_t json_format_version(const Json *object, const char *name);

// An object that states no version is of the first. The error starts "line N: ".
bool json_read_format(const Json *object, const JsonFormat *format, void *context, Error *error);

// The same for a file in any encoding that utf8_decode_file takes. The error names the path.
bool json_load_format(const char *path, const JsonFormat *format, void *context, Error *error);
