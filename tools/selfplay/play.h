// Games that Sente plays against itself within one process, for training and for tuning.
#pragma once

#include "player/player.h"
#include "tools/cli/flags.h"
#include "tools/selfplay/games.h"

typedef struct {
    Player *engine;
    const Options *options;
} Contestant;

// Options for node-limited play, with the user's NAME=VALUE assignments. Checks any weight file that they
// name.
bool contestant_options(Options *options, Rule rule, int64_t nodes, const TextList *assignments,
                        Error *error);

// For options that have passed that check. The caller destroys the player.
Contestant contestant_create(const Options *options);

// The random numbers for one game of a run, whichever thread or machine plays it.
static inline Random game_random(int64_t seed, int64_t number) {
    return (Random){random_mix((uint64_t)seed) + random_mix(~(uint64_t)number)};
}

// A board and a source of openings, for one thread.
typedef struct Arena Arena;

// In an opening, neither side is ahead by more than about `margin`.
Arena *arena_create(Rule rule, int size, int margin);
void arena_destroy(Arena *arena);

// Chooses the opening for the next games.
void arena_deal(Arena *arena, Random *random);

// Plays until a short win, a draw, or a lasting deadlock. `players` are Black and White.
// With chance `exploration`, a move is a random forcing or blocking one instead of the best.
void arena_play(Arena *arena, const Contestant players[2], double exploration, Random *random,
                TrainingGame *game);
