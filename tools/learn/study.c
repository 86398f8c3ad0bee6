#include "tools/learn/study.h"

#include "base/heap.h"
#include "tools/cli/progress.h"
#include "tools/cli/system.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    STEPS_PER_AVERAGING = 16,
    // A long round is cut into runs of this many. Each surveys the units anew, and ends in a checkpoint.
    STEPS_PER_RUN = 1024,
};

// A survey moves no weight by more, unless its unit starts afresh.
static const float CENTRING_ERROR = 1e-4F;

// Learning from nothing needs a far higher rate at first.
static const double AFRESH_RATE = 0.006;
// Results that are studied again and again are learned by heart, so only its last pass has more than this.
static const double AFRESH_HINDSIGHT = 0.85;
// The share of its steps that are worth averaging.
static const double AFRESH_SETTLED = 1.0 / 8;

// Over the last quarter of the steps: a fixed span would cap the games that the networks rest on.
static void update_average(LearnState *state, const LearnSettings *settings, int64_t steps) {
    const double unsettled =
        settings->afresh > 0 ? (1 - AFRESH_SETTLED) * (double)state->reports[0].steps : 0;
    const double span = ((double)state->trainer.optimiser.steps - unsettled) / 4;
    const float share = (float)fmin((double)steps / span, 1);
    const float *weights = trainer_weights(&state->trainer);
    for (int i = 0, size = state->trainer.learner->model.size; i < size; i++) {
        state->average[i] += share * (weights[i] - state->average[i]);
    }
}

// A unit that starts afresh does so in the average too, or its old outputs would weigh its new inputs.
static void survey_units(LearnState *state, const Window *window, Random *random) {
    RoundReport *report = &state->reports[state->rounds_done];
    const TrainingGame *games[SURVEY_GAMES];
    const int64_t count = window->corpus.count < SURVEY_GAMES ? window->corpus.count : SURVEY_GAMES;
    const int size = state->trainer.learner->model.size;
    float *before = heap_resize(NULL, (size_t)size, sizeof(float));
    memcpy(before, trainer_weights(&state->trainer), size * sizeof(float));
    window_draw(window, report->games, &(Sweep){report->sweep}, games, count);
    const UnitCount units = trainer_begin_run(&state->trainer, (GameSpan){games, count}, random);
    report->units = (UnitCount){report->units.dead + units.dead, units.count};
    const float *after = units.dead ? trainer_weights(&state->trainer) : before;
    for (int i = 0; units.dead && i < size; i++) {
        state->average[i] = fabsf(after[i] - before[i]) > CENTRING_ERROR ? after[i] : state->average[i];
    }
    free(before);
}

// The rate falls with the root of the games, and so needs no end to be planned. The decay does too, so that a
// weight's memory grows as the games do.
static Step choose_step(const LearnSettings *settings, const RoundReport *report) {
    const double slowing = sqrt(1 + 3 * (double)report->games / (double)settings->halving);
    const double batch_positions =
        (double)settings->batch * (double)(report->positions + 1) / (double)report->games;
    return (Step){(float)(settings->rate / slowing), (float)(settings->decay / slowing),
                  (float)(1 / batch_positions)};
}

// In a round from nothing, of whose steps the share `left` remains, the rate falls in a straight line to the
// usual one.
static Step step_afresh(Trainer *trainer, const LearnSettings *settings, Step usual, double left) {
    const bool is_last_pass = left * settings->afresh <= 1;
    trainer->lambda = (float)(is_last_pass ? settings->lambda : fmin(settings->lambda, AFRESH_HINDSIGHT));
    usual.rate += (float)(left * (AFRESH_RATE - usual.rate));
    return usual;
}

// Until the round has had `end` of its `steps`. False if it was interrupted.
static bool run_steps(LearnState *state, const LearnSettings *settings, const Window *window, int64_t end,
                      int64_t steps, Progress *progress) {
    RoundReport *report = &state->reports[state->rounds_done];
    Random random = {random_mix(random_mix((uint64_t)settings->seed) + (uint64_t)report->steps) ^
                     (uint64_t)settings->round};
    const TrainingGame **games = heap_allocate((size_t)settings->batch, sizeof(TrainingGame *));
    const Step usual = choose_step(settings, report);
    survey_units(state, window, &random);
    for (int64_t averaged = report->steps; report->steps < end && !system_interrupted();) {
        window_draw(window, report->games, &report->sweep, games, settings->batch);
        const double left = (double)(steps - 1 - report->steps) / (double)steps;
        const Step step =
            learn_is_afresh(settings) ? step_afresh(&state->trainer, settings, usual, left) : usual;
        trainer_step(&state->trainer, (GameSpan){games, settings->batch}, step, &report->training);
        report->studied += settings->batch;
        if (++report->steps == end || report->steps - averaged == STEPS_PER_AVERAGING) {
            update_average(state, settings, report->steps - averaged);
            averaged = report->steps;
        }
        if (progress_due(progress)) {
            progress_show(progress, report->steps, "");
        }
    }
    trainer_end_run(&state->trainer);
    free(games);
    return report->steps == end;
}

Status learn_study(LearnState *state, LearnSettings *settings, const Window *window, int64_t new_games,
                   Error *error) {
    const RoundReport *report = &state->reports[state->rounds_done];
    const double reuse = learn_is_afresh(settings) ? settings->afresh : settings->reuse;
    // The steps so far may have had another batch.
    const double games_left = reuse * (double)new_games - (double)report->studied;
    const int64_t steps = report->steps + (int64_t)ceil(games_left / (double)settings->batch);
    Progress progress = progress_start("steps", report->steps, steps);
    Status status = STATUS_OK;
    while (status == STATUS_OK && report->steps < steps) {
        const int64_t end = steps - report->steps < STEPS_PER_RUN ? steps : report->steps + STEPS_PER_RUN;
        if (!run_steps(state, settings, window, end, steps, &progress)) {
            status = STATUS_INTERRUPTED;
        } else if (!learn_state_publish(state, settings, error) ||
                   (end < steps && !learn_state_save(state, settings, error))) {
            status = STATUS_ERROR;
        }
    }
    progress_clear(&progress);
    return status;
}
