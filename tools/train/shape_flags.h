// The flags that choose a network's shape.
#pragma once

#include "eval/weights.h"
#include "tools/cli/flags.h"

// 0 leaves a dimension as it is in the weights to start from.
typedef struct {
    int64_t channels, signals, hidden, narrow;
} ShapeFlags;

// Rows for a table whose settings have those at `offset`.
// clang-format off
#define SHAPE_FLAGS(offset) \
    {"channels", "N", &FLAG_INTEGER, (offset) + offsetof(ShapeFlags, channels), NULL, \
     "widen the network: channels for each view, in 32s", 0, MAX_CHANNELS, false}, \
    {"signals", "N", &FLAG_INTEGER, (offset) + offsetof(ShapeFlags, signals), NULL, \
     "... signals for each view, in 8s", 0, MAX_SIGNALS, false}, \
    {"hidden", "N", &FLAG_INTEGER, (offset) + offsetof(ShapeFlags, hidden), NULL, \
     "... hidden units, in 32s", 0, MAX_UNITS, false}, \
    {"narrow", "N", &FLAG_INTEGER, (offset) + offsetof(ShapeFlags, narrow), NULL, \
     "... units for the score, and for the risk, in 32s", 0, MAX_UNITS, false}
// clang-format on

// Fills what the flags leave open from `usual`.
bool shape_choose(const ShapeFlags *flags, NetworkShape usual, NetworkShape *shape, Error *error);

// Fails if the network in `file`, which `name` names, is wider than the shape in any way, or has another
// pooling.
bool shape_holds(NetworkShape shape, const Weights *file, const char *name, Error *error);
