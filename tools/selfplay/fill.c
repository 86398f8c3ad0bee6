#include "tools/selfplay/fill.h"

#include "base/heap.h"
#include "base/platform.h"
#include "tools/cli/jobs.h"
#include "tools/cli/progress.h"
#include "tools/cli/system.h"

#include <inttypes.h>
#include <stdlib.h>

typedef struct {
    const Plan *plan;
    bool *stored; // by game number

    Monitor *monitor; // guards all below
    GameFile *file;
    int64_t next_game;
    GameCount count;
    Progress progress;
    bool failed;
    Error *error;
} Run;

static void count_game(Run *run, const TrainingGame *game) {
    run->count.games++;
    run->count.positions += game_positions(game);
}

static bool note_stored_games(Run *run) {
    TrainingGame game;
    ReadResult result = READ_END;
    while ((result = game_file_read(run->file, &game, run->error)) == READ_GAME) {
        if (game.number < run->plan->games) {
            run->stored[game.number] = true;
            count_game(run, &game);
        }
    }
    return result != READ_DAMAGED && game_file_cut(run->file, run->error);
}

// Stores `finished`, if any, and returns the number of the next game to play, or -1.
static int64_t exchange(Run *run, const TrainingGame *finished) {
    monitor_enter(run->monitor);
    if (finished && !run->failed) {
        run->failed = !game_file_append(run->file, finished, run->error);
        count_game(run, finished);
    }
    if (progress_due(&run->progress)) {
        char detail[64];
        snprintf(detail, sizeof detail, "%" PRId64 " positions", run->count.positions);
        progress_show(&run->progress, run->count.games, detail);
    }
    int64_t next = run->next_game;
    while (next < run->plan->games && (run->stored[next] || !shard_owns(run->plan->shard, next))) {
        next++;
    }
    run->next_game = next + 1;
    bool more = next < run->plan->games && !run->failed && !system_interrupted();
    monitor_leave(run->monitor);
    return more ? next : -1;
}

static void play_games(void *context, int worker) {
    (void)worker;
    Run *run = context;
    const Plan *plan = run->plan;
    Arena arena = {0};
    TrainingGame game;
    for (int64_t number = exchange(run, NULL); number >= 0; number = exchange(run, &game)) {
        Random random = game_random(plan->seed, number);
        arena_deal(&arena, plan->fixture(plan->context, number), plan->varied, &random);
        game = arena_play(&arena, BLACK, plan->explore, &random);
        game.number = (uint32_t)number;
    }
    arena_free(&arena);
}

Status selfplay_fill(GameFile *file, const Plan *plan, GameCount *count, Error *error) {
    Run run = {.plan = plan,
               .stored = heap_allocate((size_t)plan->games, sizeof(bool)),
               .monitor = heap_require(monitor_create()),
               .file = file,
               .error = error};
    const int64_t share = shard_share(plan->shard, plan->games);
    run.failed = !note_stored_games(&run);
    if (!run.failed) {
        run.progress = progress_start("games", run.count.games, share);
        system_catch_interrupts();
        jobs_run(plan->jobs, play_games, &run);
        progress_clear(&run.progress);
    }
    monitor_destroy(run.monitor);
    free(run.stored);
    *count = run.count;
    return run.failed ? STATUS_ERROR : run.count.games < share ? STATUS_INTERRUPTED : STATUS_OK;
}
