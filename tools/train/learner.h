// An evaluation as the trainer sees it: a model, and the way to run a game through it.
#pragma once

#include "tools/train/model.h"
#include "tools/train/sample.h"

// One thread's work on one game.
typedef struct {
    Board *board; // empty at the start, and at the game's end afterwards
    const TrainingGame *game;
    const float *targets;
    float *gradient; // by weights, added to; NULL to measure only
    Losses *losses;
    float *logits; // if not NULL, gets each ply's value
    float *risks;  // ... and its risk, from an evaluation that has one
} Study;

typedef struct Learner Learner;

struct Learner {
    Model model;
    void (*study)(const Learner *learner, const Study *study);
};

// Each returns a learner whose model is laid out but not begun. Free the model, then free() the learner.
Learner *pattern_learner_create(Rule rule);
Learner *network_learner_create(Rule rule);

// Ties each row of a table by combination to shared rows for its single shapes and its pairs of shapes.
enum { COMBINATION_FACTORS = SHAPE_COUNT + SHAPE_COUNT * SHAPE_COUNT };
void learner_tie_combinations(Model *model, int table, int factors, int width);
