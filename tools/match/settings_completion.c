// Gives a match the settings that follow from others, and checks that all fit together.
#include "base/utf8.h"
#include "tools/match/schedule.h"
#include "tools/match/settings_parts.h"
#include "tools/process/command_line.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_GAMES = 100000000,
    MAX_INFO_BYTES = 8192,
    USUAL_PAIRS = 100,
    SPRT_PAIRS = 50000,
    USUAL_TURN_MS = 1000,
    GENEROUS_TURN_MS = 30000,
};

static bool name_is_taken(const MatchSettings *settings, const EngineSettings *asker, const char *name) {
    for (int i = 0; i < settings->engine_count; i++) {
        const EngineSettings *engine = &settings->engines[i];
        if (engine != asker && engine->name && strcmp(engine->name, name) == 0) {
            return true;
        }
    }
    return false;
}

// "wine dir/pbrain-x.exe" gives "x". Without a word that starts "pbrain-", the program gives the name.
static void derive_name(const MatchSettings *settings, EngineSettings *engine, char **words) {
    static const char prefix[] = "pbrain-";
    const char *chosen = words[0];
    for (char **word = words; *word; word++) {
        const char *base = *word;
        while (strpbrk(base, "/\\")) {
            base++;
        }
        bool is_brain = strncmp(base, prefix, strlen(prefix)) == 0 && base[strlen(prefix)];
        if (is_brain || (word == words && *base)) {
            chosen = base + (is_brain ? strlen(prefix) : 0);
        }
    }
    char stem[NAME_CAPACITY - sizeof "-32"];
    utf8_copy(stem, sizeof stem, chosen);
    char *extension = strrchr(stem, '.');
    if (extension && extension > stem && text_equals(extension, ".exe")) {
        *extension = '\0';
    }
    utf8_copy(engine->derived_name, NAME_CAPACITY, stem);
    for (uint8_t copy = 2; name_is_taken(settings, engine, engine->derived_name); copy++) {
        snprintf(engine->derived_name, NAME_CAPACITY, "%s-%d", stem, copy);
    }
}

static bool check_name(const MatchSettings *settings, const EngineSettings *engine, Error *error) {
    char copy[NAME_CAPACITY];
    utf8_copy(copy, sizeof copy, engine->name);
    if (strcmp(copy, engine->name) != 0) {
        return error_set(error, "the name '%s' must be UTF-8 of at most %d bytes", copy, NAME_CAPACITY - 1);
    }
    return !name_is_taken(settings, engine, engine->name) ||
           error_set(error, "two engines are named '%s'", engine->name);
}

static bool check_info(const TextList *info, Error *error) {
    size_t bytes = 0;
    for (int i = 0; i < info->count; i++) {
        size_t key_length = strcspn(info->items[i], "= ");
        if (key_length == 0 || info->items[i][key_length] != '=') {
            return error_set(error, "info must be KEY=VALUE, not '%s'", info->items[i]);
        }
        bytes += strlen(info->items[i]);
    }
    return bytes <= MAX_INFO_BYTES || error_set(error, "info is longer than %d bytes in all", MAX_INFO_BYTES);
}

static void complete_turn(Limits *limits) {
    if (limits->turn_ms == UNSET_LIMIT) {
        bool limited_otherwise = limits->match_ms || limits->nodes || limits->depth;
        limits->turn_ms = limited_otherwise ? GENEROUS_TURN_MS : USUAL_TURN_MS;
    }
}

static void inherit_limits(Limits *own, const Limits *shared) {
    for (const Flag *flag = LIMIT_FLAGS; flag->name; flag++) {
        int64_t *limit = (int64_t *)((char *)own + flag->offset);
        *limit = *limit == UNSET_LIMIT ? *(const int64_t *)((const char *)shared + flag->offset) : *limit;
    }
    complete_turn(own);
}

static bool complete_engine(const MatchSettings *settings, EngineSettings *engine, Error *error) {
    Error cause;
    char **words = command_line_split(engine->command, &cause);
    if (!words) {
        return error_set(error, "%s: %s", cause.text, engine->command);
    }
    if (!engine->name) {
        derive_name(settings, engine, words);
        engine->name = engine->derived_name;
    }
    free(words);
    inherit_limits(&engine->limits, &settings->limits);
    if (engine->limits.increment_ms && !engine->limits.match_ms) {
        return error_set(error, "%s has an increment but no time to add it to: give --match", engine->name);
    }
    return check_name(settings, engine, error) && check_info(&engine->info, error);
}

bool match_settings_complete(MatchSettings *settings, Error *error) {
    if (settings->engine_count < 2) {
        return error_set(error, "a match needs at least two engines: give --engine COMMAND for each");
    }
    for (int i = 0; i < settings->engine_count; i++) {
        if (!complete_engine(settings, &settings->engines[i], error)) {
            return false;
        }
    }
    complete_turn(&settings->limits);
    bool sprt = match_settings_have_sprt(settings);
    if (!settings->pairs) {
        settings->pairs = sprt ? SPRT_PAIRS : USUAL_PAIRS;
    }
    if (sprt && (settings->engine_count > 2 || settings->shard.parts > 1)) {
        return error_set(error, "--sprt needs exactly two engines, and all the games in one shard");
    }
    if (schedule_game_count(settings) > MAX_GAMES) {
        return error_set(error, "a match takes at most %d games", MAX_GAMES);
    }
    return check_info(&settings->info, error);
}
