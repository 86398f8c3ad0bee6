// `sente selfplay` and `train`, run as a user would.
#include "tests/support/suite.h"
#include "tests/support/workbench.h"
#include "tools/selfplay/games.h"

#include <stdlib.h>
#include <string.h>

#define SELFPLAY "sente selfplay --size 9 --nodes 60 --option evaluation=classic "
#define TRAIN "sente train --evaluation pattern --jobs 2 --batch 8 "

static void succeed(const char *command) {
    Run run = workbench_run("%s", command);
    ck_assert_msg(run.status == 0, "%s: status %d: %s", command, run.status, run.errors);
}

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

    // A plot that cannot be written ends the run just after its first checkpoint.
    assert_refused(TRAIN "--out resumed --epochs 12 --plot no/such.svg games", "no/such.svg");
    assert_refused(TRAIN "--out resumed --epochs 13 games", "other games or settings");
    ck_assert_int_eq(count_occurrences(workbench_run(TRAIN "--out resumed --epochs 12 games").out, "epoch "),
                     11);
    succeed("cmp straight resumed && test ! -e resumed.checkpoint");

    assert_refused(TRAIN "--out games games", "would be lost");
    succeed(SELFPLAY "--out renju --rule renju --games 1");
    assert_refused(TRAIN "--out mixed games renju", "each rule has its own weights");
    assert_refused(TRAIN "--out few renju", "too few games");
}
END_TEST

Suite *test_suite(void) {
    return suite_of("training runs",
                    (const TTest *[]){threads_shards_and_kills_do_not_change_the_games,
                                      any_damaged_byte_is_noticed,
                                      training_learns_resumes_and_makes_weights_that_play, NULL});
}
