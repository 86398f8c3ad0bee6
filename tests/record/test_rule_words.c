// A record's rule is known, missing or refused, and never guessed.
#include "tests/record/samples.h"

START_TEST(the_spellings_in_use_are_known_and_no_others) {
    static const struct {
        const char *words;
        RuleStatus status;
        Rule rule;
    } cases[] = {
        {"basicruleRENJUvcnruleNOVCfirstpasswin0maxmoves0", RULE_STATED, RULE_RENJU},
        {"basicruleSTANDARDvcnruleNOVCfirstpasswin0maxmoves0", RULE_STATED, RULE_STANDARD},
        {"Soos\u00F5rv-8", RULE_STATED, RULE_RENJU},
        {"Taraguchi 10", RULE_STATED, RULE_RENJU},
        {"Standard Renju", RULE_STATED, RULE_RENJU},
        {"Gomoku standard, Swap2", RULE_STATED, RULE_STANDARD},
        {"Caro overline", RULE_STATED, RULE_CARO_OVERLINE},
        {"Free-style", RULE_STATED, RULE_FREESTYLE},
        {"chinese", RULE_STATED, RULE_FREESTYLE},
        {"4", RULE_STATED, RULE_RENJU},
        {"", RULE_UNSTATED, RULE_CARO},
        {"Gomoku", RULE_UNSTATED, RULE_CARO},
        {"basicruleRENJUvcnruleVC1Bfirstpasswin0maxmoves0", RULE_UNRECOGNISED, RULE_CARO},
        {"basicruleRENJUvcnruleNOVCfirstpasswin0maxmoves100", RULE_UNRECOGNISED, RULE_CARO},
        {"Renju without fouls", RULE_UNRECOGNISED, RULE_CARO},
        {"freestyle renju", RULE_UNRECOGNISED, RULE_CARO},
        {"7", RULE_UNRECOGNISED, RULE_CARO},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        Rule rule = RULE_CARO;
        ck_assert_msg(rule_from_words(cases[i].words, &rule) == cases[i].status && rule == cases[i].rule,
                      "%s", cases[i].words);
    }
}
END_TEST

START_TEST(game_information_counts_below_the_root) {
    static const Sample samples[] = {
        {"a.sgf", "(;FF[4];RU[Renju]PB[a]SZ[9];B[aa])", "(;SZ[9]RU[renju]PB[a];B[aa])", NULL},
        {"a.sgf", "(;;B[aa](;W[bb]RU[4]PB[a])(;W[cc]RU[RIF]))",
         "(;SZ[15]RU[renju];B[aa](;W[bb]PB[a])(;W[cc]))", NULL},
        {"a.sgf", "(;RU[caro];B[aa]RU[renju])", "(;SZ[15]RU[caro, and also renju];B[aa])", NULL},
    };
    check_samples(samples);
}
END_TEST

START_TEST(a_lists_size_and_rule_each_hold_until_stated_again) {
    static const Sample samples[] = {
        {"a.txt", "# rule=renju\n# size=20\na1", "(;SZ[20]RU[renju];B[at])", NULL},
        {"a.txt", "# size = 20\n# Rule = renju\na1", "(;SZ[20]RU[renju];B[at])", NULL},
        {"a.txt", "#size: 6 x 5, rule: caro overline\na1", "(;SZ[6:5]RU[caro overline];B[ae])", NULL},
        {"a.txt", "# size=5x5 rule=caro\na1\n# size=6x6\na1\n# rule=none\na1",
         "(;SZ[5]RU[caro];B[ae])(;SZ[6]RU[caro];B[af])(;SZ[6];B[af])", NULL},
        {"a.txt", "# size=5x5 rule=caro\na1\n# size=5x5\na1", "(;SZ[5]RU[caro];B[ae])(;SZ[5];B[ae])", NULL},
        {"a.txt", "# rule: be kind\na1", "(;SZ[15]C[rule: be kind];B[ao])", NULL},
    };
    check_samples(samples);
}
END_TEST

START_TEST(no_format_turns_a_missing_or_unknown_rule_into_a_known_one) {
    static const Format formats[] = {FORMAT_SGF, FORMAT_JSON, FORMAT_MOVES};
    static const RuleStatus statuses[] = {RULE_STATED, RULE_UNSTATED, RULE_UNRECOGNISED, RULE_UNSTATED};
    Buffer content = {0};
    Error error;
    Reading reading = {0};
    buffer_add(&content, "(;RU[renju];B[hh])(;SZ[9];B[aa])(;RU[Club #3, b];B[hh])(;;B[hh])");
    for (size_t i = 0; i <= sizeof formats / sizeof *formats; i++) {
        ck_assert(format_read(&content, "", &reading, &error));
        const GameTree *games = reading.collection.games;
        ck_assert_int_eq(reading.collection.count, 4);
        for (int game = 0; game < 4; game++) {
            ck_assert_int_eq(tree_rule_status(&games[game]), statuses[game]);
        }
        ck_assert(!tree_require_rule(&games[2], &error));
        ck_assert(strstr(error.text, "'Club #3, b'") && strstr(error.text, "--rule"));
        buffer_clear(&content);
        format_write(formats[i % 3], games, 4, &content, &reading.notes);
        reading_free(&reading);
    }
    buffer_free(&content);
}
END_TEST

START_TEST(a_result_is_not_guessed_from_its_first_letter) {
    GameTree tree = tree_create(RULE_RENJU, 15, 15);
    node_set_text(tree.root, "RE", "Black resigned");
    ck_assert_int_eq(tree_result(&tree), RESULT_UNKNOWN);
    node_set_text(tree.root, "RE", "w+Time");
    ck_assert_int_eq(tree_result(&tree), RESULT_WHITE_WINS);
    tree_free(&tree);
}
END_TEST

Suite *test_suite(void) {
    return suite_of("rules of records",
                    (const TTest *[]){the_spellings_in_use_are_known_and_no_others,
                                      game_information_counts_below_the_root,
                                      a_lists_size_and_rule_each_hold_until_stated_again,
                                      no_format_turns_a_missing_or_unknown_rule_into_a_known_one,
                                      a_result_is_not_guessed_from_its_first_letter, NULL});
}
