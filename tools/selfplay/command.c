// `sente selfplay`: fills a file with training games.
#include "tools/commands.h"

#include "tools/cli/jobs.h"
#include "tools/cli/saved_settings.h"
#include "tools/selfplay/fill.h"

#include <inttypes.h>
#include <string.h>

typedef struct {
    const char *out;
    Rule rule;
    int64_t size, games, nodes, seed, jobs;
    double explore, varied;
    bool force;
    Shard shard;
    TextList options;
} Settings;

#define FIELD(name) offsetof(Settings, name)

static const Flag FLAGS[] = {
    {"out", "FILE", &FLAG_TEXT, FIELD(out), NULL, "the file to fill, or to go on with", 0, 0, true},
    {"rule", "RULE", &FLAG_RULE, FIELD(rule), "freestyle", "by name or number", 0, 0, false},
    {"size", "N", &FLAG_INTEGER, FIELD(size), "15", "points on a side", MIN_SIDE, MAX_SIDE, false},
    {"games", "N", &FLAG_INTEGER, FIELD(games), "10000", "games in all shards together", 1, 1e9, true},
    {"nodes", "N", &FLAG_INTEGER, FIELD(nodes), "5000", "nodes for a move", 1, 1e9, false},
    {"explore", "CHANCE", &FLAG_REAL, FIELD(explore), "0.04", "of playing another move than the best", 0, 1,
     false},
    {"varied", "CHANCE", &FLAG_REAL, FIELD(varied), "0", "of a central, dense, crowded or composed opening",
     0, 1, false},
    {"seed", "N", &FLAG_INTEGER, FIELD(seed), "1", "the same seed gives the same games", 0, 1e15, false},
    {"option", "NAME=VALUE", &FLAG_LIST, FIELD(options), NULL, "an option of pbrain-sente", 0, 0, false},
    {"shard", "K/N", &FLAG_SHARD, FIELD(shard), "1/1", "play only part K of N", 0, 0, false},
    {"jobs", "N", &FLAG_INTEGER, FIELD(jobs), "0", "games at once; 0 is one for each core", 0, MAX_JOBS,
     true},
    {"force", NULL, &FLAG_SWITCH, FIELD(force), NULL, "go on with a file that other weights began", 0, 0,
     true},
    {0},
};

static bool was_begun_alike(const Settings *settings, GameFile *file, const char *weights, Error *error) {
    Json *saved = json_parse(buffer_text(&file->settings), error);
    const char *begun = json_string(json_member(saved, "weights"));
    bool same =
        saved && settings_match_saved(FLAGS, settings, sizeof *settings, saved, settings->out, error) &&
        (settings->force || (begun && strcmp(begun, weights) == 0) ||
         error_set(
             error,
             "%s was begun with other weights: %.60s there and %s here; name a new file, or add --force",
             settings->out, begun ? begun : "unknown ones", weights));
    json_free(saved);
    return same;
}

static bool open_file(const Settings *settings, const char *weights, GameFile *file, Error *error) {
    Buffer saved = {0};
    JsonWriter writer = {.out = &saved};
    json_begin_object(&writer, NULL);
    flags_write_json(FLAGS, settings, NULL, &writer);
    json_write_string(&writer, "weights", weights);
    json_end_object(&writer);
    bool exists =
        file_exists(settings->out) ||
        game_file_create(settings->out, settings->rule, (int)settings->size, buffer_text(&saved), error);
    buffer_free(&saved);
    return exists && game_file_open(file, settings->out, true, error) &&
           was_begun_alike(settings, file, weights, error);
}

static Fixture same_fixture(const void *fixture, int64_t number) {
    (void)number;
    return *(const Fixture *)fixture;
}

static Status run_selfplay(int argc, char **argv, Error *error) {
    Settings settings = {0};
    Options options;
    WeightsName weights;
    GameFile file = {0};
    Status status = STATUS_ERROR;
    if (flags_parse(FLAGS, &settings, argc, argv, NULL, error) &&
        (settings.out || error_set(error, "--out FILE is missing")) &&
        selfplay_options(&options, settings.rule, settings.nodes, &settings.options, &weights, error) &&
        open_file(&settings, weights.text, &file, error)) {
        Fixture fixture = {{&options, &options}, (int)settings.size, TRAINING_MARGIN};
        Plan plan = {same_fixture,   &fixture,         settings.games,  settings.seed,
                     settings.shard, settings.explore, settings.varied, jobs_count(settings.jobs)};
        GameCount count;
        status = selfplay_fill(&file, &plan, &count, error);
        if (status != STATUS_ERROR) {
            printf("%s: %" PRId64 " of %" PRId64 " games, %" PRId64 " positions\n", settings.out, count.games,
                   shard_share(settings.shard, settings.games), count.positions);
        }
    }
    game_file_close(&file);
    return status;
}

const Command SELFPLAY_COMMAND = {
    .name = "selfplay",
    .summary = "play training games against itself",
    .usage = "--out FILE [FLAG]...",
    .flags = FLAGS,
    .examples =
        "  sente selfplay --out freestyle.games --games 50000\n"
        "  sente selfplay --out renju-2.games --rule renju --shard 2/8 --option evaluation=classic\n\n"
        "The same command goes on where an interrupted run stopped; a larger --games adds to the file.\n",
    .run = run_selfplay,
};
