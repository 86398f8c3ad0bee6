#include "engine/foul.h"
#include "player/multi_pv.h"
#include "tests/support/positions.h"
#include "tests/support/suite.h"

static const char QUIET[] = "h8 h9 j10 g7 k7 f9";

typedef struct {
    Board *board;
    Options options;
    SearchHooks hooks;
    int updates;
    MultiPv lines;
} Fixture;

static Fixture *fixture_open(Rule rule, const char *moves, int64_t nodes) {
    static Fixture fixture;
    fixture.board = board_create(rule, 15, 15);
    list_position(fixture.board, rule, 15, moves);
    options_init(&fixture.options);
    options_assign(&fixture.options, "evaluation=classic", &(Error){""});
    fixture.options.limits.max_node = nodes;
    fixture.hooks.context = &fixture;
    return &fixture;
}

static const MultiPv *search(Fixture *fixture, int wanted) {
    Error error;
    Player *player = player_create(&fixture->options, &error);
    multi_pv_search(player, fixture->board, &fixture->options.limits, wanted, &fixture->hooks,
                    &fixture->lines);
    player_destroy(player);
    return &fixture->lines;
}

static void count_update(void *context, LineList list) {
    ck_assert_int_gt(list.count, 0);
    ((Fixture *)context)->updates++;
}

static bool has_three_updates(void *context) {
    return ((Fixture *)context)->updates >= 3;
}

START_TEST(lines_are_distinct_sorted_and_playable) {
    Fixture *fixture = fixture_open(RULE_FREESTYLE, "", 12000);
    Board *board = fixture->board;
    Random random = {1};
    for (int round = 0; round < 20; round++) {
        board_reset(board, ALL_RULES[round % RULE_COUNT], 9, 9);
        scatter_quietly(board, &random, 4 * round, 50);
        const MultiPv *lines = search(fixture, 4);
        ck_assert(lines->count >= 1 && lines->count <= 4);
        PointSet seen = {0};
        for (const SearchResult *line = lines->lines; line < lines->lines + lines->count; line++) {
            ck_assert(!set_contains(&seen, line->move) && line->line[0] == line->move);
            ck_assert(line == lines->lines || line->score <= line[-1].score);
            set_add(&seen, line->move);
            for (int i = 0; i < line->line_length; i++) {
                ck_assert(board_is_legal(board, line->line[i]));
                board_play(board, line->line[i]);
            }
            for (int i = 0; i < line->line_length; i++) {
                board_undo(board);
            }
        }
    }
}
END_TEST

START_TEST(mirror_images_are_one_line) {
    Fixture *fixture = fixture_open(RULE_RENJU, "h8 h9 h6 h10", 20000);
    for (int threads = 1; threads <= 2; threads++) {
        fixture->options.search.thread_num = threads;
        const MultiPv *lines = search(fixture, 8);
        ck_assert_int_eq(lines->count, 8);
        PointSet seen = {0};
        for (const SearchResult *line = lines->lines; line < lines->lines + lines->count; line++) {
            ck_assert(!set_contains(&seen, line->move));
            set_add(&seen, line->move);
            set_add(&seen, point_at(14 - point_x(line->move), point_y(line->move)));
        }
    }
}
END_TEST

START_TEST(every_winning_move_is_listed_before_the_others) {
    // k8 and l8 each make a four and an open three.
    const MultiPv *lines =
        search(fixture_open(RULE_FREESTYLE, "h8 g8 i8 a1 j8 a4 k9 o1 k10 o4 l9 c15 l10 f15", 60000), 4);
    ck_assert_int_eq(lines->count, 4);
    ck_assert(score_is_win(lines->lines[0].score) && score_is_win(lines->lines[1].score));
}
END_TEST

START_TEST(the_lines_share_the_node_limit) {
    const MultiPv *lines = search(fixture_open(RULE_FREESTYLE, QUIET, 60000), 3);
    ck_assert_int_eq(lines->count, 3);
    ck_assert(lines->nodes > 50000 && lines->nodes < 61000);
}
END_TEST

START_TEST(an_unlimited_search_reports_until_it_is_stopped) {
    Fixture *fixture = fixture_open(RULE_FREESTYLE, QUIET, 0);
    fixture->options.limits.timeout_turn = UNLIMITED_TIME;
    fixture->hooks.on_lines = count_update;
    fixture->hooks.should_stop = has_three_updates;
    ck_assert_int_eq(search(fixture, 2)->count, 2);
    ck_assert_int_eq(fixture->updates, 3);
}
END_TEST

START_TEST(a_depth_limit_ends_the_search) {
    Fixture *fixture = fixture_open(RULE_FREESTYLE, QUIET, 0);
    fixture->options.limits.max_depth = 3;
    ck_assert_int_eq(search(fixture, 2)->lines[1].depth, 3);
}
END_TEST

START_TEST(a_forced_move_stands_alone_and_is_searched_in_full) {
    const MultiPv *lines = search(fixture_open(RULE_FREESTYLE, "h8 g8 i8 h9 j8 j7 k8", 20000), 5);
    ck_assert_int_eq(lines->count, 1);
    ck_assert_int_eq(lines->lines[0].move, point_named("l8"));
    ck_assert_uint_gt(lines->nodes, 10000);
}
END_TEST

START_TEST(a_move_that_ignores_a_threat_can_be_scored) {
    Fixture *fixture = fixture_open(RULE_FREESTYLE, "h8 a1 i8 a5 j8", 5000);
    PointSet others = {0};
    set_add(&others, point_named("o15"));
    set_invert(&others);
    fixture->hooks.excluded = &others;
    const MultiPv *lines = search(fixture, 3);
    ck_assert_int_eq(lines->count, 1);
    ck_assert_int_eq(lines->lines[0].move, point_named("o15"));
    ck_assert_int_eq(lines->lines[0].score, -SCORE_WIN + 4);
}
END_TEST

START_TEST(win_rates_are_symmetric_and_certain_only_when_proven) {
    ck_assert(score_win_rate(0) == 0.5 && score_win_rate(SCORE_WIN - 9) == 1);
    ck_assert(score_win_rate(9 - SCORE_WIN) == 0 && score_win_rate(4000) < 1);
    ck_assert_double_eq_tol(score_win_rate(200), 0.731059, 1e-6);
    ck_assert_double_eq_tol(score_win_rate(-200), 0.268941, 1e-6);
}
END_TEST

Suite *test_suite(void) {
    const TTest *tests[] = {lines_are_distinct_sorted_and_playable,
                            mirror_images_are_one_line,
                            every_winning_move_is_listed_before_the_others,
                            the_lines_share_the_node_limit,
                            an_unlimited_search_reports_until_it_is_stopped,
                            a_depth_limit_ends_the_search,
                            a_forced_move_stands_alone_and_is_searched_in_full,
                            a_move_that_ignores_a_threat_can_be_scored,
                            win_rates_are_symmetric_and_certain_only_when_proven,
                            NULL};
    return suite_of("lines", tests);
}
