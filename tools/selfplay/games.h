// Training games: moves, scores and best moves, never features. docs/contributors/formats.md has the layout.
#pragma once

#include "base/file.h"
#include "engine/rule.h"

typedef struct {
    int16_t played; // a point; PASS only in the opening
    int16_t best;   // differs where the game explored another move; NO_POINT in the opening
    int16_t score;  // for the side to move
} Turn;

typedef struct {
    uint32_t number; // within its run, from 0
    Rule rule;
    int size;
    Colour winner; // EMPTY for a draw
    int length;    // at most MAX_STONES
    Turn *turns;
} TrainingGame;

// The turns that have a score and a best move.
int game_positions(const TrainingGame *game);

// ANY_SIZE is that of a file whose games each state their own rule and size.
enum { MAX_SETTINGS_BYTES = 1 << 14, ANY_SIZE = 0 };

typedef struct {
    const char *path;
    FILE *file;
    Rule rule;
    int size;
    Buffer settings;        // JSON: how the games were made
    int64_t offset;         // of the next game to read
    Turn turns[MAX_STONES]; // of the last one
} GameFile;

typedef enum {
    READ_GAME,
    READ_END,
    READ_TORN, // the file ends within a game, as after a kill; `offset` is where that game begins
    READ_DAMAGED,
} ReadResult;

// Writes a file with no games yet.
bool game_file_create(const char *path, Rule rule, int size, const char *settings, Error *error);

// `path` must outlive the file. Close it even after a failure.
bool game_file_open(GameFile *games, const char *path, bool for_appending, Error *error);
void game_file_close(GameFile *games);

// Reads the game at `offset`. Each of its moves is a pass, or on an empty point of the board.
ReadResult game_file_read(GameFile *games, TrainingGame *game, Error *error);
void game_file_seek(GameFile *games, int64_t offset);

// Drops whatever follows the last game read, so that appending can begin.
bool game_file_cut(GameFile *games, Error *error);
bool game_file_append(GameFile *games, const TrainingGame *game, Error *error);
