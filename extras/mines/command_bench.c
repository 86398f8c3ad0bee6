#include "extras/mines/bench.h"
#include "extras/mines/commands.h"
#include "extras/mines/reader.h"
#include "extras/mines/report.h"

#include <time.h>

static const Flag FLAGS[] = {
    BOARD_OPTION("30x16x99"),
    DENSITY_OPTION,
    OPTION("games", games, FLAG_INTEGER, .placeholder = "N", .fallback = "1000", .min = 1, .max = 1e7,
           .help = "games to play"),
    SEED_OPTION("1", "picks the series of games"),
    OPTION("json", json, FLAG_SWITCH, .help = "write JSON"),
    INFERENCE_OPTIONS,
    THREADS_OPTION,
    {0},
};

// Not a number if `whole` is 0, which JSON writes as null.
static double ratio(int64_t part, int64_t whole) {
    return whole ? (double)part / (double)whole : NAN;
}

static double safe_share(const BenchTotals *totals) {
    return ratio(totals->clicks - totals->guesses, totals->clicks);
}

static double survived_share(const BenchTotals *totals) {
    return ratio(totals->clicks - (totals->games - totals->wins), totals->clicks);
}

static double mean_prediction(const CalibrationBin *bin) {
    return ratio(bin->predicted, bin->cells) / PREDICTED_UNIT;
}

static void write_json(const Bench *bench, const BenchTotals *totals, double cpu_ms, Buffer *out) {
    JsonWriter writer = report_begin(&bench->shape, out);
    json_write_integer(&writer, "seed", (int64_t)bench->seed);
    json_write_integer(&writer, "games", totals->games);
    json_write_integer(&writer, "wins", totals->wins);
    json_write_real(&writer, "win_rate", ratio(totals->wins, totals->games));
    json_write_real(&writer, "win_rate_low", bench_interval(totals).low);
    json_write_real(&writer, "win_rate_high", bench_interval(totals).high);
    json_write_real(&writer, "clicks_per_win", ratio(totals->clicks_in_wins, totals->wins));
    json_write_real(&writer, "safe_click_share", safe_share(totals));
    json_write_real(&writer, "survived_click_share", survived_share(totals));
    json_write_integer(&writer, "guesses", totals->guesses);
    json_write_integer(&writer, "sampled_guesses", totals->sampled_guesses);
    json_write_real(&writer, "cpu_ms_per_game", cpu_ms / (double)totals->games);
    json_write_real(&writer, "cpu_ms_per_decision", cpu_ms / (double)totals->clicks);
    json_begin_array(&writer, "calibration");
    for (int i = 0; i < CALIBRATION_BINS; i++) {
        const CalibrationBin *bin = &totals->calibration[i];
        json_begin_object(&writer, NULL);
        json_write_integer(&writer, "cells", bin->cells);
        json_write_real(&writer, "predicted", mean_prediction(bin));
        json_write_real(&writer, "observed", ratio(bin->mines, bin->cells));
        json_end_object(&writer);
    }
    json_end_array(&writer);
    report_end(&writer);
}

static void write_text(const BenchTotals *totals, double cpu_ms, Buffer *out) {
    Interval interval = bench_interval(totals);
    buffer_print(out, "Won           %d of %d games: %.2f%% (95%% interval %.2f%% to %.2f%%)\n",
                 (int)totals->wins, (int)totals->games, 100 * ratio(totals->wins, totals->games),
                 100 * interval.low, 100 * interval.high);
    if (totals->wins) {
        buffer_print(out, "Clicks a win  %.1f\n", ratio(totals->clicks_in_wins, totals->wins));
    }
    buffer_print(out, "Safe clicks   %.2f%% known to be safe, %.2f%% survived\n", 100 * safe_share(totals),
                 100 * survived_share(totals));
    buffer_print(out, "Guesses       %.2f a game, %.0f in all on sampled probabilities\n",
                 ratio(totals->guesses, totals->games), (double)totals->sampled_guesses);
    buffer_print(out, "CPU time      %.3f ms a game, %.4f ms a decision\n", cpu_ms / (double)totals->games,
                 cpu_ms / (double)totals->clicks);
    buffer_add(out, totals->guesses ? "\nProbability        Cells  Predicted  Observed\n" : "");
    for (int i = 0; i < CALIBRATION_BINS; i++) {
        const CalibrationBin *bin = &totals->calibration[i];
        if (bin->cells) {
            buffer_print(out, "%2d to %3d%%  %12.0f  %8.2f%%  %7.2f%%\n", 100 * i / CALIBRATION_BINS,
                         100 * (i + 1) / CALIBRATION_BINS, (double)bin->cells, 100 * mean_prediction(bin),
                         100 * ratio(bin->mines, bin->cells));
        }
    }
}

static Status run(int argc, char **argv, Error *error) {
    Options options = {0};
    Shape shape;
    if (!flags_parse(FLAGS, &options, argc, argv, NULL, error) ||
        !shape_parse(&shape, options.board, options.density, error)) {
        return STATUS_ERROR;
    }
    Bench bench = {shape, options_inference(&options), (int)options.games, options.seed,
                   jobs_count(options.threads)};
    bench.inference.gibbs.threads = 1; // the games fill the cores already

    BenchTotals totals;
    clock_t start = clock();
    if (!bench_run(&bench, &totals, error)) {
        return STATUS_ERROR;
    }
    double cpu_ms = 1000.0 * (double)(clock() - start) / CLOCKS_PER_SEC;
    Buffer out = {0};
    if (options.json) {
        write_json(&bench, &totals, cpu_ms, &out);
    } else {
        write_text(&totals, cpu_ms, &out);
    }
    print_buffer(&out);
    return STATUS_OK;
}

const Command BENCH_COMMAND = {
    .name = "bench",
    .summary = "play many games and report the win rate",
    .usage = "[FLAG]...",
    .flags = FLAGS,
    .examples = "  mines bench --board 30x16x99 --games 20000 --seed 1 --json\n"
                "  mines bench --board 8x8 --density 0.1\n",
    .run = run,
};
