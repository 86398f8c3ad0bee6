// Games that Sente plays against itself within one process, for training.
#pragma once

#include "player/player.h"
#include "tools/cli/flags.h"
#include "tools/openings/generator.h"
#include "tools/selfplay/games.h"

// Options for node-limited play, with the user's NAME=VALUE assignments. Checks any weight file that they
// name, and says which weights will play if `weights` is not NULL.
bool selfplay_options(Options *options, Rule rule, int64_t nodes, const TextList *assignments,
                      WeightsName *weights, Error *error);

// The random numbers for one game of a run, whichever thread or machine plays it.
static inline Random game_random(int64_t seed, int64_t number) {
    return (Random){random_mix((uint64_t)seed) + random_mix(~(uint64_t)number)};
}

// Who plays a game, and on what board. The options must have passed that check, and their rule is the game's.
typedef struct {
    const Options *sides[2]; // the same twice, if one player takes both colours
    int size;
    int margin; // in a level opening, neither side is ahead by more than about this
} Fixture;

// One thread's players, board and source of openings. It starts zeroed.
typedef struct {
    Fixture fixture;
    Player *players[2];
    Board *board;
    OpeningGenerator *generator;
    Opening opening;
    Turn turns[MAX_STONES];
} Arena;

void arena_free(Arena *arena);

// Sets up the fixture and chooses the opening for the next games: a varied one with that chance, or else a
// level one.
void arena_deal(Arena *arena, Fixture fixture, double varied, Random *random);

// Plays until a short win, a draw, or a lasting deadlock. The first side takes the colour `first`.
// With chance `exploration`, a move is a random forcing or blocking one instead of the best.
// The game's turns last until the next call.
TrainingGame arena_play(Arena *arena, Colour first, double exploration, Random *random);
