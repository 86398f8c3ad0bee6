// A trainer's state between two runs of steps, in a file. docs/contributors/formats.md has the layout.
#pragma once

#include "tools/train/trainer.h"

typedef struct {
    void *memory;
    size_t bytes;
} CheckpointPart;

enum { CHECKPOINT_VERSION = 8, MAX_OWN_PARTS = 2 };

typedef struct {
    char magic[8];
    uint32_t version;
    uint32_t runs_done; // epochs or rounds
    uint64_t identity;  // stands for everything that must be the same to go on
    uint64_t checksum;
} CheckpointHead;

// What the command keeps beside the trainer. Unused parts are empty.
typedef struct {
    uint32_t runs_done;
    uint64_t identity;
    CheckpointPart parts[MAX_OWN_PARTS];
} Checkpoint;

bool checkpoint_save(const char *path, const Checkpoint *checkpoint, Trainer *trainer, Error *error);

// Reads as much as a command needs to lay out its trainer and its parts.
bool checkpoint_read_head(const char *path, CheckpointHead *head, Error *error);

// Fills those. Version 2 lacks the model's start and the count of steps, which stay as they are.
bool checkpoint_restore(const char *path, const Checkpoint *checkpoint, Trainer *trainer, Error *error);
