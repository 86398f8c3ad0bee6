// `sente tune`: SPSA over the search's parameters, by games within one process.
#include "tools/commands.h"

#include "base/heap.h"
#include "base/platform.h"
#include "tools/cli/jobs.h"
#include "tools/cli/progress.h"
#include "tools/cli/saved_settings.h"
#include "tools/cli/system.h"
#include "tools/selfplay/play.h"
#include "tools/tune/spsa.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

enum { FORMAT_VERSION = 1, PAIRS_PER_CHECKPOINT = 10, OPENING_MARGIN = 70 };
static const char FORMAT[] = "sente-tuning";

typedef struct {
    const char *out;
    Rule rule;
    int64_t size, pairs, nodes, seed, jobs;
    double spread, rate;
    TextList parameters, options;
} Settings;

#define FIELD(name) offsetof(Settings, name)

static const Flag FLAGS[] = {
    {"out", "FILE", &FLAG_TEXT, FIELD(out), NULL, "the JSON file that holds the run's state", 0, 0, true},
    {"parameter", "NAME", &FLAG_LIST, FIELD(parameters), NULL, "tune only this; repeatable", 0, 0, false},
    {"option", "NAME=VALUE", &FLAG_LIST, FIELD(options), NULL, "a starting value, or another option", 0, 0,
     false},
    {"rule", "RULE", &FLAG_RULE, FIELD(rule), "freestyle", "by name or number", 0, 0, false},
    {"size", "N", &FLAG_INTEGER, FIELD(size), "15", "points on a side", MIN_SIDE, MAX_SIDE, false},
    {"pairs", "N", &FLAG_INTEGER, FIELD(pairs), "5000", "pairs of games", 1, 1e9, false},
    {"nodes", "N", &FLAG_INTEGER, FIELD(nodes), "10000", "nodes for a move", 1, 1e9, false},
    {"spread", "X", &FLAG_REAL, FIELD(spread), "2", "the size of a nudge, in each parameter's steps", 0.1, 20,
     false},
    {"rate", "X", &FLAG_REAL, FIELD(rate), "0.015", "the share of a nudge that a won game keeps", 0, 1,
     false},
    {"seed", "N", &FLAG_INTEGER, FIELD(seed), "1", "for the openings and the nudges", 0, 1e15, false},
    {"jobs", "N", &FLAG_INTEGER, FIELD(jobs), "0", "games at once; 0 is one for each core", 0, MAX_JOBS,
     true},
    {0},
};

typedef struct {
    Settings settings;
    Options options;

    Monitor *monitor; // guards all below
    Spsa spsa;
    int64_t pairs_begun;
    Progress progress;
    bool failed;
    Error *error;
} Run;

static bool choose_parameters(Run *run, Error *error) {
    const Settings *settings = &run->settings;
    Spsa *spsa = &run->spsa;
    *spsa = (Spsa){.spread = settings->spread, .rate = settings->rate, .pairs_planned = settings->pairs};
    for (int i = 0; i < settings->parameters.count; i++) {
        const Option *option = option_find(settings->parameters.items[i]);
        if (!option || !option->step) {
            return error_set(error, "\"%.40s\" is not a parameter that games by nodes can tune",
                             settings->parameters.items[i]);
        }
    }
    for (const Option *option = OPTIONS; option->name && spsa->count < MAX_TUNED; option++) {
        bool chosen = option->step && !settings->parameters.count;
        for (int i = 0; i < settings->parameters.count; i++) {
            chosen = chosen || option_find(settings->parameters.items[i]) == option;
        }
        if (chosen) {
            spsa->options[spsa->count] = option;
            spsa->values[spsa->count++] = (double)*option_number(option, &run->options);
        }
    }
    return true;
}

static bool save_state(const Run *run, Error *error) {
    Buffer text = {0};
    JsonWriter writer = {.out = &text, .indented_depth = 2};
    json_begin_format(&writer, NULL, FORMAT, FORMAT_VERSION);
    settings_save(FLAGS, &run->settings, &writer, "settings");
    json_write_integer(&writer, "pairs_done", run->spsa.pairs_done);
    json_begin_object(&writer, "values");
    for (int i = 0; i < run->spsa.count; i++) {
        json_write_real(&writer, run->spsa.options[i]->name, run->spsa.values[i]);
    }
    json_end_object(&writer);
    json_end_object(&writer);
    buffer_add_char(&text, '\n');
    bool written = file_write(run->settings.out, &text, error);
    buffer_free(&text);
    return written;
}

static bool restore_state(Run *run, const Json *state, Error *error) {
    const char *path = run->settings.out;
    const char *format = json_string(json_member(state, "format"));
    int64_t version = 0;
    if (!format || !text_equals(format, FORMAT) || !json_integer(json_member(state, "version"), &version) ||
        !json_integer(json_member(state, "pairs_done"), &run->spsa.pairs_done) || run->spsa.pairs_done < 0) {
        return error_set(error, "%s: not the state of a tuning run", path);
    }
    if (version != FORMAT_VERSION) {
        return error_set(error, "%s: tuning format %" PRId64 "; this Sente reads format %d", path, version,
                         FORMAT_VERSION);
    }
    // A parameter that the file does not know, being newer than it, starts from its default.
    for (int i = 0; i < run->spsa.count; i++) {
        const Option *option = run->spsa.options[i];
        const Json *value = json_member(json_member(state, "values"), option->name);
        double number = !value                       ? run->spsa.values[i]
                        : value->type == JSON_NUMBER ? strtod(value->text, NULL)
                                                     : NAN;
        if (!(number >= (double)option->minimum && number <= (double)option->maximum)) {
            return error_set(error, "%s: %s must be a number from %" PRId64 " to %" PRId64, path,
                             option->name, option->minimum, option->maximum);
        }
        run->spsa.values[i] = number;
    }
    return settings_match_saved(FLAGS, &run->settings, sizeof run->settings, json_member(state, "settings"),
                                path, error);
}

static bool open_state(Run *run, Error *error) {
    if (!file_exists(run->settings.out)) {
        return save_state(run, error);
    }
    Json *state = file_read_json(run->settings.out, error);
    bool restored = state && restore_state(run, state, error);
    json_free(state);
    return restored;
}

static int play_pair(Arena *arena, const Contestant players[2], Random *random) {
    int lead = 0;
    arena_deal(arena, random);
    for (Colour first = BLACK; first <= WHITE; first++) {
        TrainingGame game;
        arena_play(arena, (Contestant[]){players[first], players[opponent(first)]}, 0, random, &game);
        lead += game.winner == EMPTY ? 0 : game.winner == first ? 1 : -1;
    }
    return lead;
}

static void play_pairs(void *context, int worker) {
    (void)worker;
    Run *run = context;
    const Settings *settings = &run->settings;
    Options options[2] = {run->options, run->options};
    Contestant players[2] = {contestant_create(&options[0]), contestant_create(&options[1])};
    Arena *arena = arena_create(settings->rule, (int)settings->size, OPENING_MARGIN);
    monitor_enter(run->monitor);
    while (run->pairs_begun < settings->pairs && !run->failed && !system_interrupted()) {
        Random random = game_random(settings->seed, run->pairs_begun++);
        Nudge nudge = spsa_nudge(&run->spsa, &random, &options[0], &options[1]);
        monitor_leave(run->monitor);
        int lead = play_pair(arena, players, &random);
        monitor_enter(run->monitor);
        spsa_learn(&run->spsa, nudge, lead);
        if (run->spsa.pairs_done % PAIRS_PER_CHECKPOINT == 0 && !run->failed) {
            run->failed = !save_state(run, run->error);
        }
        if (progress_due(&run->progress)) {
            progress_show(&run->progress, run->spsa.pairs_done, "");
        }
    }
    monitor_leave(run->monitor);
    arena_destroy(arena);
    player_destroy(players[0].engine);
    player_destroy(players[1].engine);
}

static Status tune(Run *run, Error *error) {
    run->error = error;
    run->monitor = heap_require(monitor_create());
    run->pairs_begun = run->spsa.pairs_done;
    run->progress = progress_start("pairs", run->spsa.pairs_done, run->settings.pairs);
    system_catch_interrupts();
    jobs_run(jobs_count(run->settings.jobs), play_pairs, run);
    progress_clear(&run->progress);
    monitor_destroy(run->monitor);
    if (run->failed || !save_state(run, error)) {
        return STATUS_ERROR;
    }
    for (int i = 0; i < run->spsa.count; i++) {
        printf("%s=%.0f\n", run->spsa.options[i]->name, run->spsa.values[i]);
    }
    return run->spsa.pairs_done < run->settings.pairs ? STATUS_INTERRUPTED : STATUS_OK;
}

static Status run_tune(int argc, char **argv, Error *error) {
    Run *run = heap_allocate(1, sizeof *run);
    Settings *settings = &run->settings;
    bool ready =
        flags_parse(FLAGS, settings, argc, argv, NULL, error) &&
        (settings->out || error_set(error, "--out FILE is missing")) &&
        contestant_options(&run->options, settings->rule, settings->nodes, &settings->options, error) &&
        choose_parameters(run, error) && open_state(run, error);
    Status status = ready ? tune(run, error) : STATUS_ERROR;
    free(run);
    return status;
}

const Command TUNE_COMMAND = {
    .name = "tune",
    .summary = "tune the search's parameters by SPSA",
    .usage = "--out FILE [FLAG]...",
    .flags = FLAGS,
    .examples =
        "  sente tune --out tuning.json --pairs 5000\n"
        "  sente tune --out razor.json --parameter razor_base --parameter razor_slope --rule renju\n\n"
        "It prints NAME=VALUE lines; `pbrain-sente --parameters` describes the names.\n"
        "The same command goes on where an interrupted run stopped.\n",
    .run = run_tune,
};
