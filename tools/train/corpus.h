// The games in a set of files. They stay on disk: memory holds only where each begins.
#pragma once

#include "base/random.h"
#include "tools/selfplay/games.h"

typedef struct {
    int64_t count;
    uint64_t *places; // the file's index above, the offset below
} GameIndex;

typedef struct {
    int file_count;
    GameFile *files;
    GameIndex training;
    GameIndex held_out; // whole games, chosen by their moves, so that a game is on the same side in every run
    int64_t positions;
    uint64_t fingerprint;
} Corpus;

// The files' rules must share weights. Close the corpus even after a failure.
bool corpus_open(Corpus *corpus, const char *const *paths, int count, Error *error);
void corpus_close(Corpus *corpus);

void game_index_shuffle(GameIndex *game_index, Random *random);

// Returns the game's file, or NULL if it has changed since it was opened.
const GameFile *corpus_read(Corpus *corpus, const GameIndex *game_index, int64_t index, TrainingGame *game,
                            Error *error);
