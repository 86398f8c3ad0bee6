#include "tools/train/epochs.h"

#include "base/checksum.h"
#include "base/heap.h"
#include "tools/cli/system.h"

#include <stdlib.h>

enum { HELD_OUT_ONE_IN = 32 };

static bool read_one_rule(Dataset *dataset, const TextList *paths, Error *error) {
    Corpus *corpus = &dataset->corpus;
    const char *first_path = NULL;
    for (int i = 0; i < paths->count; i++) {
        int64_t next = corpus->count;
        if (!corpus_read(corpus, paths->items[i], &(int64_t){0}, error)) {
            return false;
        }
        for (; next < corpus->count; next++) {
            first_path = first_path ? first_path : paths->items[i];
            dataset->rule = weights_rule(corpus->games[0]->rule);
            if (weights_rule(corpus->games[next]->rule) != dataset->rule) {
                return error_set(error,
                                 "%s holds %s games, but %s holds %s games: each rule has its own weights",
                                 paths->items[i], rule_name(corpus->games[next]->rule), first_path,
                                 rule_name(corpus->games[0]->rule));
            }
        }
    }
    return true;
}

static void sort_game(Dataset *dataset, const TrainingGame *game) {
    uint64_t hash = 0;
    for (int ply = 0; ply < game->length; ply++) {
        hash = random_mix(hash + (uint64_t)game->turns[ply].played);
    }
    const int facts = (game->size * (RULE_CARO + 1) + (int)game->rule) * (EMPTY + 1) + (int)game->winner;
    dataset->moves_hash = random_mix(dataset->moves_hash + hash);
    dataset->labels_hash = random_mix(dataset->labels_hash + (uint64_t)facts);
    dataset->labels_hash = checksum_add(dataset->labels_hash, game->turns, game->length * sizeof(Turn));
    if (hash % HELD_OUT_ONE_IN) {
        dataset->training[dataset->training_count++] = game;
    } else {
        dataset->held_out[dataset->held_out_count++] = game;
    }
}

bool dataset_read(Dataset *dataset, const TextList *paths, Error *error) {
    if (!read_one_rule(dataset, paths, error)) {
        return false;
    }
    const Corpus *corpus = &dataset->corpus;
    dataset->positions = span_positions(corpus_span(corpus));
    dataset->training = heap_allocate((size_t)corpus->count, sizeof(TrainingGame *));
    dataset->held_out = heap_allocate((size_t)corpus->count, sizeof(TrainingGame *));
    for (int64_t i = 0; i < corpus->count; i++) {
        sort_game(dataset, corpus->games[i]);
    }
    return (dataset->training_count && dataset->held_out_count) ||
           error_set(error, "too few games: one in %d is held out, and both parts need some",
                     HELD_OUT_ONE_IN);
}

void dataset_free(Dataset *dataset) {
    corpus_free(&dataset->corpus);
    free(dataset->training);
    free(dataset->held_out);
}

int64_t epoch_steps(const Dataset *dataset, const Schedule *schedule) {
    return (dataset->training_count + schedule->batch - 1) / schedule->batch;
}

// Of the files' own order, so that a resumed run sees the same batches. free() the result.
static const TrainingGame **shuffled(const Dataset *dataset, Random *random) {
    const TrainingGame **order = heap_allocate((size_t)dataset->training_count, sizeof(TrainingGame *));
    for (int64_t i = 0; i < dataset->training_count; i++) {
        uint64_t other = random_next(random) % (uint64_t)(i + 1);
        order[i] = order[other];
        order[other] = dataset->training[i];
    }
    return order;
}

bool epoch_run(Trainer *trainer, const Dataset *dataset, const Schedule *schedule, int epoch,
               Progress *progress, Losses *losses, UnitCount *units) {
    Random random = {random_mix((uint64_t)schedule->seed) + (uint64_t)epoch};
    const TrainingGame **order = shuffled(dataset, &random);
    const GameSpan games = {order, dataset->training_count};
    const int64_t steps = epoch_steps(dataset, schedule);
    const double batch_positions =
        (double)schedule->batch * (double)(dataset->positions + 1) / (double)dataset->corpus.count;
    *units = trainer_begin_run(trainer, span_part(games, 0, SURVEY_GAMES), &random);
    int64_t done = 0;
    for (; done < steps && !system_interrupted(); done++) {
        // The rate falls in a straight line to nothing.
        double left = 1 - (double)(epoch * steps + done) / (double)(schedule->epochs * steps);
        Step step = {(float)(schedule->rate * left), (float)schedule->decay, (float)(1 / batch_positions)};
        trainer_step(trainer, span_part(games, done * schedule->batch, schedule->batch), step, losses);
        if (progress_due(progress)) {
            progress_show(progress, epoch * games.count + done * schedule->batch, "");
        }
    }
    progress_clear(progress);
    trainer_end_run(trainer);
    free(order);
    return done == steps;
}
