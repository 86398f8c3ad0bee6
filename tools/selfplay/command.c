// `sente selfplay`: fills a file with training games.
#include "tools/commands.h"

#include "base/heap.h"
#include "base/platform.h"
#include "tools/cli/jobs.h"
#include "tools/cli/progress.h"
#include "tools/cli/saved_settings.h"
#include "tools/cli/shard.h"
#include "tools/cli/system.h"
#include "tools/selfplay/play.h"

#include <inttypes.h>
#include <stdlib.h>

// Wider than for a match: the evaluation must also know positions in which one side is ahead.
enum { OPENING_MARGIN = 180 };

typedef struct {
    const char *out;
    Rule rule;
    int64_t size, games, nodes, seed, jobs;
    double explore;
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
    {"seed", "N", &FLAG_INTEGER, FIELD(seed), "1", "the same seed gives the same games", 0, 1e15, false},
    {"option", "NAME=VALUE", &FLAG_LIST, FIELD(options), NULL, "an option of pbrain-sente", 0, 0, false},
    {"shard", "K/N", &FLAG_SHARD, FIELD(shard), "1/1", "play only part K of N", 0, 0, false},
    {"jobs", "N", &FLAG_INTEGER, FIELD(jobs), "0", "games at once; 0 is one for each core", 0, MAX_JOBS,
     true},
    {0},
};

typedef struct {
    Settings settings;
    Options options;
    GameFile file;
    bool *stored; // by game number

    Monitor *monitor; // guards the file and all below
    int64_t next_game;
    int64_t games_done;
    int64_t positions;
    Progress progress;
    bool failed;
    Error *error;
} Run;

static void count_game(Run *run, const TrainingGame *game) {
    run->games_done++;
    for (int i = 0; i < game->length; i++) {
        run->positions += game->turns[i].best != NO_POINT;
    }
}

static bool has_same_settings(Run *run, Error *error) {
    const Settings *settings = &run->settings;
    Json *saved = json_parse(buffer_text(&run->file.settings), error);
    bool same = saved && settings_match_saved(FLAGS, settings, sizeof *settings, saved, settings->out, error);
    json_free(saved);
    return same;
}

// Opens or creates the file, and notes which games it has already.
static bool open_file(Run *run, Error *error) {
    const Settings *settings = &run->settings;
    Buffer saved = {0};
    settings_save(FLAGS, settings, &(JsonWriter){.out = &saved}, NULL);
    bool exists =
        file_exists(settings->out) ||
        game_file_create(settings->out, settings->rule, (int)settings->size, buffer_text(&saved), error);
    buffer_free(&saved);
    if (!exists || !game_file_open(&run->file, settings->out, true, error) ||
        !has_same_settings(run, error)) {
        return false;
    }
    TrainingGame game;
    ReadResult result = READ_END;
    while ((result = game_file_read(&run->file, &game, error)) == READ_GAME) {
        if (game.number < settings->games) {
            run->stored[game.number] = true;
            count_game(run, &game);
        }
    }
    return result != READ_DAMAGED && game_file_cut(&run->file, error);
}

// Stores `finished`, if any, and returns the number of the next game to play, or -1.
static int64_t exchange(Run *run, const TrainingGame *finished) {
    monitor_enter(run->monitor);
    if (finished && !run->failed) {
        run->failed = !game_file_append(&run->file, finished, run->error);
        count_game(run, finished);
    }
    if (progress_due(&run->progress)) {
        char detail[64];
        snprintf(detail, sizeof detail, "%" PRId64 " positions", run->positions);
        progress_show(&run->progress, run->games_done, detail);
    }
    int64_t next = run->next_game;
    while (next < run->settings.games && (run->stored[next] || !shard_owns(run->settings.shard, next))) {
        next++;
    }
    run->next_game = next + 1;
    bool more = next < run->settings.games && !run->failed && !system_interrupted();
    monitor_leave(run->monitor);
    return more ? next : -1;
}

static void play_games(void *context, int member) {
    (void)member;
    Run *run = context;
    const Settings *settings = &run->settings;
    Contestant player = contestant_create(&run->options);
    Arena *arena = arena_create(settings->rule, (int)settings->size, OPENING_MARGIN);
    TrainingGame game;
    for (int64_t number = exchange(run, NULL); number >= 0; number = exchange(run, &game)) {
        Random random = game_random(settings->seed, number);
        arena_deal(arena, &random);
        arena_play(arena, (Contestant[]){player, player}, settings->explore, &random, &game);
        game.number = (uint32_t)number;
    }
    arena_destroy(arena);
    player_destroy(player.engine);
}

static Status fill_file(Run *run, Error *error) {
    const Settings *settings = &run->settings;
    run->stored = heap_allocate((size_t)settings->games, sizeof *run->stored);
    if (!open_file(run, error)) {
        return STATUS_ERROR;
    }
    int64_t share = shard_share(settings->shard, settings->games);
    run->error = error;
    run->monitor = heap_require(monitor_create());
    run->progress = progress_start("games", run->games_done, share);
    system_catch_interrupts();
    jobs_run(jobs_count(settings->jobs), play_games, run);
    progress_clear(&run->progress);
    if (run->failed) {
        return STATUS_ERROR;
    }
    printf("%s: %" PRId64 " of %" PRId64 " games, %" PRId64 " positions\n", settings->out, run->games_done,
           share, run->positions);
    return run->games_done < share ? STATUS_INTERRUPTED : STATUS_OK;
}

static Status run_selfplay(int argc, char **argv, Error *error) {
    Run *run = heap_allocate(1, sizeof *run);
    Settings *settings = &run->settings;
    bool ready =
        flags_parse(FLAGS, settings, argc, argv, NULL, error) &&
        (settings->out || error_set(error, "--out FILE is missing")) &&
        contestant_options(&run->options, settings->rule, settings->nodes, &settings->options, error);
    Status status = ready ? fill_file(run, error) : STATUS_ERROR;
    game_file_close(&run->file);
    monitor_destroy(run->monitor);
    free(run->stored);
    free(run);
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
