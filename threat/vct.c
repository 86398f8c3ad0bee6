#include "threat/vct.h"

#include "threat/expand.h"

typedef struct {
    uint32_t limit[2]; // the search returns once either Role's effort reaches its limit
    int room;
    uint64_t twin; // the key of a like position, or 0
    Edge *edges;   // free space
} Visit;

// The side to move needs one edge to succeed, and its opponent all of them.
typedef struct {
    uint32_t effort[2];
    uint32_t runner_up;
    Edge *best;
} Tally;

static Tally tally_edges(Edge *edges, int count, Role mover) {
    Tally tally = {.runner_up = HOPELESS, .best = edges};
    uint32_t least = HOPELESS;
    uint64_t sum = 0;
    for (Edge *edge = edges; edge < edges + count; edge++) {
        uint32_t effort = edge->effort[mover];
        sum += edge->effort[!mover];
        if (effort < least) {
            tally.runner_up = least;
            least = effort;
            tally.best = edge;
        } else if (effort < tally.runner_up) {
            tally.runner_up = effort;
        }
    }
    tally.effort[mover] = least;
    tally.effort[!mover] = sum < HOPELESS ? (uint32_t)sum : HOPELESS - 1;
    return tally;
}

// The position whose proof the one after `move` is likely to share.
static uint64_t twin_after(const Prover *prover, const Vertex *vertex, uint64_t twin, Point move) {
    const Board *board = prover->board;
    uint64_t followed = twin ? twin ^ board_move_key(move, board->side) : 0;
    if (board->side == prover->attacker) {
        // A counter-four and its block: the twin is the position before both.
        bool blocks = board_count(board, opponent(board->side), THREAT_FIVE);
        return memory_find_won(&prover->memory, twin) ? followed : blocks ? twin : 0;
    }
    if (memory_find_won(&prover->memory, followed)) {
        return followed;
    }
    if (board_threatens(board, move, board->side, THREAT_FOUR)) {
        return vertex->key;
    }
    return vertex->move ? vertex->key ^ board_move_key(vertex->move, board->side) : 0;
}

static bool applies(const Vertex *known, Scope scope, int room) {
    switch (known->state) {
    case VERTEX_WON:
        return known->plies <= room;
    case VERTEX_FAILED:
        return scope_covers(known->scope, scope);
    default:
        return scope_covers(known->scope, scope) && scope_covers(scope, known->scope);
    }
}

// Reads the vertex and its edges from memory, or makes them anew. Its key is 0 if the prover stops meanwhile.
static Vertex recall(Prover *prover, const Visit *visit) {
    Vertex vertex = {.key = prover_key(prover), .scope = prover_scope(prover, visit->room, prover->complete)};
    const Vertex *known = memory_find(&prover->memory, vertex.key);
    if (known && applies(known, vertex.scope, visit->room) &&
        (known->state != VERTEX_OPEN || memory_read_edges(&prover->memory, known, visit->edges))) {
        return *known;
    }
    expand(prover, &vertex, visit->edges, visit->twin);
    // An expansion that was cut short may lack defences.
    return prover->stopped ? (Vertex){0} : vertex;
}

// Takes in an edge that the search has decided.
static void settle(Vertex *vertex, Edge *edges, Edge *edge, Role mover) {
    if (edge->effort[ATTACKER] == 0) {
        if (edge->plies >= vertex->plies || !vertex->move) {
            vertex->move = edge->move;
        }
        vertex->plies = (int16_t)(edge->plies >= vertex->plies ? edge->plies + 1 : vertex->plies);
    }
    if (edge->effort[mover] == 0) {
        vertex->state = mover == ATTACKER ? VERTEX_WON : VERTEX_FAILED;
    } else {
        *edge = edges[--vertex->edge_count];
    }
}

static Vertex search(Prover *prover, const Visit *visit, Edge *result) {
    Board *board = prover->board;
    const Role mover = board->side == prover->attacker ? ATTACKER : DEFENDER;
    const uint64_t nodes_before = prover->nodes;
    Vertex vertex = recall(prover, visit);
    if (!vertex.key) {
        return vertex;
    }

    while (vertex.state == VERTEX_OPEN) {
        if (!vertex.edge_count) {
            vertex.state = mover == ATTACKER ? VERTEX_FAILED : VERTEX_WON;
            break;
        }
        Tally tally = tally_edges(visit->edges, vertex.edge_count, mover);
        if (tally.effort[ATTACKER] >= visit->limit[ATTACKER] ||
            tally.effort[DEFENDER] >= visit->limit[DEFENDER] || prover->stopped) {
            result->effort[ATTACKER] = tally.effort[ATTACKER];
            result->effort[DEFENDER] = tally.effort[DEFENDER];
            break;
        }

        // Staying with a move a little past its rival saves most of the switching between them.
        Edge *best = tally.best;
        uint32_t patience = tally.runner_up + tally.runner_up / 4 + 1;
        Visit next = {.room = visit->room - 1,
                      .twin = twin_after(prover, &vertex, visit->twin, best->move),
                      .edges = visit->edges + vertex.edge_count};
        next.limit[mover] = patience < visit->limit[mover] ? patience : visit->limit[mover];
        next.limit[!mover] = visit->limit[!mover] - tally.effort[!mover] + best->effort[!mover];
        prover_play(prover, best->move);
        search(prover, &next, best);
        board_undo(board);
        if (!best->effort[ATTACKER] || !best->effort[DEFENDER]) {
            settle(&vertex, visit->edges, best, mover);
        }
    }

    if (vertex.state != VERTEX_OPEN) {
        result->effort[ATTACKER] = vertex.state == VERTEX_WON ? 0 : HOPELESS;
        result->effort[DEFENDER] = vertex.state == VERTEX_WON ? HOPELESS : 0;
        result->plies = vertex.plies;
    }
    int worth = 64 - __builtin_clzll((prover->nodes - nodes_before) | 1);
    vertex.worth = (uint8_t)(worth > vertex.worth ? worth : vertex.worth);
    memory_keep(&prover->memory, vertex, visit->edges);
    return vertex;
}

Vertex vct_search(Prover *prover, int room) {
    Edge result;
    return search(prover, &(Visit){{HOPELESS, HOPELESS}, room, 0, prover->edges}, &result);
}
