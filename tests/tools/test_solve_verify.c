#include "tests/support/suite.h"
#include "tests/support/workbench.h"

#include <stdlib.h>

// Black's two open twos cross at h8, and White has a four in hand, which the proof must deal with.
#define DOUBLE_THREE "--black h9,h10,i8,j8 --white a1,b1,c1 --side black"
// Black's three is open, and White is to move.
#define OPEN_THREE "--black h8,i8,j8 --white a1,a15"
// Black has a two in each corner, and their attacks combine in millions of ways.
#define FOUR_TWOS "--rule renju --black c3,d3,l3,m3,c13,d13,l13,m13 --white a1,o1,a15,o15,a8,o8,h1,h15"

#define assert_starts(text, start)                                                                           \
    do {                                                                                                     \
        const char *asserted_text = (text);                                                                  \
        ck_assert_msg(starts_with(asserted_text, start), "\"%.500s\"", asserted_text);                       \
    } while (0)

START_TEST(the_answer_comes_first_and_its_proof_verifies) {
    workbench_enter();
    Run run = workbench_run("sente solve --shortest --proof win.sgf " DOUBLE_THREE);
    assert_starts(run.out, "win for Black by VCT in 7 plies, the shortest\nline: h8 ");
    assert_contains(run.out, " X1 ");
    assert_contains(run.out, "\nnodes: ");
    run = workbench_run("sente verify win.sgf");
    assert_starts(run.out, "verified: Black wins under the freestyle rule on 15 x 15");
    ck_assert_int_eq(run.status, 0);

    assert_starts(workbench_run("sente solve --kind VCF --proof no.sgf " DOUBLE_THREE).out, "none");
    ck_assert_str_eq(workbench_read("no.sgf"), "");
    const Json *json = workbench_parse(workbench_run("sente solve --json win.sgf --move 2").out);
    ck_assert_str_eq(json_at(json, "result"), "win");
    ck_assert_str_eq(json_at(json, "attacker"), "black");
}
END_TEST

START_TEST(either_limit_leaves_the_answer_unknown) {
    workbench_enter();
    assert_starts(workbench_run("sente solve --nodes 5 " DOUBLE_THREE).out, "unknown");
    Run run = workbench_run("sente solve --json --time 1 --nodes 1000000 --memory 16 " FOUR_TWOS);
    const Json *json = workbench_parse(run.out);
    ck_assert_str_eq(json_at(json, "result"), "unknown");
    ck_assert_int_lt(strtol(json_at(json, "nodes"), NULL, 10), 1000000);
}
END_TEST

START_TEST(every_win_and_every_defence_is_listed) {
    workbench_enter();
    assert_contains(workbench_run("sente solve --kind vcf --all --shortest --side black " OPEN_THREE).out,
                    "\nwins: g8(3) k8(3)\n");
    Run run = workbench_run("sente solve --kind vcf --defences --proof threat.sgf " OPEN_THREE);
    assert_starts(run.out, "win for Black by VCF in 3 plies, if White passes\n");
    assert_contains(run.out, "\ndefences: g8 k8\n");
    assert_starts(workbench_run("sente verify threat.sgf").out, "verified: Black");
    const Json *json = workbench_parse(
        workbench_run(
            "sente solve --json --kind vcf --defences --black h8,i8,j8 --white a1,a2,a3 --side white")
            .out);
    ck_assert_str_eq(json_at(json, "defences.1"), "k8");
    ck_assert_str_eq(json_at(json, "fours.0"), "a4");
}
END_TEST

START_TEST(a_batch_keeps_its_order_whatever_the_threads_and_the_spreadsheet) {
    workbench_enter();
    workbench_write("plain.tsv", "id\trule\tsize\tmoves\n"
                                 "three\t4\t15\th8a1i8a15j8o1\n"
                                 "over\t0\t20\th8a1i8a3j8a5k8a7l8\n"
                                 "quiet\t0\t20\th8t20\n");
    workbench_write("saved.TSV", "\xEF\xBB\xBFMoves\tnote\tSize\tRule\tID\r\n"
                                 "\"H8, A1, I8, A15, J8, O1\"\t\t15\tRenju\tthree\r\n\r\n"
                                 "h8 a1 i8 a3 j8 a5 k8 a7 l8\twon\t20\tfreestyle\tover\r\n"
                                 "h8 t20 \t\t20x20\t\tquiet");
    Run plain = workbench_run("sente solve plain.tsv --jobs 1 --proof proofs | cut -f1-3,6");
    ck_assert_str_eq(plain.out, "win\tthree\t3\tg8 f8 k8\nnone\tquiet\t0\t\n");
    ck_assert_str_eq(workbench_run("sente solve saved.TSV --jobs 3 | cut -f1-3,6").out, plain.out);
    assert_contains(workbench_run("sente solve plain.tsv").errors, "over: left out, as the game is over");
    assert_contains(workbench_run("sente verify proofs/0001.sgf").out, "renju");
    assert_refused("sente solve plain.tsv --proof proofs", "0001.sgf exists");

    workbench_write("games.txt", "h8 a1 i8 a3 j8 a5 k8 a7 l8\nh8 h9 i9\n");
    ck_assert_str_eq(workbench_run("sente solve --batch games.txt --move -3 --kind vcf | cut -f1-3").out,
                     "win\t1\t3\nnone\t2\t0\n");
}
END_TEST

static const char *hole_in(const char *root, const char *moves) {
    Run run = workbench_run("echo '(;GM[4]SZ[15]%s%s)' > proof.sgf; sente verify proof.sgf", root, moves);
    ck_assert_int_eq(run.status, starts_with(run.out, "hole"));
    return run.out;
}

START_TEST(verify_names_the_first_hole) {
    workbench_enter();
    const char *three = "AB[hh][ih][jh]PL[B]";
    const char *whole = ";B[gh](;W[fh];B[kh])(;W[];B[fh])";
    assert_starts(hole_in(three, whole), "verified");
    assert_starts(hole_in(three, ";B[gh];W[];B[fh]"), "hole after g8: the defence f8 has no branch");
    assert_starts(hole_in(three, ";B[gh];W[fh];B[kh]"), "hole after g8: White has no branch for a pass");
    assert_starts(hole_in(three, ";B[gh](;W[fh];B[lh])(;W[];B[fh])"), "hole after g8 f8 l8: the line ends");
    assert_starts(hole_in(three, ";B[gh](;W[fh])(;W[];B[fh])"), "hole after g8 f8: the proof gives Black no");
    assert_starts(hole_in(three, ";B[gh];B[fh]"), "hole after g8: Black plays f8 out of turn");
    assert_starts(hole_in(three, ";B[gh];W[]AB[aa];B[fh]"), "hole after g8: a node sets up stones");
    assert_starts(hole_in(three, ""), "hole at the start");
    assert_starts(hole_in("RE[W+]AB[hh][ih][jh]PL[B]", whole), "hole at the start: Black is to move");
    assert_starts(hole_in("AW[aa:ad]AB[hh][ih][jh]PL[B]", whole), "hole after g8: White wins at a11");
    assert_starts(hole_in("AW[aa:ae]AB[hh][ih][jh]PL[B]", whole), "hole at the start: the game is over");
    assert_starts(hole_in("RU[renju]AB[hh][ih][jh][ge:gg]PL[B]", whole),
                  "hole at the start: Black's g8 is forbidden");
    // White's stone on l8 encloses the five that ends on k8.
    assert_starts(hole_in("RU[caro]AW[lh]AB[hh][ih][jh]PL[B]", whole), "hole after g8 f8 k8");
}
END_TEST

START_TEST(bad_input_is_refused_with_its_cause) {
    workbench_enter();
    workbench_write("kept.sgf", "mine");
    workbench_write("bad.tsv", "id\tmoves\none\th8\ntwo\th8 h8\n");
    workbench_write("headless.tsv", "one\th8\n");
    assert_refused("sente solve --kind vcx h8", "kind must be vcf or vct");
    assert_refused("sente solve --all --defences h8", "either --all or --defences");
    assert_refused("sente solve h8 a1 i8 a3 j8 a5 k8 a7 l8", "the game is over");
    assert_refused("sente solve --proof kept.sgf " DOUBLE_THREE, "kept.sgf exists");
    assert_refused("sente solve --proof missing/win.sgf " DOUBLE_THREE, "missing/win.sgf");
    assert_refused("sente solve bad.tsv", "line 3: h8 is occupied");
    assert_refused("sente solve headless.tsv", "no column named moves");
    assert_refused("sente solve --batch", "one file");
    assert_refused("sente verify", "name the file");
    assert_refused("sente verify kept.sgf", "kept.sgf");
    ck_assert_str_eq(workbench_read("kept.sgf"), "mine");
}
END_TEST

Suite *test_suite(void) {
    return suite_of(
        "solve commands",
        (const TTest *[]){the_answer_comes_first_and_its_proof_verifies,
                          either_limit_leaves_the_answer_unknown, every_win_and_every_defence_is_listed,
                          a_batch_keeps_its_order_whatever_the_threads_and_the_spreadsheet,
                          verify_names_the_first_hole, bad_input_is_refused_with_its_cause, NULL});
}
