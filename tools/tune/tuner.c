#include "tools/tune/tuner.h"

#include "base/heap.h"
#include "base/random.h"
#include "tools/cli/jobs.h"
#include "tools/cli/system.h"
#include "tools/match/referee.h"
#include "tools/match/supply.h"
#include "tools/match/trial.h"

#include <stdlib.h>

enum { PAIRS_PER_CHECKPOINT = 10 };

typedef struct {
    MatchShared shared; // its monitor guards `spsa` and `pairs_begun`
    OpeningSupply *supply;
    const TuningState *state;
    Spsa *spsa;
    int64_t pairs_begun;
} Tuner;

// The brain with one nudge.
typedef struct {
    EngineSettings engine;
    Buffer assignments[MAX_TUNED];
    Entrant *entrant;
} Side;

typedef struct {
    Side sides[2];
    Board *board;
    Opening opening;
    Game game;
} Worker;

static void side_nudge(Side *side, const EngineSettings *brain, const Spsa *spsa, Nudge nudge) {
    side->engine = *brain;
    for (int i = 0; i < spsa->tuned.count; i++) {
        buffer_clear(&side->assignments[i]);
        tuned_format(&spsa->tuned.items[i], spsa_nudged(spsa, nudge, i), &side->assignments[i]);
        side->engine.info.items[side->engine.info.count++] = side->assignments[i].bytes;
    }
}

static void side_free(Side *side) {
    entrant_destroy(side->entrant);
    for (int i = 0; i < MAX_TUNED; i++) {
        buffer_free(&side->assignments[i]);
    }
}

// False unless both games were judged. `lead` is the first side's.
static bool play_pair(Tuner *tuner, Worker *worker, int64_t pair, int *lead) {
    const MatchSettings *match = tuner->shared.settings;
    Game *game = &worker->game;
    supply_get(tuner->supply, pair % match->pairs, &worker->opening);
    for (Colour first = BLACK; first <= WHITE; first++) {
        Entrant *entrants[2] = {worker->sides[first].entrant, worker->sides[opponent(first)].entrant};
        game_reset(game, match, 2 * pair + first);
        if (!referee_play(&tuner->shared, worker->board, entrants, &worker->opening, game, NULL)) {
            return false;
        }
        Result result = game->record.result;
        *lead += result == RESULT_DRAW ? 0 : result == result_win_for(first) ? 1 : -1;
    }
    return true;
}

static void learn(Tuner *tuner, Nudge nudge, int lead) {
    Error error;
    spsa_learn(tuner->spsa, nudge, lead);
    if (tuner->spsa->pairs_done % PAIRS_PER_CHECKPOINT == 0 &&
        !tuning_state_save(tuner->state, tuner->spsa, &error)) {
        match_fail(&tuner->shared, &error);
    }
    if (progress_due(&tuner->shared.progress)) {
        progress_show(&tuner->shared.progress, tuner->spsa->pairs_done, "");
    }
}

static void work(void *context, int index) {
    (void)index;
    Tuner *tuner = context;
    MatchShared *shared = &tuner->shared;
    const MatchSettings *match = shared->settings;
    Worker *worker = heap_allocate(1, sizeof *worker);
    worker->board = heap_require(board_create(match->rule, (int)match->size, (int)match->size));
    for (int i = 0; i < 2; i++) {
        worker->sides[i].entrant = entrant_create(shared, i, &worker->sides[i].engine);
    }
    monitor_enter(shared->monitor);
    while (tuner->pairs_begun < tuner->spsa->pairs_planned && !match_is_closing(shared)) {
        int64_t pair = tuner->pairs_begun++;
        Nudge nudge = random_mix(random_mix((uint64_t)match->seed) + (uint64_t)pair);
        side_nudge(&worker->sides[0], &match->engines[0], tuner->spsa, nudge);
        side_nudge(&worker->sides[1], &match->engines[1], tuner->spsa, ~nudge);
        monitor_leave(shared->monitor);
        int lead = 0;
        bool played = play_pair(tuner, worker, pair, &lead);
        monitor_enter(shared->monitor);
        if (played) {
            learn(tuner, nudge, lead);
        }
    }
    monitor_leave(shared->monitor);
    side_free(&worker->sides[0]);
    side_free(&worker->sides[1]);
    board_destroy(worker->board);
    free(worker);
}

// A key that the brain rejects would leave only noise to learn from.
static bool try_brain(Tuner *tuner) {
    Side *side = heap_allocate(1, sizeof *side);
    side_nudge(side, &tuner->shared.settings->engines[0], tuner->spsa, 0);
    bool ok = engine_try(&tuner->shared, 0, &side->engine);
    tuner->shared.identities[1] = tuner->shared.identities[0];
    side_free(side);
    free(side);
    return ok;
}

bool tuner_run(const MatchSettings *match, const OpeningList *openings, Spsa *spsa, const TuningState *state,
               Error *error) {
    Tuner tuner = {.state = state, .spsa = spsa, .pairs_begun = spsa->pairs_done};
    if (!match_shared_open(&tuner.shared, match, error)) {
        return false;
    }
    bool ok = try_brain(&tuner) && tuning_state_save(state, spsa, error);
    if (ok) {
        tuner.supply = supply_create(match, openings);
        tuner.shared.progress = progress_start("pairs", spsa->pairs_done, spsa->pairs_planned);
        jobs_run(jobs_count(match->jobs), work, &tuner);
        supply_destroy(tuner.supply);
        // What was learned before a failure is kept too.
        Error unreported;
        ok =
            tuning_state_save(state, spsa, tuner.shared.failed ? &unreported : error) && !tuner.shared.failed;
    }
    match_shared_close(&tuner.shared);
    return ok;
}
