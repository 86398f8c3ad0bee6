// What commands read as they run. The first byte chooses: `p` and `r` for lines typed into `sente play` and
// `sente replay`, `t` for the tuner's files, and `c` for damage to the trainer's checkpoint.
#include "tests/fuzz/support.h"
#include "tools/commands.h"
#include "tools/train/checkpoint.h"
#include "tools/tune/state.h"

#include <stdlib.h>
#include <unistd.h>

// Runs in the fuzzer's own folder, with its output thrown away.
static Status run(const Command *command, char **arguments) {
    int count = 0;
    while (arguments[count]) {
        count++;
    }
    Path home;
    Error error = {""};
    require(getcwd(home.text, sizeof home.text) && chdir(fuzz_folder()) == 0);
    int output = dup(STDOUT_FILENO);
    require(output >= 0 && freopen("/dev/null", "w", stdout));
    Status status = command->run(count, arguments, &error);
    fuzz_verdict(status != STATUS_ERROR, &error);
    require(fflush(stdout) == 0 && dup2(output, STDOUT_FILENO) >= 0 && close(output) == 0);
    require(chdir(home.text) == 0);
    return status;
}

static void type(const uint8_t *data, size_t size) {
    enum { MAX_TYPED = 200 };
    char typed[MAX_TYPED] = "";
    size = size < MAX_TYPED ? size : MAX_TYPED;
    for (size_t i = 0; i < size; i++) {
        // `save` must not reach another folder.
        typed[i] = (char)(data[i] == '/' ? '_' : data[i]);
    }
    require(freopen(fuzz_file("typed", typed, size).text, "rb", stdin));
}

// Whatever is typed, the game that it leaves can be taken up again.
static void try_play(const uint8_t *data, size_t size) {
    type(data, size);
    Status status = run(&PLAY_COMMAND, (char *[]){"--rule=renju", "--size=9", "--nodes=30", "--seed=1",
                                                  "--save=game.sgf", "--force", NULL});
    type(data, 0);
    require(status != STATUS_OK ||
            run(&PLAY_COMMAND, (char *[]){"game.sgf", "--nodes=30", NULL}) == STATUS_OK);
}

static void try_replay(const uint8_t *data, size_t size) {
    static const char GAMES[] =
        "(;GM[4]SZ[9];B[ee](;W[dd];B[cc])(;W[ff](;B[aa])(;B[bb])))(;GM[4]SZ[5];B[cc])";
    fuzz_file("games.sgf", GAMES, sizeof GAMES - 1);
    type(data, size);
    run(&REPLAY_COMMAND, (char *[]){"games.sgf", NULL});
}

// A state that is accepted is saved as one that is accepted too.
static void try_tuning(const uint8_t *data, size_t size) {
    static const Flag flags[] = {{"pairs", "N", &FLAG_INTEGER, 0, "1", .min = 1, .max = 9}, {0}};
    int64_t pairs = 1;
    Path path = fuzz_file("tuning.json", data, size);
    TuningState state = {path.text, flags, &pairs, sizeof pairs, false};
    Spsa spsa = {0};
    TunedList listed = {0};
    const TextList all = {0};
    Error error = {""};
    fuzz_verdict(tuned_list_read(&listed, path.text, &all, &error), &error);
    require(tuned_list_of_sente(&spsa.tuned, &(Limits){0}, false, &all, &error));
    if (fuzz_verdict(tuning_state_restore(&state, &spsa, &error), &error)) {
        require(tuning_state_save(&state, &spsa, &error) && tuning_state_restore(&state, &spsa, &error));
    }
}

static const Checkpoint CHECKPOINT = {.runs_done = 1, .identity = 1};

static bool resumes(Trainer *trainer, const void *bytes, size_t size) {
    Error error = {""};
    return fuzz_verdict(
        checkpoint_restore(fuzz_file("checkpoint", bytes, size).text, &CHECKPOINT, trainer, &error), &error);
}

// The input's bits are flipped in a sound checkpoint, which passes only if there are none.
static void try_checkpoint(const uint8_t *data, size_t size) {
    Trainer trainer = trainer_create(pattern_learner_create(RULE_FREESTYLE), 0, 1);
    Path path = path_join(fuzz_folder(), "sound");
    Buffer file = {0};
    Error error;
    require(checkpoint_save(path.text, &CHECKPOINT, &trainer, &error) &&
            file_read(path.text, 1 << 24, &file, &error));
    require(file.length > 0);
    bool damaged = false;
    for (size_t i = 0; i < size && i < file.length; i++) {
        file.bytes[i] = (char)(file.bytes[i] ^ data[i]);
        damaged |= data[i] != 0;
    }
    require(resumes(&trainer, file.bytes, file.length) == !damaged);
    require(!resumes(&trainer, file.bytes, size % file.length));
    buffer_free(&file);
    trainer_free(&trainer);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    uint8_t use = size ? data[0] : 0;
    if (use == 'p') {
        try_play(data + 1, size - 1);
    } else if (use == 'r') {
        try_replay(data + 1, size - 1);
    } else if (use == 't') {
        try_tuning(data + 1, size - 1);
    } else if (use == 'c') {
        try_checkpoint(data + 1, size - 1);
    }
    return 0;
}
