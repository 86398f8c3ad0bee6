// Properties of the incremental board, on seeded random positions.
#include "engine/changes.h"
#include "engine/foul.h"
#include "engine/replies.h"
#include "engine/symmetry.h"
#include "tests/support/oracle.h"
#include "tests/support/positions.h"
#include "tests/support/suite.h"

#include <string.h>

static void reset_at_random(Board *board, Rule rule, Random *random) {
    int width = MIN_SIDE + random_below(random, MAX_SIDE - MIN_SIDE + 1);
    board_reset(board, rule, width, MIN_SIDE + random_below(random, MAX_SIDE - MIN_SIDE + 1));
}

// Reads the window from the stones themselves, not from the board's lines.
static uint32_t recomputed_shapes(const Board *board, Point point) {
    uint32_t shapes = 0;
    for (int direction = 0; direction < DIRECTION_COUNT && board_is_empty(board, point); direction++) {
        uint64_t window = 0;
        for (int offset = WINDOW_REACH; offset >= -WINDOW_REACH; offset--) {
            window = window << 2 | board->stones[point + offset * direction_step(direction)];
        }
        shapes |= patterns_shape_pair(board->patterns, window) << 4 * direction;
    }
    return shapes;
}

static bool matches_recomputation(const Board *board) {
    Grid grid = grid_of(board);
    bool same = true;
    for (Colour colour = BLACK; colour <= WHITE; colour++) {
        int counts[COUNTED_THREATS] = {0};
        for (int i = 0; i < board->width * board->height; i++) {
            int x = i % board->width;
            int y = i / board->width;
            Point point = point_at(x, y);
            uint32_t shapes = recomputed_shapes(board, point);
            unsigned threat = board->patterns->threats[colour][(Shapes)(shapes >> 16 * colour)];
            same = same && board->shapes[point] == shapes && board->threats[colour][point] == threat &&
                   board_wins(board, point, colour) ==
                       (board_is_empty(board, point) && grid_wins(&grid, x, y, colour));
            for (int flag = 0; flag < COUNTED_THREATS; flag++) {
                counts[flag] += (int)(threat >> flag & 1);
            }
        }
        for (int flag = 0; flag < COUNTED_THREATS; flag++) {
            PointList list;
            list_threats(&list, board, colour, 1 << flag);
            same =
                same && board_count(board, colour, 1 << flag) == counts[flag] && list.count == counts[flag];
        }
    }
    return same;
}

START_TEST(a_copy_is_the_same_whatever_the_board_held) {
    Random random = {9};
    Board *board = board_create(RULE_FREESTYLE, 15, 15);
    Board *copy = board_create(RULE_FREESTYLE, 15, 15);
    for (int round = 0; round < 200; round++) {
        if (round % 20 == 0) {
            reset_at_random(board, ALL_RULES[round / 40], &random);
        }
        // The last point comes back, perhaps with another stone on it.
        Point point = board_recent_move(board, 1);
        board_undo_to(board, random_below(&random, 2) && board->ply ? board->ply - 1 : board->ply / 2);
        for (int stones = random_below(&random, 4); stones > 0 && board->empty_count; stones--) {
            point = board_is_empty(board, point) ? point : random_empty_point(board, &random);
            board_place(board, point, random_below(&random, 3) ? board->side : WALL);
        }
        board_copy(copy, board);
        ck_assert(copy->hash == board->hash && copy->ply == board->ply && matches_recomputation(copy));
        ck_assert_mem_eq(copy->stones, board->stones, sizeof board->stones);
    }
    board_destroy(board);
    board_destroy(copy);
}
END_TEST

START_TEST(playing_and_undoing_match_recomputation) {
    Random random = {1};
    Board *board = board_create(RULE_FREESTYLE, 15, 15);
    for (int round = 0; round < 40; round++) {
        uint64_t hashes[MAX_HISTORY];
        reset_at_random(board, ALL_RULES[round % RULE_COUNT], &random);
        while (board->empty_count) {
            hashes[board->ply] = board->hash;
            if (random_below(&random, 30) == 0) {
                board_place(board, random_empty_point(board, &random), WALL);
            } else {
                board_play(board, random_below(&random, 20) ? random_empty_point(board, &random) : PASS);
            }
            ck_assert(board->ply % 8 || matches_recomputation(board));
        }
        while (board->ply) {
            board_undo(board);
            ck_assert(board->hash == hashes[board->ply] && (board->ply % 16 || matches_recomputation(board)));
        }
        ck_assert_int_eq(board->empty_count, board->width * board->height);
    }
    board_destroy(board);
}
END_TEST

START_TEST(the_changes_since_any_ply_lead_back_to_its_shapes) {
    Random random = {4};
    Board *board = board_create(RULE_FREESTYLE, 15, 15);
    Changes changes;
    for (int round = 0; round < 200; round++) {
        reset_at_random(board, ALL_RULES[round % RULE_COUNT], &random);
        for (int moves = random_below(&random, board->empty_count); moves > 0; moves--) {
            board_play(board, random_below(&random, 20) ? random_empty_point(board, &random) : PASS);
        }
        const int ply = random_below(&random, board->ply + 1);
        uint32_t shapes[POINT_COUNT];
        PointSet listed = {0};
        memcpy(shapes, board->shapes, sizeof shapes);
        changes_since(&changes, board, ply);
        for (int i = 0; i < changes.points.count; i++) {
            const Point point = changes.points.points[i];
            ck_assert(!set_contains(&listed, point));
            set_add(&listed, point);
            shapes[point] = changes.before[point];
        }
        board_undo_to(board, ply);
        ck_assert_msg(!memcmp(shapes, board->shapes, sizeof shapes), "round %d", round);
    }
    board_destroy(board);
}
END_TEST

START_TEST(every_point_of_the_largest_board_may_change) {
    Random random = {5};
    Board *board = board_create(RULE_FREESTYLE, MAX_SIDE, MAX_SIDE);
    Changes changes = {0};
    while (board->empty_count) {
        board_play(board, random_empty_point(board, &random));
    }
    changes_since(&changes, board, 0);
    board_undo_to(board, 0);
    ck_assert_int_eq(changes.points.count, MAX_STONES);
    ck_assert_mem_eq(changes.before, board->shapes, sizeof changes.before);
    board_destroy(board);
}
END_TEST

START_TEST(a_list_holds_the_empty_points_of_its_set_in_order) {
    Random random = {9};
    Board *board = board_create(RULE_FREESTYLE, MAX_SIDE, MAX_SIDE);
    // The first set is every point of the largest board.
    for (int round = 0; round < 200; round++) {
        PointSet set;
        PointList list;
        for (int row = 0; row < ROW_COUNT; row++) {
            set.rows[row] = round ? (uint32_t)random_next(&random) : UINT32_MAX;
        }
        list_from_set(&list, board, &set);
        int count = 0;
        for (Point point = 0; point < POINT_COUNT; point++) {
            if (set_contains(&set, point) && board_is_empty(board, point)) {
                ck_assert(count < list.count && list.points[count++] == point);
            }
        }
        ck_assert_int_eq(list.count, count);
        reset_at_random(board, RULE_FREESTYLE, &random);
        for (int stones = round % 20; stones > 0; stones--) {
            board_play(board, random_empty_point(board, &random));
        }
    }
    board_destroy(board);
}
END_TEST

// The same lines come under each rule in turn, so nothing that the board kept from the last may be used.
START_TEST(a_copy_takes_on_the_rule_of_its_source) {
    Board *board = board_create(RULE_FREESTYLE, 15, 15);
    Board *copy = board_create(RULE_FREESTYLE, 15, 15);
    for (int round = 0; round < 4 * RULE_COUNT; round++) {
        Random random = {round / RULE_COUNT};
        board_reset(board, ALL_RULES[round % RULE_COUNT], 15, 15);
        while (board->ply < 120) {
            board_play(board, random_empty_point(board, &random));
        }
        board_copy(copy, board);
        ck_assert(copy->hash == board->hash && matches_recomputation(board) && matches_recomputation(copy));
    }
    board_destroy(board);
    board_destroy(copy);
}
END_TEST

START_TEST(the_hash_knows_the_position_and_not_the_path) {
    Board *board = board_create(RULE_FREESTYLE, 15, 15);
    list_position(board, RULE_FREESTYLE, 15, "h8 i9 j10 k3");
    uint64_t hash = board->hash;
    list_position(board, RULE_FREESTYLE, 15, "j10 k3 h8 i9");
    ck_assert(board->hash == hash);
    board_play(board, PASS);
    ck_assert(board->hash != hash);
    board_play(board, PASS);
    ck_assert(board->hash == hash);
    list_position(board, RULE_FREESTYLE, 15, "i9 h8 j10 k3");
    ck_assert(board->hash != hash);
    list_position(board, RULE_RENJU, 15, "h8 i9 j10 k3");
    ck_assert(board->hash != hash);
    list_position(board, RULE_FREESTYLE, 16, "h8 i9 j10 k3");
    ck_assert(board->hash != hash);
    board_destroy(board);
}
END_TEST

START_TEST(fouls_match_the_literal_rules) {
    Random random = {2};
    Board *board = board_create(RULE_RENJU, 15, 15);
    int fouls = 0;
    int false_alarms = 0;
    for (int round = 0; round < 1500; round++) {
        board_reset(board, RULE_RENJU, 11, 11);
        for (int stones = 15 + round % 25; stones > 0; stones--) {
            board_place(board, random_empty_point(board, &random), random_below(&random, 8) ? BLACK : WHITE);
        }
        Grid grid = grid_of(board);
        int wrong = 0;
        for (int i = 0; i < 11 * 11; i++) {
            Point point = point_at(i % 11, i / 11);
            bool foul = board_is_empty(board, point) && grid_is_foul(&grid, i % 11, i / 11);
            wrong += board_is_forbidden(board, point) != foul;
            fouls += foul;
            false_alarms += !foul && board_threatens(board, point, BLACK, THREAT_FOUL_RISK);
        }
        ck_assert_msg(!wrong, "round %d", round);
    }
    ck_assert(fouls > 1000 && false_alarms > 100);
    board_destroy(board);
}
END_TEST

START_TEST(mirror_images_have_the_same_threats) {
    Random random = {3};
    Board *board = board_create(RULE_FREESTYLE, 15, 15);
    Board *image = board_create(RULE_FREESTYLE, 15, 15);
    for (int round = 0; round < 80; round++) {
        reset_at_random(board, ALL_RULES[round % RULE_COUNT], &random);
        scatter_quietly(board, &random, board->empty_count / 3, 65);
        symmetry_apply_to_board(round % 8, board, image);
        int wrong = 0;
        for (int i = 0; i < board->width * board->height; i++) {
            Point point = point_at(i % board->width, i / board->width);
            Point twin = symmetry_apply(round % 8, point, board->width, board->height);
            wrong += board->threats[BLACK][point] != image->threats[BLACK][twin] ||
                     board->threats[WHITE][point] != image->threats[WHITE][twin] ||
                     board_is_forbidden(board, point) != board_is_forbidden(image, twin);
        }
        ck_assert_int_eq(wrong, 0);
    }
    board_destroy(board);
    board_destroy(image);
}
END_TEST

// Checks that the opponent wins after `move`, whatever the side to move then tries.
static bool is_refuted(Board *board, Point move, int plies) {
    board_play(board, move);
    Grid grid = grid_of(board);
    bool refuted = plies > 3 ? grid_has_vcf(&grid, board->side) : grid_forces_win(&grid, board->side, plies);
    board_undo(board);
    return refuted;
}

START_TEST(moves_that_are_no_reply_lose) {
    Random random = {4};
    Board *board = board_create(RULE_FREESTYLE, 15, 15);
    int threats[6] = {0};
    for (int round = 0; round < 1500; round++) {
        board_reset(board, ALL_RULES[round / 300], 7, 8);
        scatter_quietly(board, &random, 14 + round % 16, round % 2 ? 30 : 70);
        board_play(board, random_empty_point(board, &random));
        Colour them = opponent(board->side);
        PointSet replies;
        if (board_count(board, board->side, THREAT_FIVE) || !candidates_find(board, &replies)) {
            continue;
        }
        int plies = board_count(board, them, THREAT_FIVE)        ? 1
                    : board_count(board, them, THREAT_OPEN_FOUR) ? 3
                                                                 : 5;
        threats[plies]++;
        PointList others;
        set_invert(&replies);
        list_from_set(&others, board, &replies);
        list_keep_legal(&others, board);
        int escapes = 0;
        for (int i = round % 3; i < others.count; i += 3) {
            escapes += !is_refuted(board, others.points[i], plies);
        }
        ck_assert_msg(!escapes, "round %d", round);
    }
    ck_assert(threats[1] > 20 && threats[3] > 20 && threats[5] > 20);
    board_destroy(board);
}
END_TEST

START_TEST(a_caro_four_can_be_stopped_from_beyond_its_end) {
    Board *board = board_create(RULE_CARO, 15, 15);
    Point five = draw_position(board, RULE_CARO, WHITE, 2, 7, "OXXXX*.");
    Point blocks[MAX_BLOCKS];
    ck_assert_int_eq(replies_to_five(board, blocks), 2);
    ck_assert(blocks[0] == five && blocks[1] == five + 1);
    board_destroy(board);
}
END_TEST

// A full board logs the most changes; the sanitizers would see one too many.
START_TEST(a_compact_board_holds_a_whole_game_and_shares_its_tables) {
    Random random = {7};
    Board *board = board_create(RULE_FREESTYLE, 15, 15);
    for (int round = 0; round < 2 * RULE_COUNT; round++) {
        reset_at_random(board, ALL_RULES[round % RULE_COUNT], &random);
        while (board->empty_count) {
            board_place(board, random_empty_point(board, &random), (Colour)random_below(&random, 2));
        }
        Board *compact = board_create_compact(board->rule, board->width, board->height, board->ply);
        board_copy(compact, board);
        while (compact->empty_count < compact->width * compact->height / 2) {
            board_undo(compact);
        }
        ck_assert(compact->patterns == board->patterns && matches_recomputation(compact));
        board_destroy(compact);
    }
    board_destroy(board);
}
END_TEST

Suite *test_suite(void) {
    return suite_of("board",
                    (const TTest *[]){
                        playing_and_undoing_match_recomputation, a_copy_is_the_same_whatever_the_board_held,
                        the_changes_since_any_ply_lead_back_to_its_shapes,
                        every_point_of_the_largest_board_may_change,
                        a_list_holds_the_empty_points_of_its_set_in_order,
                        a_copy_takes_on_the_rule_of_its_source, the_hash_knows_the_position_and_not_the_path,
                        fouls_match_the_literal_rules, mirror_images_have_the_same_threats,
                        moves_that_are_no_reply_lose, a_caro_four_can_be_stopped_from_beyond_its_end,
                        a_compact_board_holds_a_whole_game_and_shares_its_tables, NULL});
}
