// The conditions of the Gomocup leagues.
#include "tools/match/settings_parts.h"

enum { NETWORK_TOURNAMENT = 3 };

static const struct {
    const char *name;
    Rule rule;
    int size;
    int turn_seconds;
    int match_seconds;
} PRESETS[] = {
    {"gomocup-freestyle20", RULE_FREESTYLE, 20, 30, 180},
    {"gomocup-freestyle15", RULE_FREESTYLE, 15, 30, 180},
    {"gomocup-standard", RULE_STANDARD, 15, 30, 180},
    {"gomocup-renju", RULE_RENJU, 15, 30, 180},
    {"gomocup-caro", RULE_CARO, 15, 30, 180},
    {"gomocup-fastgame", RULE_FREESTYLE, 20, 5, 120},
    {"gomocup-final-freestyle20", RULE_FREESTYLE, 20, 300, 1000},
    {"gomocup-final-freestyle15", RULE_FREESTYLE, 15, 300, 1000},
    {"gomocup-final-standard", RULE_STANDARD, 15, 300, 1000},
    {"gomocup-final-renju", RULE_RENJU, 15, 300, 1000},
    {"gomocup-final-caro", RULE_CARO, 15, 300, 1000},
};

enum { PRESET_COUNT = sizeof PRESETS / sizeof *PRESETS };

bool match_settings_apply_preset(MatchSettings *settings, const char *name, Error *error) {
    for (int i = 0; name && i < PRESET_COUNT; i++) {
        if (text_equals(name, PRESETS[i].name)) {
            Limits *limits = &settings->limits;
            settings->rule = PRESETS[i].rule;
            settings->size = PRESETS[i].size;
            limits->turn_ms = PRESETS[i].turn_seconds * 1000;
            limits->match_ms = PRESETS[i].match_seconds * 1000;
            limits->memory_mib = limits->memory_mib == UNSET_LIMIT ? USUAL_MEMORY_MIB : limits->memory_mib;
            settings->fresh = settings->freeze = settings->data_folders = true;
            settings->game_type = NETWORK_TOURNAMENT;
            return true;
        }
    }
    return !name || error_set(error, "unknown preset '%s'; --help lists the presets", name);
}

const char *match_preset_name(int index) {
    return index < PRESET_COUNT ? PRESETS[index].name : NULL;
}

void match_presets_add_help(Buffer *out) {
    buffer_print(out, "\nPresets, each with --memory %d --fresh --freeze --data-folders --game-type %d:\n",
                 USUAL_MEMORY_MIB, NETWORK_TOURNAMENT);
    for (int i = 0; i < PRESET_COUNT; i++) {
        buffer_print(out, "  %-26s %s %d x %d, %d s a move, %d s a game\n", PRESETS[i].name,
                     rule_name(PRESETS[i].rule), PRESETS[i].size, PRESETS[i].size, PRESETS[i].turn_seconds,
                     PRESETS[i].match_seconds);
    }
}
