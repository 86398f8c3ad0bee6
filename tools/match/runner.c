#include "tools/match/runner.h"

#include "base/heap.h"
#include "tools/cli/jobs.h"
#include "tools/match/journal.h"
#include "tools/match/referee.h"
#include "tools/match/summary.h"
#include "tools/match/supply.h"

#include <stdlib.h>
#include <time.h>

typedef struct {
    MatchShared *shared; // its monitor guards the last three
    const OpeningList *openings;
    OpeningSupply *supply;
    Tally *tally;
    Archive *archive;
    int64_t next_game;
} Runner;

typedef struct {
    Runner *runner;
    Board *board;
    Entrant *entrants[2]; // by colour
    Opening opening;
    Game game;
    Buffer log;
} Worker;

// The index of a game to play, or -1.
static int64_t claim_game(Runner *runner) {
    const MatchSettings *settings = runner->shared->settings;
    int64_t claimed = -1;
    monitor_enter(runner->shared->monitor);
    while (claimed < 0 && runner->next_game < schedule_game_count(settings) &&
           !match_is_closing(runner->shared)) {
        int64_t game = runner->next_game++;
        if (!tally_has(runner->tally, game) &&
            shard_owns(settings->shard, schedule_fixture(settings, game).round)) {
            claimed = game;
        }
    }
    monitor_leave(runner->shared->monitor);
    return claimed;
}

// Keeps the processes that played the last game if they are needed again.
static void seat_entrants(Worker *worker, const Fixture *fixture) {
    MatchShared *shared = worker->runner->shared;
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
        int index = fixture->engines[colour];
        worker->entrants[colour] = seated[colour]
                                       ? seated[colour]
                                       : entrant_create(shared, index, &shared->settings->engines[index]);
    }
}

static void show_progress(Runner *runner) {
    if (progress_due(&runner->shared->progress)) {
        Buffer line = {0};
        summary_write_line(runner->tally, &line);
        progress_show(&runner->shared->progress, runner->tally->games, buffer_text(&line));
        buffer_free(&line);
    }
}

static void accept_game(Runner *runner, Game *game, const Buffer *log) {
    time_t now = time(NULL);
    strftime(game->record.date, sizeof game->record.date, "%Y-%m-%dT%H:%M:%SZ", gmtime(&now));
    Error error;
    if (runner->archive && !archive_add(runner->archive, game, log, &error)) {
        match_fail(runner->shared, &error);
        return;
    }
    tally_add(runner->tally, game);
    show_progress(runner);
    if (tally_is_complete(runner->tally)) {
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
    if (fixture.round == runner->openings->count && settings->openings) {
        match_notify(runner->shared,
                     "The %d openings now come again, and add less evidence; `sente openings` makes more.",
                     runner->openings->count);
    }
    supply_get(runner->supply, fixture.round, &worker->opening);
    game_reset(game, settings, index);
    buffer_clear(&worker->log);
    if (referee_play(runner->shared, worker->board, worker->entrants, &worker->opening, game, log)) {
        monitor_enter(runner->shared->monitor);
        if (!runner->shared->failed) {
            accept_game(runner, game, log);
        }
        monitor_leave(runner->shared->monitor);
    }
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

static bool remember_opening(void *supply, const Game *game, Error *error) {
    (void)error;
    supply_remember(supply, game);
    return true;
}

bool runner_play(MatchShared *shared, const OpeningList *openings, Tally *tally, Archive *archive) {
    const MatchSettings *settings = shared->settings;
    Runner runner = {shared, openings, supply_create(settings, openings), tally, archive, 0};
    Error error;
    if (tally->games > 0 &&
        journal_read(settings->out, settings, remember_opening, runner.supply, &error) < 0) {
        match_fail(shared, &error);
    }
    shared->progress = progress_start("games", tally->games, schedule_shard_game_count(settings));
    jobs_run(jobs_count(settings->jobs), work, &runner);
    supply_destroy(runner.supply);
    return !shared->failed;
}
