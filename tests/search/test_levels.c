#include "engine/replies.h"
#include "tests/search/contender.h"
#include "tests/support/positions.h"
#include "tests/support/suite.h"

static bool is_near_a_stone(const Board *board, Point move) {
    PointSet near = {0};
    set_add_near_stones(&near, board);
    return set_contains(&near, move);
}

// Knows the rules, blocks a four, and otherwise lengthens its own best row. It never sees a three coming.
static Point beginner_move(const Board *board, Random *random) {
    Point best = NO_POINT;
    int best_worth = -1;
    for (Point point = 0; point < POINT_COUNT; point++) {
        int row = 0;
        for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
            row = max_int(row, (int)board_shape(board, point, board->side, direction));
        }
        int worth = 200 * row + random_below(random, 100);
        worth =
            board_wins(board, point, opponent(board->side)) ? max_int(worth, 200 * SHAPE_FIVE - 1) : worth;
        if (board_is_empty(board, point) && worth > best_worth) {
            best_worth = worth;
            best = point;
        }
    }
    return best;
}

static int beginner_wins(const char *level, int games) {
    Random random = {1};
    Contender contender = contender_open(level);
    Board *board = board_create(RULE_FREESTYLE, 15, 15);
    int wins = 0;
    for (int game = 0; game < games; game++) {
        Colour beginner = game % 2;
        contender.options.search.seed = game + 1;
        list_position(board, RULE_FREESTYLE, 15, "h8");
        while (board->empty_count && !board_count(board, board->side, THREAT_FIVE)) {
            board_play(board, board->side == beginner ? beginner_move(board, &random)
                                                      : contender_think(&contender, board).move);
        }
        wins += board->empty_count && board->side == beginner;
    }
    player_destroy(contender.player);
    board_destroy(board);
    return wins;
}

START_TEST(a_beginner_beats_level_1_but_not_level_5) {
    ck_assert_int_ge(beginner_wins("level=1", 100), 40);
    ck_assert_int_le(beginner_wins("level=5", 20), 1);
}
END_TEST

// The levels above these depend on the network's weights.
START_TEST(each_level_up_to_5_beats_the_one_below) {
    ck_assert_int_ge(contenders_play("level=1", "strategy=random evaluation=classic", 20), 18);
    ck_assert_int_ge(contenders_play("level=2", "level=1", 200), 30);
    ck_assert_int_ge(contenders_play("level=3", "level=2", 200), 30);
    ck_assert_int_ge(contenders_play("level=4", "level=3", 150), 15);
    ck_assert_int_ge(contenders_play("level=5", "level=4", 100), 10);
}
END_TEST

START_TEST(weak_levels_overlook_threes_but_never_a_four) {
    Contender contender = contender_open("");
    Board *board = board_create(RULE_FREESTYLE, 15, 15);
    int misses[4] = {0};
    for (int round = 0; round < 400; round++) {
        contender.options.search.level = 1 + round / 100;
        contender.options.search.seed = 1 + round;
        Point block = draw_position(board, RULE_FREESTYLE, WHITE, 3, 7, "OXXXX*///OOO");
        ck_assert_int_eq(contender_think(&contender, board).move, block);

        PointSet defences;
        draw_position(board, RULE_FREESTYLE, WHITE, 3, 7, "XXX//OO");
        ck_assert(replies_to_threat(board, &defences));
        Point move = contender_think(&contender, board).move;
        ck_assert(is_near_a_stone(board, move));
        misses[round / 100] += !set_contains(&defences, move);
    }
    ck_assert(misses[0] > misses[1] && misses[1] > misses[2] && misses[2] > 0 && misses[3] == 0);
    player_destroy(contender.player);
    board_destroy(board);
}
END_TEST

START_TEST(a_level_follows_its_seed_and_leaves_no_trace_on_full_strength) {
    Contender contender = contender_open("max_node=2000");
    Board *board = board_create(RULE_FREESTYLE, 15, 15);
    list_position(board, RULE_FREESTYLE, 15, "h8 h9 k10 g7");
    SearchResult full = contender_think(&contender, board);
    for (int level = 1; level < MAX_LEVEL; level++) {
        contender.options.search.level = level;
        SearchResult first = contender_think(&contender, board);
        player_new_game(contender.player);
        SearchResult again = contender_think(&contender, board);
        ck_assert(again.move == first.move && again.score == first.score && again.nodes == first.nodes);
        ck_assert_int_lt(first.nodes, 2500);
    }
    contender.options.search.level = MAX_LEVEL;
    SearchResult after = contender_think(&contender, board);
    ck_assert(after.move == full.move && after.score == full.score && after.nodes == full.nodes);
    player_destroy(contender.player);
    board_destroy(board);
}
END_TEST

Suite *test_suite(void) {
    return suite_of("levels",
                    (const TTest *[]){a_beginner_beats_level_1_but_not_level_5,
                                      each_level_up_to_5_beats_the_one_below,
                                      weak_levels_overlook_threes_but_never_a_four,
                                      a_level_follows_its_seed_and_leaves_no_trace_on_full_strength, NULL});
}
