// An evaluation as the trainer sees it: a model, and the way to run a game through it.
#pragma once

#include "tools/train/corpus.h"
#include "tools/train/sample.h"
#include "tools/train/transfer.h"
#include "tools/train/workspace.h"

// One thread's work on one game.
typedef struct {
    Workspace *workspace;
    void *scratch; // the learner's `scratch_bytes`, zeroed before their first use
    Board *board;
    const TrainingGame *game;
    float lambda;  // see sample_value_targets
    bool learning; // adds to the workspace's gradient
    bool exact;    // ... with no sampling of small errors
    Losses *losses;
    float *logits; // if not NULL, gets each ply's value
    float *risks;  // ... and its risk, from an evaluation that has one
} Study;

// Channels and units that next to never fired.
typedef struct {
    int32_t dead, count;
} UnitCount;

typedef struct Learner Learner;

struct Learner {
    Model model;
    Evaluation evaluation;
    NetworkShape shape;
    size_t scratch_bytes;
    int version_2_size; // the model's first floats, which are all that a checkpoint of that version has

    void (*study)(const Learner *learner, const Study *study);
    void (*transfer)(const Learner *learner, Rule rule, const Transfer *transfer);

    // Around a run of steps; NULL where there is nothing to do. The first surveys the units on some games,
    // and returns what it found before it mended them. Neither changes what the model computes on those.
    UnitCount (*prepare)(Learner *learner, GameSpan games, Random *random);
    void (*finish)(Learner *learner);
};

// Each starts with weights of zero. The rules must be those that weights_rule returns; a network's share
// all that they can.
Learner *pattern_learner_create(Rule rule);
Learner *network_learner_create(NetworkShape shape, const Rule *rules, int rule_count);
void learner_destroy(Learner *learner);

// Makes a file of any rule the start for `rule`. A network in it must be no wider than the learner's.
void learner_import(Learner *learner, Rule rule, const Weights *file);

// The same for a network's rows and gates alone, which lose the noise of a restart. Its other layers may be
// of any shape.
void network_learner_import_points(Learner *base, Rule rule, const Weights *file);

// `weights` are laid out as the model's arrays.
Weights *learner_export(const Learner *learner, Rule rule, const float *weights);

// Ties each row of a table by combination to shared rows for its single shapes and its pairs of shapes.
enum { COMBINATION_FACTORS = SHAPE_COUNT + SHAPE_COUNT * SHAPE_COUNT };
void learner_tie_combinations(Model *model, const Tensor *table, const Tensor *factors);
