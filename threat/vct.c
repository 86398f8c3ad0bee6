#include "threat/vct.h"

#include "threat/expand.h"

typedef struct {
    uint32_t limit[2]; // the search returns once either side's number reaches its limit
    int room;
    uint64_t twin; // the key of a like position, or 0
    Edge *edges;   // free space
} Visit;

// The side to move needs one edge to succeed, and its opponent all of them.
typedef struct {
    uint32_t numbers[2];
    uint32_t runner_up;
    Edge *best;
} Tally;

static Tally tally_edges(Edge *edges, int count, ProofSide mover) {
    Tally tally = {.runner_up = INFINITE_NUMBER, .best = edges};
    uint32_t least = INFINITE_NUMBER;
    uint64_t sum = 0;
    for (Edge *edge = edges; edge < edges + count; edge++) {
        uint32_t numbers = edge->numbers[mover];
        sum += edge->numbers[!mover];
        if (numbers < least) {
            tally.runner_up = least;
            least = numbers;
            tally.best = edge;
        } else if (numbers < tally.runner_up) {
            tally.runner_up = numbers;
        }
    }
    tally.numbers[mover] = least;
    tally.numbers[!mover] = sum < INFINITE_NUMBER ? (uint32_t)sum : INFINITE_NUMBER - 1;
    return tally;
}

// The position whose proof the one after `move` is likely to share.
static uint64_t twin_after(const Prover *prover, const ProofNode *node, uint64_t twin, Point move) {
    const Board *board = prover->board;
    uint64_t followed = twin ? twin ^ board_move_key(move, board->side) : 0;
    if (board->side == prover->attacker) {
        // A counter-four and its block: the twin is the position before both.
        bool blocks = board_count(board, opponent(board->side), THREAT_FIVE);
        return solver_table_find_won(&prover->table, twin) ? followed : blocks ? twin : 0;
    }
    if (solver_table_find_won(&prover->table, followed)) {
        return followed;
    }
    if (board_threatens(board, move, board->side, THREAT_FOUR)) {
        return node->key;
    }
    return node->move ? node->key ^ board_move_key(node->move, board->side) : 0;
}

static bool applies(const ProofNode *known, Scope scope, int room) {
    switch (known->state) {
    case NODE_WON:
        return known->plies <= room;
    case NODE_FAILED:
        return scope_covers(known->scope, scope);
    default:
        return scope_covers(known->scope, scope) && scope_covers(scope, known->scope);
    }
}

// Reads the node and its edges from the table, or makes them anew. Its key is 0 if the prover stops
// meanwhile.
static ProofNode recall(Prover *prover, const Visit *visit) {
    ProofNode node = {.key = prover_key(prover),
                      .scope = prover_scope(prover, visit->room, prover->complete)};
    const ProofNode *known = solver_table_find(&prover->table, node.key);
    if (known && applies(known, node.scope, visit->room) &&
        (known->state != NODE_OPEN || solver_table_read_edges(&prover->table, known, visit->edges))) {
        return *known;
    }
    expand(prover, &node, visit->edges, visit->twin);
    // An expansion that was cut short may lack defences.
    return prover->stopped ? (ProofNode){0} : node;
}

// Takes in an edge that the search has decided.
static void settle(ProofNode *node, Edge *edges, Edge *edge, ProofSide mover) {
    if (edge->numbers[ATTACKER] == 0) {
        if (edge->plies >= node->plies || !node->move) {
            node->move = edge->move;
        }
        node->plies = (int16_t)(edge->plies >= node->plies ? edge->plies + 1 : node->plies);
    }
    if (edge->numbers[mover] == 0) {
        node->state = mover == ATTACKER ? NODE_WON : NODE_FAILED;
    } else {
        *edge = edges[--node->edge_count];
    }
}

static ProofNode search(Prover *prover, const Visit *visit, Edge *result) {
    Board *board = prover->board;
    const ProofSide mover = board->side == prover->attacker ? ATTACKER : DEFENDER;
    const uint64_t nodes_before = prover->nodes;
    ProofNode node = recall(prover, visit);
    if (!node.key) {
        return node;
    }

    while (node.state == NODE_OPEN) {
        if (!node.edge_count) {
            node.state = mover == ATTACKER ? NODE_FAILED : NODE_WON;
            break;
        }
        Tally tally = tally_edges(visit->edges, node.edge_count, mover);
        if (tally.numbers[ATTACKER] >= visit->limit[ATTACKER] ||
            tally.numbers[DEFENDER] >= visit->limit[DEFENDER] || prover->stopped) {
            result->numbers[ATTACKER] = tally.numbers[ATTACKER];
            result->numbers[DEFENDER] = tally.numbers[DEFENDER];
            break;
        }

        // Staying with a move a little past its rival saves most of the switching between them.
        Edge *best = tally.best;
        uint32_t patience = tally.runner_up + tally.runner_up / 4 + 1;
        Visit next = {.room = visit->room - 1,
                      .twin = twin_after(prover, &node, visit->twin, best->move),
                      .edges = visit->edges + node.edge_count};
        next.limit[mover] = patience < visit->limit[mover] ? patience : visit->limit[mover];
        next.limit[!mover] = visit->limit[!mover] - tally.numbers[!mover] + best->numbers[!mover];
        prover_play(prover, best->move);
        search(prover, &next, best);
        board_undo(board);
        if (!best->numbers[ATTACKER] || !best->numbers[DEFENDER]) {
            settle(&node, visit->edges, best, mover);
        }
    }

    if (node.state != NODE_OPEN) {
        result->numbers[ATTACKER] = node.state == NODE_WON ? 0 : INFINITE_NUMBER;
        result->numbers[DEFENDER] = node.state == NODE_WON ? INFINITE_NUMBER : 0;
        result->plies = node.plies;
    }
    int worth = 64 - __builtin_clzll((prover->nodes - nodes_before) | 1);
    node.worth = (uint8_t)(worth > node.worth ? worth : node.worth);
    solver_table_keep(&prover->table, node, visit->edges);
    return node;
}

ProofNode vct_search(Prover *prover, int room) {
    Edge result;
    return search(prover, &(Visit){{INFINITE_NUMBER, INFINITE_NUMBER}, room, 0, prover->edges}, &result);
}
