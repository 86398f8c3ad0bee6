#include "tools/learn/state.h"

#include "base/checksum.h"
#include "base/heap.h"
#include "tools/cli/jobs.h"
#include "tools/train/checkpoint.h"

#include <stdlib.h>
#include <string.h>

static const char CHECKPOINT_NAME[] = "checkpoint";

// Networks that this command did not write are not its to replace. An attempt that failed leaves its lock
// file, and may leave its start.
static bool take_folder(LearnState *state, const LearnSettings *settings, Error *error) {
    const Path lock = path_join(settings->out, "lock");
    for (int i = 0; i < state->rule_count && !settings->saved; i++) {
        const Path start = learn_weights_path(settings->out, "start", state->rules[i]);
        const Path path = file_exists(start.text) && !file_exists(lock.text)
                              ? start
                              : learn_weights_path(settings->out, "network", state->rules[i]);
        if (file_exists(path.text)) {
            return error_set(error, "%s is not from a learning run, and would be lost; name a new folder",
                             path.text);
        }
    }
    if (!folder_create(path_join(settings->out, "games").text, error)) {
        return false;
    }
    state->lock = file_open(lock.text, "ab", error);
    if (!state->lock ||
        !(file_lock(state->lock) || error_set(error, "another run is learning in %s", settings->out))) {
        return false;
    }
    folder_remove_drafts(settings->out);
    return true;
}

static Weights *load_for(const char *path, Rule rule, Error *error) {
    Weights *weights = weights_load(path, EVALUATION_NETWORK, error);
    if (weights && weights_rule(weights->rule) != rule) {
        error_set(error, "%s holds weights for %s, not %s", path, rule_name(weights->rule), rule_name(rule));
        weights_destroy(weights);
        return NULL;
    }
    return weights;
}

// The folder keeps its own copy, which the ratings are against.
static bool keep_start(const LearnSettings *settings, Rule rule, Error *error) {
    const Path path = learn_weights_path(settings->out, "start", rule);
    if (settings->saved && file_exists(path.text)) {
        return true;
    }
    if (!settings->from) {
        return weights_save(weights_embedded(EVALUATION_NETWORK, rule), path.text, true, error);
    }
    Weights *weights = load_for(learn_weights_path(settings->from, "network", rule).text, rule, error);
    bool written = weights && weights_save(weights, path.text, true, error);
    weights_destroy(weights);
    return written;
}

static bool has_learned(const LearnSettings *settings, Rule rule) {
    return file_exists(learn_weights_path(settings->out, "network", rule).text);
}

// The newest weights that the folder has: if its checkpoint is lost, they still hold what was learned.
static bool load_newest(LearnState *state, const LearnSettings *settings, Error *error) {
    for (int i = 0; i < state->rule_count; i++) {
        const Rule rule = state->rules[i];
        const Path path =
            learn_weights_path(settings->out, has_learned(settings, rule) ? "network" : "start", rule);
        state->weights.by_rule[rule] =
            keep_start(settings, rule, error) ? load_for(path.text, rule, error) : NULL;
        if (!state->weights.by_rule[rule]) {
            return false;
        }
    }
    return true;
}

static bool holds_all(const LearnState *state, NetworkShape shape, Error *error) {
    for (int i = 0; i < state->rule_count; i++) {
        char name[64];
        snprintf(name, sizeof name, "the network for %s", rule_name(state->rules[i]));
        if (!shape_holds(shape, state->weights.by_rule[state->rules[i]], name, error)) {
            return false;
        }
    }
    return true;
}

static bool holds_all_points(const LearnState *state, NetworkShape shape) {
    bool holds = true;
    for (int i = 0; i < state->rule_count; i++) {
        const NetworkShape start = weights_layout(state->weights.by_rule[state->rules[i]]).shape;
        holds &= start.channels <= shape.channels && start.signals <= shape.signals;
    }
    return holds;
}

static bool create_trainer(LearnState *state, LearnSettings *settings, int jobs, Error *error) {
    const bool is_blank = settings->afresh > 0 && !has_learned(settings, state->rules[0]);
    NetworkShape shape = weights_layout(state->weights.by_rule[state->rules[0]]).shape;
    shape.pooling = settings->afresh > 0 ? POOLING_THREATS : shape.pooling;
    if (!shape_choose(&settings->shape, shape, &shape, error) ||
        !(is_blank || holds_all(state, shape, error))) {
        return false;
    }
    settings->shape = (ShapeFlags){shape.channels, shape.signals, shape.hidden, shape.narrow};
    Learner *learner = network_learner_create(shape, state->rules, state->rule_count);
    if (is_blank) {
        model_restart(&learner->model, &(Random){(uint64_t)settings->seed});
    }
    // The first rule comes last, and so gives the rows that all of them share.
    for (int i = state->rule_count - 1; i >= 0; i--) {
        const Weights *start = state->weights.by_rule[state->rules[i]];
        if (!is_blank) {
            learner_import(learner, state->rules[i], start);
        } else if (holds_all_points(state, shape)) {
            network_learner_import_points(learner, state->rules[i], start);
        }
    }
    state->trainer = trainer_create(learner, (float)settings->lambda, jobs);
    state->average = heap_allocate(learner->model.size, sizeof(float));
    memcpy(state->average, trainer_weights(&state->trainer), learner->model.size * sizeof(float));
    return true;
}

static Checkpoint checkpoint_of(const LearnState *state) {
    const Learner *learner = state->trainer.learner;
    uint64_t identity = checksum_add(CHECKSUM_START, &learner->shape, sizeof learner->shape);
    return (Checkpoint){state->rounds_done,
                        checksum_add(identity, state->rules, state->rule_count * sizeof(Rule)),
                        {{state->reports, ((size_t)state->rounds_done + 1) * sizeof(RoundReport)},
                         {state->average, learner->model.size * sizeof(float)}}};
}

static bool restore(LearnState *state, const LearnSettings *settings, const char *path, Error *error) {
    CheckpointHead head;
    if (!checkpoint_read_head(path, &head, error)) {
        return false;
    }
    state->rounds_done = (int)(head.runs_done % (MAX_ROUNDS + 1)); // more would fail the checksum
    state->reports = heap_resize(state->reports, (size_t)state->rounds_done + 1, sizeof(RoundReport));
    const Checkpoint checkpoint = checkpoint_of(state);
    if (head.identity != checkpoint.identity) {
        return error_set(error, "%s is for another shape or other rules; begin a new folder with --from %s",
                         path, settings->out);
    }
    return checkpoint_restore(path, &checkpoint, &state->trainer, error);
}

// The rounds are then counted from the first, whose rate would undo what the networks have learned.
static bool may_lack_checkpoint(const LearnSettings *settings, const char *path, Error *error) {
    return settings->afresh == 0 || settings->round <= 1 ||
           !has_learned(settings, settings->leagues.items[0].rule) ||
           error_set(error, "%s is missing; to go on from the networks, give --afresh 0", path);
}

// Until new layers have had a step, the start stands for the run.
static bool is_untrained(const LearnState *state, const LearnSettings *settings) {
    return settings->afresh > 0 && !state->reports[0].steps;
}

bool learn_state_open(LearnState *state, LearnSettings *settings, Error *error) {
    const Path checkpoint = path_join(settings->out, CHECKPOINT_NAME);
    state->reports = heap_allocate(1, sizeof(RoundReport));
    state->rule_count = learn_rules(settings, state->rules);
    settings->parts = settings->shard.parts > settings->parts ? settings->shard.parts : settings->parts;
    return take_folder(state, settings, error) && load_newest(state, settings, error) &&
           create_trainer(state, settings, jobs_count(settings->jobs), error) &&
           (file_exists(checkpoint.text) ? restore(state, settings, checkpoint.text, error)
                                         : may_lack_checkpoint(settings, checkpoint.text, error)) &&
           (settings->saved || learn_settings_save(settings, error)) &&
           (is_untrained(state, settings) || learn_state_publish(state, settings, error)) &&
           learn_state_save(state, settings, error);
}

void learn_state_close(LearnState *state) {
    if (state->trainer.learner) {
        trainer_free(&state->trainer);
    }
    if (state->lock) {
        fclose(state->lock);
    }
    weight_set_free(&state->weights);
    free(state->average);
    free(state->reports);
}

bool learn_state_publish(LearnState *state, const LearnSettings *settings, Error *error) {
    weight_set_free(&state->weights);
    for (int i = 0; i < state->rule_count; i++) {
        const Rule rule = state->rules[i];
        state->weights.by_rule[rule] = learner_export(state->trainer.learner, rule, state->average);
        if (!weights_save(state->weights.by_rule[rule],
                          learn_weights_path(settings->out, "network", rule).text, true, error)) {
            return false;
        }
    }
    return true;
}

void learn_state_next_round(LearnState *state) {
    state->rounds_done++;
    state->reports = heap_resize(state->reports, (size_t)state->rounds_done + 1, sizeof(RoundReport));
    state->reports[state->rounds_done] = (RoundReport){0};
}

bool learn_state_save(LearnState *state, LearnSettings *settings, Error *error) {
    settings->round = state->rounds_done + 1;
    const Checkpoint checkpoint = checkpoint_of(state);
    return checkpoint_save(path_join(settings->out, CHECKPOINT_NAME).text, &checkpoint, &state->trainer,
                           error) &&
           learn_settings_save(settings, error);
}
