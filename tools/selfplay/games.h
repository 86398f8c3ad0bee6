// Training games: moves, scores and best moves, never features. docs/contributors/formats.md has the layout.
#pragma once

#include "base/file.h"
#include "engine/rule.h"

typedef struct {
    Point played;
    Point best; // differs where the game explored another move; NO_POINT in the opening
    int score;  // for the side to move
} Turn;

typedef struct {
    uint32_t number; // within its run, from 0
    Colour winner;   // EMPTY for a draw
    int length;
    Turn turns[MAX_STONES];
} TrainingGame;

enum { MAX_SETTINGS_BYTES = 1 << 14 };

typedef struct {
    const char *path;
    FILE *file;
    Rule rule;
    int size;
    Buffer settings; // JSON: how the games were made
    int64_t offset;  // of the next game to read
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

// Reads the game at `offset`. Every move of a game that it returns is on an empty point of the board.
ReadResult game_file_read(GameFile *games, TrainingGame *game, Error *error);
void game_file_seek(GameFile *games, int64_t offset);

// Drops whatever follows the last game read, so that appending can begin.
bool game_file_cut(GameFile *games, Error *error);
bool game_file_append(GameFile *games, const TrainingGame *game, Error *error);
