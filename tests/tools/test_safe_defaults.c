// With no flags, the commands neither answer under a wrong rule nor lose work.
#include "base/file.h"
#include "eval/weights.h"
#include "tests/support/suite.h"
#include "tests/support/workbench.h"

// Black, to move, wins at once with an overline, but not in Renju.
#define OVERLINE "AB[ah][bh][ch][eh][fh]AW[oa][oc]PL[B])"

START_TEST(an_unknown_rule_stops_every_command_that_judges) {
    static const char *const commands[] = {"analyse",       "explain", "review", "solve",
                                           "solve --batch", "verify",  "bench",  "play"};
    workbench_enter();
    workbench_write("club.sgf", "(;RU[Club rules 3b]" OVERLINE);
    for (size_t i = 0; i < sizeof commands / sizeof *commands; i++) {
        Run run = workbench_run("sente %s club.sgf </dev/null", commands[i]);
        assert_contains(run.errors, "the rule 'Club rules 3b'; --rule");
        ck_assert_int_eq(run.status, 2);
    }
    ck_assert(starts_with(workbench_run("sente solve club.sgf --kind vcf --rule renju").out, "none"));
    assert_contains(workbench_run("sente convert club.sgf --to sgf -").out, "RU[Club rules 3b]");
    ck_assert_int_eq(workbench_run("sente replay club.sgf --all").status, 0);
}
END_TEST

START_TEST(an_assumed_rule_is_named_and_never_saved) {
    workbench_enter();
    workbench_write("bare.sgf", "(;" OVERLINE);
    Run run = workbench_run("sente solve bare.sgf --proof proof.sgf");
    assert_contains(run.out, "rule: freestyle (assumed)");
    assert_contains(run.errors, "states no rule, so freestyle is assumed");
    ck_assert_str_eq(
        json_at(workbench_parse(workbench_run("sente solve bare.sgf --batch --json").out), "rule_assumed"),
        "true");
    ck_assert(starts_with(workbench_run("sente verify proof.sgf").out, "verified"));
    workbench_run("echo quit | sente play bare.sgf --save played.sgf");
    const char *written = workbench_run("cat proof.sgf played.sgf").out;
    ck_assert_int_eq(count_occurrences(written, "(;FF[4]"), 2);
    ck_assert_int_eq(count_occurrences(written, "RU["), 0);
}
END_TEST

START_TEST(the_flag_beats_the_files_encoding_which_beats_the_variable) {
    static const char *const cases[][2] = {
        {"sente convert plain.sgf --encoding latin1", "PB[\u00E9]"},
        {"SENTE_ENCODING=KOI8-R sente convert plain.sgf", "PB[\u0418]"},
        {"SENTE_ENCODING=latin1 sente convert koi.sgf", "PB[\u0418]"},
        {"SENTE_ENCODING=KOI8-R sente convert koi.sgf --encoding latin1", "PB[\u00E9]"},
        {"SENTE_ENCODING=KOI8-R sente convert own.json", "PB[\u00E9]"},
    };
    workbench_enter();
    workbench_write("plain.sgf", "(;PB[\xE9])");
    workbench_write("koi.sgf", "(;CA[KOI8-R]PB[\xE9])");
    workbench_write("own.json", "{\"black\": \"\u00E9\", \"moves\": []}");
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_contains(workbench_run("%s --to sgf -", cases[i][0]).out, cases[i][1]);
    }
}
END_TEST

START_TEST(convert_leaves_out_no_game_and_writes_nothing_unreadable) {
    workbench_enter();
    workbench_write("two.txt", "h8 i9 j10\nh8 h9 h10\n");
    workbench_write("lost.txt", "h8 i9 j10\noops h8 h9 h10\n");
    workbench_write("result.txt", "h8 i9 0-1\n");
    workbench_write("comment.txt", "h8 i9 # resigned\n");
    assert_refused("sente convert two.txt out.psq", "only one of the 2 games");
    assert_refused("sente convert two.txt --move 1 out.sgf", "holds 2 games; --game");
    assert_refused("sente convert lost.txt out.sgf", "a game of lost.txt cannot be read");
    assert_refused("sente convert $(yes pass | head -n 10001 | tr -d '\\n') out.sgf",
                   "could not read it back");
    ck_assert_int_eq(workbench_run("sente convert result.txt out.txt --strict").status, 1);
    ck_assert_int_eq(workbench_run("sente convert comment.txt out.txt --strict").status, 1);
    ck_assert_int_ne(workbench_run("ls out*").status, 0);
}
END_TEST

START_TEST(a_forced_batch_leaves_no_stale_proof) {
    workbench_enter();
    workbench_write("old.txt", "h8 a1 i8 a3 j8 a5\nh8 a1 i8 a3 j8 a5\n");
    workbench_write("new.txt", "h8 a1 a3\nh8 a1 i8 a3 j8 a5\n");
    ck_assert_str_eq(workbench_run("sente solve --batch old.txt --kind vcf --proof p >/dev/null; ls p").out,
                     "0001.sgf\n0002.sgf\n");
    ck_assert_str_eq(
        workbench_run("sente solve --batch new.txt --kind vcf --proof p --force >/dev/null; ls p").out,
        "0002.sgf\n");
}
END_TEST

START_TEST(errors_are_json_on_request_and_never_steer_the_terminal) {
    workbench_enter();
    workbench_write("bad.tsv", "size\tmoves\n\033[2J\th8\n");
    workbench_write("bad.json", "{\"\\u001b[2J\\u009b\": 1}");
    static const char *const commands[] = {"solve bad.tsv", "analyse --settings bad.json",
                                           "solve --no-such-flag", "nothing"};
    for (size_t i = 0; i < sizeof commands / sizeof *commands; i++) {
        Run run = workbench_run("sente %s --json", commands[i]);
        ck_assert_int_eq(run.status, 2);
        ck_assert_int_eq(count_occurrences(run.errors, "\033") + count_occurrences(run.errors, "\xC2\x9B"),
                         0);
        const Json *error = workbench_parse(run.out);
        ck_assert_str_eq(json_at(error, "format"), "sente-error");
        assert_contains(run.errors, json_at(error, "error"));
    }
}
END_TEST

START_TEST(weights_for_another_rule_never_pass_in_silence) {
    workbench_enter();
    const Weights *weights = weights_embedded(EVALUATION_NETWORK, RULE_RENJU);
    Error error;
    ck_assert(file_write("renju.bin", &(Buffer){.bytes = (char *)weights, .length = weights_size(weights)},
                         &error));
    assert_refused("sente analyse h8 --nodes 99 --option weights=renju.bin",
                   "for the renju rule, but the game's is freestyle");
    assert_refused("sente bench h8 --option weights=renju.bin", "for the renju rule");
    ck_assert_int_eq(
        workbench_run("sente analyse h8 --nodes 99 --option weights=renju.bin --rule renju").status, 0);

    static const char *const cases[][2] = {
        {"", "for the renju rule"},
        {"INFO rule 4\\nINFO evaluation classic\\n", "but classic is chosen"},
        {"INFO rule 4\\n", NULL}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const char *out =
            workbench_run(
                "printf 'START 15\\n%sTURN 7,7\\nTURN 0,0\\n' | pbrain-sente --max_node 99 --weights renju.bin",
                cases[i][0])
                .out;
        ck_assert_int_eq(count_occurrences(out, "MESSAGE ignored the weights: "), cases[i][1] != NULL);
        assert_contains(out, cases[i][1] ? cases[i][1] : "MESSAGE depth");
    }
}
END_TEST

Suite *test_suite(void) {
    return suite_of("safe defaults",
                    (const TTest *[]){an_unknown_rule_stops_every_command_that_judges,
                                      an_assumed_rule_is_named_and_never_saved,
                                      the_flag_beats_the_files_encoding_which_beats_the_variable,
                                      convert_leaves_out_no_game_and_writes_nothing_unreadable,
                                      a_forced_batch_leaves_no_stale_proof,
                                      errors_are_json_on_request_and_never_steer_the_terminal,
                                      weights_for_another_rule_never_pass_in_silence, NULL});
}
