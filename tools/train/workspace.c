#include "tools/train/workspace.h"

#include "base/heap.h"
#include "tools/train/vectors.h"

#include <stdlib.h>
#include <string.h>

Workspace workspace_create(const Model *model, bool rounded) {
    return (Workspace){.model = model,
                       .rounded = rounded,
                       .weights = model_array(model),
                       .changes = model_array(model),
                       .gradient = model_array(model),
                       .in_use = heap_allocate(model->row_count, sizeof(bool)),
                       .order = heap_allocate(model->row_count, sizeof(int))};
}

void workspace_free(Workspace *workspace) {
    model_free_array(workspace->model, workspace->weights);
    model_free_array(workspace->model, workspace->changes);
    model_free_array(workspace->model, workspace->gradient);
    free(workspace->in_use);
    free(workspace->order);
}

void workspace_clear(Workspace *workspace) {
    memset(workspace->in_use, 0, workspace->model->row_count * sizeof(bool));
    workspace->count = 0;
}

static void round_to_file(const Tensor *tensor, float *weights) {
    // Adding this pushes a float's fraction out of its mantissa; unlike rintf, it vectorises everywhere.
    const float rounder = 0x1.8p23F;
    const float limit = tensor->bytes == 1 ? INT8_MAX : INT16_MAX;
    const float scale = tensor->scale;
    const float step = 1 / scale;
    for (int i = 0, count = tensor->width; i < count; i++) {
        float steps = weights[i] * scale;
        steps = steps > limit ? limit : steps;
        steps = steps < -limit ? -limit : steps;
        steps += rounder;
        weights[i] = (steps - rounder) * step;
    }
}

void workspace_fold(Workspace *workspace, int row) {
    const Model *model = workspace->model;
    const Row *own = &model->rows[row];
    const int width = own->tensor->width;
    float *restrict change = workspace->changes + own->offset;
    float *restrict weights = workspace->weights + own->offset;
    memcpy(change, model->parameters + own->offset, width * sizeof(float));
    for (const Tie *tie = model->ties + own->first_tie; tie < model->ties + own[1].first_tie; tie++) {
        if (!workspace->in_use[tie->parent]) {
            workspace_fold(workspace, tie->parent);
        }
        vector_add_scaled(change, workspace->changes + model->rows[tie->parent].offset, tie->share, width);
    }
    if (own->tensor->bytes) {
        for (int i = 0; i < width; i++) {
            weights[i] = model->start[own->offset + i] + change[i];
        }
        if (workspace->rounded) {
            round_to_file(own->tensor, weights);
        }
    }
    memset(workspace->gradient + own->offset, 0, width * sizeof(float));
    workspace->in_use[row] = true;
    workspace->order[workspace->count++] = row;
}

int workspace_tensor(Workspace *workspace, const Tensor *tensor) {
    for (int row = 0; row < tensor->rows; row++) {
        workspace_row(workspace, tensor, row);
    }
    return tensor->offset;
}

const float *workspace_fold_all(Workspace *workspace) {
    workspace_clear(workspace);
    for (int i = 0; i < workspace->model->tensor_count; i++) {
        workspace_tensor(workspace, &workspace->model->tensors[i]);
    }
    return workspace->weights;
}

void workspace_unfold(Workspace *workspace) {
    const Model *model = workspace->model;
    for (int i = workspace->count - 1; i >= 0; i--) {
        const Row *own = &model->rows[workspace->order[i]];
        for (const Tie *tie = model->ties + own->first_tie; tie < model->ties + own[1].first_tie; tie++) {
            vector_add_scaled(workspace->gradient + model->rows[tie->parent].offset,
                              workspace->gradient + own->offset, tie->share, own->tensor->width);
        }
    }
}
