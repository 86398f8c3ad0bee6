#include "tools/match/settings.h"

#include "base/heap.h"
#include "tools/cli/jobs.h"
#include "tools/match/settings_parts.h"

#include <math.h>
#include <stdlib.h>

enum { MAX_MS = 2000000000, MAX_PAIRS = 1000000, MAX_SPRT_ELO = 1000 };

const char MATCH_FORMAT[] = "sente-match";

static bool parse_sprt(const Flag *flag, const char *text, void *field, Error *error) {
    (void)flag;
    Sprt *sprt = field;
    char *comma = NULL;
    char *end = NULL;
    sprt->elo0 = strtod(text, &comma);
    bool ok = comma > text && *comma == ',';
    sprt->elo1 = ok ? strtod(comma + 1, &end) : 0;
    ok = ok && end > comma + 1 && !*end && sprt->elo0 < sprt->elo1 &&
         fmax(-sprt->elo0, sprt->elo1) <= MAX_SPRT_ELO;
    return ok || error_set(error, "two rising Elo values within %d of 0, such as 0,15", MAX_SPRT_ELO);
}

static void format_sprt(const void *field, Buffer *text) {
    const Sprt *sprt = field;
    if (sprt->elo0 < sprt->elo1) {
        buffer_print(text, "%.15g,%.15g", sprt->elo0, sprt->elo1);
    }
}

static const FlagType FLAG_SPRT = {parse_sprt, format_sprt, .json = JSON_STRING};

#define AT(field) offsetof(MatchSettings, field)
const Flag MATCH_FLAGS[] = {
    {"settings", "FILE", &FLAG_TEXT, AT(file), .help = "take flags from a JSON file; those given here win",
     .incidental = true},
    {"preset", "NAME", &FLAG_TEXT, AT(preset), .help = "the conditions of a Gomocup league, listed below",
     .incidental = true},
    {"rule", "RULE", &FLAG_RULE, AT(rule), "freestyle",
     .help = "freestyle, standard, renju, caro, caro-overline, or its number"},
    {"size", "N", &FLAG_INTEGER, AT(size), "15", .help = "side of the board", MIN_SIDE, MAX_SIDE},
    // Compared by content, since the same list may have another path on another machine.
    {"openings", "FILE", &FLAG_TEXT, AT(openings), .help = "one opening a line (default: Sente's own)",
     .incidental = true},
    {"swap2", NULL, &FLAG_SWITCH, AT(swap2), "false",
     .help = "the engines make the opening and choose their colours by Swap2"},
    {"seed", "N", &FLAG_INTEGER, AT(seed), "1", .help = "shuffles the openings; 0 keeps their order", 0,
     1e15},
    {"pairs", "N", &FLAG_INTEGER, AT(pairs),
     .help = "pairs of games for each two engines (default 100; 50000 with --sprt)", 1, MAX_PAIRS},
    {"gauntlet", NULL, &FLAG_SWITCH, AT(gauntlet), "false",
     .help = "the first engine plays the others, instead of a round robin"},
    {"sprt", "ELO0,ELO1", &FLAG_SPRT, AT(sprt),
     .help = "stop when the first engine's lead is shown to be the one or the other"},
    {"sprt-alpha", "P", &FLAG_REAL, AT(sprt.alpha), "0.05", .help = "chance of wrongly accepting ELO1", 1e-6,
     0.4},
    {"sprt-beta", "P", &FLAG_REAL, AT(sprt.beta), "0.05", .help = "chance of wrongly accepting ELO0", 1e-6,
     0.4},
    {"tolerance", "MS", &FLAG_INTEGER, AT(tolerance_ms), "1000",
     .help = "how late a move may be without losing", 0, MAX_MS},
    {"startup", "MS", &FLAG_INTEGER, AT(startup_ms), "20000",
     .help = "time allowed to start up before a game", 1, MAX_MS},
    {"fresh", NULL, &FLAG_SWITCH, AT(fresh), "false", .help = "start new processes for every game"},
    {"freeze", NULL, &FLAG_SWITCH, AT(freeze), "false", .help = "suspend an engine while it is not its turn"},
    {"data-folders", NULL, &FLAG_SWITCH, AT(data_folders), "false",
     .help = "give each engine an INFO folder, in FOLDER/data or else ./match-data"},
    {"game-type", "N", &FLAG_INTEGER, AT(game_type), "1", .help = "sent as INFO game_type", 0, 3},
    {"draw-after", "N", &FLAG_INTEGER, AT(draw_after), "0",
     .help = "draw at N stones; 0 means 200 in Renju, else a full board", 0, MAX_STONES},
    {"draw-moves", "N", &FLAG_INTEGER, AT(draw_moves), "0",
     .help = "draw after N level evaluations in a row; 0 means never", 0, MAX_STONES},
    {"draw-eval", "N", &FLAG_INTEGER, AT(draw_eval), "0", .help = "how far from 0 an evaluation is level", 0,
     1e9},
    {"info", "KEY=VALUE", &FLAG_LIST, AT(info), .help = "an INFO line for every engine; repeatable"},
    {"ignore-complaints", NULL, &FLAG_SWITCH, AT(ignore_complaints), "false",
     .help = "play although an engine rejects a setting", .incidental = true},
    {"allow-changed", NULL, &FLAG_SWITCH, AT(allow_changed), "false",
     .help = "resume although an engine's program has changed", .incidental = true},
    {"shard", "K/N", &FLAG_SHARD, AT(shard), "1/1", .help = "play only part K of N"},
    {"jobs", "N", &FLAG_INTEGER, AT(jobs), "1", .help = "games at a time; 0 is one for each core", 0,
     MAX_JOBS, .incidental = true},
    {"out", "FOLDER", &FLAG_TEXT, AT(out), .help = "keep games and reports here, and resume from here",
     .incidental = true},
    {"log", NULL, &FLAG_SWITCH, AT(log), "false", .help = "keep each game's conversation in FOLDER/logs",
     .incidental = true},
    {"json", NULL, &FLAG_SWITCH, AT(json), "false", .help = "print the results as JSON", .incidental = true},
    {0},
};
#undef AT

#define AT(field) offsetof(Limits, field)
const Flag LIMIT_FLAGS[] = {
    {"turn", "MS", &FLAG_INTEGER, AT(turn_ms),
     .help = "time for a move (default 1000; 30000 with --match, --nodes or --depth)", 0, MAX_MS},
    {"match", "MS", &FLAG_INTEGER, AT(match_ms), "0", .help = "time for a game; 0 means no limit", 0, MAX_MS},
    {"increment", "MS", &FLAG_INTEGER, AT(increment_ms), "0", .help = "added to that time after each move", 0,
     MAX_MS},
    {"nodes", "N", &FLAG_INTEGER, AT(nodes), "0", .help = "sent as INFO max_node unless 0", 0, 1e15},
    {"depth", "N", &FLAG_INTEGER, AT(depth), "0", .help = "sent as INFO max_depth unless 0", 0, 1000},
    {"memory", "MIB", &FLAG_INTEGER, AT(memory_mib),
     .help = "resident memory; 0 means no limit (default 350)", 0, 1e9},
    {"memory-tolerance", "MIB", &FLAG_INTEGER, AT(memory_tolerance_mib),
     .help = "how far that may be passed without losing (default 350; 0 with --memory)", 0, 1e9},
    {"threads", "N", &FLAG_INTEGER, AT(threads), "0", .help = "sent as INFO thread_num unless 0", 0, 4096},
    {0},
};
#undef AT

#define AT(field) offsetof(EngineSettings, field)
const Flag ENGINE_FLAGS[] = {
    {"command", "COMMAND", &FLAG_TEXT, .offset = AT(command)},
    {"name", "NAME", &FLAG_TEXT, .offset = AT(name)},
    {"folder", "FOLDER", &FLAG_TEXT, .offset = AT(folder)},
    {"info", "KEY=VALUE", &FLAG_LIST, .offset = AT(info)},
    {"swap2-fields", NULL, &FLAG_SWITCH, .offset = AT(swap2_fields)},
    {"joined-after", "N", &FLAG_INTEGER, AT(joined_after), .max = MAX_PAIRS},
    {0},
};
#undef AT

MatchSettings *match_settings_create(void) {
    MatchSettings *settings = heap_allocate(1, sizeof *settings);
    settings->limits.turn_ms = settings->limits.memory_mib = settings->limits.memory_tolerance_mib =
        UNSET_LIMIT;
    flags_set_defaults(MATCH_FLAGS, settings);
    flags_set_defaults(LIMIT_FLAGS, &settings->limits);
    return settings;
}

EngineSettings *match_settings_add_engine(MatchSettings *settings, Error *error) {
    if (settings->engine_count == MAX_PLAYERS) {
        error_set(error, "a match takes at most %d engines", MAX_PLAYERS);
        return NULL;
    }
    EngineSettings *engine = &settings->engines[settings->engine_count++];
    *engine = (EngineSettings){0};
    for (const Flag *flag = LIMIT_FLAGS; flag->name; flag++) {
        *(int64_t *)((char *)&engine->limits + flag->offset) = UNSET_LIMIT;
    }
    return engine;
}

void match_settings_destroy(MatchSettings *settings) {
    if (settings) {
        json_free(settings->file_content);
        free(settings);
    }
}

void match_settings_write(const MatchSettings *settings, JsonWriter *writer, const char *key) {
    json_begin_format(writer, key, MATCH_FORMAT, MATCH_FORMAT_VERSION);
    json_begin_array(writer, "engines");
    for (int i = 0; i < settings->engine_count; i++) {
        json_begin_object(writer, NULL);
        flags_write_json(ENGINE_FLAGS, &settings->engines[i], &(EngineSettings){0}, writer);
        flags_write_json(LIMIT_FLAGS, &settings->engines[i].limits, &settings->limits, writer);
        json_end_object(writer);
    }
    json_end_array(writer);
    if (settings->openings) {
        json_write_string(writer, "openings", settings->openings);
    }
    flags_write_json(MATCH_FLAGS, settings, NULL, writer);
    flags_write_json(LIMIT_FLAGS, &settings->limits, NULL, writer);
    json_end_object(writer);
}

bool match_settings_agree(const MatchSettings *there, const MatchSettings *here, Error *error) {
    if (there->engine_count != here->engine_count) {
        return error_set(
            error, "the number of engines is %d there and %d here%s", there->engine_count, here->engine_count,
            here->engine_count > there->engine_count ? ", and only a --gauntlet can be given more" : "");
    }
    if (!flags_agree(MATCH_FLAGS, there, here, error) ||
        !flags_agree(LIMIT_FLAGS, &there->limits, &here->limits, error)) {
        return false;
    }
    for (int i = 0; i < here->engine_count; i++) {
        Error cause;
        if (!flags_agree(ENGINE_FLAGS, &there->engines[i], &here->engines[i], &cause) ||
            !flags_agree(LIMIT_FLAGS, &there->engines[i].limits, &here->engines[i].limits, &cause)) {
            return error_set(error, "engine %d's %s", i + 1, cause.text);
        }
    }
    return true;
}

bool match_settings_extend(const MatchSettings *there, const MatchSettings *here, Error *error) {
    MatchSettings *start = heap_allocate(1, sizeof *start);
    *start = *here;
    start->pairs = here->pairs > there->pairs ? there->pairs : here->pairs;
    // Two engines play the same games in a gauntlet as in a round robin.
    if (here->gauntlet && here->engine_count > there->engine_count &&
        (there->gauntlet || there->engine_count == 2)) {
        start->engine_count = there->engine_count;
        start->gauntlet = there->gauntlet;
    }
    bool agree = match_settings_agree(there, start, error);
    free(start);
    return agree;
}
