// One of N equal parts of a job, written K/N, so that a scheduler can spread the job over machines.
#pragma once

#include "tools/cli/flags.h"

typedef struct {
    int part; // from 1
    int parts;
} Shard;

extern const FlagType FLAG_SHARD;

// Items, counted from 0, are dealt to the parts in turn.
static inline bool shard_owns(Shard shard, int64_t item) {
    return item % shard.parts == shard.part - 1;
}

// How many of `total` items the shard owns.
static inline int64_t shard_share(Shard shard, int64_t total) {
    return (total + shard.parts - shard.part) / shard.parts;
}
