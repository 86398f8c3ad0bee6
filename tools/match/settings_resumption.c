// Fits a command's settings to the match that its folder already holds.
#include "base/utf8.h"
#include "tools/match/names.h"
#include "tools/match/settings_parts.h"

#include <stdio.h>

static void keep_names(MatchSettings *settings, const MatchSettings *saved) {
    for (int i = 0; i < settings->engine_count; i++) {
        EngineSettings *engine = &settings->engines[i];
        if (engine->name == engine->derived_name && i < saved->engine_count) {
            utf8_copy(engine->derived_name, NAME_CAPACITY, saved->engines[i].name);
        }
    }
    for (int i = saved->engine_count; i < settings->engine_count; i++) {
        EngineSettings *engine = &settings->engines[i];
        char stem[NAME_CAPACITY - sizeof "-32"];
        utf8_copy(stem, sizeof stem, engine->name);
        for (uint8_t copy = 2;
             engine->name == engine->derived_name && match_name_is_taken(settings, engine, engine->name);
             copy++) {
            snprintf(engine->derived_name, NAME_CAPACITY, "%s-%d", stem, copy);
        }
    }
}

// A match keeps the conditions that it began under, where the command leaves them to a default or a preset.
static void keep_conditions(MatchSettings *settings, const MatchSettings *saved) {
    if (settings->tolerance_is_default && !saved->limits.memory_tolerance_mib) {
        settings->limits.memory_tolerance_mib = 0;
        for (int i = 0; i < saved->engine_count && i < settings->engine_count; i++) {
            settings->engines[i].limits.memory_tolerance_mib = 0;
        }
    }
    if (settings->preset && !saved->freeze && !saved->data_folders) {
        settings->freeze = settings->data_folders = false;
        settings->game_type = saved->game_type;
    }
}

bool match_settings_resume(MatchSettings *settings, const MatchSettings *saved, Error *error) {
    keep_names(settings, saved);
    keep_conditions(settings, saved);
    for (int i = 0; i < settings->engine_count; i++) {
        settings->engines[i].joined_after =
            i < saved->engine_count ? saved->engines[i].joined_after : saved->pairs;
        if (match_name_is_taken(settings, &settings->engines[i], settings->engines[i].name)) {
            return error_set(error, "two engines are named '%s'", settings->engines[i].name);
        }
    }
    return true;
}
