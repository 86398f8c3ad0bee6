// `sente train`: fits an evaluation's weights to training games.
#include "tools/commands.h"

#include "base/checksum.h"
#include "base/heap.h"
#include "tools/cli/jobs.h"
#include "tools/cli/system.h"
#include "tools/train/checkpoint.h"
#include "tools/train/epochs.h"
#include "tools/train/judge.h"
#include "tools/train/plot.h"
#include "tools/train/shape_flags.h"

#include <inttypes.h>
#include <stdlib.h>

typedef struct {
    const char *out, *evaluation, *from, *plot;
    Schedule schedule;
    ShapeFlags shape;
    int64_t jobs;
    bool force;
    TextList tests, files;
} Settings;

#define FIELD(name) offsetof(Settings, name)

static const Flag FLAGS[] = {
    {"out", "FILE", &FLAG_TEXT, FIELD(out), NULL, "the weight file to write", 0, 0, false},
    {"evaluation", "NAME", &FLAG_TEXT, FIELD(evaluation), "network", "network or pattern", 0, 0, false},
    {"from", "FILE", &FLAG_TEXT, FIELD(from), NULL, "weights to start from, of any rule", 0, 0, false},
    SHAPE_FLAGS(FIELD(shape)),
    {"epochs", "N", &FLAG_INTEGER, FIELD(schedule.epochs), "4", "passes over the games", 1, MAX_EPOCHS,
     false},
    {"batch", "N", &FLAG_INTEGER, FIELD(schedule.batch), "16", "games for each step", 1, 4096, false},
    {"rate", "X", &FLAG_REAL, FIELD(schedule.rate), "0.005", "the highest learning rate", 1e-6, 0.1, false},
    {"decay", "X", &FLAG_REAL, FIELD(schedule.decay), "1", "how hard weights are pulled to their start", 0, 5,
     false},
    {"hindsight", "X", &FLAG_REAL, FIELD(schedule.lambda), "0.7", "0 learns search scores, 1 results", 0, 1,
     false},
    {"seed", "N", &FLAG_INTEGER, FIELD(schedule.seed), "1", "for the starting weights and the order", 0, 1e15,
     false},
    {"plot", "FILE", &FLAG_TEXT, FIELD(plot), NULL, "where to draw the losses; OUT.svg if left out", 0, 0,
     true},
    {"test", "FILE", &FLAG_LIST, FIELD(tests), NULL, "games to show the losses on after each epoch", 0, 0,
     true},
    {"force", NULL, &FLAG_SWITCH, FIELD(force), NULL, "replace the weights and the plot if they exist", 0, 0,
     true},
    {"jobs", "N", &FLAG_INTEGER, FIELD(jobs), "0", "threads; 0 is one for each core", 0, MAX_JOBS, true},
    {0},
};

static Path beside(const char *path, const char *suffix) {
    Path sibling;
    snprintf(sibling.text, sizeof sibling.text, "%s%s", path, suffix);
    return sibling;
}

typedef struct {
    Settings settings;
    Evaluation evaluation;
    Path checkpoint, plot;
    CheckpointHead resumed; // zeros in a new run
    Weights *earlier;       // or NULL
    Dataset dataset;
    TestSets tests;
    Trainer trainer;
    int epochs_done;
    EpochReport reports[MAX_EPOCHS];
} Run;

static double plotted_loss(const void *reports, int panel, int curve, int epoch) {
    const EpochReport *report = (const EpochReport *)reports + epoch;
    return (panel == 0   ? losses_value
            : panel == 1 ? losses_policy
                         : losses_risk)(curve ? &report->held_out : &report->training);
}

static bool report_epoch(const Run *run, UnitCount units, Error *error) {
    static const Panel panels[] = {{"Value loss", {"training", "held out"}, 4},
                                   {"Policy loss", {"training", "held out"}, 4},
                                   {"Risk loss", {"training", "held out"}, 4}};
    const EpochReport *report = &run->reports[run->epochs_done - 1];
    const Losses *held_out = &report->held_out;
    const bool is_network = run->evaluation == EVALUATION_NETWORK;
    printf("epoch %d: value %.5f, held out %.5f; policy %.4f, held out %.4f; best move first %.1f%%",
           run->epochs_done, losses_value(&report->training), losses_value(held_out),
           losses_policy(&report->training), losses_policy(held_out), losses_first_choices(held_out));
    if (is_network) {
        printf("; risk %.4f, held out %.4f; %d of %d units were dead", losses_risk(&report->training),
               losses_risk(held_out), units.dead, units.count);
    }
    putchar('\n');
    Buffer svg = {0};
    plot_draw(&(Plot){panels, 2 + is_network, "epoch", run->epochs_done, plotted_loss, run->reports}, &svg);
    bool written = file_write(run->plot.text, &svg, error);
    buffer_free(&svg);
    return written;
}

// Version 2 knew neither the labels nor shapes.
static Checkpoint checkpoint_of(Run *run, uint32_t version) {
    const Schedule *schedule = &run->settings.schedule;
    const Dataset *dataset = &run->dataset;
    uint64_t identity =
        checksum_add(dataset->moves_hash + run->evaluation + (run->earlier ? run->earlier->checksum : 0),
                     schedule, sizeof *schedule);
    if (version == CHECKPOINT_VERSION) {
        identity =
            checksum_add(identity + dataset->labels_hash, &run->trainer.learner->shape, sizeof(NetworkShape));
    }
    return (Checkpoint){
        run->epochs_done, identity, {{run->reports, (size_t)schedule->epochs * sizeof(EpochReport)}}};
}

static bool resume(Run *run, Error *error) {
    const Checkpoint checkpoint = checkpoint_of(run, run->resumed.version);
    run->epochs_done = (int)run->resumed.runs_done;
    run->trainer.optimiser.steps = run->epochs_done * epoch_steps(&run->dataset, &run->settings.schedule);
    return checkpoint_restore(run->checkpoint.text, &checkpoint, &run->trainer, error);
}

static Weights *export_weights(Run *run) {
    return learner_export(run->trainer.learner, run->dataset.rule, trainer_weights(&run->trainer));
}

static Status run_epoch(Run *run, Progress *progress, Error *error) {
    const Dataset *dataset = &run->dataset;
    const Schedule *schedule = &run->settings.schedule;
    EpochReport *report = &run->reports[run->epochs_done];
    UnitCount units;
    if (!epoch_run(&run->trainer, dataset, schedule, run->epochs_done, progress, &report->training, &units)) {
        return STATUS_INTERRUPTED;
    }
    WeightSet weights = {0};
    weights.by_rule[dataset->rule] = export_weights(run);
    report->held_out = judge_games(&weights, (GameSpan){dataset->held_out, dataset->held_out_count},
                                   (float)schedule->lambda, run->trainer.jobs);
    run->epochs_done++;
    const Checkpoint checkpoint = checkpoint_of(run, CHECKPOINT_VERSION);
    bool done = checkpoint_save(run->checkpoint.text, &checkpoint, &run->trainer, error) &&
                report_epoch(run, units, error);
    if (done) {
        judge_test_sets(&weights, &run->tests, run->trainer.jobs);
    }
    weight_set_free(&weights);
    return done ? STATUS_OK : STATUS_ERROR;
}

static Status run_epochs(Run *run, Error *error) {
    const int64_t games = run->dataset.training_count;
    const int64_t epochs = run->settings.schedule.epochs;
    printf("%" PRId64 " positions; %" PRId64 " games to learn from, %" PRId64 " held out\n",
           run->dataset.positions, games, run->dataset.held_out_count);
    Progress progress = progress_start("games", run->epochs_done * games, epochs * games);
    system_catch_interrupts();
    while (run->epochs_done < epochs) {
        Status status = run_epoch(run, &progress, error);
        if (status != STATUS_OK) {
            return status;
        }
    }
    Weights *weights = export_weights(run);
    bool written = weights_save(weights, run->settings.out, run->settings.force, error);
    weights_destroy(weights);
    if (written) {
        file_remove(run->checkpoint.text);
    }
    return written ? STATUS_OK : STATUS_ERROR;
}

// NULL on failure.
static Learner *create_learner(const Run *run, Error *error) {
    const Rule rule = run->dataset.rule;
    if (run->evaluation == EVALUATION_PATTERN) {
        return pattern_learner_create(rule);
    }
    NetworkShape shape =
        weights_layout(run->earlier ? run->earlier : weights_embedded(run->evaluation, rule)).shape;
    if (run->resumed.version && run->resumed.version < CHECKPOINT_VERSION) {
        shape = FORMAT_3_SHAPE;
    }
    bool fits = shape_choose(&run->settings.shape, shape, &shape, error) &&
                (!run->earlier || shape_holds(shape, run->earlier, run->settings.from, error));
    return fits ? network_learner_create(shape, &rule, 1) : NULL;
}

static Status train(Run *run, Error *error) {
    const Settings *settings = &run->settings;
    Learner *learner = create_learner(run, error);
    if (!learner) {
        return STATUS_ERROR;
    }
    if (run->earlier) {
        learner_import(learner, run->dataset.rule, run->earlier);
    } else {
        model_restart(&learner->model, &(Random){(uint64_t)settings->schedule.seed});
    }
    run->trainer = trainer_create(learner, (float)settings->schedule.lambda, jobs_count(settings->jobs));
    Status status = !run->resumed.version || resume(run, error) ? run_epochs(run, error) : STATUS_ERROR;
    trainer_free(&run->trainer);
    return status;
}

// The plot of an interrupted run is its own to replace.
static bool check_outputs(const Run *run, Error *error) {
    const Settings *settings = &run->settings;
    const PathList outputs = PATHS(settings->out, run->plot.text, run->checkpoint.text);
    return file_check_outputs(outputs, (PathList){settings->files.items, settings->files.count}, true,
                              error) &&
           file_check_outputs(outputs, (PathList){settings->tests.items, settings->tests.count}, true,
                              error) &&
           file_check_outputs(outputs, PATHS(settings->from), true, error) &&
           file_check_outputs(PATHS(settings->out, run->resumed.version ? NULL : run->plot.text), PATHS(NULL),
                              settings->force, error);
}

static bool prepare(Run *run, Error *error) {
    const Settings *settings = &run->settings;
    run->evaluation = text_equals(settings->evaluation, "pattern") ? EVALUATION_PATTERN : EVALUATION_NETWORK;
    if (!text_equals(settings->evaluation, EVALUATION_NAMES[run->evaluation])) {
        return error_set(error, "--evaluation must be network or pattern, not \"%.40s\"",
                         settings->evaluation);
    }
    if (!settings->out || !settings->files.count) {
        return error_set(error, settings->out ? "name at least one file of games" : "--out FILE is missing");
    }
    run->checkpoint = beside(settings->out, ".checkpoint");
    run->plot = settings->plot ? beside(settings->plot, "") : beside(settings->out, ".svg");
    if ((file_exists(run->checkpoint.text) &&
         !checkpoint_read_head(run->checkpoint.text, &run->resumed, error)) ||
        !check_outputs(run, error)) {
        return false;
    }
    run->earlier = settings->from ? weights_load(settings->from, run->evaluation, error) : NULL;
    return (!settings->from || run->earlier) && test_sets_read(&run->tests, &settings->tests, error) &&
           dataset_read(&run->dataset, &settings->files, error);
}

static Status run_train(int argc, char **argv, Error *error) {
    Run *run = heap_allocate(1, sizeof *run);
    bool ready =
        flags_parse(FLAGS, &run->settings, argc, argv, &run->settings.files, error) && prepare(run, error);
    Status status = ready ? train(run, error) : STATUS_ERROR;
    dataset_free(&run->dataset);
    test_sets_free(&run->tests);
    weights_destroy(run->earlier);
    free(run);
    return status;
}

const Command TRAIN_COMMAND = {
    .name = "train",
    .summary = "fit an evaluation's weights to training games",
    .usage = "--out FILE [FLAG]... GAMES...",
    .flags = FLAGS,
    .examples = "  sente train --out freestyle.bin freestyle-*.games\n"
                "  sente train --out renju.bin --from freestyle.bin renju.games\n"
                "  pbrain-sente --weights renju.bin\n\n"
                "The same command goes on from the last whole epoch of an interrupted run.\n",
    .run = run_train,
};
