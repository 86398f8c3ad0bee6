// Reads a match's settings from the command line and from JSON.
#include "base/file.h"
#include "tools/match/settings_parts.h"
#include "tools/openings/header.h"

#include <string.h>

static const char ENGINE_PREFIX[] = "engine-";

// A flag, and the struct that its offset refers to.
typedef struct {
    const Flag *flag;
    void *owner;
} Slot;

// Looks among the flags of `engine`, or if that is NULL, among those of the match.
static Slot find_slot(MatchSettings *settings, EngineSettings *engine, const char *name) {
    const Flag *limit = flags_find(LIMIT_FLAGS, name);
    if (engine) {
        return limit ? (Slot){limit, &engine->limits} : (Slot){flags_find(ENGINE_FLAGS, name), engine};
    }
    return limit ? (Slot){limit, &settings->limits} : (Slot){flags_find(MATCH_FLAGS, name), settings};
}

static bool read_command_line(MatchSettings *settings, int argc, char **argv, Error *error) {
    EngineSettings *engine = NULL;
    for (int i = 0; i < argc; i++) {
        FlagWord word = flags_split_word(argv[i]);
        Slot slot = find_slot(settings, NULL, word.name);
        if (text_equals(word.name, "engine")) {
            // Engines named here replace those of a file.
            settings->engine_count = engine ? settings->engine_count : 0;
            engine = match_settings_add_engine(settings, error);
            if (!engine) {
                return false;
            }
            slot = find_slot(settings, engine, "command");
        } else if (strncmp(word.name, ENGINE_PREFIX, strlen(ENGINE_PREFIX)) == 0) {
            if (!engine) {
                return error_set(error, "--%s must follow the --engine that it is for", word.name);
            }
            slot = find_slot(settings, engine, word.name + strlen(ENGINE_PREFIX));
        }
        if (!flags_take_value(slot.flag, &word, argc, argv, &i, error) ||
            !flag_set(slot.flag, slot.owner, word.value, error)) {
            return false;
        }
    }
    return true;
}

static bool read_members(MatchSettings *settings, EngineSettings *engine, const Json *object, Error *error);

static bool read_engines(MatchSettings *settings, const Json *list, Error *error) {
    if (list->type != JSON_ARRAY) {
        return error_set(error, "line %d: %s must be a list in [ ]", list->line, list->key);
    }
    for (const Json *item = list->first; item; item = item->next) {
        EngineSettings *engine = match_settings_add_engine(settings, error);
        if (!engine || !(item->type == JSON_OBJECT
                             ? read_members(settings, engine, item, error)
                             : flag_set_json(flags_find(ENGINE_FLAGS, "command"), engine, item, error))) {
            return false;
        }
        if (!engine->command) {
            return error_set(error, "line %d: an engine needs a command", item->line);
        }
    }
    return true;
}

static bool check_version(const Json *member, Error *error) {
    int64_t version = 0;
    return (json_integer(member, &version) && version == MATCH_FORMAT_VERSION) ||
           error_set(error, "line %d: this Sente reads only version %d", member->line, MATCH_FORMAT_VERSION);
}

static bool read_member(MatchSettings *settings, EngineSettings *engine, const Json *member, Error *error) {
    Slot slot = find_slot(settings, engine, member->key);
    if (slot.flag && !text_equals(member->key, "settings")) {
        return flag_set_json(slot.flag, slot.owner, member, error);
    }
    if (!engine && (text_equals(member->key, "engines") || text_equals(member->key, "engine"))) {
        return read_engines(settings, member, error);
    }
    if (!engine && text_equals(member->key, "version")) {
        return check_version(member, error);
    }
    if (!engine && text_equals(member->key, "format")) {
        return (json_string(member) && strcmp(member->text, MATCH_FORMAT) == 0) ||
               error_set(error, "line %d: the format must be \"%s\"", member->line, MATCH_FORMAT);
    }
    return error_set(error, "line %d: unknown setting '%.60s'%s", member->line, member->key,
                     engine ? " for an engine" : "");
}

static bool read_members(MatchSettings *settings, EngineSettings *engine, const Json *object, Error *error) {
    for (const Json *member = object->first; member; member = member->next) {
        for (const Json *earlier = object->first; earlier != member; earlier = earlier->next) {
            if (text_equals(earlier->key, member->key)) {
                return error_set(error, "line %d: %s is set twice", member->line, member->key);
            }
        }
        if (!read_member(settings, engine, member, error)) {
            return false;
        }
    }
    return true;
}

// The preset goes first, wherever it stands, so that the other settings refine it.
static bool read_object(MatchSettings *settings, const Json *object, Error *error) {
    if (object->type != JSON_OBJECT) {
        return error_set(error, "line %d: the settings must be an object in { }", object->line);
    }
    for (const Json *member = object->first; member; member = member->next) {
        if (text_equals(member->key, "preset") &&
            !match_settings_apply_preset(settings, json_string(member), error)) {
            return false;
        }
    }
    return read_members(settings, NULL, object, error);
}

static bool read_file(MatchSettings *settings, const char *path, Error *error) {
    Error cause;
    settings->file_content = file_read_json(path, error);
    return settings->file_content && (read_object(settings, settings->file_content, &cause) ||
                                      error_set(error, "%s, %s", path, cause.text));
}

static MatchSettings *finish(MatchSettings *settings, bool read, Error *error) {
    if (read && match_settings_complete(settings, error)) {
        return settings;
    }
    match_settings_destroy(settings);
    return NULL;
}

// The settings' file and the preset, which `given` names, go beneath the flags.
static bool read_all(MatchSettings *settings, const MatchSettings *given, int argc, char **argv,
                     Error *error) {
    return (!given->file || read_file(settings, given->file, error)) &&
           match_settings_apply_preset(settings, given->preset, error) &&
           read_command_line(settings, argc, argv, error);
}

// The rule and size that a file of openings states take the place of the defaults.
static bool read_header(MatchSettings *settings, const MatchSettings *given, int argc, char **argv,
                        Error *error) {
    MatchSettings *plain = match_settings_create();
    OpeningHeader header = {0};
    bool ok = read_all(plain, given, argc, argv, error) &&
              (!plain->openings || opening_header_read(plain->openings, &header, error));
    settings->rule = header.has_rule ? header.rule : settings->rule;
    settings->size = header.size ? header.size : settings->size;
    match_settings_destroy(plain);
    return ok;
}

MatchSettings *match_settings_parse(int argc, char **argv, Error *error) {
    MatchSettings *given = match_settings_create();
    MatchSettings *settings = match_settings_create();
    bool ok = read_command_line(given, argc, argv, error) &&
              read_header(settings, given, argc, argv, error) && read_all(settings, given, argc, argv, error);
    match_settings_destroy(given);
    if (ok && settings->log && !settings->out) {
        ok = error_set(error, "--log needs --out");
    }
    return finish(settings, ok, error);
}

MatchSettings *match_settings_load(const char *path, Error *error) {
    MatchSettings *settings = match_settings_create();
    return finish(settings, read_file(settings, path, error), error);
}
