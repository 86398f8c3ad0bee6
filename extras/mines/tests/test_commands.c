// Runs the program as a user would.
#include "base/json.h"
#include "extras/mines/tests/support.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>

#define BOARD "mines 3\\n1...\\n1...\\n....\\n"

// `input` is a format for printf(1). The text holds both output streams, and is valid until the next call.
static const char *run(const char *input, const char *arguments, int status) {
    static char output[1 << 18];
    char command[512];
    snprintf(command, sizeof command, "printf '%s' | %s/mines %s 2>&1", input, BUILD_DIR, arguments);
    FILE *pipe = popen(command, "r");
    ck_assert_ptr_nonnull(pipe);
    output[fread(output, 1, sizeof output - 1, pipe)] = '\0';
    int result = pclose(pipe);
    ck_assert_msg(WIFEXITED(result) && WEXITSTATUS(result) == status, "%s: %.1000s", command, output);
    return output;
}

static void expect(const char *input, const char *arguments, int status, const char *part) {
    const char *output = run(input, arguments, status);
    ck_assert_msg(strstr(output, part), "'%.2000s' lacks '%s'", output, part);
}

static Json *run_json(const char *input, const char *arguments) {
    Error error = {""};
    Json *json = json_parse(run(input, arguments, 0), &error);
    ck_assert_msg(json, "%s", error.text);
    ck_assert_str_eq(json_member(json, "version")->text, "1");
    return json;
}

static double number_at(const Json *json, const char *key) {
    return strtod(json_member(json, key)->text, NULL);
}

START_TEST(solve_draws_a_grid) {
    expect(BOARD, "solve /dev/stdin", 0,
           "       a   b   c   d\n"
           "  1    1 50% 33% 33%\n"
           "  2    1 50% 33% 33%\n"
           "  3  >ok  ok 33% 33%\n");
    ck_assert_ptr_null(strchr(run(BOARD, "solve /dev/stdin", 0), '\033'));
    expect(BOARD, "solve /dev/stdin --color always", 0, "\033[48;2;");
    expect(BOARD, "solve /dev/stdin --why B1", 0, "Numbers in its Markov blanket: a1 a2\n");
    expect(BOARD, "solve /dev/stdin --method gibbs", 0, "approximate");
    expect(BOARD, "solve /dev/stdin --density 10%", 0, "50% 10% 10%");
    expect("mines 1\\n1.", "solve /dev/stdin", 0, "No move");
}

START_TEST(solve_writes_json_and_svg) {
    Json *json = run_json(BOARD, "solve /dev/stdin --json --why b1 --mines 4");
    ck_assert_str_eq(json_member(json, "exact")->text, "true");
    ck_assert_str_eq(json_string(json_member(json_member(json, "best_move"), "cell")), "a3");
    const Json *first = json_first(json_first(json_member(json, "probabilities")));
    ck_assert_int_eq(first->type, JSON_NULL);
    ck_assert_str_eq(first->next->next->text, "0.5");
    ck_assert_str_eq(json_string(json_first(json_member(json_member(json, "why"), "direct_cells"))), "b2");
    json_free(json);
    expect(BOARD, "solve /dev/stdin --svg", 0, ">33%</text>");
}

START_TEST(files_from_windows_read_like_clean_ones) {
    expect("\\357\\273\\277mines 1\\r\\n1.\\r\\n..\\r\\n", "solve /dev/stdin", 0, "  1    1 33%\n");
    expect("\\377\\376.\\000.\\000\\r\\000\\n\\000", "solve /dev/stdin --mines 1", 0, "50%\n");
}

START_TEST(bad_usage_names_the_cause) {
    expect("", "solve", 2, "name one board file");
    expect("", "solve no-such-board.txt", 2, "cannot open no-such-board.txt");
    expect("", "solve /dev/zero", 2, "limit of 1 MiB");
    expect(BOARD, "solve /dev/stdin --why e1", 2, "from a1 to d3");
    expect(BOARD, "solve /dev/stdin --mines 11", 2, "mine count of 11");
    expect(BOARD, "solve /dev/stdin --json --svg", 2, "not both");
    expect("", "bench --method best", 2, "auto, exact or gibbs");
    expect("", "bench --method exact --budget 1", 2, "game 1: the group at");
    expect("", "sweep", 2, "unknown command 'sweep'");
    expect("", "bench --help", 0, "--games N");
}

START_TEST(bench_reports_its_figures) {
    Json *json = run_json("", "bench --board 8x8 --density 0.1 --games 50 --json");
    double rate = number_at(json, "win_rate");
    ck_assert_double_eq_tol(rate, number_at(json, "wins") / 50, 1e-6);
    ck_assert(number_at(json, "win_rate_low") < rate && rate <= number_at(json, "win_rate_high"));
    ck_assert(number_at(json, "safe_click_share") < number_at(json, "survived_click_share"));
    ck_assert(number_at(json, "clicks_per_win") > 1 && number_at(json, "cpu_ms_per_decision") >= 0);
    json_free(json);
    expect("", "bench --board 5x5x0 --games 3", 0, "3 of 3 games: 100.00%");
}

START_TEST(a_game_can_be_watched_or_played) {
    expect("", "play --board 6x6x3 --seed 1", 0, "Won at click");
    expect("", "play --board 2x2x3 --human", 0, "Type a cell");
    expect("B2\\r\\n", "play --board 2x2x3 --human", 0, "Won at click 1.");
    expect("hint\\nauto\\nquit\\n", "play --human", 0, "Best move: a1");
    expect("flag a1\\na1\\n", "play --human", 0, "has a flag");
    expect("z9\\n", "play --human", 0, "'z9' is not a cell");
    expect("a1\\nwhy b2\\n", "play --board 5x5x20 --human --seed 1", 0, "Why b2");
}

Suite *test_suite(void) {
    return suite_of("mines commands", (const TTest *[]){
                                          solve_draws_a_grid,
                                          solve_writes_json_and_svg,
                                          files_from_windows_read_like_clean_ones,
                                          bad_usage_names_the_cause,
                                          bench_reports_its_figures,
                                          a_game_can_be_watched_or_played,
                                          NULL,
                                      });
}
