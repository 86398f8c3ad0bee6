// AdamW over the rows that a batch used. A row that sat steps out makes up for them when it is next used.
//
// Dense layers take orthogonal steps instead, as in Muon: a few directions dominate their gradients, and the
// others would hardly be learned.
#pragma once

#include "tools/train/workspace.h"

typedef struct {
    Model *model;
    float *momentum;
    float *variance;
    int64_t steps;
    int64_t *row_steps; // the step that each row has reached
} Optimiser;

typedef struct {
    float rate;
    float decay;
    float gradient_scale;
} Step;

Optimiser optimiser_create(Model *model);
void optimiser_free(Optimiser *optimiser);

// Sets the count of steps, after the arrays have been restored.
void optimiser_resume(Optimiser *optimiser, int64_t steps);

// Descends along the sum of the workspaces' unfolded gradients, with a thread for each.
void optimiser_step(Optimiser *optimiser, const Workspace *workspaces, int count, Step step);

// Brings every row up to date, so that the arrays and the count of steps are the whole state.
void optimiser_settle(Optimiser *optimiser, Step step);
