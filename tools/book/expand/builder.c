#include "tools/book/expand/builder.h"

#include "base/heap.h"
#include "engine/foul.h"
#include "engine/notation.h"
#include "engine/replies.h"
#include "record/proof/lemma_check.h"

#include <stdlib.h>
#include <string.h>

enum {
    // A win whose text is shorter is quicker to find again than to keep.
    MIN_LEMMA_LENGTH = 300,
    QUICK_VCF_NODES = 60,
    // For each position of a win that the solver has found, and may have forgotten since.
    MIN_SPELLING_NODES = 200000,
};

struct Branch {
    Point move;
    size_t text_start; // it ends where the next starts
    PointSet cover;
    PointSet later_cover; // of the branches after it
    Relevance zone;
};

Builder *builder_create(const Board *root, Colour attacker, size_t table_bytes, LemmaIndex *index,
                        Journal *journal) {
    Builder *builder = heap_allocate(1, sizeof *builder);
    *builder = (Builder){.board = board_create(root->rule, root->width, root->height),
                         .prover = prover_create_sized(table_bytes),
                         .index = index,
                         .journal = journal,
                         .budget = {.should_stop = journal_should_stop, .context = journal}};
    if (!builder->board || !builder->prover) {
        builder_destroy(builder);
        return NULL;
    }
    board_copy(builder->board, root);
    proof_board_start(&builder->proof_board, root->rule, root->width, root->height, attacker);
    for (Point point = 0; point < POINT_COUNT; point++) {
        if (root->stones[point] <= WHITE) {
            proof_board_set(&builder->proof_board, point, root->stones[point]);
        }
    }
    return builder;
}

void builder_destroy(Builder *builder) {
    if (builder) {
        board_destroy(builder->board);
        prover_destroy(builder->prover);
        buffer_free(&builder->text);
        free(builder->branches);
        free(builder);
    }
}

void builder_play(Builder *builder, Point move) {
    proof_board_set(&builder->proof_board, move, builder->board->side);
    board_play(builder->board, move);
}

void builder_undo(Builder *builder) {
    proof_board_set(&builder->proof_board, board_recent_move(builder->board, 1), EMPTY);
    board_undo(builder->board);
}

bool builder_find_lemma(Builder *builder, Reference *reference) {
    const Board *board = builder->board;
    const uint64_t fives = (1U << THREAT_COUNT_BITS) - 1;
    Exchanges exchanges = {0};
    for (int ply = board->ply - 2; ply > 0 && exchanges.count < MAX_EXCHANGES; ply -= 2) {
        const Ply *block = &board->history[ply];
        if (block->point != PASS && block->threat_counts[opponent(board->side)] & fives) {
            exchanges.items[exchanges.count++] = (Exchange){block[-1].point, block->point};
        }
    }
    return lemma_index_find(builder->index, &builder->proof_board, &exchanges, reference, &builder->zone);
}

void reference_write(Reference reference, Buffer *text) {
    buffer_add_char(text, '#');
    buffer_add_integer(text, (int64_t)reference_name(reference));
    if (reference.symmetry) {
        buffer_add_char(text, '/');
        buffer_add_integer(text, reference.symmetry);
    }
}

static void cut_text(Builder *builder, size_t length) {
    builder->text.length = length;
    buffer_text(&builder->text)[length] = '\0';
}

// Takes the win from `start` on out of the text, and keeps it.
__attribute__((noinline)) static Reference make_lemma(Builder *builder, Point move, size_t start) {
    const ProofBoard *board = &builder->proof_board;
    Buffer step = {0};
    proof_board_write(board, &step);
    buffer_add_char(&step, ' ');
    buffer_add(&step, builder->text.bytes + start);
    cut_text(builder, start);
    // The journal has it before any other thread can build on it.
    uint64_t name = journal_add_lemma(builder->journal, step.bytes);
    buffer_free(&step);
    Lemma lemma = {{board->stones[BLACK], board->stones[WHITE]}, move, builder->zone};
    return (Reference){lemma_index_add(builder->index, &lemma, name), 0};
}

// Starts a branch in the text, and plays its move.
static size_t open_branch(Builder *builder, Point move) {
    size_t start = builder->text.length;
    buffer_add(&builder->text, point_name(move).text);
    buffer_add_char(&builder->text, ' ');
    builder_play(builder, move);
    return start;
}

// Ends the branch, whose win is the latest, and takes the moves that it covers out of `open`.
static void close_branch(Builder *builder, size_t start, PointSet *open) {
    Point move = board_recent_move(builder->board, 1);
    builder_undo(builder);
    buffer_add(&builder->text, ", ");
    if (builder->branch_count == builder->branch_capacity) {
        builder->branch_capacity = 2 * builder->branch_capacity + 1;
        builder->branches =
            heap_resize(builder->branches, builder->branch_capacity, sizeof *builder->branches);
    }
    Branch *branch = &builder->branches[builder->branch_count++];
    branch->move = move;
    branch->text_start = start;
    branch->zone = builder->zone;
    branch->cover = relevance_cover(&branch->zone, &builder->proof_board, move);
    set_subtract(open, &branch->cover);
}

static PointSet legal_defences(const Builder *builder) {
    const Board *board = builder->board;
    PointSet moves;
    memcpy(moves.rows, board->empty_rows, sizeof moves.rows);
    if (rule_has_fouls(board->rule, board->side)) {
        PointList risks;
        list_threats(&risks, board, BLACK, THREAT_FOUL_RISK);
        for (int i = 0; i < risks.count; i++) {
            if (board_is_forbidden(board, risks.points[i])) {
                set_remove(&moves, risks.points[i]);
            }
        }
    }
    set_add(&moves, PASS);
    return moves;
}

// Ends the defender's turn, whose branches start at `first`. It drops each branch that the others make
// needless, which shrinks the zone, and leaves none that could be removed without a hole.
__attribute__((noinline)) static bool close_turn(Builder *builder, int first) {
    Branch *branches = builder->branches + first;
    int count = builder->branch_count - first;
    builder->branch_count = first;
    PointSet open;
    if (!count || relevance_start_defence(&builder->zone, &builder->proof_board, &open) != NO_POINT) {
        return false;
    }
    PointSet later_cover = {0};
    for (int i = count - 1; i >= 0; i--) {
        branches[i].later_cover = later_cover;
        set_unite(&later_cover, &branches[i].cover);
    }
    PointSet legal = legal_defences(builder);
    size_t length = branches[0].text_start;
    for (int i = 0; i < count; i++) {
        if (set_includes(&branches[i].later_cover, &legal)) {
            continue;
        }
        set_subtract(&legal, &branches[i].cover);
        relevance_add_branch(&builder->zone, &builder->proof_board, &branches[i].zone, branches[i].move,
                             &open);
        size_t size =
            (i + 1 < count ? branches[i + 1].text_start : builder->text.length) - branches[i].text_start;
        memmove(builder->text.bytes + length, builder->text.bytes + branches[i].text_start, size);
        length += size;
    }
    cut_text(builder, length - strlen(", "));
    buffer_add_char(&builder->text, ')');
    relevance_add_fouls(&builder->zone, &builder->proof_board, &open);
    return set_next(&open, NO_POINT) == NO_POINT;
}

// The strongest first, as their wins may beat weaker ones too. Counter-fours come last, when the lemmas for
// the position without them are there.
static Point next_defence(const Board *board, const PointSet *open) {
    Point best = NO_POINT;
    int best_worth = INT32_MIN;
    for (Point move = PASS; (move = set_next(open, move));) {
        int worth = board_threatens(board, move, board->side, THREAT_FOUR) ? -1000 : 0;
        for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
            int blocked = board_shape(board, move, opponent(board->side), direction);
            int made = board_shape(board, move, board->side, direction);
            worth += blocked * blocked + made * made / 2;
        }
        if (worth > best_worth) {
            best_worth = worth;
            best = move;
        }
    }
    return best;
}

// The first move of a win, or NO_POINT.
__attribute__((noinline)) static Point solve(Builder *builder, ProofKind kind, bool likely_only,
                                             uint64_t max_nodes) {
    Proof proof;
    builder->budget.max_nodes = max_nodes;
    prover_pursue(builder->prover, builder->board,
                  (ProofGoal){.kind = kind, .likely_only = likely_only, .move_only = true}, &builder->budget,
                  &proof);
    return proof.outcome == PROOF_WON ? proof.line.points[0] : NO_POINT;
}

static bool spell_win(Builder *builder, ProofKind kind, uint64_t max_nodes);

// The pass comes first: its VCF beats most moves.
static bool spell_defences(Builder *builder, ProofKind kind, uint64_t max_nodes) {
    int first = builder->branch_count;
    PointSet open = legal_defences(builder);
    for (Point move = PASS; move != NO_POINT; move = next_defence(builder->board, &open)) {
        size_t start = open_branch(builder, move);
        if (!spell_win(builder, move == PASS ? PROOF_VCF : kind, max_nodes)) {
            builder_undo(builder);
            return false;
        }
        close_branch(builder, start, &open);
    }
    return close_turn(builder, first);
}

static void take_back_attack(Builder *builder, Point move) {
    builder_undo(builder);
    relevance_add_attack(&builder->zone, &builder->proof_board, move);
}

static bool spell_attack(Builder *builder, Point move, ProofKind kind, uint64_t max_nodes) {
    buffer_add(&builder->text, point_name(move).text);
    if (board_wins(builder->board, move, builder->board->side)) {
        relevance_of_five(&builder->zone, &builder->proof_board, move);
        return true;
    }
    buffer_add(&builder->text, " (");
    builder_play(builder, move);
    bool wins = spell_defences(builder, kind, max_nodes);
    take_back_attack(builder, move);
    return wins;
}

// A VCF has a smaller zone than any other win, so it goes before a lemma.
static bool spell_win(Builder *builder, ProofKind kind, uint64_t max_nodes) {
    const Board *board = builder->board;
    int short_win = board_short_win(board);
    Point move = short_win && short_win <= 3 ? board_short_win_move(board)
                 : kind == PROOF_VCF         ? solve(builder, PROOF_VCF, false, max_nodes)
                                             : solve(builder, PROOF_VCF, true, QUICK_VCF_NODES);
    if (move != NO_POINT) {
        kind = PROOF_VCF;
    } else if (kind == PROOF_VCT) {
        Reference reference;
        if (builder_find_lemma(builder, &reference)) {
            reference_write(reference, &builder->text);
            return true;
        }
        move = solve(builder, PROOF_VCT, false, max_nodes);
    }
    size_t start = builder->text.length;
    if (move == NO_POINT || journal_should_stop(builder->journal) ||
        !spell_attack(builder, move, kind, max_nodes)) {
        return false;
    }
    if (builder->text.length - start >= MIN_LEMMA_LENGTH) {
        reference_write(make_lemma(builder, move, start), &builder->text);
    }
    return true;
}

static void start_text(Builder *builder) {
    buffer_clear(&builder->text);
    builder->branch_count = 0;
}

bool builder_prove_vct(Builder *builder, uint64_t max_nodes, Reference *reference) {
    start_text(builder);
    Point vcf = solve(builder, PROOF_VCF, true, QUICK_VCF_NODES);
    Point move = vcf != NO_POINT ? vcf : solve(builder, PROOF_VCT, true, max_nodes);
    if (move == NO_POINT || !spell_attack(builder, move, vcf != NO_POINT ? PROOF_VCF : PROOF_VCT,
                                          max_nodes + MIN_SPELLING_NODES)) {
        return false;
    }
    *reference = make_lemma(builder, move, 0);
    return true;
}

bool builder_conclude_defence(Builder *builder, const Refutation *refutations, int count) {
    start_text(builder);
    buffer_add_char(&builder->text, '(');
    PointSet open = {0};
    for (int i = 0; i < count; i++) {
        size_t start = open_branch(builder, refutations[i].move);
        if (!reference_zone(refutations[i].reference, &builder->proof_board, &builder->zone)) {
            builder_undo(builder);
            return false;
        }
        reference_write(refutations[i].reference, &builder->text);
        close_branch(builder, start, &open);
    }
    return close_turn(builder, 0);
}

Reference builder_conclude_attack(Builder *builder) {
    Point move = board_recent_move(builder->board, 1);
    Buffer defences = builder->text;
    builder->text = (Buffer){0};
    buffer_print(&builder->text, "%s %s", point_name(move).text, defences.bytes);
    buffer_free(&defences);
    take_back_attack(builder, move);
    return make_lemma(builder, move, 0);
}
