#include "player/options_json.h"

#include "base/json_file.h"

#include <string.h>

#ifdef _WIN32
static const char SEPARATORS[] = "/\\:";
#else
static const char SEPARATORS[] = "/";
#endif

typedef struct {
    Options options;
    const char *path; // of the file that is being read
} Reading;

static bool is_separator(char character) {
    return character && strchr(SEPARATORS, character);
}

static bool is_absolute(const char *path) {
    return is_separator(path[0]) || (path[0] && path[1] == ':' && is_separator(':'));
}

static bool set_file(Reading *reading, const Option *option, const char *name, Error *error) {
    size_t folder_length = *name && !is_absolute(name) ? strlen(reading->path) : 0;
    while (folder_length && !is_separator(reading->path[folder_length - 1])) {
        folder_length--;
    }
    Buffer path = {0};
    buffer_add_bytes(&path, reading->path, folder_length);
    buffer_add(&path, name);
    bool set = option_set(option, &reading->options, buffer_text(&path), error);
    buffer_free(&path);
    return set;
}

static bool read_option(void *context, const Json *member, Error *error) {
    Reading *reading = context;
    const Option *option = option_find(member->key);
    if (!option) {
        return error_set(error, "there is no option \"%.40s\"", member->key);
    }
    if (member->type == JSON_NULL) {
        return true;
    }
    if (option->type == OPTION_FILE) {
        return member->type == JSON_STRING ? set_file(reading, option, member->text, error)
                                           : error_set(error, "%s must be a path, in quotes", option->name);
    }
    return member->text ? option_set(option, &reading->options, member->text, error)
                        : error_set(error, "%s takes a single value", option->name);
}

static const JsonFormat FORMAT = {"sente-options", 1, read_option};

bool options_read_json(Options *options, const Json *object, Error *error) {
    Reading reading = {*options, ""};
    bool read = json_read_format(object, &FORMAT, &reading, error);
    if (read) {
        *options = reading.options;
    }
    return read;
}

bool options_load(Options *options, const char *path, Error *error) {
    Reading reading = {*options, path};
    bool loaded = json_load_format(path, &FORMAT, &reading, error);
    if (loaded) {
        *options = reading.options;
    }
    return loaded;
}
