// A request from JavaScript, and its reply. ../src/messages.ts gives the members of each.
#pragma once

#include "base/json.h"
#include "player/player.h"
#include "record/stones.h"

typedef struct {
    const Json *request;
    const char *file; // bytes that came with it
    size_t file_size;
    JsonWriter reply; // takes one object, or nothing
    Error error;
} Call;

typedef struct {
    const char *name;
    bool (*run)(void *module, Call *call);
} Command;

// Runs the one of `commands` that the request names in "do". The list ends with one that has no name.
// The reply is {"error": ...} if the command fails.
const char *call_answer(const Command *commands, void *module, const char *request, Call call);

// One that is missing reads as "", or 0.
const char *member_text(const Json *object, const char *key);
int member_number(const Json *object, const char *key);

// The same for members of the request.
const char *call_text(const Call *call, const char *key);
int call_number(const Call *call, const char *key);
bool call_flag(const Call *call, const char *key);

// Reads "rule", "width" and "height" into a tree with no root.
bool setting_read(const Json *object, GameTree *setting, Error *error);

// A point on the board, or a pass.
bool move_read(const Json *name, const GameTree *setting, Point *move, Error *error);

// Moves that the board has room for.
bool moves_read(const Json *names, const Board *board, Point moves[MAX_HISTORY], int *length, Error *error);

// The inverse of json_write_line.
bool line_read(const Json *object, const GameTree *setting, SearchResult *line, Error *error);

void position_write(JsonWriter *writer, const char *key, const GameTree *setting, const Stones *stones);
bool position_read(const Json *position, GameTree *setting, Stones *stones, Error *error);
