// Gives a match the settings that follow from others, and checks that all fit together.
#include "base/utf8.h"
#include "tools/match/names.h"
#include "tools/match/schedule.h"
#include "tools/match/settings_parts.h"
#include "tools/process/command_line.h"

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

static bool check_name(const MatchSettings *settings, const EngineSettings *engine, Error *error) {
    char copy[NAME_CAPACITY];
    utf8_copy(copy, sizeof copy, engine->name);
    if (strcmp(copy, engine->name) != 0) {
        return error_set(error, "the name '%s' must be UTF-8 of at most %d bytes", copy, NAME_CAPACITY - 1);
    }
    return !match_name_is_taken(settings, engine, engine->name) ||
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

static void complete_limits(Limits *limits) {
    // Good engines take a little more than they are offered. Nobody asked for this limit, so it only has to
    // protect the machine.
    if (limits->memory_tolerance_mib == UNSET_LIMIT) {
        limits->memory_tolerance_mib = limits->memory_mib == UNSET_LIMIT ? USUAL_MEMORY_MIB : 0;
    }
    if (limits->memory_mib == UNSET_LIMIT) {
        limits->memory_mib = USUAL_MEMORY_MIB;
    }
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
    complete_limits(own);
}

static bool check_command(const char *command, Error *error) {
    Error cause;
    char **words = command_line_split(command, &cause);
    bool ok = words || error_set(error, "%s: %s", cause.text, command);
    free(words);
    return ok;
}

// The schedule relies on this.
static bool check_joining(const MatchSettings *settings, const EngineSettings *engine, Error *error) {
    return !(engine->joined_after || (engine > settings->engines && engine[-1].joined_after)) ||
           (settings->gauntlet && engine > settings->engines + 1 && engine->joined_after <= settings->pairs &&
            engine->joined_after >= engine[-1].joined_after) ||
           error_set(error, "%s's joined-after does not fit this match; leave it out", engine->name);
}

static bool complete_engine(const MatchSettings *settings, EngineSettings *engine, Error *error) {
    inherit_limits(&engine->limits, &settings->limits);
    if (engine->limits.increment_ms && !engine->limits.match_ms) {
        return error_set(error, "%s has an increment but no time to add it to: give --match", engine->name);
    }
    return check_name(settings, engine, error) && check_info(&engine->info, error) &&
           check_joining(settings, engine, error);
}

bool match_settings_complete(MatchSettings *settings, Error *error) {
    if (settings->engine_count < 2) {
        return error_set(error, "a match needs at least two engines: give --engine COMMAND for each");
    }
    bool sprt = match_settings_have_sprt(settings);
    if (!settings->pairs) {
        settings->pairs = sprt ? SPRT_PAIRS : USUAL_PAIRS;
    }
    settings->tolerance_is_default = settings->limits.memory_tolerance_mib == UNSET_LIMIT;
    for (int i = 0; i < settings->engine_count; i++) {
        settings->tolerance_is_default &= settings->engines[i].limits.memory_tolerance_mib == UNSET_LIMIT;
        if (!check_command(settings->engines[i].command, error)) {
            return false;
        }
    }
    match_settings_derive_names(settings);
    for (int i = 0; i < settings->engine_count; i++) {
        if (!complete_engine(settings, &settings->engines[i], error)) {
            return false;
        }
    }
    complete_limits(&settings->limits);
    if (sprt && (settings->engine_count > 2 || settings->shard.parts > 1)) {
        return error_set(error, "--sprt needs exactly two engines, and all the games in one shard");
    }
    if (schedule_game_count(settings) > MAX_GAMES) {
        return error_set(error, "a match takes at most %d games", MAX_GAMES);
    }
    return check_info(&settings->info, error);
}
