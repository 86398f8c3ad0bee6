// `sente selfplay` and `train`, run as a user would.
#include "base/checksum.h"
#include "eval/weights.h"
#include "tests/support/suite.h"
#include "tests/support/workbench.h"
#include "tools/selfplay/games.h"

#include <stdlib.h>
#include <string.h>

#define SELFPLAY "sente selfplay --size 9 --nodes 60 --option evaluation=classic "
#define TRAIN "sente train --evaluation pattern --jobs 2 --batch 8 "

// A checksum of the file's games, whatever their order.
static uint64_t contents(const char *path) {
    GameFile file;
    TrainingGame game;
    Error error;
    uint64_t sum = 0;
    ck_assert(game_file_open(&file, path, false, &error));
    while (game_file_read(&file, &game, &error) == READ_GAME) {
        uint64_t hash = 4 * game.number + game.winner;
        for (int i = 0; i < game.length; i++) {
            hash = hash * 1000003 + (uint64_t)(game.turns[i].played + 2048 * game.turns[i].score);
        }
        sum += hash;
    }
    game_file_close(&file);
    return sum;
}

START_TEST(threads_shards_and_kills_do_not_change_the_games) {
    workbench_enter();
    succeed(SELFPLAY "--out whole --games 12 --jobs 1");
    succeed(SELFPLAY "--out a --games 12 --jobs 3 --shard 1/2 && " SELFPLAY "--out b --games 12 --shard 2/2");
    ck_assert(contents("whole") == contents("a") + contents("b") && contents("a") != contents("b"));

    succeed("head -c $(($(wc -c < whole) - 300)) whole > torn && " SELFPLAY "--out torn --games 12 --jobs 1");
    succeed("cmp whole torn");
    assert_refused(SELFPLAY "--out whole --games 20 --seed 2", "seed is 1 there and 2 here");
}
END_TEST

START_TEST(any_damaged_byte_is_noticed) {
    workbench_enter();
    succeed(SELFPLAY "--out good --games 2 --jobs 1");
    Buffer bytes = {0};
    Error error;
    ck_assert(file_read("good", 1 << 20, &bytes, &error));
    for (size_t i = 0; i < bytes.length; i++) {
        bytes.bytes[i] ^= 0x10;
        FILE *copy = fopen("bad", "wb");
        fwrite(bytes.bytes, 1, bytes.length, copy);
        fclose(copy);
        bytes.bytes[i] ^= 0x10;
        GameFile file;
        TrainingGame game;
        ReadResult result = game_file_open(&file, "bad", false, &error) ? READ_GAME : READ_DAMAGED;
        while (result == READ_GAME) {
            result = game_file_read(&file, &game, &error);
        }
        ck_assert_msg(result == READ_DAMAGED, "byte %zu", i);
        game_file_close(&file);
    }
    buffer_free(&bytes);
    succeed("cp bad kept");
    assert_refused(SELFPLAY "--out bad --games 3", "damaged at byte");
    assert_refused(TRAIN "--out weights bad", "damaged at byte");
    succeed("cmp bad kept");
}
END_TEST

// Copies the games with the same moves and other scores.
static void relabel(const char *path, const char *copy_path) {
    GameFile file;
    GameFile copy;
    TrainingGame game;
    Error error;
    ck_assert(game_file_open(&file, path, false, &error) &&
              game_file_create(copy_path, file.rule, file.size, "{}", &error) &&
              game_file_open(&copy, copy_path, true, &error) && game_file_cut(&copy, &error));
    while (game_file_read(&file, &game, &error) == READ_GAME) {
        game.turns[game.length - 1].score++;
        ck_assert(game_file_append(&copy, &game, &error));
    }
    game_file_close(&copy);
    game_file_close(&file);
}

static double held_out_policy(const char *report, const char *epoch) {
    const char *line = strstr(report, epoch);
    ck_assert_ptr_nonnull(line);
    return strtod(strstr(strstr(line, "policy"), "held out") + strlen("held out"), NULL);
}

START_TEST(training_learns_resumes_and_makes_weights_that_play) {
    workbench_enter();
    succeed(SELFPLAY "--out games --games 160");
    Run run = workbench_run(TRAIN "--out straight --epochs 12 games");
    ck_assert_double_lt(held_out_policy(run.out, "epoch 12:"), 0.9 * held_out_policy(run.out, "epoch 1:"));
    assert_contains(workbench_read("straight.svg"), "Policy loss");
    assert_contains(
        workbench_run(
            "printf 'START 9\\nTURN 4,4\\n' | pbrain-sente --max_depth 3 --evaluation pattern --weights straight")
            .out,
        "MESSAGE depth 3-");

    // A pipe that nobody reads ends the run just after its first checkpoint.
    workbench_run("mkfifo pipe && exec 3<>pipe 4>pipe 3<&- && " TRAIN "--out resumed --epochs 12 games >&4");
    relabel("games", "relabelled");
    assert_refused(TRAIN "--out resumed --epochs 12 relabelled", "other games or settings");
    assert_refused(TRAIN "--out resumed --epochs 13 games", "other games or settings");
    ck_assert_int_eq(count_occurrences(workbench_run(TRAIN "--out resumed --epochs 12 games").out, "epoch "),
                     11);
    succeed("cmp straight resumed && test ! -e resumed.checkpoint");

    succeed(SELFPLAY "--out renju --rule renju --games 1");
    assert_refused(TRAIN "--out mixed games renju", "each rule has its own weights");
    assert_refused(TRAIN "--out few renju", "too few games");
}
END_TEST

START_TEST(training_replaces_nothing_unasked) {
    workbench_enter();
    succeed(SELFPLAY "--out games --games 80 && cp games kept && echo mine > notes");
    assert_refused(TRAIN "--out games --force games", "games");
    assert_refused(TRAIN "--out new --plot ./games --force games", "games");
    assert_refused(TRAIN "--out notes games", "--force");
    assert_refused(TRAIN "--out new --plot notes games", "--force");
    assert_refused(TRAIN "--out new --plot no/such.svg games", "no/such.svg");
    assert_refused(TRAIN "--out new --test notes games", "not a file of Sente's training games");
    succeed("cmp games kept && grep -q mine notes && test ! -e new && test ! -e new.checkpoint");
    assert_contains(workbench_run(TRAIN "--out notes --force --epochs 1 --test games games").out,
                    "  games: value 0.");
    succeed("! grep -q mine notes");
}
END_TEST

START_TEST(selfplay_notices_that_its_weights_changed) {
#define WITH_WEIGHTS                                                                                         \
    "sente selfplay --size 9 --nodes 60 --out games --option evaluation=pattern --option weights=own "
    workbench_enter();
    succeed(SELFPLAY "--out first --games 80 && " TRAIN "--out own --epochs 1 first && " WITH_WEIGHTS
                     "--games 2");
    succeed(WITH_WEIGHTS "--games 3 && " TRAIN "--out own --force --epochs 2 first");
    assert_refused(WITH_WEIGHTS "--games 4", "begun with other weights");
    assert_contains(workbench_run(WITH_WEIGHTS "--games 4 --force").out, "4 of 4 games");
    assert_refused(WITH_WEIGHTS "--games 4 --rule renju", "freestyle");
}
END_TEST

START_TEST(varied_openings_have_unequal_counts_and_crowded_boards) {
    workbench_enter();
    succeed(
        "sente selfplay --out games --size 20 --nodes 10 --varied 1 --games 60 --option evaluation=classic");
    GameFile file;
    TrainingGame game;
    Error error;
    int most_passes = 0;
    int most_stones = 0;
    ck_assert(game_file_open(&file, "games", false, &error));
    while (game_file_read(&file, &game, &error) == READ_GAME) {
        int passes = 0;
        for (int ply = 0; ply < game.length; ply++) {
            passes += game.turns[ply].played == PASS;
        }
        int stones = game.length - game_positions(&game) - passes;
        most_passes = passes > most_passes ? passes : most_passes;
        most_stones = stones > most_stones ? stones : most_stones;
    }
    ck_assert_int_gt(most_passes, 30);
    ck_assert_int_gt(most_stones, 100);
    game_file_close(&file);
}
END_TEST

static void add_number(Buffer *bytes, uint64_t value, size_t count) {
    buffer_add_bytes(bytes, &value, count);
}

static void add_checksum(Buffer *bytes, size_t from, size_t count) {
    add_number(bytes, checksum_add(CHECKSUM_START, bytes->bytes + from, bytes->length - from), count);
}

// Writes Renju games in version 1, and returns the hash by which a checkpoint of version 2 knows them.
static uint64_t write_old_games(void) {
    enum { GAMES = 100, LENGTH = 4 };
    Buffer bytes = {0};
    Error error;
    uint64_t fingerprint = 0;
    buffer_add_bytes(&bytes, "SENTEGMS\1\0\0\0\4\17\2\0{}", 18);
    add_checksum(&bytes, 0, 4);
    for (int number = 0; number < GAMES; number++) {
        const size_t start = bytes.length;
        uint64_t hash = 0;
        add_number(&bytes, (uint64_t)(EMPTY << 10 | LENGTH) << 32 | (uint64_t)number, 6);
        add_checksum(&bytes, start, 2);
        for (int ply = 0, cell = number; ply < LENGTH; ply++, cell += 17) {
            add_number(&bytes, (uint64_t)(cell << 10 | cell), 5);
            hash = random_mix(hash + (uint64_t)point_at(cell % 15, cell / 15));
        }
        add_checksum(&bytes, start, 4);
        fingerprint = random_mix(fingerprint + hash);
    }
    ck_assert(file_write("old.games", &bytes, &error));
    buffer_free(&bytes);
    return fingerprint;
}

// Of `sente train` with its default settings, after some of its four epochs. The parameters sum exactly.
static void write_old_checkpoint(const char *path, Evaluation evaluation, int floats, uint32_t epochs_done) {
    enum { HEAD_BYTES = 32, REPORT_BYTES = 96 };
    const struct {
        int64_t epochs, batch, seed;
        double rate, decay, hindsight;
    } schedule = {4, 16, 1, 0.005, 1, 0.7};
    const size_t start = HEAD_BYTES + 4 * REPORT_BYTES;
    Buffer bytes = {.length = start + 3 * sizeof(float) * floats};
    Random random = {1};
    Error error;
    bytes.bytes = calloc(1, bytes.length);
    for (int i = 0; i < floats; i++) {
        float parameter = (float)(random_below(&random, 3) - 1) / 64;
        memcpy(bytes.bytes + start + i * sizeof parameter, &parameter, sizeof parameter);
    }
    const uint64_t head[] = {
        (uint64_t)epochs_done << 32 | 2,
        checksum_add(write_old_games() + evaluation, &schedule, sizeof schedule),
        checksum_add(CHECKSUM_START + epochs_done, bytes.bytes + HEAD_BYTES, bytes.length - HEAD_BYTES)};
    memcpy(bytes.bytes, "SENTECHK", sizeof(uint64_t));
    memcpy(bytes.bytes + sizeof(uint64_t), head, sizeof head);
    ck_assert(file_write(path, &bytes, &error));
    buffer_free(&bytes);
}

// Of the part that Sente 0.1.0 had. The rest must add nothing.
static uint64_t payload_checksum(const char *path, Evaluation evaluation, size_t bytes) {
    Error error;
    Weights *weights = weights_load(path, evaluation, &error);
    ck_assert_msg(weights, "%s", error.text);
    uint64_t sum = checksum_add(CHECKSUM_START, weights->payload, bytes);
    int added = 0;
    for (size_t i = bytes; i < weights->payload_size; i++) {
        added += weights->payload[i] != 0;
    }
    ck_assert_int_eq(added, 0);
    weights_destroy(weights);
    return sum;
}

// The sums are of the weights that Sente 0.1.0 writes from the same files.
START_TEST(games_of_version_1_and_checkpoints_of_version_2_open) {
    workbench_enter();
    write_old_checkpoint("network.checkpoint", EVALUATION_NETWORK, 1123104, 4);
    write_old_checkpoint("pattern.checkpoint", EVALUATION_PATTERN, 50744, 4);
    write_old_checkpoint("unfinished.checkpoint", EVALUATION_NETWORK, 1123104, 3);
    succeed(
        "sente train --out network old.games && sente train --out pattern --evaluation pattern old.games");
    ck_assert_uint_eq(payload_checksum("network", EVALUATION_NETWORK, 1131584), 13507287183455364286U);
    ck_assert_uint_eq(payload_checksum("pattern", EVALUATION_PATTERN, 94960), 15421781748850515746U);
    const char *report = workbench_run("sente train --out unfinished old.games").out;
    assert_contains(report, "400 positions");
    assert_contains(report, "epoch 4:");
    ck_assert_int_eq(count_occurrences(report, "epoch "), 1);
}
END_TEST

Suite *test_suite(void) {
    return suite_of(
        "training runs",
        (const TTest *[]){threads_shards_and_kills_do_not_change_the_games, any_damaged_byte_is_noticed,
                          training_learns_resumes_and_makes_weights_that_play,
                          training_replaces_nothing_unasked, selfplay_notices_that_its_weights_changed,
                          varied_openings_have_unequal_counts_and_crowded_boards,
                          games_of_version_1_and_checkpoints_of_version_2_open, NULL});
}
