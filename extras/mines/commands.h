// The commands of `mines`, and the flags that they share.
#pragma once

#include "extras/mines/posterior.h"
#include "tools/cli/command.h"
#include "tools/cli/jobs.h"

extern const Command SOLVE_COMMAND;
extern const Command PLAY_COMMAND;
extern const Command BENCH_COMMAND;

typedef enum { COLOUR_AUTO, COLOUR_ALWAYS, COLOUR_NEVER } ColourChoice;

// One struct serves all three commands; each one's table names the fields that it takes.
typedef struct {
    const char *board;
    int64_t mines;
    double density; // 0 if not given
    int64_t seed;
    int64_t threads; // 0 if not given
    Method method;
    int64_t budget;
    int64_t sweeps;
    ColourChoice colour;
    bool json;
    bool svg;
    const char *why;
    int64_t games;
    int64_t game;
    int64_t delay;
    bool human;
} Options;

extern const FlagType FLAG_DENSITY;

// clang-format off
#define OPTION(flag, field, kind, ...) {.name = flag, .offset = offsetof(Options, field), .type = &(kind), __VA_ARGS__}

#define BOARD_OPTION(default_board) \
    OPTION("board", board, FLAG_TEXT, .placeholder = "WxHxMINES", .fallback = (default_board), \
           .help = "width, height and mines")
#define DENSITY_OPTION \
    OPTION("density", density, FLAG_DENSITY, .placeholder = "P", \
           .help = "each cell is a mine with this probability, in place of a mine count")
#define SEED_OPTION(default_seed, text) \
    OPTION("seed", seed, FLAG_INTEGER, .placeholder = "N", .fallback = (default_seed), .max = 1e15, .help = (text))
#define THREADS_OPTION \
    OPTION("threads", threads, FLAG_INTEGER, .placeholder = "N", .min = 1, .max = MAX_JOBS, \
           .help = "threads to use (default all cores)")
#define COLOUR_OPTION \
    OPTION("color", colour, FLAG_CHOICE("auto", "always", "never"), .placeholder = "WHEN", \
           .fallback = "auto", .help = "auto, always or never")
#define INFERENCE_OPTIONS \
    OPTION("method", method, FLAG_CHOICE("auto", "exact", "gibbs"), .placeholder = "NAME", \
           .fallback = "auto", .help = "exact, gibbs, or auto: exact within the budget"), \
    OPTION("budget", budget, FLAG_INTEGER, .placeholder = "STATES", .fallback = "1000000", .min = 1, .max = 1e7, \
           .help = "table entries that exact inference may keep"), \
    OPTION("sweeps", sweeps, FLAG_INTEGER, .placeholder = "N", .fallback = "200", .min = 1, .max = 1e6, \
           .help = "length of each of the sampler's 8 chains")
// clang-format on

Inference options_inference(const Options *options);
bool options_want_colour(const Options *options);
