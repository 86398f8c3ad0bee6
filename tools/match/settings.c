#include "tools/match/settings.h"

#include "engine/heap.h"
#include "engine/utf8.h"
#include "tools/command_line.h"
#include "tools/crew.h"
#include "tools/file.h"
#include "tools/match/schedule.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    UNSET = -1,
    MAX_MS = 2000000000,
    MAX_PAIRS = 1000000,
    MAX_GAMES = 100000000,
    MAX_INFO_BYTES = 8192,
    MAX_SPRT_ELO = 1000,
    USUAL_PAIRS = 100,
    SPRT_PAIRS = 50000,
    USUAL_TURN_MS = 1000,
    GENEROUS_TURN_MS = 30000,
};

static const char FORMAT[] = "sente-match";
static const char ENGINE_PREFIX[] = "engine-";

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

static const FlagType FLAG_SPRT = {parse_sprt, format_sprt, JSON_STRING};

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
    {"memory-tolerance", "MIB", &FLAG_INTEGER, AT(memory_tolerance_mib), "0",
     .help = "how far the memory limit may be passed without losing", 0, 1e9},
    {"startup", "MS", &FLAG_INTEGER, AT(startup_ms), "20000", .help = "time allowed to answer START", 1,
     MAX_MS},
    {"fresh", NULL, &FLAG_SWITCH, AT(fresh), "false", .help = "start new processes for every game"},
    {"draw-after", "N", &FLAG_INTEGER, AT(draw_after), "0",
     .help = "draw at N stones; 0 means 200 in Renju, else a full board", 0, MAX_STONES},
    {"draw-moves", "N", &FLAG_INTEGER, AT(draw_moves), "0",
     .help = "draw after N level evaluations in a row; 0 means never", 0, MAX_STONES},
    {"draw-eval", "N", &FLAG_INTEGER, AT(draw_eval), "0", .help = "how far from 0 an evaluation is level", 0,
     1e9},
    {"info", "KEY=VALUE", &FLAG_LIST, AT(info), .help = "an INFO line for every engine; repeatable"},
    {"shard", "K/N", &FLAG_SHARD, AT(shard), "1/1", .help = "play only part K of N"},
    {"jobs", "N", &FLAG_INTEGER, AT(jobs), "1", .help = "games at a time; 0 is one for each core", 0,
     MAX_CREW, .incidental = true},
    {"out", "FOLDER", &FLAG_TEXT, AT(out), .help = "keep games and reports here, and resume from here",
     .incidental = true},
    {"log", NULL, &FLAG_SWITCH, AT(log), "false", .help = "keep each game's conversation in FOLDER/logs",
     .incidental = true},
    {"json", NULL, &FLAG_SWITCH, AT(json), "false", .help = "print the results as JSON", .incidental = true},
    {0},
};
#undef AT

#define AT(field) offsetof(Limits, field)
static const Flag LIMIT_FLAGS[] = {
    {"turn", "MS", &FLAG_INTEGER, AT(turn_ms),
     .help = "time for a move (default 1000; 30000 with --match, --nodes or --depth)", 0, MAX_MS},
    {"match", "MS", &FLAG_INTEGER, AT(match_ms), "0", .help = "time for a game; 0 means no limit", 0, MAX_MS},
    {"increment", "MS", &FLAG_INTEGER, AT(increment_ms), "0", .help = "added to that time after each move", 0,
     MAX_MS},
    {"nodes", "N", &FLAG_INTEGER, AT(nodes), "0", .help = "sent as INFO max_node unless 0", 0, 1e15},
    {"depth", "N", &FLAG_INTEGER, AT(depth), "0", .help = "sent as INFO max_depth unless 0", 0, 1000},
    {"memory", "MIB", &FLAG_INTEGER, AT(memory_mib), "350", .help = "resident memory; 0 means no limit", 0,
     1e9},
    {"threads", "N", &FLAG_INTEGER, AT(threads), "0", .help = "sent as INFO thread_num unless 0", 0, 4096},
    {0},
};
#undef AT

#define AT(field) offsetof(EngineSettings, field)
static const Flag ENGINE_FLAGS[] = {
    {"command", "COMMAND", &FLAG_TEXT, .offset = AT(command)},
    {"name", "NAME", &FLAG_TEXT, .offset = AT(name)},
    {"folder", "FOLDER", &FLAG_TEXT, .offset = AT(folder)},
    {"info", "KEY=VALUE", &FLAG_LIST, .offset = AT(info)},
    {0},
};
#undef AT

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
};

enum { PRESET_COUNT = sizeof PRESETS / sizeof *PRESETS };

static bool apply_preset(MatchSettings *settings, const char *name, Error *error) {
    for (int i = 0; name && i < PRESET_COUNT; i++) {
        if (text_equals(name, PRESETS[i].name)) {
            settings->rule = PRESETS[i].rule;
            settings->size = PRESETS[i].size;
            settings->limits.turn_ms = PRESETS[i].turn_seconds * 1000;
            settings->limits.match_ms = PRESETS[i].match_seconds * 1000;
            settings->fresh = true;
            return true;
        }
    }
    return !name || error_set(error, "unknown preset '%s'; --help lists the presets", name);
}

static MatchSettings *create(void) {
    MatchSettings *settings = heap_allocate(1, sizeof *settings);
    settings->limits.turn_ms = UNSET;
    flags_set_defaults(MATCH_FLAGS, settings);
    flags_set_defaults(LIMIT_FLAGS, &settings->limits);
    return settings;
}

void match_settings_destroy(MatchSettings *settings) {
    if (settings) {
        json_free(settings->file_content);
        free(settings);
    }
}

static EngineSettings *add_engine(MatchSettings *settings, Error *error) {
    if (settings->engine_count == MAX_PLAYERS) {
        error_set(error, "a match takes at most %d engines", MAX_PLAYERS);
        return NULL;
    }
    EngineSettings *engine = &settings->engines[settings->engine_count++];
    *engine = (EngineSettings){.limits = {UNSET, UNSET, UNSET, UNSET, UNSET, UNSET, UNSET}};
    return engine;
}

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
            engine = add_engine(settings, error);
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
        EngineSettings *engine = add_engine(settings, error);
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
        return (json_string(member) && strcmp(member->text, FORMAT) == 0) ||
               error_set(error, "line %d: the format must be \"%s\"", member->line, FORMAT);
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
        if (text_equals(member->key, "preset") && !apply_preset(settings, json_string(member), error)) {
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
    if (limits->turn_ms == UNSET) {
        bool limited_otherwise = limits->match_ms || limits->nodes || limits->depth;
        limits->turn_ms = limited_otherwise ? GENEROUS_TURN_MS : USUAL_TURN_MS;
    }
}

static void inherit_limits(Limits *own, const Limits *shared) {
    for (const Flag *flag = LIMIT_FLAGS; flag->name; flag++) {
        int64_t *limit = (int64_t *)((char *)own + flag->offset);
        *limit = *limit == UNSET ? *(const int64_t *)((const char *)shared + flag->offset) : *limit;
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

static bool complete(MatchSettings *settings, Error *error) {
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

static MatchSettings *finish(MatchSettings *settings, bool read, Error *error) {
    if (read && complete(settings, error)) {
        return settings;
    }
    match_settings_destroy(settings);
    return NULL;
}

MatchSettings *match_settings_parse(int argc, char **argv, Error *error) {
    // A first reading finds the file and the preset, which the other flags then override.
    MatchSettings *given = create();
    MatchSettings *settings = create();
    bool ok = read_command_line(given, argc, argv, error) &&
              (!given->file || read_file(settings, given->file, error)) &&
              apply_preset(settings, given->preset, error) && read_command_line(settings, argc, argv, error);
    match_settings_destroy(given);
    if (ok && settings->log && !settings->out) {
        ok = error_set(error, "--log needs --out");
    }
    return finish(settings, ok, error);
}

MatchSettings *match_settings_load(const char *path, Error *error) {
    MatchSettings *settings = create();
    return finish(settings, read_file(settings, path, error), error);
}

void match_settings_write(const MatchSettings *settings, JsonWriter *writer, const char *key) {
    json_begin_object(writer, key);
    json_write_string(writer, "format", FORMAT);
    json_write_integer(writer, "version", MATCH_FORMAT_VERSION);
    json_begin_array(writer, "engines");
    for (int i = 0; i < settings->engine_count; i++) {
        json_begin_object(writer, NULL);
        flags_write_json(ENGINE_FLAGS, &settings->engines[i], NULL, writer);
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
        return error_set(error, "the number of engines is %d there and %d here", there->engine_count,
                         here->engine_count);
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

void match_settings_add_help(Buffer *out) {
    buffer_add(out, "\nLimits, for every engine:\n");
    flags_print_help(LIMIT_FLAGS, out);
    buffer_add(out,
               "\nEngines. Each --engine-... flag is for the --engine before it:\n"
               "  --engine COMMAND        a command line, split at blanks outside quotes; no shell runs it\n"
               "  --engine-name NAME      its name in the results (default: taken from the command)\n"
               "  --engine-folder FOLDER  its working folder (default: this one)\n"
               "  --engine-info KEY=VALUE an INFO line for it alone; repeatable\n"
               "  --engine-turn MS, ...   any of the limits, for it alone\n"
               "\nPresets, each with --fresh:\n");
    for (int i = 0; i < PRESET_COUNT; i++) {
        buffer_print(out, "  %-23s %s %d x %d, %d s a move, %d s a game\n", PRESETS[i].name,
                     rule_name(PRESETS[i].rule), PRESETS[i].size, PRESETS[i].size, PRESETS[i].turn_seconds,
                     PRESETS[i].match_seconds);
    }
    buffer_add(out, "\nExit status: 0 finished (with --sprt: ELO1 accepted), 1 ELO0 accepted, 2 error,\n"
                    "3 --sprt undecided after all the pairs, 130 interrupted.\n");
}
