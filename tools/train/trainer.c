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

struct ThreadState {
    Board *board;
    float *gradient;
    Losses losses;
};

struct BatchGame {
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
    trainer->states = heap_allocate(jobs, sizeof *trainer->states);
    trainer->batch_games = heap_allocate((size_t)schedule.batch, sizeof *trainer->batch_games);
    trainer->momentum = heap_allocate(learner->model.size, sizeof(float));
    trainer->variance = heap_allocate(learner->model.size, sizeof(float));
    for (int i = 0; i < jobs; i++) {
        trainer->states[i].board = heap_require(board_create(learner->model.rule, MIN_SIDE, MIN_SIDE));
        trainer->states[i].gradient = heap_allocate(learner->model.size, sizeof(float));
    }
    return trainer;
}

void trainer_destroy(Trainer *trainer) {
    for (int i = 0; i < trainer->jobs; i++) {
        board_destroy(trainer->states[i].board);
        free(trainer->states[i].gradient);
    }
    free(trainer->states);
    free(trainer->batch_games);
    free(trainer->momentum);
    free(trainer->variance);
    free(trainer);
}

static void study_share(void *context, int member) {
    const Batch *batch = context;
    const Trainer *trainer = batch->trainer;
    struct ThreadState *state = &trainer->states[member];
    state->losses = (Losses){0};
    if (batch->learning) {
        memset(state->gradient, 0, trainer->learner->model.size * sizeof(float));
    }
    for (int i = member; i < batch->count; i += trainer->jobs) {
        const struct BatchGame *entry = &trainer->batch_games[i];
        float targets[MAX_STONES];
        sample_value_targets(&entry->game, (float)trainer->schedule.hindsight, targets);
        board_reset(state->board, entry->file->rule, entry->file->size, entry->file->size);
        Study study = {.board = state->board,
                       .game = &entry->game,
                       .targets = targets,
                       .gradient = batch->learning ? state->gradient : NULL,
                       .losses = &state->losses};
        trainer->learner->study(trainer->learner, &study);
    }
}

// Studies the batch that starts at `first`. The gradient, if it is a training batch, ends up on the first
// thread.
static bool study_batch(Trainer *trainer, const GameIndex *game_index, bool learning, int64_t first,
                        Losses *losses, Error *error) {
    Batch batch = {trainer, 0, learning};
    for (; batch.count < trainer->schedule.batch && first + batch.count < game_index->count; batch.count++) {
        struct BatchGame *entry = &trainer->batch_games[batch.count];
        entry->file = corpus_read(trainer->corpus, game_index, first + batch.count, &entry->game, error);
        if (!entry->file) {
            return false;
        }
    }
    jobs_run(trainer->jobs, study_share, &batch);
    for (int i = 0; i < trainer->jobs; i++) {
        losses_add(losses, &trainer->states[i].losses);
        if (learning && i > 0) {
            vector_add(trainer->states[0].gradient, trainer->states[i].gradient,
                       trainer->learner->model.size);
        }
    }
    return true;
}

static void descend(Trainer *trainer, const Tensor *tensor, float gradient_scale, float rate,
                    float variance_scale) {
    const float *restrict gradient = trainer->states[0].gradient + tensor->offset;
    float *restrict parameters = trainer->learner->model.parameters + tensor->offset;
    float *restrict momentum = trainer->momentum + tensor->offset;
    float *restrict variance = trainer->variance + tensor->offset;
    const float rate_scale = rate * tensor->rate_scale;
    const float kept = 1 - rate * (float)trainer->schedule.decay * tensor->decay;
    // Rows that no game uses would otherwise fade into denormal numbers, which are slow.
    const float tiny = 1e-15F;
    for (int i = 0, count = tensor->rows * tensor->width; i < count; i++) {
        float slope = gradient[i] * gradient_scale + tiny;
        momentum[i] = MOMENTUM_KEPT * momentum[i] + (1 - MOMENTUM_KEPT) * slope;
        variance[i] = VARIANCE_KEPT * variance[i] + (1 - VARIANCE_KEPT) * slope * slope;
        parameters[i] = kept * parameters[i] -
                        rate_scale * momentum[i] / (sqrtf(variance[i] * variance_scale) + GRADIENT_FLOOR);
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
    model_unfold(model, trainer->states[0].gradient);
    for (int i = 0; i < model->tensor_count; i++) {
        descend(trainer, &model->tensors[i], (float)(1 / batch_positions), (float)rate,
                (float)variance_scale);
    }
    model_fold(model, true);
}

bool trainer_run_epoch(Trainer *trainer, bool (*keep_going)(void *context, int64_t games_done), void *context,
                       Error *error) {
    const Schedule *schedule = &trainer->schedule;
    const GameIndex *training = &trainer->corpus->training;
    const GameIndex *held_out = &trainer->corpus->held_out;
    // Each epoch shuffles the files' own order, so that a resumed run sees the same batches.
    GameIndex order = {training->count, heap_allocate((size_t)training->count, sizeof *order.places)};
    memcpy(order.places, training->places, (size_t)order.count * sizeof *order.places);
    game_index_shuffle(&order,
                       &(Random){random_mix((uint64_t)schedule->seed) + (uint64_t)trainer->epochs_done});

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
