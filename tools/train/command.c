// `sente train`: fits an evaluation's weights to training games.
#include "tools/commands.h"

#include "base/checksum.h"
#include "tools/cli/jobs.h"
#include "tools/cli/progress.h"
#include "tools/cli/system.h"
#include "tools/train/plot.h"

#include <inttypes.h>
#include <stdlib.h>

typedef struct {
    const char *out, *evaluation, *from, *plot;
    Schedule schedule;
    int64_t jobs;
    TextList files;
} Settings;

#define FIELD(name) offsetof(Settings, name)

static const Flag FLAGS[] = {
    {"out", "FILE", &FLAG_TEXT, FIELD(out), NULL, "the weight file to write", 0, 0, false},
    {"evaluation", "NAME", &FLAG_TEXT, FIELD(evaluation), "network", "network or pattern", 0, 0, false},
    {"from", "FILE", &FLAG_TEXT, FIELD(from), NULL, "weights to start from, of any rule", 0, 0, false},
    {"epochs", "N", &FLAG_INTEGER, FIELD(schedule.epochs), "4", "passes over the games", 1, MAX_EPOCHS,
     false},
    {"batch", "N", &FLAG_INTEGER, FIELD(schedule.batch), "16", "games for each step", 1, 4096, false},
    {"rate", "X", &FLAG_REAL, FIELD(schedule.rate), "0.005", "the highest learning rate", 1e-6, 0.1, false},
    {"decay", "X", &FLAG_REAL, FIELD(schedule.decay), "1", "how hard weights are pulled to their start", 0, 5,
     false},
    {"hindsight", "X", &FLAG_REAL, FIELD(schedule.hindsight), "0.7", "0 learns search scores, 1 results", 0,
     1, false},
    {"seed", "N", &FLAG_INTEGER, FIELD(schedule.seed), "1", "for the starting weights and the order", 0, 1e15,
     false},
    {"plot", "FILE", &FLAG_TEXT, FIELD(plot), NULL, "where to draw the losses; OUT.svg if left out", 0, 0,
     true},
    {"jobs", "N", &FLAG_INTEGER, FIELD(jobs), "0", "threads; 0 is one for each core", 0, MAX_JOBS, true},
    {0},
};

static Path beside(const char *path, const char *suffix) {
    Path sibling;
    snprintf(sibling.text, sizeof sibling.text, "%s%s", path, suffix);
    return sibling;
}

static bool keep_going(void *progress, int64_t games_done) {
    if (progress_due(progress)) {
        progress_show(progress, games_done, "");
    }
    return !system_interrupted();
}

static bool report_epoch(const Trainer *trainer, const Settings *settings, Error *error) {
    const EpochReport *report = &trainer->reports[trainer->epochs_done - 1];
    const Losses *held_out = &report->held_out;
    printf("epoch %d: value %.5f, held out %.5f; policy %.4f, held out %.4f; best move first %.1f%%",
           trainer->epochs_done, losses_value(&report->training), losses_value(held_out),
           losses_policy(&report->training), losses_policy(held_out),
           held_out->policies ? 100.0 * (double)held_out->first_choices / (double)held_out->policies : 0);
    if (report->training.risk > 0) {
        printf("; risk %.4f, held out %.4f", losses_risk(&report->training), losses_risk(held_out));
    }
    putchar('\n');
    fflush(stdout);
    Buffer svg = {0};
    plot_losses(trainer->reports, trainer->epochs_done, &svg);
    Path path = settings->plot ? beside(settings->plot, "") : beside(settings->out, ".svg");
    bool written = file_write(path.text, &svg, error);
    buffer_free(&svg);
    return written;
}

static bool write_weights(Model *model, const char *path, Error *error) {
    model_fold(model, true);
    Weights *weights = model_export(model);
    bool written =
        file_write(path, &(Buffer){.bytes = (char *)weights, .length = weights_size(weights)}, error);
    free(weights);
    return written;
}

static Status run_epochs(Trainer *trainer, const Settings *settings, uint64_t identity, Error *error) {
    Path checkpoint = beside(settings->out, ".checkpoint");
    if (file_exists(checkpoint.text) && !trainer_resume(trainer, checkpoint.text, identity, error)) {
        return STATUS_ERROR;
    }
    int64_t games = trainer->corpus->training.count;
    printf("%" PRId64 " positions; %" PRId64 " games to learn from, %" PRId64 " held out\n",
           trainer->corpus->positions, games, trainer->corpus->held_out.count);
    Progress progress =
        progress_start("games", trainer->epochs_done * games, settings->schedule.epochs * games);
    system_catch_interrupts();
    while (trainer->epochs_done < settings->schedule.epochs) {
        int epoch = trainer->epochs_done;
        bool sound = trainer_run_epoch(trainer, keep_going, &progress, error);
        progress_clear(&progress);
        if (sound && trainer->epochs_done == epoch) {
            return STATUS_INTERRUPTED;
        }
        if (!sound || !trainer_save(trainer, checkpoint.text, identity, error) ||
            !report_epoch(trainer, settings, error)) {
            return STATUS_ERROR;
        }
    }
    if (!write_weights(&trainer->learner->model, settings->out, error)) {
        return STATUS_ERROR;
    }
    file_remove(checkpoint.text);
    return STATUS_OK;
}

static Status train(const Settings *settings, Evaluation evaluation, Corpus *corpus, const Weights *earlier,
                    Error *error) {
    Rule rule = weights_rule(corpus->files[0].rule);
    Learner *learner =
        evaluation == EVALUATION_PATTERN ? pattern_learner_create(rule) : network_learner_create(rule);
    model_begin(&learner->model, earlier, &(Random){(uint64_t)settings->schedule.seed});
    Trainer *trainer = trainer_create(learner, corpus, settings->schedule, jobs_count(settings->jobs));
    uint64_t identity = checksum_add(corpus->fingerprint + evaluation + (earlier ? earlier->checksum : 0),
                                     &settings->schedule, sizeof settings->schedule);
    Status status = run_epochs(trainer, settings, identity, error);
    trainer_destroy(trainer);
    model_free(&learner->model);
    free(learner);
    return status;
}

static bool check_settings(const Settings *settings, Evaluation *evaluation, Error *error) {
    *evaluation = text_equals(settings->evaluation, "pattern") ? EVALUATION_PATTERN : EVALUATION_NETWORK;
    if (!text_equals(settings->evaluation, EVALUATION_NAMES[*evaluation])) {
        return error_set(error, "--evaluation must be network or pattern, not \"%.40s\"",
                         settings->evaluation);
    }
    if (!settings->out || !settings->files.count) {
        return error_set(error, settings->out ? "name at least one file of games" : "--out FILE is missing");
    }
    // Games take hours to make, and a slip of the hand should not cost them.
    GameFile games = {0};
    Error ignored;
    bool holds_games = game_file_open(&games, settings->out, false, &ignored);
    game_file_close(&games);
    return !holds_games ||
           error_set(error, "--out %s is a file of games, which would be lost", settings->out);
}

static Status run_train(int argc, char **argv, Error *error) {
    Settings settings = {0};
    Evaluation evaluation = EVALUATION_NETWORK;
    if (!flags_parse(FLAGS, &settings, argc, argv, &settings.files, error) ||
        !check_settings(&settings, &evaluation, error)) {
        return STATUS_ERROR;
    }
    Weights *earlier = settings.from ? weights_load(settings.from, evaluation, error) : NULL;
    if (settings.from && !earlier) {
        return STATUS_ERROR;
    }
    Corpus corpus;
    bool opened = corpus_open(&corpus, settings.files.items, settings.files.count, error);
    Status status = opened ? train(&settings, evaluation, &corpus, earlier, error) : STATUS_ERROR;
    corpus_close(&corpus);
    free(earlier);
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
