// Everything that defines a match, from flags and JSON files.
#pragma once

#include "engine/rule.h"
#include "record/record.h"
#include "tools/cli/shard.h"
#include "tools/statistics/ratings.h"

enum { MATCH_FORMAT_VERSION = 1 };

// 0 means no limit, except for `turn_ms`, where it asks for instant moves.
typedef struct {
    int64_t turn_ms;
    int64_t match_ms;
    int64_t increment_ms;
    int64_t nodes;
    int64_t depth;
    int64_t memory_mib;
    int64_t memory_tolerance_mib;
    int64_t threads;
} Limits;

typedef struct {
    const char *command;
    const char *name;
    const char *folder;
    TextList info;
    bool swap2_fields;
    Limits limits;
    int64_t joined_after; // the pairs that a gauntlet had when it was given this engine; else 0
    char derived_name[NAME_CAPACITY];
} EngineSettings;

typedef struct {
    const char *file;
    const char *preset;
    Rule rule;
    int64_t size;
    const char *openings;
    int64_t seed;
    int64_t pairs;
    bool gauntlet;
    bool swap2;
    Sprt sprt;
    int64_t tolerance_ms;
    int64_t startup_ms;
    bool fresh;
    bool freeze;
    bool data_folders;
    int64_t game_type;
    int64_t draw_after;
    int64_t draw_moves;
    int64_t draw_eval;
    TextList info;
    Shard shard;
    int64_t jobs;
    const char *out;
    bool log;
    bool json;
    bool ignore_complaints;
    bool allow_changed;
    bool tolerance_is_default; // no memory tolerance was given
    Limits limits;             // what an engine has unless it is given its own
    int engine_count;
    EngineSettings engines[MAX_PLAYERS];
    Json *file_content; // the texts above may point into it
} MatchSettings;

extern const Flag MATCH_FLAGS[];

// Both return complete and consistent settings, or NULL. `argv` must outlive the result.
MatchSettings *match_settings_parse(int argc, char **argv, Error *error);
MatchSettings *match_settings_load(const char *path, Error *error);
void match_settings_destroy(MatchSettings *settings);

// Writes an object that match_settings_load reads.
void match_settings_write(const MatchSettings *settings, JsonWriter *writer, const char *key);

// Whether both describe the same games, given the same list of openings. The error names a difference.
bool match_settings_agree(const MatchSettings *there, const MatchSettings *here, Error *error);

// Whether `here` has the games of `there`, under the same numbers, and perhaps more.
bool match_settings_extend(const MatchSettings *there, const MatchSettings *here, Error *error);

// Takes from a folder's settings what the command left open: default names and conditions, and the order of
// the games.
bool match_settings_resume(MatchSettings *settings, const MatchSettings *saved, Error *error);

// NULL after the last.
const char *match_preset_name(int index);
void match_presets_add_help(Buffer *out);

static inline bool match_settings_have_sprt(const MatchSettings *settings) {
    return settings->sprt.elo0 < settings->sprt.elo1;
}
