#include "extras/mines/bench.h"

#include "base/platform.h"
#include "extras/mines/game.h"
#include "tools/cli/jobs.h"
#include "tools/cli/progress.h"

#include <stdio.h>

typedef struct {
    const Bench *bench;
    Player *players[MAX_JOBS];

    Monitor *monitor; // guards the rest
    BenchTotals *totals;
    Progress progress;
    int first_failure; // the lowest, so that the error does not depend on the threads either
    Error *error;
} Series;

static void count_guess(BenchTotals *totals, const Game *game, const Analysis *analysis) {
    totals->guesses++;
    totals->sampled_guesses += !analysis->exact;
    for (int cell = 0; cell < shape_area(&game->board.shape); cell++) {
        double probability = analysis->probabilities[cell];
        if (probability > 0 && probability < 1) {
            // Nudged, so that an exact half lands in one bin however it was rounded.
            int bin = (int)fmin(probability * CALIBRATION_BINS + 1e-9, CALIBRATION_BINS - 1);
            totals->calibration[bin].cells++;
            totals->calibration[bin].predicted += (int64_t)(probability * PREDICTED_UNIT + 0x1p-1);
            totals->calibration[bin].mines += game->mines[cell];
        }
    }
}

static bool play_game(const Bench *bench, Player *player, int number, BenchTotals *totals, Error *error) {
    Game game;
    game_start(&game, &bench->shape, bench->seed, number);
    player_new_game(player);
    while (game.status == GAME_ON) {
        Move move;
        if (!player_choose(player, &game.board, &move, error)) {
            return false;
        }
        if (game.clicks > 0 && move.reason != REASON_SAFE) {
            count_guess(totals, &game, player_analysis(player));
        }
        game_open(&game, move.cell);
    }
    totals->games = 1;
    totals->wins = game.status == GAME_WON;
    totals->clicks = game.clicks;
    totals->clicks_in_wins = totals->wins * game.clicks;
    return true;
}

static void add_totals(BenchTotals *sum, const BenchTotals *part) {
    sum->games += part->games;
    sum->wins += part->wins;
    sum->clicks += part->clicks;
    sum->clicks_in_wins += part->clicks_in_wins;
    sum->guesses += part->guesses;
    sum->sampled_guesses += part->sampled_guesses;
    for (int bin = 0; bin < CALIBRATION_BINS; bin++) {
        sum->calibration[bin].cells += part->calibration[bin].cells;
        sum->calibration[bin].predicted += part->calibration[bin].predicted;
        sum->calibration[bin].mines += part->calibration[bin].mines;
    }
}

static void show_progress(Series *series) {
    const BenchTotals *totals = series->totals;
    char detail[32];
    snprintf(detail, sizeof detail, "%.1f%% won", 100.0 * (double)totals->wins / (double)totals->games);
    progress_show(&series->progress, totals->games, detail);
}

static void run_game(void *context, int worker, int job) {
    Series *series = context;
    const Bench *bench = series->bench;
    int number = job + 1;
    monitor_enter(series->monitor);
    bool wanted = number < series->first_failure;
    monitor_leave(series->monitor);
    if (!wanted) {
        return;
    }

    if (!series->players[worker]) {
        series->players[worker] = player_create(&bench->shape, &bench->inference);
    }
    BenchTotals totals = {0};
    Error error;
    bool played = play_game(bench, series->players[worker], number, &totals, &error);

    monitor_enter(series->monitor);
    if (played) {
        add_totals(series->totals, &totals);
        if (progress_due(&series->progress)) {
            show_progress(series);
        }
    } else if (number < series->first_failure) {
        series->first_failure = number;
        error_set(series->error, "game %d: %s", number, error.text);
    }
    monitor_leave(series->monitor);
}

bool bench_run(const Bench *bench, BenchTotals *totals, Error *error) {
    *totals = (BenchTotals){0};
    Series series = {.bench = bench,
                     .monitor = monitor_create(),
                     .totals = totals,
                     .progress = progress_start("games", 0, bench->games),
                     .first_failure = INT_MAX,
                     .error = error};
    jobs_share(bench->games, bench->threads, run_game, &series);
    progress_clear(&series.progress);
    for (int worker = 0; worker < MAX_JOBS; worker++) {
        if (series.players[worker]) {
            player_destroy(series.players[worker]);
        }
    }
    monitor_destroy(series.monitor);
    return series.first_failure == INT_MAX;
}

Interval bench_interval(const BenchTotals *totals) {
    const double z = 1.959964;
    double games = (double)totals->games;
    double wins = (double)totals->wins;
    double centre = (wins + z * z / 2) / (games + z * z);
    double radius = z * sqrt(wins * (games - wins) / games + z * z / 4) / (games + z * z);
    return (Interval){totals->wins ? centre - radius : 0, totals->wins < totals->games ? centre + radius : 1};
}
