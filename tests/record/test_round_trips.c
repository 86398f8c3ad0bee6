// Random games through every format and back, and what each format says that it loses.
#include "base/random.h"
#include "record/stones.h"
#include "tests/record/samples.h"
#include "tests/support/positions.h"

static const char *random_text(Random *random) {
    static const char *const texts[] = {"plain", "a]b\\c",  "two\nlines", "\u4E94\u5B50",
                                        "<&\">", "x:y;(z)", "eval +M3"};
    return texts[random_below(random, sizeof texts / sizeof *texts)];
}

static Point free_point(const GameTree *tree, const Node *node, Random *random) {
    Stones stones;
    stones_at(&stones, node);
    Point point = point_at(random_below(random, tree->width), random_below(random, tree->height));
    for (int i = 0; i < stones.count; i++) {
        point = stones.list[i].point == point ? PASS : point;
    }
    return point;
}

static void decorate(const GameTree *tree, Node *node, Random *random) {
    static const char *const names[] = {"AB", "AW", "AE", "TR", "LB", "C", "XY"};
    const char *name = names[random_below(random, sizeof names / sizeof *names)];
    Point point = point_at(random_below(random, tree->width), random_below(random, tree->height));
    if (!property_takes_points(name)) {
        node_set_text(node, name, random_text(random));
    } else if (point != node->move) {
        node_add_value(node, name, point, *name == 'L' ? random_text(random) : NULL);
    }
}

// A plain game alternates from Black, and has nothing that a .psq file cannot hold.
static GameTree random_game(Random *random, bool plain) {
    GameTree tree = tree_create(ALL_RULES[random_below(random, RULE_COUNT)], 9 + random_below(random, 18),
                                9 + random_below(random, 18));
    node_set_text(tree.root, "PB", plain ? "one" : random_text(random));
    tree_set_result(&tree, (Result)(RESULT_BLACK_WINS + random_below(random, 3)));
    Node *node = tree.root;
    for (int count = random_below(random, 24); count > 0; count--) {
        while (!plain && node->parent && random_below(random, 3) == 0) {
            node = node->parent;
        }
        Point move = free_point(&tree, node, random);
        if (plain && move == PASS) {
            continue;
        }
        node = node_add(node, move, (Colour)(plain ? node_move_number(node) % 2 : random_below(random, 2)));
        node->time_ms = plain || random_below(random, 2) ? 1 + random_below(random, 9999) : NO_TIME;
        if (!plain) {
            decorate(&tree, node, random);
        }
    }
    return tree;
}

static void assert_same_properties(const Node *node, const Node *other) {
    for (const Property *property = node->properties; property; property = property->next) {
        const Property *copy = node_property(other, property->name);
        ck_assert_msg(copy && copy->count == property->count, "%s", property->name);
        for (int i = 0; i < property->count; i++) {
            ck_assert_int_eq(property->values[i].point, copy->values[i].point);
            ck_assert_pstr_eq(property->values[i].text, copy->values[i].text);
        }
    }
}

static void assert_same(const GameTree *tree, const GameTree *copy, bool whole) {
    ck_assert(tree->width == copy->width && tree->height == copy->height);
    const Node *other = copy->root;
    for (const Node *node = tree->root; node; node = node_next(node), other = node_next(other)) {
        ck_assert(other && node->move == other->move && node->colour == other->colour &&
                  !node->first_child == !other->first_child && !node->next_sibling == !other->next_sibling);
        if (whole) {
            ck_assert(tree->rule == copy->rule && node->time_ms == other->time_ms);
            assert_same_properties(node, other);
            assert_same_properties(other, node);
        }
    }
}

static void go_round(Format format, const GameTree *games, int count, bool whole) {
    Buffer content = {0};
    Notes losses = {0};
    Reading reading = {0};
    Error error;
    format_write(format, games, count, &content, &losses);
    ck_assert_msg(!whole || losses.count == 0, "%s", losses.lines.bytes);
    ck_assert_msg(format_read(&content, "", &reading, &error), "%s", error.text);
    ck_assert_int_eq(reading.collection.count, count);
    for (int i = 0; i < count; i++) {
        assert_same(&games[i], &reading.collection.games[i], whole);
    }
    reading_free(&reading);
    notes_free(&losses);
    buffer_free(&content);
}

START_TEST(sgf_and_json_keep_everything) {
    Random random = {1};
    Collection collection = {0};
    for (int i = 0; i < 100; i++) {
        collection_add(&collection, random_game(&random, false));
    }
    go_round(FORMAT_SGF, collection.games, collection.count, true);
    go_round(FORMAT_JSON, collection.games, collection.count, true);
    collection_free(&collection);
}
END_TEST

START_TEST(every_format_keeps_a_plain_game) {
    Random random = {2};
    Collection collection = {0};
    for (int i = 0; i < 40; i++) {
        const GameTree *tree = collection_add(&collection, random_game(&random, true));
        go_round(FORMAT_PSQ, tree, 1, true);
        go_round(FORMAT_NPY, tree, 1, false);
    }
    go_round(FORMAT_MOVES, collection.games, collection.count, false);
    collection_free(&collection);
}
END_TEST

START_TEST(the_deepest_tree_needs_no_stack) {
    GameTree tree = tree_create(RULE_RENJU, 15, 15);
    Node *node = tree.root;
    for (int depth = 1; depth < MAX_LINE_NODES; depth++) {
        node_add(node, point_at(0, 0), (Colour)(depth % 2));
        node = node_add(node, PASS, (Colour)(depth % 2));
    }
    go_round(FORMAT_SGF, &tree, 1, false);
    go_round(FORMAT_JSON, &tree, 1, false);
    tree_free(&tree);
}
END_TEST

START_TEST(each_loss_is_named) {
    static const struct {
        const char *sgf;
        Format format;
        const char *losses;
    } cases[] = {
        {"(;DT[2020]AP[x];B[hh]C[a](;W[aa]TR[hh])(;W[bb]C[b]))(;)", FORMAT_PSQ,
         "a .psq file holds one game, the first of 2\n"
         "a .psq file cannot hold 1 variation, 2 comments, 1 label or mark, the date, SGF's AP\n"},
        {"(;RU[caro]PB[a,b];B[hh])", FORMAT_PSQ,
         "a .psq file cannot hold the rule, Black's name as written\n"},
        {"(;RE[B+Time];B[hh];W[];B[aa])", FORMAT_PSQ,
         "a .psq file cannot hold 2 moves (its colours alternate from Black, with no gap), the result as written\n"},
        {"(;RU[caro];B[hh];W[])(;RU[caro]RE[0];B[hh]C[5 ms])", FORMAT_MOVES,
         "a move list cannot hold 1 move time, the result\n"},
        {"(;AB[aa][bb]AW[cc]PL[W];W[dd])", FORMAT_MOVES,
         "a move list has no set-up stones, so the first moves stand for 3 of them\n"},
        {"(;AB[aa][bb]PL[W];W[dd])", FORMAT_LIB,
         "a .lib file has no set-up stones, so the first moves stand for 2 of them\n"},
        {"(;B[hh];PL[B];B[dd])", FORMAT_LIB, ""},
        {"(;AB[aa][bb];W[dd])", FORMAT_MOVES,
         "a move list cannot hold 1 move (its colours alternate from Black, with no gap), 2 set-up stones\n"},
        {"(;PB[a]AB[aa];W[hh]LB[bb:x]C[y];B[cc]TR[cc])", FORMAT_SVG,
         "a picture cannot hold 1 comment, 1 label or mark\n"},
        {"(;PB[a]AB[aa];W[hh]C[y])", FORMAT_NPY, ""},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        Buffer content = {0};
        Reading reading = {0};
        Notes losses = {0};
        Error error;
        buffer_add(&content, cases[i].sgf);
        ck_assert(format_read(&content, "", &reading, &error));
        buffer_clear(&content);
        format_write(cases[i].format, reading.collection.games, reading.collection.count, &content, &losses);
        ck_assert_str_eq(buffer_text(&losses.lines), cases[i].losses);
        notes_free(&losses);
        reading_free(&reading);
        buffer_free(&content);
    }
}
END_TEST

START_TEST(a_board_becomes_a_tree_and_the_same_board) {
    Board *board = board_create(RULE_RENJU, 15, 15);
    Board *copy = board_create(RULE_FREESTYLE, 5, 5);
    Random random = {3};
    for (int i = 0; i < 30; i++) {
        list_position(board, ALL_RULES[i % RULE_COUNT], 15, "h8 i9");
        scatter_quietly(board, &random, i, 50);
        GameTree tree = tree_from_board(board);
        ck_assert_int_eq(tree_position(&tree, tree_end(&tree), copy), RESULT_UNKNOWN);
        ck_assert(copy->hash == board->hash);
        tree_free(&tree);
    }
    board_destroy(board);
    board_destroy(copy);
}
END_TEST

START_TEST(the_rule_decides_whether_a_position_is_over) {
    static const struct {
        const char *sgf;
        Result result;
    } cases[] = {
        {"(;RU[freestyle]AB[aa:fa])", RESULT_BLACK_WINS},
        {"(;RU[standard]AB[aa:fa])", RESULT_UNKNOWN},
        {"(;RU[caro]AW[ba:fa]AB[aa][ga])", RESULT_UNKNOWN},
        {"(;RU[caro]AW[aa:ea]AB[fa])", RESULT_WHITE_WINS},
        {"(;RU[renju]AB[fh][gh][hf][hg];B[hh])", RESULT_WHITE_WINS},
        {"(;RU[renju]AB[fh][gh][hf][hg][hh])", RESULT_UNKNOWN},
        {"(;SZ[5]AB[aa:ba][ea][cb:db][ac:bc][ec][cd:dd][ae:be][ee]AW[ca:da][ab:bb][eb][cc:dc][ad:bd][ed][ce:de])",
         RESULT_DRAW},
    };
    Board *board = board_create(RULE_FREESTYLE, 5, 5);
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        Buffer content = {0};
        Reading reading = {0};
        Error error;
        buffer_add(&content, cases[i].sgf);
        ck_assert(format_read(&content, "", &reading, &error));
        const GameTree *tree = reading.collection.games;
        ck_assert_msg(tree_position(tree, tree_end(tree), board) == cases[i].result, "%s", cases[i].sgf);
        reading_free(&reading);
        buffer_free(&content);
    }
    board_destroy(board);
}
END_TEST

Suite *test_suite(void) {
    return suite_of("record round trips",
                    (const TTest *[]){sgf_and_json_keep_everything, every_format_keeps_a_plain_game,
                                      the_deepest_tree_needs_no_stack, each_loss_is_named,
                                      a_board_becomes_a_tree_and_the_same_board,
                                      the_rule_decides_whether_a_position_is_over, NULL});
}
