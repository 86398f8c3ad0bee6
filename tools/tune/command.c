// `sente tune`
#include "tools/commands.h"

#include "base/file.h"
#include "base/file_system.h"
#include "base/heap.h"
#include "base/platform.h"
#include "player/options.h"
#include "tools/cli/jobs.h"
#include "tools/match/settings_parts.h"
#include "tools/match/supply.h"
#include "tools/openings/header.h"
#include "tools/process/command_line.h"
#include "tools/tune/tuner.h"

#include <stdlib.h>
#include <string.h>

enum { USUAL_NODES = 10000, LEAST_OPENINGS = 2000 };

typedef struct {
    const char *out, *engine, *folder, *parameter_file, *openings;
    Rule rule;
    int64_t size, pairs, draw_after, seed, jobs;
    Limits limits; // 0 where not given
    double spread, rate;
    TextList parameters, options;
    bool ignore_complaints;
} Settings;

#define AT(field) offsetof(Settings, field)
static const Flag FLAGS[] = {
    {"out", "FILE", &FLAG_TEXT, AT(out), .help = "the JSON file that holds the run's state",
     .incidental = true},
    {"engine", "COMMAND", &FLAG_TEXT, AT(engine), .help = "the brain to tune (default: pbrain-sente)"},
    {"engine-folder", "FOLDER", &FLAG_TEXT, AT(folder), .help = "its working folder"},
    {"parameters", "FILE", &FLAG_TEXT, AT(parameter_file),
     .help = "its INFO keys, a line each: NAME START MIN MAX STEP (default: Sente's)", .incidental = true},
    {"parameter", "NAME", &FLAG_LIST, AT(parameters), .help = "tune only this; repeatable"},
    {"option", "NAME=VALUE", &FLAG_LIST, AT(options), .help = "a starting value, or another option"},
    {"rule", "RULE", &FLAG_RULE, AT(rule), "freestyle", .help = "by name or number"},
    {"size", "N", &FLAG_INTEGER, AT(size), "15", .help = "points on a side", MIN_SIDE, MAX_SIDE},
    {"openings", "FILE", &FLAG_TEXT, AT(openings), .help = "one opening a line (default: Sente's own)"},
    {"pairs", "N", &FLAG_INTEGER, AT(pairs), "5000", .help = "pairs of games", 1, 1e9},
    {"nodes", "N", &FLAG_INTEGER, AT(limits.nodes),
     .help = "nodes for a move (default 10000 without another limit)", 0, 1e9},
    {"depth", "N", &FLAG_INTEGER, AT(limits.depth), .help = "plies for a move", 0, 1000},
    {"turn", "MS", &FLAG_INTEGER, AT(limits.turn_ms), .help = "time for a move", 0, 1e9},
    {"match", "MS", &FLAG_INTEGER, AT(limits.match_ms), .help = "time for a game", 0, 1e9},
    {"increment", "MS", &FLAG_INTEGER, AT(limits.increment_ms), .help = "added to that time after each move",
     0, 1e9},
    {"memory", "MIB", &FLAG_INTEGER, AT(limits.memory_mib), .help = "resident memory, as in a match", 0, 1e9},
    {"memory-tolerance", "MIB", &FLAG_INTEGER, AT(limits.memory_tolerance_mib),
     .help = "how far that may be passed", 0, 1e9},
    {"draw-after", "N", &FLAG_INTEGER, AT(draw_after), "200", .help = "draw at N stones", 0, MAX_STONES},
    {"spread", "X", &FLAG_REAL, AT(spread), "2", .help = "the size of a nudge, in each parameter's steps",
     0.1, 20},
    {"rate", "X", &FLAG_REAL, AT(rate), "0.015", .help = "the share of a nudge that a won game keeps", 0, 1},
    {"seed", "N", &FLAG_INTEGER, AT(seed), "1", .help = "for the openings and the nudges", 0, 1e15},
    {"ignore-complaints", NULL, &FLAG_SWITCH, AT(ignore_complaints), "false",
     .help = "go on although the brain rejects a setting", .incidental = true},
    {"jobs", "N", &FLAG_INTEGER, AT(jobs), "0", .help = "games at once; 0 is one for each core", 0, MAX_JOBS,
     .incidental = true},
    {0},
};
#undef AT

typedef struct {
    Settings settings;
    Spsa spsa;
    Buffer command;
    MatchSettings *match;
    OpeningList openings;
} Run;

// The rule and size that a file of openings states are the defaults for it.
static bool parse(Settings *settings, int argc, char **argv, Error *error) {
    OpeningHeader header = {0};
    if (!flags_parse(FLAGS, settings, argc, argv, NULL, error) ||
        (settings->openings && !opening_header_read(settings->openings, &header, error))) {
        return false;
    }
    settings->rule = header.has_rule ? header.rule : settings->rule;
    settings->size = header.size ? header.size : settings->size;
    settings->parameters.count = settings->options.count = 0;
    return flags_read(FLAGS, settings, argc, argv, NULL, error);
}

static bool complete(Settings *settings, Error *error) {
    Limits *limits = &settings->limits;
    if (!limits->nodes && !limits->depth && !limits->turn_ms && !limits->match_ms) {
        limits->nodes = USUAL_NODES;
    }
    if (settings->engine && !settings->parameter_file && !settings->parameters.count) {
        return error_set(error, "--engine needs --parameters FILE, or for a build of Sente --parameter NAME");
    }
    if (settings->options.count > MAX_LIST_ITEMS - MAX_TUNED) {
        return error_set(error, "a run takes at most %d options", MAX_LIST_ITEMS - MAX_TUNED);
    }
    return settings->out
               ? file_check_outputs(PATHS(settings->out), PATHS(settings->parameter_file, settings->openings),
                                    true, error)
               : error_set(error, "--out FILE is missing");
}

static bool choose_parameters(Run *run, Error *error) {
    const Settings *settings = &run->settings;
    const Limits *limits = &settings->limits;
    run->spsa = (Spsa){.spread = settings->spread, .rate = settings->rate, .pairs_planned = settings->pairs};
    return settings->parameter_file
               ? tuned_list_read(&run->spsa.tuned, settings->parameter_file, &settings->parameters, error)
               : tuned_list_of_sente(&run->spsa.tuned, limits, limits->turn_ms || limits->match_ms,
                                     &settings->parameters, error);
}

// The brain that came with this workbench, or else the one on the PATH.
static Path find_own_brain(void) {
    static const char *const names[] = {"pbrain-sente", "pbrain-sente64.exe", "pbrain-sente.exe"};
    Path folder;
    bool known = platform_executable_path(folder.text, sizeof folder.text);
    for (size_t end = known ? strlen(folder.text) : 0;
         end > 0 && !strchr(PATH_SEPARATORS, folder.text[end - 1]);) {
        folder.text[--end] = '\0';
    }
    for (size_t i = 0; known && i < sizeof names / sizeof *names; i++) {
        if (file_exists(path_join(folder.text, names[i]).text)) {
            return path_join(folder.text, names[i]);
        }
    }
    return path_join("", names[0]);
}

static bool apply_option(Run *run, const char *assignment, EngineSettings *brain, Error *error) {
    const char *equals = strchr(assignment, '=');
    Tuned *tuned = tuned_find(&run->spsa.tuned, assignment);
    if (!equals) {
        return error_set(error, "option must be NAME=VALUE, not '%.60s'", assignment);
    }
    if (tuned) {
        return tuned_set(tuned, equals + 1, error);
    }
    Options own;
    options_init(&own);
    if (!run->settings.engine && !options_assign(&own, assignment, error)) {
        return false;
    }
    // Sente takes files only on its command line, and reads them for the evaluation that is named there.
    if (!run->settings.engine) {
        Buffer flag = {0};
        buffer_print(&flag, "--%s", assignment);
        command_line_add(&run->command, flag.bytes);
        buffer_free(&flag);
    }
    if (!*own.paths.weights && !*own.paths.library && !*own.paths.log && !*own.paths.book) {
        brain->info.items[brain->info.count++] = assignment;
    }
    return true;
}

static bool plan_match(Run *run, Error *error) {
    const Settings *settings = &run->settings;
    MatchSettings *match = run->match = match_settings_create();
    EngineSettings *brain = match_settings_add_engine(match, error);
    if (settings->engine) {
        buffer_add(&run->command, settings->engine);
    } else {
        command_line_add(&run->command, find_own_brain().text);
        command_line_add(&run->command, "--settings=");
    }
    for (int i = 0; i < settings->options.count; i++) {
        if (!apply_option(run, settings->options.items[i], brain, error)) {
            return false;
        }
    }
    brain->command = run->command.bytes;
    brain->folder = settings->folder;
    *match_settings_add_engine(match, error) = *brain;
    match->rule = settings->rule;
    match->size = settings->size;
    match->openings = settings->openings;
    match->seed = settings->seed;
    match->draw_after = settings->draw_after;
    match->jobs = settings->jobs;
    match->ignore_complaints = settings->ignore_complaints;
    match->limits = settings->limits;
    Limits *limits = &match->limits;
    int64_t *const defaulted[] = {&limits->turn_ms, &limits->memory_mib, &limits->memory_tolerance_mib};
    for (size_t i = 0; i < sizeof defaulted / sizeof *defaulted; i++) {
        *defaulted[i] = *defaulted[i] ? *defaulted[i] : UNSET_LIMIT;
    }
    if (!match_settings_complete(match, error) || !supply_load(match, &run->openings, error)) {
        return false;
    }
    // The nudges differ from pair to pair, so an opening that comes again brings new games.
    match->pairs = run->openings.count > LEAST_OPENINGS ? run->openings.count : LEAST_OPENINGS;
    return true;
}

static Status tune(Run *run, Error *error) {
    const Settings *settings = &run->settings;
    TuningState state = {settings->out, FLAGS, settings, sizeof *settings, settings->parameter_file != NULL};
    if (!tuning_state_restore(&state, &run->spsa, error) ||
        !tuner_run(run->match, &run->openings, &run->spsa, &state, error)) {
        return STATUS_ERROR;
    }
    Buffer values = {0};
    for (int i = 0; i < run->spsa.tuned.count; i++) {
        tuned_format(&run->spsa.tuned.items[i], run->spsa.tuned.items[i].value, &values);
        buffer_add_char(&values, '\n');
    }
    print_buffer(&values);
    return run->spsa.pairs_done < settings->pairs ? STATUS_INTERRUPTED : STATUS_OK;
}

static Status run_tune(int argc, char **argv, Error *error) {
    Run *run = heap_allocate(1, sizeof *run);
    bool ready = parse(&run->settings, argc, argv, error) && complete(&run->settings, error) &&
                 choose_parameters(run, error) && plan_match(run, error);
    Status status = ready ? tune(run, error) : STATUS_ERROR;
    opening_list_free(&run->openings);
    match_settings_destroy(run->match);
    buffer_free(&run->command);
    free(run);
    return status;
}

const Command TUNE_COMMAND = {
    .name = "tune",
    .summary = "tune a brain's parameters by SPSA",
    .usage = "--out FILE [FLAG]...",
    .flags = FLAGS,
    .examples = "  sente tune --out tuning.json --pairs 5000\n"
                "  sente tune --out clock.json --parameter clock_horizon --match 4000 --rule renju\n"
                "  sente tune --out mine.json --engine ./pbrain-mine --parameters mine.txt --turn 50\n\n"
                "It prints NAME=VALUE lines; `pbrain-sente --parameters` describes Sente's names.\n"
                "The same command goes on where an interrupted run stopped.\n",
    .run = run_tune,
};
