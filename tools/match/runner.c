#include "tools/match/runner.h"

#include "base/heap.h"
#include "base/platform.h"
#include "tools/cli/jobs.h"
#include "tools/cli/progress.h"
#include "tools/cli/system.h"
#include "tools/match/referee.h"
#include "tools/match/summary.h"

#include <stdlib.h>
#include <time.h>

enum { FAULTS_SHOWN = 20, SHUTDOWN_NOTICE_MS = 100 };

typedef struct {
    MatchShared *shared;
    const OpeningList *openings;
    int *opening_order;
    Monitor *monitor; // guards all below
    Tally *tally;
    Archive *archive;
    Progress progress;
    int64_t next_game;
    int64_t faults;
    Error *error;
    bool failed;
} Runner;

typedef struct {
    Runner *runner;
    Board *board;
    Entrant *entrants[2]; // by colour
    Opening opening;
    Game game;
    Buffer log;
} Worker;

bool runner_try_engines(const MatchShared *shared, Error *error) {
    bool ok = true;
    for (int i = 0; ok && i < shared->settings->engine_count; i++) {
        Entrant *entrant = entrant_create(shared, i);
        Conduct conduct = {0};
        Failure failure;
        if (!entrant_begin_game(entrant, &conduct, NULL, &failure) && failure.kind != FAILURE_ABANDONED) {
            ok = error_set(error, "engine %s does not start: %s%s", shared->settings->engines[i].name,
                           failure.kind == FAILURE_FAULT ? "it " : "", failure.reason);
        }
        entrant_destroy(entrant);
    }
    return ok;
}

// The index of a game to play, or -1.
static int64_t claim_game(Runner *runner) {
    const MatchSettings *settings = runner->shared->settings;
    int64_t claimed = -1;
    monitor_enter(runner->monitor);
    while (claimed < 0 && runner->next_game < schedule_game_count(settings) &&
           !match_is_closing(runner->shared)) {
        int64_t game = runner->next_game++;
        if (!tally_has(runner->tally, game) &&
            shard_owns(settings->shard, schedule_fixture(settings, game).round)) {
            claimed = game;
        }
    }
    monitor_leave(runner->monitor);
    return claimed;
}

// Keeps the processes that played the last game if they are needed again.
static void seat_entrants(Worker *worker, const Fixture *fixture) {
    Entrant *seated[2] = {NULL, NULL};
    for (int i = 0; i < 2 && worker->entrants[i]; i++) {
        int engine = entrant_engine(worker->entrants[i]);
        if (engine == fixture->engines[BLACK] || engine == fixture->engines[WHITE]) {
            seated[engine == fixture->engines[WHITE]] = worker->entrants[i];
        } else {
            entrant_destroy(worker->entrants[i]);
        }
    }
    for (int colour = BLACK; colour <= WHITE; colour++) {
        worker->entrants[colour] = seated[colour]
                                       ? seated[colour]
                                       : entrant_create(worker->runner->shared, fixture->engines[colour]);
    }
}

static void give_up(Runner *runner, const Error *error) {
    if (!runner->failed) {
        *runner->error = *error;
    }
    runner->failed = true;
    runner->shared->closing = true;
}

static void show(Runner *runner, const Game *game) {
    if (game->ending >= FIRST_FAULT && ++runner->faults <= FAULTS_SHOWN) {
        progress_clear(&runner->progress);
        fprintf(stderr, "Game %d: %s\n%s", (int)game->index + 1, game->record.reason,
                runner->faults == FAULTS_SHOWN ? "Further faults are counted but not shown.\n" : "");
    }
    if (progress_due(&runner->progress)) {
        Buffer line = {0};
        summary_write_line(runner->tally, &line);
        progress_show(&runner->progress, runner->tally->games, buffer_text(&line));
        buffer_free(&line);
    }
}

static void accept_game(Runner *runner, Game *game, const Buffer *log) {
    time_t now = time(NULL);
    strftime(game->record.date, sizeof game->record.date, "%Y-%m-%dT%H:%M:%SZ", gmtime(&now));
    Error error;
    if (runner->archive && !archive_add(runner->archive, game, log, &error)) {
        give_up(runner, &error);
        return;
    }
    tally_add(runner->tally, game);
    show(runner, game);
    if (runner->tally->sprt.verdict != VERDICT_UNDECIDED) {
        runner->shared->closing = true;
    }
}

static void play_game(Worker *worker, int64_t index) {
    Runner *runner = worker->runner;
    const MatchSettings *settings = runner->shared->settings;
    Fixture fixture = schedule_fixture(settings, index);
    Game *game = &worker->game;
    Buffer *log = settings->log ? &worker->log : NULL;
    seat_entrants(worker, &fixture);
    schedule_opening(settings, runner->openings, runner->opening_order, fixture.round, &worker->opening);
    game_reset(game, settings, index);
    buffer_clear(&worker->log);

    Error error;
    GameStatus status =
        referee_play(settings, worker->board, worker->entrants, &worker->opening, game, log, &error);
    if (status == GAME_JUDGED && game->ending == ENDING_CRASH) {
        // A scheduler ends a job by signalling all its processes, and may reach the engines first.
        system_sleep_ms(SHUTDOWN_NOTICE_MS);
    }

    monitor_enter(runner->monitor);
    if (status == GAME_FAILED) {
        give_up(runner, &error);
    } else if (status == GAME_JUDGED && !runner->failed &&
               !(game->ending >= FIRST_FAULT && system_interrupted())) {
        accept_game(runner, game, log);
    }
    monitor_leave(runner->monitor);
}

static void work(void *context, int index) {
    (void)index;
    Runner *runner = context;
    const MatchSettings *settings = runner->shared->settings;
    Worker *worker = heap_allocate(1, sizeof *worker);
    worker->runner = runner;
    worker->board = heap_require(board_create(settings->rule, (int)settings->size, (int)settings->size));
    for (int64_t game = claim_game(runner); game >= 0; game = claim_game(runner)) {
        play_game(worker, game);
    }
    entrant_destroy(worker->entrants[BLACK]);
    entrant_destroy(worker->entrants[WHITE]);
    board_destroy(worker->board);
    buffer_free(&worker->log);
    free(worker);
}

bool runner_play(MatchShared *shared, const OpeningList *openings, Tally *tally, Archive *archive,
                 Error *error) {
    const MatchSettings *settings = shared->settings;
    Runner runner = {.shared = shared,
                     .openings = openings,
                     .opening_order = schedule_shuffle(settings, openings),
                     .monitor = heap_require(monitor_create()),
                     .tally = tally,
                     .archive = archive,
                     .progress = progress_start("games", tally->games, schedule_shard_game_count(settings)),
                     .error = error};
    jobs_run(jobs_count(settings->jobs), work, &runner);
    progress_clear(&runner.progress);
    free(runner.opening_order);
    monitor_destroy(runner.monitor);
    return !runner.failed;
}
