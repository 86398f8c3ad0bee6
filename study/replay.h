// Stepping through the games of a record, and what is shown at each step.
#pragma once

#include "base/json.h"
#include "record/tree.h"

typedef enum {
    STEP_FORWARD, // by `number` nodes, as is STEP_BACK
    STEP_BACK,
    STEP_START,
    STEP_END,
    STEP_TO_MOVE,   // of the line in hand
    STEP_VARIATION, // forward into the one of that number, from 1
    STEP_NEXT_ALTERNATIVE,
    STEP_PREVIOUS_ALTERNATIVE,
    STEP_TO_GAME, // from 1
} StepKind;

typedef struct {
    StepKind kind;
    int number;
} Step;

typedef struct {
    const Collection *collection;
    const GameTree *tree;
    const Node *node;
    Board *board; // for the replay's own use
    bool numbered;
} Replay;

// On failure the position stays, and the error says why.
bool replay_step(Replay *replay, Step step, Error *error);

// The heading, the board, the move with its comment, and the choices that follow.
void replay_write_text(const Replay *replay, bool colour, Buffer *out);

// The same facts as one object.
void replay_write_json(const Replay *replay, JsonWriter *writer);
