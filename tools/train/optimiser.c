#include "tools/train/optimiser.h"

#include "base/heap.h"
#include "eval/network/layout.h"
#include "tools/cli/jobs.h"
#include "tools/train/matrix.h"
#include "tools/train/vectors.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const float MOMENTUM_KEPT = 0.9F;
static const float VARIANCE_KEPT = 0.998F;
// Larger than is usual, so that a row seen once takes a small step and not a full one.
static const float GRADIENT_FLOOR = 2e-5F;
// Rows that no game uses would otherwise fade into denormal numbers, which are slow.
static const float TINY = 1e-15F;
// The root mean square of an orthogonal step, relative to the rate.
static const float ORTHOGONAL_STEP = 0.6F;

enum { WARM_UP_STEPS = 100, ROWS_AT_A_TIME = 64, MAX_WIDTH = MAX_TERMS };

_Static_assert((int)MAX_UNITS <= MAX_WIDTH, "no tensor is wider");

Optimiser optimiser_create(Model *model) {
    return (Optimiser){.model = model,
                       .momentum = model_array(model),
                       .variance = model_array(model),
                       .row_steps = heap_allocate(model->row_count, sizeof(int64_t))};
}

void optimiser_free(Optimiser *optimiser) {
    model_free_array(optimiser->model, optimiser->momentum);
    model_free_array(optimiser->model, optimiser->variance);
    free(optimiser->row_steps);
}

void optimiser_resume(Optimiser *optimiser, int64_t steps) {
    optimiser->steps = steps;
    for (int row = 0; row < optimiser->model->row_count; row++) {
        optimiser->row_steps[row] = steps;
    }
}

typedef struct {
    Optimiser *optimiser;
    const Workspace *workspaces;
    int count;
    Step step;
    float variance_scale; // undoes its bias towards its start at zero
} Descent;

static Descent descent_of(Optimiser *optimiser, const Workspace *workspaces, int count, Step step) {
    step.rate *= fminf((float)optimiser->steps / WARM_UP_STEPS, 1);
    return (Descent){optimiser, workspaces, count, step,
                     1 / (1 - powf(VARIANCE_KEPT, (float)optimiser->steps))};
}

static float power(float base, float exponent) {
    return exponent == 1 ? base : fmaxf(powf(base, exponent), TINY);
}

// Takes all the steps since the row's last, of which only the latest had a gradient.
static void descend(const Descent *descent, int row, const float *restrict gradient) {
    Optimiser *optimiser = descent->optimiser;
    const Row *own = &optimiser->model->rows[row];
    float *restrict parameters = optimiser->model->parameters + own->offset;
    float *restrict momentum = optimiser->momentum + own->offset;
    float *restrict variance = optimiser->variance + own->offset;
    const Step step = descent->step;
    const float steps = (float)(optimiser->steps - optimiser->row_steps[row]);
    const float kept = power(1 - step.rate * step.decay * own->tensor->decay, steps);
    const float momentum_kept = power(MOMENTUM_KEPT, steps);
    const float variance_kept = power(VARIANCE_KEPT, steps);
    const float coasting = MOMENTUM_KEPT * (1 - momentum_kept) / (1 - MOMENTUM_KEPT);
    const float rate = step.rate * own->tensor->rate_scale;
    const float variance_scale = descent->variance_scale;
    for (int i = 0, width = own->tensor->width; i < width; i++) {
        float slope = gradient[i] * step.gradient_scale + TINY;
        float travel = coasting * momentum[i] + (1 - MOMENTUM_KEPT) * slope;
        // After a long gap the variance has faded, but the momentum is spent by the one that it had.
        float spread = VARIANCE_KEPT * variance[i] + (1 - VARIANCE_KEPT) * slope * slope;
        momentum[i] = momentum_kept * momentum[i] + (1 - MOMENTUM_KEPT) * slope;
        variance[i] = variance_kept * variance[i] + (1 - VARIANCE_KEPT) * slope * slope;
        parameters[i] =
            kept * parameters[i] - rate * travel / (sqrtf(spread * variance_scale) + GRADIENT_FLOOR);
    }
    optimiser->row_steps[row] = optimiser->steps;
}

// False if no workspace used the row.
static bool sum_gradients(const Descent *descent, int row, float *gradient) {
    const Row *own = &descent->optimiser->model->rows[row];
    bool used = false;
    for (const Workspace *workspace = descent->workspaces; workspace < descent->workspaces + descent->count;
         workspace++) {
        if (workspace->in_use[row] && used) {
            vector_add(gradient, workspace->gradient + own->offset, own->tensor->width);
        } else if (workspace->in_use[row]) {
            memcpy(gradient, workspace->gradient + own->offset, own->tensor->width * sizeof(float));
            used = true;
        }
    }
    return used;
}

// Along the momentum as it will be after one more such gradient. Uses up the gradient.
static void descend_orthogonally(const Descent *descent, const Tensor *tensor, float *restrict gradient) {
    const int size = tensor->rows * tensor->width;
    const Step step = descent->step;
    float *restrict parameters = descent->optimiser->model->parameters + tensor->offset;
    float *restrict momentum = descent->optimiser->momentum + tensor->offset;
    for (int i = 0; i < size; i++) {
        const float fresh = (1 - MOMENTUM_KEPT) * (gradient[i] * step.gradient_scale + TINY);
        momentum[i] = MOMENTUM_KEPT * momentum[i] + fresh;
        gradient[i] = MOMENTUM_KEPT * momentum[i] + fresh;
    }
    vector_scale(gradient, 1 / (sqrtf(vector_dot(gradient, gradient, size)) + GRADIENT_FLOOR), size);
    matrix_orthogonalise(gradient, tensor->rows, tensor->width);
    const float longer_side = (float)(tensor->rows > tensor->width ? tensor->rows : tensor->width);
    vector_scale(parameters, 1 - step.rate * step.decay * tensor->decay, size);
    vector_add_scaled(parameters, gradient,
                      -step.rate * tensor->rate_scale * ORTHOGONAL_STEP * sqrtf(longer_side), size);
}

// A tensor that sits a step out stays as it is.
static void descend_tensor(const Descent *descent, const Tensor *tensor) {
    float *gradient = heap_allocate((size_t)tensor->rows * tensor->width, sizeof(float));
    bool used = false;
    for (int row = 0; row < tensor->rows; row++) {
        used |= sum_gradients(descent, tensor->first_row + row, gradient + row * tensor->width);
    }
    if (used) {
        descend_orthogonally(descent, tensor, gradient);
    }
    free(gradient);
}

static void descend_share(void *context, int worker) {
    const Descent *descent = context;
    const Model *model = descent->optimiser->model;
    for (int first = worker * ROWS_AT_A_TIME; first < model->row_count;
         first += descent->count * ROWS_AT_A_TIME) {
        for (int row = first; row < first + ROWS_AT_A_TIME && row < model->row_count; row++) {
            float gradient[MAX_WIDTH];
            if (!model->rows[row].tensor->orthogonal && sum_gradients(descent, row, gradient)) {
                descend(descent, row, gradient);
            }
        }
    }
    for (int i = 0, turn = 0; i < model->tensor_count; i++) {
        if (model->tensors[i].orthogonal && turn++ % descent->count == worker) {
            descend_tensor(descent, &model->tensors[i]);
        }
    }
}

void optimiser_step(Optimiser *optimiser, const Workspace *workspaces, int count, Step step) {
    optimiser->steps++;
    Descent descent = descent_of(optimiser, workspaces, count, step);
    jobs_run(count, descend_share, &descent);
}

void optimiser_settle(Optimiser *optimiser, Step step) {
    static const float none[MAX_WIDTH];
    const Descent descent = descent_of(optimiser, NULL, 0, step);
    for (int row = 0; row < optimiser->model->row_count; row++) {
        if (optimiser->row_steps[row] < optimiser->steps && !optimiser->model->rows[row].tensor->orthogonal) {
            descend(&descent, row, none);
        }
    }
}
