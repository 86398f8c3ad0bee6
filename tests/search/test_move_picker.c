// The move picker and its policy cache.
#include "player/options.h"
#include "search/move_picker.h"
#include "tests/support/positions.h"
#include "tests/support/suite.h"

#include <stdlib.h>
#include <string.h>

// Distinct points, with logits up to `spread`.
static void draw_keys(MoveKey *keys, int count, int spread, Random *random) {
    for (int i = 0; i < count; i++) {
        keys[i] =
            key_make(random_below(random, spread + 1) - spread / 2, point_at(i % MAX_SIDE, i / MAX_SIDE));
    }
}

START_TEST(a_shortlist_has_the_best_moves_and_the_weight_of_all) {
    Random random = {1};
    for (int round = 0; round < 2000; round++) {
        MoveKey keys[MAX_STONES];
        const int count = random_below(&random, round % 2 ? MAX_STONES + 1 : 2 * SHORTLIST_KEYS);
        draw_keys(keys, count, (1 << random_below(&random, 17)) - 1, &random);
        const Shortlist shortlist = shortlist_of(keys, count, false);
        if (count <= SHORTLIST_KEYS) {
            ck_assert(shortlist.count == count && !memcmp(shortlist.keys, keys, count * sizeof *keys));
            continue;
        }
        const int kept = shortlist.count - 1;
        ck_assert(kept >= 0 && kept < SHORTLIST_KEYS && key_point(shortlist.keys[kept]) == NO_POINT);
        MoveKey worst = INT32_MAX;
        for (int i = 0; i < kept; i++) {
            worst = min_int(worst, shortlist.keys[i]);
        }
        int better = 0;
        for (int i = 0; i < count; i++) {
            better += keys[i] >= worst;
        }
        ck_assert_int_eq(better, kept);
        ck_assert_double_eq_tol(keys_total_logit(shortlist.keys, shortlist.count),
                                keys_total_logit(keys, count), LOGIT_SCALE / 8.0);
    }
}
END_TEST

START_TEST(the_cache_returns_whole_lines_of_this_game_only) {
    Random random = {2};
    PolicyCache cache = {0};
    for (int round = 0; round < 2000; round++) {
        MoveKey keys[SHORTLIST_KEYS];
        draw_keys(keys, SHORTLIST_KEYS, 4000, &random);
        const Shortlist stored = shortlist_of(keys, round % (SHORTLIST_KEYS + 1), round % 2);
        const uint64_t hash = random_next(&random);
        Shortlist found;
        ck_assert(policy_cache_prepare(&cache, 1 << 16, 1000));
        ck_assert(!policy_cache_probe(&cache, hash, &found));
        policy_cache_store(&cache, hash, &stored);
        ck_assert(policy_cache_probe(&cache, hash, &found));
        ck_assert(found.count == stored.count && found.forced == stored.forced);
        ck_assert_mem_eq(found.keys, stored.keys, sizeof found.keys);
        if (round % 3) {
            // As if another thread had begun to write over it.
            policy_cache_line(&cache, hash)->words[random_below(&random, SHORTLIST_KEYS / 2)] ^=
                (uint64_t)1 << random_below(&random, 64);
        } else {
            policy_cache_new_game(&cache);
            ck_assert(policy_cache_prepare(&cache, 1 << 16, 1000));
        }
        ck_assert(!policy_cache_probe(&cache, hash, &found));
    }
    policy_cache_free(&cache);
}
END_TEST

START_TEST(the_cache_grows_with_the_search_and_stays_within_its_bytes) {
    PolicyCache cache = {0};
    ck_assert(policy_cache_prepare(&cache, 3 << 20, 1000));
    const size_t small = cache.used;
    ck_assert(policy_cache_prepare(&cache, 3 << 20, UINT64_MAX));
    ck_assert_uint_eq(cache.used * sizeof(PolicyLine), 3 << 20);
    ck_assert(policy_cache_prepare(&cache, 3 << 20, 1000));
    ck_assert_uint_eq(cache.used * sizeof(PolicyLine), 3 << 20);
    ck_assert(policy_cache_prepare(&cache, 1 << 20, UINT64_MAX));
    ck_assert_uint_eq(cache.used * sizeof(PolicyLine), 1 << 20);
    policy_cache_new_game(&cache);
    ck_assert(policy_cache_prepare(&cache, 1 << 20, 1000));
    ck_assert(cache.used == small && small * sizeof(PolicyLine) < 1 << 16);
    policy_cache_free(&cache);
}
END_TEST

typedef struct {
    Evaluator base;
    Evaluator *real;
    int calls;
} CountingEvaluator;

static void counted_policy(Evaluator *evaluator, const Board *board, const PointList *moves, int *logits) {
    CountingEvaluator *counting = (CountingEvaluator *)evaluator;
    counting->calls++;
    counting->real->policy(counting->real, board, moves, logits);
}

typedef struct {
    PointSet moves;
    bool forced;
} Picked;

static Picked pick_all(Board *board, Evaluator *evaluator, PolicyCache *cache, Point first, bool exhaustive) {
    Options options;
    MovePicker picker;
    Picked picked = {0};
    options_init(&options);
    picker_start(&picker, board, evaluator, NULL, &options.parameters, cache, first);
    bool repeats = false;
    for (Point move; (move = picker_next(&picker, exhaustive)) != NO_POINT; set_add(&picked.moves, move)) {
        repeats |= set_contains(&picked.moves, move);
    }
    ck_assert(!repeats);
    picked.forced = picker.forced;
    return picked;
}

// A proof of a loss rests on this.
START_TEST(the_cache_neither_loses_nor_repeats_a_move) {
    Random random = {3};
    PolicyCache cache = {0};
    Board *board = board_create(RULE_FREESTYLE, 15, 15);
    int saved_calls = 0;
    int forced = 0;
    for (int round = 0; round < 300; round++) {
        const Rule rule = ALL_RULES[round % RULE_COUNT];
        const int size = random_between(&random, MIN_SIDE, MAX_SIDE);
        CountingEvaluator counting = {
            {.policy = counted_policy}, evaluator_create(round % EVALUATION_COUNT, rule, NULL), 0};
        board_reset(board, rule, size, size);
        scatter_quietly(board, &random, 1 + random_below(&random, size * size / 2), 50);
        ck_assert(policy_cache_prepare(&cache, 1 << 16, 1000));
        const Point first = random_below(&random, 2) ? random_empty_point(board, &random) : NO_POINT;
        const bool exhaustive = random_below(&random, 2);
        const Picked expected = pick_all(board, &counting.base, NULL, first, exhaustive);
        int calls[2];
        for (int visit = 0; visit < 2; visit++) {
            counting.calls = 0;
            const Picked picked = pick_all(board, &counting.base, &cache, first, exhaustive);
            ck_assert_mem_eq(&picked.moves, &expected.moves, sizeof(PointSet));
            ck_assert(picked.forced == expected.forced);
            calls[visit] = counting.calls;
        }
        saved_calls += calls[0] - calls[1];
        forced += expected.forced;
        evaluator_destroy(counting.real);
    }
    ck_assert_int_gt(saved_calls, 200);
    ck_assert(forced > 20 && forced < 280);
    board_destroy(board);
    policy_cache_free(&cache);
}
END_TEST

// Counts the moves up to and with `move`, and leaves the picker there.
static int rank_of(MovePicker *picker, Point move) {
    int rank = 1;
    for (Point next; (next = picker_next(picker, false)) != move; rank++) {
        ck_assert_int_ne(next, NO_POINT);
    }
    return rank;
}

// As a rated move, and as the table's.
START_TEST(a_move_that_keeps_cutting_off_comes_first_and_costs_no_more_ratings) {
    Options options;
    options_init(&options);
    options.parameters.counter_bonus = options.parameters.follow_up_bonus = 0;
    const Parameters *parameters = &options.parameters;
    CountingEvaluator counting = {
        {.policy = counted_policy}, evaluator_create(EVALUATION_NETWORK, RULE_FREESTYLE, NULL), 0};
    Board *board = board_create(RULE_FREESTYLE, 15, 15);
    list_position(board, RULE_FREESTYLE, 15, "h8 i9 j8 i8");
    PolicyCache cache = {0};
    ck_assert(policy_cache_prepare(&cache, 1 << 16, 1000));
    MovePicker picker;
    picker_start(&picker, board, &counting.base, NULL, parameters, &cache, NO_POINT);
    picker_next(&picker, false);
    picker_next(&picker, false);
    const Point third = picker_next(&picker, false);

    for (int hashed = 0; hashed < 2; hashed++) {
        History *history = calloc(1, sizeof *history);
        for (int round = 0; round < 50; round++) {
            picker_start(&picker, board, &counting.base, history, parameters, &cache,
                         hashed ? third : NO_POINT);
            const int rank = rank_of(&picker, third);
            ck_assert(round || rank == (hashed ? 1 : 3));
            picker_learn(&picker, third, 4 * ONE_PLY);
        }
        picker_start(&picker, board, &counting.base, history, parameters, &cache, NO_POINT);
        ck_assert_int_eq(rank_of(&picker, third), 1);
        free(history);
    }
    ck_assert_int_eq(counting.calls, 1);
    policy_cache_free(&cache);
    board_destroy(board);
    evaluator_destroy(counting.real);
}
END_TEST

Suite *test_suite(void) {
    return suite_of("move picker",
                    (const TTest *[]){a_shortlist_has_the_best_moves_and_the_weight_of_all,
                                      the_cache_returns_whole_lines_of_this_game_only,
                                      the_cache_grows_with_the_search_and_stays_within_its_bytes,
                                      the_cache_neither_loses_nor_repeats_a_move,
                                      a_move_that_keeps_cutting_off_comes_first_and_costs_no_more_ratings,
                                      NULL});
}
