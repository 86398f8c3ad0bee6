// Plays a series of games and counts what happened.
#pragma once

#include "extras/mines/player.h"

enum { CALIBRATION_BINS = 10 };

// A probability of 1 in CalibrationBin.predicted. Whole numbers add up the same in any order.
#define PREDICTED_UNIT 0x1p20

// The uncertain cells, at every guess after the first click, whose probability fell in one tenth of the
// range.
typedef struct {
    int64_t cells;
    int64_t predicted;
    int64_t mines;
} CalibrationBin;

typedef struct {
    int64_t games;
    int64_t wins;
    int64_t clicks;
    int64_t clicks_in_wins;
    int64_t guesses;         // clicks not known to be safe; the first click is known to be
    int64_t sampled_guesses; // of those, the ones made on approximate probabilities
    CalibrationBin calibration[CALIBRATION_BINS];
} BenchTotals;

typedef struct {
    Shape shape;
    Inference inference;
    int games;
    uint64_t seed;
    int threads; // has no bearing on the totals
} Bench;

typedef struct {
    double low;
    double high;
} Interval;

// Shows its progress on standard error. False if the method of inference cannot handle some position.
bool bench_run(const Bench *bench, BenchTotals *totals, Error *error);

// Wilson's 95% interval for the win rate.
Interval bench_interval(const BenchTotals *totals);
