#include "record/proof/proof.h"

#include "engine/foul.h"
#include "engine/notation.h"
#include "engine/replies.h"
#include "record/proof/index.h"
#include "threat/zone.h"

typedef struct {
    Prover *prover;
    Board *board;
    const ProofOrder *order;
    bool folds;
    int passes; // on the current line
    int nodes_left;
    ProofIndex proven;
    Proof answer; // the prover's latest
    Error *error;
} Builder;

static Node *add(Builder *builder, Node *parent, Point move) {
    builder->nodes_left--;
    return node_add(parent, move, builder->board->side);
}

// Adds the VCF's zone, from a node after which the attacker is to move.
static void add_zone(Board *board, const Node *node, PointSet *zone) {
    const Node *attack = node->first_child;
    zone_add_attack(zone, board, attack->move);
    if (!attack->first_child) {
        return;
    }
    board_play(board, attack->move);
    zone_add_fives(zone, board);
    for (const Node *block = attack->first_child; block->move != PASS; block = block->next_sibling) {
        zone_add_block(zone, board, block->move);
        board_play(board, block->move);
        add_zone(board, block, zone);
        board_undo(board);
    }
    board_undo(board);
}

static bool still_wins(Board *board, const Node *node);

static bool wins_after(Board *board, Point defence, const Node *node) {
    board_play(board, defence);
    bool wins = still_wins(board, node);
    board_undo(board);
    return wins;
}

// Whether every block of a four is met by its own branch or by that of the pass.
static bool meets_blocks(Board *board, const Node *four) {
    PointSet zone = {0};
    PointList blocks;
    zone_add_fives(&zone, board);
    list_from_set(&blocks, board, &zone);
    list_keep_legal(&blocks, board);
    for (int i = 0; i < blocks.count; i++) {
        const Node *branch = node_find_child(four, blocks.points[i]);
        if (!wins_after(board, blocks.points[i], branch ? branch : four->last_child)) {
            return false;
        }
    }
    for (const Node *branch = four->first_child; branch->move != PASS; branch = branch->next_sibling) {
        if (!set_contains(&zone, branch->move) && board_is_legal(board, branch->move) &&
            !wins_after(board, branch->move, branch)) {
            return false;
        }
    }
    return wins_after(board, PASS, four->last_child);
}

// Whether a VCF that was written for another position wins in this one.
static bool still_wins(Board *board, const Node *node) {
    const Node *attack = node->first_child;
    if (board_wins(board, attack->move, board->side)) {
        return true;
    }
    if (!attack->first_child || !board_is_legal(board, attack->move)) {
        return false;
    }
    board_play(board, attack->move);
    bool wins = !board_count(board, board->side, THREAT_FIVE) && meets_blocks(board, attack);
    board_undo(board);
    return wins;
}

// The moves that need a branch of their own, the one to show first in front.
__attribute__((noinline)) static void add_defences(Builder *builder, Node *node, Point first) {
    Board *board = builder->board;
    const Node *pass = node->first_child;
    PointSet zone;
    zone_start(&zone, board);
    board_play(board, PASS);
    add_zone(board, pass, &zone);
    board_undo(board);
    zone_add_fives(&zone, board);
    PointList moves;
    list_from_set(&moves, board, &zone);
    list_keep_legal(&moves, board);
    for (int round = 0; round < 2; round++) {
        for (int i = 0; i < moves.count; i++) {
            if ((moves.points[i] == first) == (round == 0) && !wins_after(board, moves.points[i], pass)) {
                add(builder, node, moves.points[i]);
            }
        }
    }
}

// Viewers follow the first branch, which should be a real defence.
static void put_pass_last(Node *node) {
    Node *pass = node->first_child;
    if (pass->next_sibling) {
        node->first_child = pass->next_sibling;
        node->last_child = node->last_child->next_sibling = pass;
        pass->next_sibling = NULL;
    }
}

static void add_moves(Buffer *text, const Node *node) {
    if (node->parent) {
        add_moves(text, node->parent);
        buffer_print(text, " %s", point_name(node->move).text);
    }
}

static void refer(Node *node, const Node *earlier) {
    Buffer text = {0};
    buffer_add(&text, "Transposes to");
    add_moves(&text, earlier);
    node_set_text(node, "C", buffer_text(&text));
    buffer_free(&text);
}

static bool add_attack(Builder *builder, Node *parent, ProofKind kind, int plies);

static bool add_branch(Builder *builder, Node *defence, ProofKind kind, int plies) {
    builder->passes += defence->move == PASS;
    board_play(builder->board, defence->move);
    bool ok = add_attack(builder, defence, kind, plies - 1);
    builder->passes -= defence->move == PASS;
    board_undo(builder->board);
    return ok;
}

// Adds the attacker's move, which wins in `plies`, and all that follows it.
static bool add_win(Builder *builder, Node *parent, Point move, Point defence, ProofKind kind, int plies) {
    Board *board = builder->board;
    Node *node = add(builder, parent, move);
    if (board_wins(board, move, board->side)) {
        return true;
    }
    board_play(board, move);
    bool ok = add_branch(builder, add(builder, node, PASS), PROOF_VCF, plies - 1);
    if (ok) {
        add_defences(builder, node, defence);
        put_pass_last(node);
    }
    for (Node *branch = node->first_child; ok && branch->move != PASS; branch = branch->next_sibling) {
        ok = add_branch(builder, branch, kind, plies - 1);
    }
    board_undo(board);
    return ok;
}

static bool add_attack(Builder *builder, Node *parent, ProofKind kind, int plies) {
    Board *board = builder->board;
    const ProofBudget *budget = &builder->order->budget;
    if (board_count(board, board->side, THREAT_FIVE)) {
        add(builder, parent, board_short_win_move(board));
        return true;
    }
    // The VCF after a pass is replayed in other positions, where a transposition would not hold.
    bool may_fold = builder->folds && !builder->passes;
    const Node *earlier = may_fold ? proof_index_find(&builder->proven, board->hash) : NULL;
    if (earlier) {
        refer(parent, earlier);
        return true;
    }
    if (builder->nodes_left <= 0) {
        return error_set(builder->error, "the proof has more than %d moves", builder->order->max_nodes);
    }
    const Proof *answer = &builder->answer;
    prover_pursue(builder->prover, board, (ProofGoal){.kind = kind, .max_plies = plies}, budget,
                  &builder->answer);
    if (answer->outcome != PROOF_WON || (budget->should_stop && budget->should_stop(budget->context))) {
        return error_set(builder->error, "the limits ran out before the proof was whole");
    }
    Point defence = answer->line.count > 1 ? answer->line.points[1] : NO_POINT;
    bool ok = add_win(builder, parent, answer->line.points[0], defence, kind, answer->plies);
    if (may_fold && !board_short_win(board)) {
        proof_index_add(&builder->proven, board->hash, parent);
    }
    return ok;
}

static GameTree set_up(const Board *board, ProofKind kind) {
    GameTree tree = tree_create(board->rule, board->width, board->height);
    for (Point point = 0; point < POINT_COUNT; point++) {
        if (board->stones[point] <= WHITE) {
            node_add_value(tree.root, board->stones[point] == BLACK ? "AB" : "AW", point, NULL);
        }
    }
    node_state_side(tree.root, board->side);
    node_set_text(tree.root, "GC", kind == PROOF_VCF ? "Sente proof 1: VCF" : "Sente proof 1: VCT");
    tree_set_result(&tree, result_win_for(board->side));
    return tree;
}

static bool build(GameTree *tree, Builder *builder) {
    const ProofOrder *order = builder->order;
    *tree = set_up(builder->board, order->kind);
    bool ok = add_attack(builder, tree->root, order->kind, order->plies);
    proof_index_free(&builder->proven);
    return ok;
}

bool proof_build(GameTree *tree, Prover *prover, Board *board, const ProofOrder *order, Error *error) {
    Builder builder = {prover, board, order,
                       .nodes_left =
                           order->max_unfolded < order->max_nodes ? order->max_unfolded : order->max_nodes,
                       .error = error};
    if (build(tree, &builder)) {
        return true;
    }
    tree_free(tree);
    builder.folds = true;
    builder.nodes_left = order->max_nodes;
    return build(tree, &builder);
}
