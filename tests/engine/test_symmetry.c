#include "engine/symmetry.h"
#include "tests/support/positions.h"
#include "tests/support/suite.h"

enum { ROUNDS = 200 };

// Every other board is square.
static void reset_at_random(Board *board, Random *random, int round) {
    int width = MIN_SIDE + random_below(random, MAX_SIDE - MIN_SIDE + 1);
    int height = round % 2 ? width : MIN_SIDE + random_below(random, MAX_SIDE - MIN_SIDE + 1);
    board_reset(board, RULE_FREESTYLE, width, height);
}

START_TEST(a_point_has_eight_images) {
    static const char *const images[SYMMETRY_COUNT] = {"b1", "f1", "b5", "f5", "a2", "a6", "e2", "e6"};
    for (Symmetry symmetry = 0; symmetry < SYMMETRY_COUNT; symmetry++) {
        ck_assert_int_eq(symmetry_apply(symmetry, point_named("b1"), 7, 5), point_named(images[symmetry]));
        ck_assert_int_eq(symmetry_apply(symmetry, PASS, 7, 5), PASS);
        ck_assert_int_eq(symmetry_apply(symmetry, NO_POINT, 7, 5), NO_POINT);
    }
    ck_assert_int_eq(symmetry_count(7, 5), 4);
    ck_assert_int_eq(symmetry_count(7, 7), 8);
}
END_TEST

START_TEST(images_share_the_smallest_hash_and_lead_back) {
    Random random = {1};
    Board *board = board_create(RULE_FREESTYLE, 15, 15);
    Board *image = board_create(RULE_FREESTYLE, 15, 15);
    Board *back = board_create(RULE_FREESTYLE, 15, 15);
    for (int round = 0; round < ROUNDS; round++) {
        reset_at_random(board, &random, round);
        for (int stones = random_below(&random, 12); stones > 0; stones--) {
            Colour stone = random_below(&random, 8) ? (Colour)random_below(&random, 2) : WALL;
            board_place(board, random_empty_point(board, &random), stone);
        }
        Canonical canonical = symmetry_canonical(board);
        symmetry_apply_to_board(canonical.symmetry, board, image);
        ck_assert(image->hash == canonical.key);

        Symmetry symmetry = random_below(&random, SYMMETRY_COUNT);
        symmetry_apply_to_board(symmetry, board, image);
        symmetry_apply_to_board(symmetry_inverse(symmetry), image, back);
        ck_assert(back->hash == board->hash);
        if (symmetry < symmetry_count(board->width, board->height)) {
            ck_assert(image->hash >= canonical.key);
            ck_assert(symmetry_canonical(image).key == canonical.key);
        }

        board_play(board, PASS);
        ck_assert(symmetry_canonical(board).key != canonical.key);
    }
    board_destroy(back);
    board_destroy(image);
    board_destroy(board);
}
END_TEST

START_TEST(moves_share_a_key_just_when_their_boards_do) {
    enum { LENGTH = 2, GAMES = 60 };
    Random random = {2};
    Board *board = board_create(RULE_FREESTYLE, 5, 5);
    for (int width = 5; width <= 6; width++) {
        uint64_t of_moves[GAMES];
        uint64_t of_board[GAMES];
        int alike = 0;
        for (int game = 0; game < GAMES; game++) {
            Point moves[LENGTH];
            board_reset(board, RULE_FREESTYLE, width, 5);
            for (int i = 0; i < LENGTH; i++) {
                moves[i] = random_empty_point(board, &random);
                board_play(board, moves[i]);
            }
            of_moves[game] = symmetry_canonical_moves(moves, LENGTH, width, 5).key;
            of_board[game] = symmetry_canonical(board).key;
            for (int other = 0; other < game; other++) {
                ck_assert((of_moves[other] == of_moves[game]) == (of_board[other] == of_board[game]));
                alike += of_moves[other] == of_moves[game];
            }
        }
        ck_assert(alike > 0 && alike < GAMES);
    }
    board_destroy(board);
}
END_TEST

Suite *test_suite(void) {
    return suite_of("symmetry",
                    (const TTest *[]){a_point_has_eight_images, images_share_the_smallest_hash_and_lead_back,
                                      moves_share_a_key_just_when_their_boards_do, NULL});
}
