// `sente verify` on proofs of version 2 that are written out here, most of them false.
#include "base/buffer.h"
#include "tests/support/positions.h"
#include "tests/support/suite.h"
#include "tests/support/workbench.h"

#define HEADER "sente-proof 2 freestyle 15x15 black\n"
#define OPEN_THREE "lemma 1 [h8 i8 j8] [] g8 (pass f8, f8 k8)\n"

static void assert_verdict(const char *proof, int status, const char *words) {
    workbench_write("my.proof", proof);
    Run run = workbench_run("sente verify my.proof");
    assert_contains(status == 2 ? run.errors : run.out, words);
    ck_assert_int_eq(run.status, status);
}

START_TEST(verify_works_the_zones_out_itself) {
    workbench_enter();
    assert_verdict(HEADER OPEN_THREE "theorem [h8 i8 j8] [a1 b1 c1] #1\n", 0, "within 3 plies");
    assert_verdict(HEADER OPEN_THREE "theorem [h8 h9 h10] [a1] #1/4\n", 0, "verified");
    assert_verdict(HEADER OPEN_THREE "theorem [h8 h9 h10] [a1] #1/5\n", 1, "lemma 1 does not hold");
    assert_verdict(HEADER OPEN_THREE "theorem [h8 i8 j8] [k8] #1\n", 1, "lemma 1 does not hold");
    assert_verdict(HEADER OPEN_THREE "theorem [h8 i8 j8] [g8] #1\n", 1, "lemma 1 does not hold");
    // Far from the attack, but a four.
    assert_verdict(HEADER OPEN_THREE "theorem [h8 i8 j8] [a1 b1 c1 e1] #1\n", 1,
                   "hole in line 3: lemma 1 does not hold");
    assert_verdict(HEADER OPEN_THREE "theorem [h8 i8 j8] [a1 b1 c1] (pass #1)\n", 1,
                   "no branch beats the defence d1");
    assert_verdict(HEADER "theorem [h8 i8 j8] [a1 b1 c1 d1] g8 (pass f8, f8 k8)\n", 1,
                   "after g8: White wins at e1");
    assert_verdict(HEADER "theorem [h8 i8 j8] [] g8 (pass f8, f8 k9)\n", 1,
                   "after g8 f8 k9: the line ends before Black has won");
    assert_verdict(HEADER "theorem [h8 i8 j8] [f8] g8 (pass f8)\n", 1, "f8 is occupied");
    assert_verdict(HEADER "theorem [h8 i8 j8 k8] [a1 b1 c1 d1 e1] l8\n", 1, "the game is over");
    assert_verdict(HEADER "lemma 1 [h8] [] #1\ntheorem [h8] [] #1\n", 1, "lemma 1 has not been proven");
    assert_verdict(HEADER OPEN_THREE, 1, "the file ends before its theorem");
    // An extra stone of its own may give the winner an overline, or a foul.
    const char *extra = "lemma 1 [h8 i8 j8] [] g8 (pass f8, f8 k8, k8 f8)\ntheorem [e8 h8 i8 j8] [] #1\n";
    for (int i = 0; i < RULE_COUNT; i++) {
        Buffer proof = {0};
        buffer_print(&proof, "sente-proof 2 %s 15 black\n%s", rule_name(ALL_RULES[i]), extra);
        bool harmless = rule_row_wins(ALL_RULES[i], BLACK, 6, false);
        assert_verdict(proof.bytes, !harmless, harmless ? "verified" : "does not hold");
        buffer_free(&proof);
    }
    assert_verdict("sente-proof 2 renju 15 black\ntheorem [h8 i8 j8 g9 g10 g11] [] g8 (pass f8, f8 k8)\n", 1,
                   "Black's g8 is forbidden");
    // White's four wins only while Black's block is a double three.
#define FOUL "sente-proof 2 renju 15 white\nlemma 1 [c4 i8 j8 h9 h10] [d4 e5 f6] g7 (pass h8)\n"
    assert_verdict(FOUL "theorem [a1 c4 i8 j8 h9 h10] [d4 e5 f6] #1\n", 0, "White wins");
    assert_verdict(FOUL "theorem [c4 i8 j8 h9] [d4 e5 f6] #1\n", 1, "does not hold");
    assert_verdict(FOUL "theorem [c4 i8 j8 k8 h9 h10] [d4 e5 f6] #1\n", 1, "does not hold");
}
END_TEST

// The lemmas must carry over to the first theorem, and not to the second.
static void assert_limit(const char *kind, const char *lemmas, const char *holds, const char *fails) {
    for (int status = 0; status < 2; status++) {
        Buffer proof = {0};
        buffer_print(&proof, "sente-proof 2 %s\n%stheorem %s\n", kind, lemmas, status ? fails : holds);
        assert_verdict(proof.bytes, status, status ? "does not hold for this position" : "verified");
        buffer_free(&proof);
    }
}

START_TEST(stones_that_are_harmless_alone_count_together) {
    workbench_enter();
    // White's block at f8 would make a four, with stones that two steps have added.
    const char *block = "lemma 1 [h8 i8 j8 g9 g10] [k8] g8 (pass f8, f8 g7 (pass g6, g6 g11))\n"
                        "lemma 2 [h8 i8 j8 g9 g10] [k8 f4 f5] #1\n";
    assert_limit("freestyle 15 black", block, "[h8 i8 j8 g9 g10] [k8 f4 f5 f2] #2",
                 "[h8 i8 j8 g9 g10] [k8 f4 f5 f7] #2");
    // A double three leaves White the time for a four, in any direction and any image.
    const char *threes = OPEN_THREE "lemma 2 [j8 j9 j10] [] j7 (pass j6, j6 j11)\n"
                                    "lemma 3 [h8 i8 j9 j10] [] j8 (pass #1, f8 #2, g8 #2, k8 #2)\n";
    assert_limit("freestyle 15 black", threes, "[h8 i8 j9 j10] [a1 b1] #3", "[h8 i8 j9 j10] [a1 b1 c1] #3");
    assert_limit("freestyle 15 black", threes, "[h8 g8 f9 f10] [a5 e1] #3/1",
                 "[h8 g8 f9 f10] [a5 c3 e1] #3/1");
    assert_limit("freestyle 15 black", threes, "[h8 h9 i10 j10] [o1 o3] #3/4",
                 "[h8 h9 i10 j10] [o1 o3 o5] #3/4");
    assert_limit("freestyle 15 black", "lemma 1 [h8 i8 j8] [a1 b2 c3] g8 (pass f8, f8 k8)\n",
                 "[f8 g8 h8] [o1 n2 m3 l3] #1/1", "[f8 g8 h8] [o1 n2 m3 l4] #1/1");
    // Black's stone shuts only the windows that hold it.
    assert_limit("freestyle 15 black", OPEN_THREE, "[h8 i8 j8 e1] [a1 b1 c1 d1] #1",
                 "[h8 i8 j8 f1] [a1 b1 c1 d1] #1");
}
END_TEST

START_TEST(overlines_and_enclosed_fives_stay_what_they_are) {
    workbench_enter();
    // White's e1 is no five only while f1 is there.
    const char *overline = "lemma 1 [h8 i8 j8] [a1 b1 c1 d1 f1] g8 (pass f8, f8 k8)\n";
    assert_limit("standard 15 black", overline, "[h8 i8 j8] [a1 b1 c1 d1 f1 a15] #1",
                 "[h8 i8 j8] [a1 b1 c1 d1] #1");
    assert_verdict("sente-proof 2 renju 15 black\ntheorem [h8 i8 j8] [a1 b1 c1 d1 f1] g8 (pass f8, f8 k8)\n",
                   1, "White wins at e1");
    for (int i = 0; i < 2; i++) {
        const char *caro = i ? "caro 15 black" : "caro-overline 15 black";
        assert_limit(caro, "lemma 1 [h8 i8 j8 k8] [g8] l8\n", "[h8 i8 j8 k8] [g8 n8] #1",
                     "[h8 i8 j8 k8] [g8 m8] #1");
        assert_limit(caro, "lemma 1 [h8 i8 j8 a1 g1] [b1 c1 d1 e1] g8 (pass f8, f8 k8, e8 k8, k8 f8)\n",
                     "[h8 i8 j8 a1 g1] [c1 d1 e1 f1] #1", "[h8 i8 j8 a1] [b1 c1 d1 e1] #1");
    }
    // One stone encloses nothing, not even with the edge.
    assert_verdict(
        "sente-proof 2 caro 15 black\ntheorem [h8 i8 j8 a1] [b1 c1 d1 e1] g8 (pass f8, f8 k8, e8 k8, k8 f8)\n",
        1, "White wins at f1");
    assert_verdict(
        "sente-proof 2 caro 15 black\ntheorem [h8 i8 j8 f1] [a1 b1 c1 d1] g8 (pass f8, f8 k8, e8 k8, k8 f8)\n",
        1, "White wins at e1");
}
END_TEST

START_TEST(a_foul_is_neither_made_nor_lifted_unseen) {
    workbench_enter();
    // Without j5, the second move is a double three.
#define TWO_THREES "[h8 i8 j8 g9 g10 h7 i6 b14 c14 d14] [a14"
    assert_limit("renju 15 black", "lemma 1 " TWO_THREES " j5 a1] e14 (pass f14, f14 g8 (pass f8, f8 k8))\n",
                 TWO_THREES " j5] #1", TWO_THREES " a1] #1");
    // The three on e10 is false, since f9 would be a double four. White's c9, on none of g8's lines, ends
    // that.
#define FALSE_THREE "[h8 i8 j8 g9 g10 e10 d11 d9 e9] [h9"
    assert_limit("renju 15 black", "lemma 1 " FALSE_THREE "] g8 (pass f8, f8 k8)\n", FALSE_THREE " a2] #1",
                 FALSE_THREE " c9] #1");
    assert_verdict("sente-proof 2 renju 15 black\ntheorem " FALSE_THREE " c9] g8 (pass f8, f8 k8)\n", 1,
                   "g8 is forbidden");
    // White's own stone may lift the foul that it relies on.
    assert_verdict(FOUL "theorem [c4 i8 j8 h9 h10] [d4 e5 f6 k8] #1\n", 1, "does not hold");
    // A branch that needs its own move beats no other.
    assert_verdict(FOUL "theorem [c4 i8 j8 h9] [d4 e5 f6] (h10 #1)\n", 1, "no branch beats the defence a1");
}
END_TEST

START_TEST(a_proof_shows_only_what_it_states) {
    workbench_enter();
    assert_limit("freestyle 15x13 black", OPEN_THREE, "[h6 i6 j6] [] #1/2", "[h8 i8 j8] [] #1/2");
    assert_verdict("sente-proof 2 freestyle 15x13 black\n" OPEN_THREE "theorem [h8 h9 h10] [] #1/4\n", 2,
                   "a symmetry from 0 to 3");
    assert_verdict("sente-proof 2 freestyle 10 black\n" OPEN_THREE, 1, "k8 is off the board");
    assert_verdict("sente-proof 2 freestyle 15 white\n" OPEN_THREE, 1, "before White has won");
    assert_verdict(HEADER "lemma 1 [h8] [] #2\nlemma 2 [h8] [] #1\ntheorem [h8] [] #2\n", 1,
                   "lemma 2 has not been proven");
    assert_verdict(HEADER OPEN_THREE "lemma 1 [h8] [] #1\n", 1, "lemma 2 should come next");
    assert_verdict(HEADER "lemma 1 [g8 h8 i8 j8] [] (pass f8, f8 k8)\n", 2, "the winner's move");
    // A full board leaves the defender only the pass.
    assert_verdict(
        "sente-proof 2 freestyle 5 black\ntheorem [a1 b1 e1 c2 d2 a3 b3 e3 c4 d4 a5 b5] [c1 d1 a2 b2 e2 c3 d3 a4 b4 e4 c5 d5] e5 ()\n",
        1, "no branch beats the defence pass");

    workbench_write("my.proof", "sente-proof 2 freestyle 15x13 black\ntheorem [f8 h8 i8 j8 k8] [] g8\n");
    const Json *verdict = workbench_parse(succeed("sente verify --json my.proof"));
    ck_assert_str_eq(json_at(verdict, "width"), "15");
    ck_assert_str_eq(json_at(verdict, "height"), "13");
    ck_assert_int_eq(workbench_run("sente verify --rule standard my.proof").status, 1);
}
END_TEST

START_TEST(a_pipe_gives_what_a_file_gives) {
    static const char *const proofs[][2] = {
        {HEADER OPEN_THREE "theorem [h8 i8 j8] [] #1\n", "verified"},
        {"\xEF\xBB\xBF\r\n  " HEADER "theorem [h8] [] #1\n", "hole in line 3:"},
        {"(;GM[4]SZ[15]RU[renju]AB[hh][ih][jh]PL[B];B[gh](;W[fh];B[kh])(;W[];B[fh]))", "verified"},
    };
    workbench_enter();
    for (size_t i = 0; i < sizeof proofs / sizeof *proofs; i++) {
        workbench_write("proof", proofs[i][0]);
        assert_contains(workbench_run("sente verify proof").out, proofs[i][1]);
        assert_contains(workbench_run("cat proof | sente verify -").out, proofs[i][1]);
        assert_contains(workbench_run("cat proof | sente verify /dev/stdin").out, proofs[i][1]);
    }
}
END_TEST

START_TEST(bad_input_is_refused_with_its_cause) {
    workbench_enter();
    assert_verdict("\xEF\xBB\xBF"
                   "sente-proof 2 freestyle 15x15 black\r\n\r\ntheorem [h8 i8 j8 k8] [] l8",
                   0, "verified");
    assert_verdict("sente-proof 3 freestyle 15x15 black\n", 2, "version 3");
    assert_verdict("sente-proof 2 chess 8x8 white\n", 2, "line 1: expected a rule");
    assert_verdict("sente-proof 2 renju 40x40 white\n", 2, "from 5 to 26");
    assert_verdict(HEADER "theorem [h8 i8 j8] [] g8 (pass f8, f8", 2, "line 2: the line ends before a point");
    assert_verdict(HEADER OPEN_THREE "theorem [h8 i8 j8] [] #1/8\n", 2, "a symmetry from 0 to 7");
    assert_verdict(HEADER OPEN_THREE "theorem [h8 i8 j8] [] #1\n" OPEN_THREE, 2, "nothing may follow");
    assert_refused(
        "(echo sente-proof 2 renju 15 black; head -c 2000000 /dev/zero | tr '\\0' x) | sente verify -",
        "limit of 1 MiB");
    assert_verdict("sente-proof", 2, "expected a version");
    assert_refused("sente verify missing.proof", "cannot open missing.proof");
    assert_refused("sente verify .", "cannot read .: Is a directory");
}
END_TEST

Suite *test_suite(void) {
    return suite_of(
        "verify steps",
        (const TTest *[]){verify_works_the_zones_out_itself, stones_that_are_harmless_alone_count_together,
                          overlines_and_enclosed_fives_stay_what_they_are,
                          a_foul_is_neither_made_nor_lifted_unseen, a_proof_shows_only_what_it_states,
                          a_pipe_gives_what_a_file_gives, bad_input_is_refused_with_its_cause, NULL});
}
