// Relevance zones against the solver, which shares no code with them: wherever a zone says that a win still
// holds, the solver must find one. The positions get as many extra stones as their zones allow.
#include "record/proof/lemma_check.h"
#include "tests/support/positions.h"
#include "tests/support/suite.h"
#include "tools/book/expand/builder.h"
#include "tools/book/expand/load.h"

enum { TABLE_BYTES = 1 << 20, POSITIONS = 100, VARIANTS = 12, MAX_PLIES = 11 };

static void copy_stones(Board *board, const ProofBoard *source) {
    board_reset(board, source->grid.rule, source->width, source->height);
    for (Point point = 0; point < POINT_COUNT; point++) {
        if (source->grid.at[point] <= WHITE) {
            board_place(board, point, source->grid.at[point]);
        }
    }
    if (board->side != source->attacker) {
        board_play(board, PASS);
    }
}

static bool is_over(const ProofBoard *board) {
    for (Point point = 0; point < POINT_COUNT; point++) {
        if (board->grid.at[point] <= WHITE && grid_winning_step(&board->grid, point, board->grid.at[point])) {
            return true;
        }
    }
    return false;
}

// Changes points at random, and keeps each change that the lemma's image allows.
static void vary(ProofBoard *board, const Lemma *lemma, Symmetry symmetry, Random *random) {
    Relevance zone;
    ck_assert(relevance_from_lemma(&zone, board, lemma, symmetry));
    for (int tries = random_between(random, 20, 150); tries > 0; tries--) {
        Point point = point_at(random_below(random, board->width), random_below(random, board->height));
        Colour before = board->grid.at[point];
        Colour after = before != EMPTY ? EMPTY : random_below(random, 30) ? board->defender : board->attacker;
        proof_board_set(board, point, after);
        if (!relevance_from_lemma(&zone, board, lemma, symmetry) || is_over(board)) {
            proof_board_set(board, point, before);
        }
    }
}

static void assert_variants_win(const ProofBoard *original, const Lemma *lemma, Prover *prover, Board *board,
                                Random *random) {
    for (int i = 0; i < VARIANTS; i++) {
        Symmetry symmetry = random_below(random, symmetry_count(original->width, original->height));
        ProofBoard variant;
        proof_board_start(&variant, original->grid.rule, original->width, original->height,
                          original->attacker);
        for (Point point = 0; point < POINT_COUNT; point++) {
            if (original->grid.at[point] <= WHITE) {
                proof_board_set(&variant, symmetry_apply(symmetry, point, variant.width, variant.height),
                                original->grid.at[point]);
            }
        }
        vary(&variant, lemma, symmetry, random);
        copy_stones(board, &variant);
        Proof proof;
        prover_pursue(prover, board,
                      (ProofGoal){.kind = PROOF_VCT, .max_plies = lemma->zone.plies, .move_only = true},
                      &(ProofBudget){.max_nodes = UINT64_MAX}, &proof);
        if (proof.outcome != PROOF_WON) {
            Buffer text = {0};
            proof_board_write(original, &text);
            buffer_print(&text, " under symmetry %d does not carry over to ", symmetry);
            proof_board_write(&variant, &text);
            ck_abort_msg("%s, %dx%d: the win from %s", rule_name(board->rule), board->width, board->height,
                         text.bytes);
        }
    }
}

// Returns whether the position has a win. Its lemmas go through the book, and so through the checker.
static bool try_position(Board *board, Book *book, Prover *prover, Random *random) {
    ProofBoard empty;
    proof_board_start(&empty, board->rule, board->width, board->height, board->side);
    Journal journal;
    journal_open(&journal, book);
    journal.kind = (LemmaKind){{board->rule, board->width, board->height}, board->side};
    LemmaIndex *built = lemma_index_create(&empty);
    LemmaIndex *checked = lemma_index_create(&empty);
    Builder *builder = builder_create(board, board->side, TABLE_BYTES, built, &journal);
    Reference win;
    bool wins = builder_prove_vct(builder, 300, &win) && builder->zone.plies <= MAX_PLIES;
    if (wins) {
        Error error;
        ck_assert(book_begin(book, &error));
        journal_save(&journal, "");
        lemmas_load(checked, &empty, INT32_MAX, &journal);
        book_end(book, false, &error);
        Lemma lemma;
        ck_assert(lemma_index_recall(checked, reference_name(win), &lemma));
        ck_assert_mem_eq(&lemma.zone, &builder->zone, sizeof lemma.zone);
        assert_variants_win(&builder->proof_board, &lemma, prover, board, random);
    }
    builder_destroy(builder);
    lemma_index_destroy(built);
    lemma_index_destroy(checked);
    journal_close(&journal);
    return wins;
}

START_TEST(wins_hold_throughout_their_zones) {
    Rule rule = ALL_RULES[_i];
    Random random = {(uint64_t)_i + 1};
    Book *book = book_open(NULL, BOOK_WRITE, &(Error){""});
    Prover *prover = prover_create_sized(TABLE_BYTES);
    Board *board = board_create(rule, MAX_SIDE, MAX_SIDE);
    for (int wins = 0; wins < POSITIONS * (rule == RULE_RENJU ? 3 : 1);) {
        board_reset(board, rule, random_between(&random, 8, 10), 9);
        scatter_quietly(board, &random, random_between(&random, 12, 34), rule == RULE_RENJU ? 58 : 50);
        wins += try_position(board, book, prover, &random);
    }
    board_destroy(board);
    prover_destroy(prover);
    book_close(book);
}
END_TEST

START_TEST(a_move_that_is_allowed_anyhow_survives_any_white_stones) {
    Random random = {7};
    int allowed = 0;
    for (int round = 0; round < 20000; round++) {
        Grid grid;
        grid_clear(&grid, RULE_RENJU, 11, 11);
        Point centre = point_at(5, 5);
        for (int i = 0; i < 40; i++) {
            Point point = centre + random_between(&random, -5, 5) * direction_step(random_below(&random, 4));
            grid.at[point] = point == centre ? EMPTY : i < 12 ? BLACK : grid.at[point];
            if (i == 12 && !grid_allows_black_anyhow(&grid, centre)) {
                break;
            }
            if (i > 12 && point != centre && grid.at[point] == EMPTY) {
                grid.at[point] = WHITE;
                allowed++;
                if (!grid_allows(&grid, centre, BLACK)) {
                    ck_abort_msg("a white stone makes a foul in round %d", round);
                }
            }
        }
    }
    ck_assert_int_gt(allowed, 10000);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_of("relevance",
                            (const TTest *[]){a_move_that_is_allowed_anyhow_survives_any_white_stones, NULL});
    TCase *rules = tcase_create("rules");
    tcase_set_timeout(rules, 300);
    tcase_add_loop_test(rules, wins_hold_throughout_their_zones, 0, RULE_COUNT);
    suite_add_tcase(suite, rules);
    return suite;
}
