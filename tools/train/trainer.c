#include "tools/train/trainer.h"

#include "base/heap.h"
#include "tools/cli/jobs.h"
#include "tools/train/vectors.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const float MOMENTUM_KEPT = 0.9F;
static const float VARIANCE_KEPT = 0.998F;
// Larger than is usual, so that a row seen once takes a small step and not a full one.
static const float GRADIENT_FLOOR = 2e-5F;
enum { WARM_UP_STEPS = 100 };

struct Desk {
    Board *board;
    float *gradient;
    Losses losses;
};

struct Sheet {
    const GameFile *file;
    TrainingGame game;
};

typedef struct {
    Trainer *trainer;
    int count;
    bool learning;
} Batch;

Trainer *trainer_create(Learner *learner, Corpus *corpus, Schedule schedule, int jobs) {
    Trainer *trainer = heap_allocate(1, sizeof *trainer);
    trainer->learner = learner;
    trainer->corpus = corpus;
    trainer->schedule = schedule;
    trainer->jobs = jobs;
    trainer->desks = heap_allocate(jobs, sizeof *trainer->desks);
    trainer->sheets = heap_allocate((size_t)schedule.batch, sizeof *trainer->sheets);
    trainer->momentum = heap_allocate(learner->model.size, sizeof(float));
    trainer->variance = heap_allocate(learner->model.size, sizeof(float));
    for (int i = 0; i < jobs; i++) {
        trainer->desks[i].board = heap_require(board_create(learner->model.rule, MIN_SIDE, MIN_SIDE));
        trainer->desks[i].gradient = heap_allocate(learner->model.size, sizeof(float));
    }
    return trainer;
}

void trainer_destroy(Trainer *trainer) {
    for (int i = 0; i < trainer->jobs; i++) {
        board_destroy(trainer->desks[i].board);
        free(trainer->desks[i].gradient);
    }
    free(trainer->desks);
    free(trainer->sheets);
    free(trainer->momentum);
    free(trainer->variance);
    free(trainer);
}

static void study_share(void *context, int member) {
    const Batch *batch = context;
    const Trainer *trainer = batch->trainer;
    struct Desk *desk = &trainer->desks[member];
    desk->losses = (Losses){0};
    if (batch->learning) {
        memset(desk->gradient, 0, trainer->learner->model.size * sizeof(float));
    }
    for (int i = member; i < batch->count; i += trainer->jobs) {
        const struct Sheet *sheet = &trainer->sheets[i];
        float targets[MAX_STONES];
        lesson_value_targets(&sheet->game, (float)trainer->schedule.hindsight, targets);
        board_reset(desk->board, sheet->file->rule, sheet->file->size, sheet->file->size);
        Study study = {.board = desk->board,
                       .game = &sheet->game,
                       .targets = targets,
                       .gradient = batch->learning ? desk->gradient : NULL,
                       .losses = &desk->losses};
        trainer->learner->study(trainer->learner, &study);
    }
}

// Studies the batch that starts at `first`. The gradient, if it is a training batch, ends up on the first
// desk.
static bool study_batch(Trainer *trainer, const Shelf *shelf, bool learning, int64_t first, Losses *losses,
                        Error *error) {
    Batch batch = {trainer, 0, learning};
    for (; batch.count < trainer->schedule.batch && first + batch.count < shelf->count; batch.count++) {
        struct Sheet *sheet = &trainer->sheets[batch.count];
        sheet->file = corpus_read(trainer->corpus, shelf, first + batch.count, &sheet->game, error);
        if (!sheet->file) {
            return false;
        }
    }
    crew_run(trainer->jobs, study_share, &batch);
    for (int i = 0; i < trainer->jobs; i++) {
        losses_add(losses, &trainer->desks[i].losses);
        if (learning && i > 0) {
            vector_add(trainer->desks[0].gradient, trainer->desks[i].gradient, trainer->learner->model.size);
        }
    }
    return true;
}

static void descend(Trainer *trainer, const Tensor *tensor, float gradient_scale, float rate,
                    float variance_scale) {
    const float *restrict gradient = trainer->desks[0].gradient + tensor->offset;
    float *restrict parameters = trainer->learner->model.parameters + tensor->offset;
    float *restrict momentum = trainer->momentum + tensor->offset;
    float *restrict variance = trainer->variance + tensor->offset;
    const float pace = rate * tensor->pace;
    const float kept = 1 - rate * (float)trainer->schedule.decay * tensor->decay;
    // Rows that no game uses would otherwise fade into denormal numbers, which are slow.
    const float tiny = 1e-15F;
    for (int i = 0, count = tensor->rows * tensor->width; i < count; i++) {
        float slope = gradient[i] * gradient_scale + tiny;
        momentum[i] = MOMENTUM_KEPT * momentum[i] + (1 - MOMENTUM_KEPT) * slope;
        variance[i] = VARIANCE_KEPT * variance[i] + (1 - VARIANCE_KEPT) * slope * slope;
        parameters[i] = kept * parameters[i] -
                        pace * momentum[i] / (sqrtf(variance[i] * variance_scale) + GRADIENT_FLOOR);
    }
}

// The rate rises briefly, then falls in a straight line to nothing.
static void take_step(Trainer *trainer, int64_t step, int64_t step_count) {
    Model *model = &trainer->learner->model;
    const Corpus *corpus = trainer->corpus;
    double rate = trainer->schedule.rate * fmin((double)(step + 1) / WARM_UP_STEPS, 1) *
                  (double)(step_count - step) / (double)step_count;
    double batch_positions = (double)trainer->schedule.batch * (double)(corpus->positions + 1) /
                             (double)(corpus->training.count + corpus->held_out.count);
    double variance_scale = 1 / (1 - pow(VARIANCE_KEPT, (double)(step + 1)));
    model_unfold(model, trainer->desks[0].gradient);
    for (int i = 0; i < model->tensor_count; i++) {
        descend(trainer, &model->tensors[i], (float)(1 / batch_positions), (float)rate,
                (float)variance_scale);
    }
    model_fold(model, true);
}

bool trainer_run_epoch(Trainer *trainer, bool (*keep_going)(void *context, int64_t games_done), void *context,
                       Error *error) {
    const Schedule *schedule = &trainer->schedule;
    const Shelf *training = &trainer->corpus->training;
    const Shelf *held_out = &trainer->corpus->held_out;
    // Each epoch shuffles the files' own order, so that a resumed run sees the same batches.
    Shelf order = {training->count, heap_allocate((size_t)training->count, sizeof *order.places)};
    memcpy(order.places, training->places, (size_t)order.count * sizeof *order.places);
    shelf_shuffle(&order, &(Random){random_mix((uint64_t)schedule->seed) + (uint64_t)trainer->epochs_done});

    EpochReport report = {0};
    int64_t steps = (order.count + schedule->batch - 1) / schedule->batch;
    bool sound = true;
    bool going = true;
    model_fold(&trainer->learner->model, true);
    for (int64_t step = 0; step < steps && sound && going; step++) {
        sound = study_batch(trainer, &order, true, step * schedule->batch, &report.training, error);
        take_step(trainer, trainer->epochs_done * steps + step, schedule->epochs * steps);
        going = keep_going(context, trainer->epochs_done * order.count + step * schedule->batch);
    }
    free(order.places);
    for (int64_t first = 0; first < held_out->count && sound && going; first += schedule->batch) {
        sound = study_batch(trainer, held_out, false, first, &report.held_out, error);
    }
    if (sound && going) {
        trainer->reports[trainer->epochs_done++] = report;
    }
    return sound;
}
