// One thread's view of a model during one step: the rows that its games use, folded, and the gradient by
// them. A batch uses few of the rows, and the others cost nothing.
#pragma once

#include "tools/train/model.h"

typedef struct {
    const Model *model;
    bool rounded; // to what the file can hold, which teaches the model to bear that
    // These three are laid out as the model's arrays, and hold only the rows in use.
    float *weights;
    float *changes;
    float *gradient;
    bool *in_use; // by row
    int *order;   // of the rows in use: each comes after those that it is tied to
    int count;
} Workspace;

Workspace workspace_create(const Model *model, bool rounded);
void workspace_free(Workspace *workspace);

// Call it after the model has changed.
void workspace_clear(Workspace *workspace);

void workspace_fold(Workspace *workspace, int row);

// Each of these puts rows in use, with a gradient of zero if they were not, and returns their offset.
static inline int workspace_row(Workspace *workspace, const Tensor *tensor, int row) {
    if (!workspace->in_use[tensor->first_row + row]) {
        workspace_fold(workspace, tensor->first_row + row);
    }
    return tensor_offset(tensor, row);
}

int workspace_tensor(Workspace *workspace, const Tensor *tensor);

// Clears the workspace, and returns all of the model's weights.
const float *workspace_fold_all(Workspace *workspace);

// Turns the gradient by weights into one by parameters.
void workspace_unfold(Workspace *workspace);
