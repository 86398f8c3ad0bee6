#include "base/heap.h"
#include "engine/notation.h"
#include "engine/symmetry.h"
#include "player/player.h"
#include "tests/support/suite.h"
#include "tests/support/workbench.h"
#include "tools/match/schedule.h"
#include "tools/openings/built_in.h"
#include "tools/openings/generate_set.h"

#include <stdlib.h>
#include <string.h>

static bool parse(const char *text, Rule rule, int size, OpeningList *list, Error *error) {
    char *copy = heap_copy_text(text);
    *list = (OpeningList){0};
    bool ok = opening_list_parse(list, copy, rule, size, error);
    free(copy);
    return ok;
}

// `expected` is the openings in letters, or the error.
static void assert_reads(const char *text, Rule rule, int size, const char *expected) {
    OpeningList list;
    Error error;
    Buffer out = {0};
    if (parse(text, rule, size, &list, &error)) {
        opening_list_format(&list, NOTATION_LETTERS, size, &out);
    } else {
        buffer_add(&out, error.text);
    }
    ck_assert_str_eq(out.bytes, expected);
    buffer_free(&out);
    opening_list_free(&list);
}

static void assert_sound(const OpeningList *list, Rule rule, int size) {
    for (OpeningNotation notation = NOTATION_LETTERS; notation <= NOTATION_OFFSETS; notation++) {
        Buffer text = {0};
        OpeningList reread;
        Error error = {""};
        opening_list_format(list, notation, size, &text);
        ck_assert_msg(parse(buffer_text(&text), rule, size, &reread, &error), "%s", error.text);
        ck_assert(opening_list_equals(list, &reread));
        opening_list_free(&reread);
        buffer_free(&text);
    }
    uint64_t *keys = heap_allocate((size_t)list->count, sizeof *keys);
    int duplicates = 0;
    for (int i = 0; i < list->count; i++) {
        Opening opening;
        opening_list_get(list, i, &opening);
        keys[i] = symmetry_canonical_moves(opening.moves, opening.length, size, size).key;
        for (int earlier = 0; earlier < i; earlier++) {
            duplicates += keys[earlier] == keys[i];
        }
    }
    ck_assert_int_eq(duplicates, 0);
    free(keys);
}

START_TEST(both_notations_read_as_people_type_them) {
    const char *const forms[] = {"h8i8g11",
                                 " H8, I8;G11 # why not\n\n",
                                 "0,0, 1,0, -1,3",
                                 "0,0,1,0,-1,3,,\n,,,",
                                 "[[0, 0], [+1.0, 0], [\u22121, 3e0]]",
                                 "\"0\"\t0\t1\t0\t-1\u00A03"};
    for (size_t i = 0; i < sizeof forms / sizeof *forms; i++) {
        assert_reads(forms[i], RULE_FREESTYLE, 15, "h8i8g11\n");
    }
    assert_reads("0,0, -10,9\nEmpty\n", RULE_FREESTYLE, 20, "k11a20\nempty\n");
}
END_TEST

START_TEST(a_bad_opening_is_refused_with_its_line) {
    assert_reads("h8\n\nh8 i9 h8", RULE_FREESTYLE, 15, "line 3: move 3: h8 is occupied");
    assert_reads("h8 p3 a1", RULE_FREESTYLE, 15, "line 1: move 2: 'p3' is off the 15 x 15 board");
    assert_reads("0,0, 4294967296,0", RULE_FREESTYLE, 15,
                 "line 1: move 2: '4294967296 0' is off the 15 x 15 board");
    assert_reads("0,0, 1", RULE_FREESTYLE, 15,
                 "line 1: move 2: expected two offsets from the centre such as -1,2, not '1'");
    assert_reads("0,(1)", RULE_FREESTYLE, 15,
                 "line 1: move 1: expected two offsets from the centre such as -1,2, not '0 (1)'");
    assert_reads("Openings", RULE_FREESTYLE, 15,
                 "line 1: move 1: expected a point such as h8, not 'Openings' (a comment starts with #)");
    assert_reads("a1a3b1b3c1c3d1d3e1", RULE_CARO, 15, "line 1: move 9: e1 makes five, so the game is over");
    assert_reads("f8m1g8o1h6m3h7o3h8", RULE_RENJU, 15, "line 1: move 9: h8 is forbidden to Black");
    assert_reads("# nothing\n", RULE_FREESTYLE, 15, "no line holds an opening");
}
END_TEST

START_TEST(a_match_checks_its_openings_before_it_starts_an_engine) {
    workbench_enter();
    workbench_write("bad.txt", "h8\r\nh8h8\r\n");
    assert_refused("sente match --engine scripted_engine --engine scripted_engine --openings bad.txt",
                   "bad.txt, line 2: move 2: h8 is occupied");
    assert_refused("sente match --engine scripted_engine --engine scripted_engine --draw-after 2",
                   "games are drawn at 2");
    assert_refused("sente openings --from /dev/zero", "larger than the limit of 16 MiB");
    ck_assert_str_eq(workbench_read("ids"), "");
}
END_TEST

static uint64_t key_of(const char *text) {
    OpeningList list;
    Opening opening;
    Error error;
    ck_assert(parse(text, RULE_FREESTYLE, 15, &list, &error));
    opening_list_get(&list, 0, &opening);
    opening_list_free(&list);
    return symmetry_canonical_moves(opening.moves, opening.length, 15, 15).key;
}

START_TEST(mirror_images_and_transpositions_share_a_key) {
    ck_assert(key_of("a2 c5 g7") == key_of("g7 c5 a2"));
    ck_assert(key_of("a2 c5 g7") == key_of("n1 k3 i7"));
    ck_assert(key_of("a2 c5 g7") != key_of("c5 a2 g7"));
}
END_TEST

START_TEST(a_short_list_is_shuffled_and_then_mirrored) {
    OpeningList list;
    Error error;
    ck_assert(parse("a2\nb3\nc4\nd5\ne6", RULE_FREESTYLE, 15, &list, &error));
    MatchSettings *settings = heap_allocate(1, sizeof *settings);
    settings->size = 15;
    for (settings->seed = 0; settings->seed < 4; settings->seed++) {
        int *order = schedule_shuffle(settings, &list);
        ck_assert((memcmp(order, (int[]){0, 1, 2, 3, 4}, 5 * sizeof *order) == 0) == (settings->seed == 0));
        bool played[POINT_COUNT] = {0};
        for (int round = 0; round < 8 * list.count; round++) {
            Opening opening;
            schedule_opening(settings, &list, order, round, &opening);
            ck_assert(!played[opening.moves[0]]);
            played[opening.moves[0]] = true;
        }
        free(order);
    }
    free(settings);
    opening_list_free(&list);
}
END_TEST

START_TEST(generated_openings_are_legal_and_distinct_for_any_rule_and_size) {
    const int sizes[RULE_COUNT] = {MAX_SIDE, 20, 15, 8, MIN_SIDE};
    for (int i = 0; i < RULE_COUNT; i++) {
        OpeningRecipe recipe = opening_recipe(ALL_RULES[i], sizes[i]);
        recipe.nodes = 200;
        OpeningList list = {0};
        Error error;
        ck_assert(openings_generate_set(&recipe, 1, 10, 1, &list, &error));
        ck_assert_int_eq(list.count, 10);
        assert_sound(&list, ALL_RULES[i], sizes[i]);
        opening_list_free(&list);
    }
}
END_TEST

// The mean size of the scores that a longer search than the generator's gives.
static int mean_imbalance(int margin) {
    enum { COUNT = 24 };
    OpeningRecipe recipe = {RULE_FREESTYLE,  15, .min_stones = 5, .max_stones = 7, .nodes = 1000,
                            .margin = margin};
    Error error;
    Options options;
    options_init(&options);
    options.limits.max_node = 3000;
    OpeningGenerator *generator = opening_generator_create(&recipe, &error);
    Player *player = player_create(&options, &error);
    Board *board = board_create(RULE_FREESTYLE, 15, 15);
    int total = 0;
    for (int seed = 0; seed < COUNT; seed++) {
        Opening opening;
        ck_assert(opening_generator_make(generator, (uint64_t)seed, &opening));
        ck_assert(opening.length >= 5 && opening.length <= 7);
        board_reset(board, RULE_FREESTYLE, 15, 15);
        for (int i = 0; i < opening.length; i++) {
            board_play(board, opening.moves[i]);
        }
        total += min_int(abs(player_search(player, board, &options.limits, NULL).score), 1000);
    }
    board_destroy(board);
    player_destroy(player);
    opening_generator_destroy(generator);
    return total / COUNT;
}

START_TEST(generated_openings_are_far_more_level_than_random_ones) {
    ck_assert_int_lt(2 * mean_imbalance(40), mean_imbalance(5000));
}
END_TEST

START_TEST(the_seed_alone_decides_the_set) {
    workbench_enter();
    const char *one = workbench_run("sente openings --nodes 200 --count 12").out;
    ck_assert_int_eq(count_occurrences(one, "\n"), 12);
    ck_assert_str_eq(workbench_run("sente openings --nodes 200 --count 20 --jobs 3 | head -n 12").out, one);
    ck_assert_str_ne(workbench_run("sente openings --nodes 200 --count 12 --seed 2").out, one);
}
END_TEST

START_TEST(the_command_stops_at_what_it_cannot_or_should_not_do) {
    workbench_enter();
    // One stone on 5 x 5 has six places, up to symmetry.
    assert_refused("sente openings --size 5 --min-stones 1 --max-stones 1 --nodes 1 --margin 5000",
                   "found only 6 of 100");
    workbench_write("mine.txt", "h8 j7");
    assert_refused("sente openings --out mine.txt", "mine.txt exists; --force replaces it");
    assert_refused("sente openings --out no/folder.txt", "cannot write no/folder.txt");
    assert_refused("sente openings --from mine.txt --out ./mine.txt --force", "is also an input");
    ck_assert_int_eq(
        workbench_run("sente openings --from mine.txt --offsets --out offsets.txt && mv offsets.txt mine.txt")
            .status,
        0);
    ck_assert_str_eq(workbench_read("mine.txt"), "0,0, 2,-1\n");
}
END_TEST

START_TEST(built_in_openings_exist_for_every_rule_and_size) {
    for (int i = 0; i <= RULE_COUNT + 1; i++) {
        Rule rule = i < RULE_COUNT ? ALL_RULES[i] : RULE_FREESTYLE;
        int size = i < RULE_COUNT ? 15 : i == RULE_COUNT ? 20 : MIN_SIDE;
        OpeningList list = {0};
        Error error;
        ck_assert(openings_built_in(&list, rule, size, &error));
        ck_assert_int_ge(list.count, size == MIN_SIDE ? 1 : 2000);
        assert_sound(&list, rule, size);
        opening_list_free(&list);
    }
}
END_TEST

Suite *test_suite(void) {
    const TTest *const tests[] = {
        both_notations_read_as_people_type_them,
        a_bad_opening_is_refused_with_its_line,
        a_match_checks_its_openings_before_it_starts_an_engine,
        mirror_images_and_transpositions_share_a_key,
        a_short_list_is_shuffled_and_then_mirrored,
        generated_openings_are_legal_and_distinct_for_any_rule_and_size,
        generated_openings_are_far_more_level_than_random_ones,
        the_seed_alone_decides_the_set,
        the_command_stops_at_what_it_cannot_or_should_not_do,
        built_in_openings_exist_for_every_rule_and_size,
        NULL,
    };
    return suite_of("openings", tests);
}
