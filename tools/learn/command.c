// `sente learn`: plays and learns in turns, for all rules at once.
#include "tools/commands.h"

#include "base/heap.h"
#include "tools/cli/system.h"
#include "tools/learn/play.h"
#include "tools/learn/study.h"

#include <stdlib.h>

enum {
    // A feeder looks for new weights this often in as many games as the learner plays in a round.
    FEEDS_PER_ROUND = 4,
    // More games would hardly change their losses.
    MOST_JUDGED = 20000,
    WAITING_MS = 200,
};

// After a kill it goes on from its last game, or from the last checkpoint of its steps.
static Status run_round(LearnState *state, LearnSettings *settings, Window *window, const TestSets *tests,
                        Error *error) {
    GameSpan fresh;
    Status status = learn_play(settings, learn_round_games(settings), error);
    if (status != STATUS_OK || !window_update(window, settings, &fresh, error)) {
        return status == STATUS_OK ? STATUS_ERROR : status;
    }
    if (!fresh.count) {
        error_set(error, "%s holds games of other rules only",
                  learn_games_path(settings, settings->round, 1).text);
        return STATUS_ERROR;
    }
    // Feeders play on while the learner studies. If all of their games counted, each round would outgrow the
    // last.
    const GameSpan counted =
        settings->round == 1 ? fresh : span_part(fresh, 0, settings->games * settings->parts);
    RoundReport *report = &state->reports[state->rounds_done];
    const RoundReport last = state->rounds_done ? report[-1] : (RoundReport){0};
    if (!report->steps) {
        *report = (RoundReport){.sweep = last.sweep,
                                .fresh = judge_games(&state->weights, span_part(counted, 0, MOST_JUDGED),
                                                     (float)settings->lambda, state->trainer.jobs)};
    }
    // A round that was stopped may have gained games since.
    report->games = last.games + fresh.count;
    report->positions = last.positions + span_positions(fresh);
    window_trim(window, settings);
    status = learn_study(state, settings, window, counted.count, error);
    status = status == STATUS_OK ? learn_rate(settings, report->outcomes, error) : status;
    if (status != STATUS_OK) {
        return status;
    }
    learn_state_next_round(state);
    if (!learn_state_save(state, settings, error) ||
        !report_rounds(state->reports, state->rounds_done, settings->out, error)) {
        return STATUS_ERROR;
    }
    judge_test_sets(&state->weights, tests, state->trainer.jobs);
    return STATUS_OK;
}

// The first round whose games may be in the window. A round's report may count those of the few before it.
static int64_t oldest_round(const LearnState *state, const LearnSettings *settings) {
    const RoundReport *reports = state->reports;
    int round = state->rounds_done;
    while (round > 0 && reports[state->rounds_done - 1].games - reports[round - 1].games < settings->window) {
        round--;
    }
    return round > OPEN_ROUNDS ? round - OPEN_ROUNDS : 1;
}

static Status learn(LearnSettings *settings, Error *error) {
    LearnState state = {0};
    Window window = {0};
    TestSets tests = {0};
    bool ready = test_sets_read(&tests, &settings->tests, error) && window_open(&window, settings, error) &&
                 learn_state_open(&state, settings, error) &&
                 window_read_rounds(&window, settings, oldest_round(&state, settings), error);
    if (ready) {
        judge_test_sets(&state.weights, &tests, state.trainer.jobs);
    }
    Status status = ready ? STATUS_OK : STATUS_ERROR;
    while (status == STATUS_OK && !learn_is_over(settings)) {
        status = run_round(&state, settings, &window, &tests, error);
    }
    test_sets_free(&tests);
    window_free(&window);
    learn_state_close(&state);
    return status;
}

// Adds games to the learner's present round, whichever that is, until the run is over.
static Status feed(LearnSettings *settings, int argc, char **argv, Error *error) {
    Status status = STATUS_OK;
    for (int64_t round = 0, games = 0; status == STATUS_OK && !learn_is_over(settings);) {
        if (!settings->round) {
            system_sleep_ms(WAITING_MS);
            status = system_interrupted() ? STATUS_INTERRUPTED : STATUS_OK;
        } else if (settings->shard.part > settings->parts) {
            error_set(error, "the learner does not expect part %d; start it with --shard 1/%d",
                      settings->shard.part, settings->shard.parts);
            status = STATUS_ERROR;
        } else {
            games = (round == settings->round ? games : 0) +
                    (settings->games + FEEDS_PER_ROUND - 1) / FEEDS_PER_ROUND;
            round = settings->round;
            status = learn_play(settings, games, error);
        }
        learn_settings_free(settings);
        settings->saved = settings->given = NULL;
        status =
            status != STATUS_OK || learn_settings_read(settings, argc, argv, error) ? status : STATUS_ERROR;
    }
    return status;
}

static Status run_learn(int argc, char **argv, Error *error) {
    LearnSettings *settings = heap_allocate(1, sizeof *settings);
    Status status = STATUS_ERROR;
    system_catch_interrupts();
    if (learn_settings_read(settings, argc, argv, error)) {
        status = settings->shard.part == 1 ? learn(settings, error) : feed(settings, argc, argv, error);
    }
    learn_settings_free(settings);
    free(settings);
    return status;
}

const Command LEARN_COMMAND = {
    .name = "learn",
    .summary = "improve the networks by playing and learning in turns",
    .usage = "--out FOLDER [FLAG]... [OLDER_GAMES]...",
    .flags = LEARN_FLAGS,
    .examples = "  sente learn --out run --settings weights/learn.json\n"
                "  sente learn --out wider --from run --channels 96\n"
                "  sente learn --out run --shard 2/8\n"
                "  pbrain-sente --weights run/network-renju.bin\n\n"
                "It may be killed at any moment. The same command goes on, and so does --out alone.\n",
    .run = run_learn,
};
