#include "search/strategies/mcts_tree.h"

#include "base/platform.h"

#include <string.h>

enum {
    MIN_BYTES = 256 << 10,
    // A larger tree would take too long to tidy, and nothing can stop the search meanwhile.
    MAX_BYTES = 64 << 20,
    REUSE_PLIES = 2,
};

void mcts_tree_free(MctsTree *tree) {
    platform_release(tree->nodes, tree->capacity * sizeof(MctsNode));
    *tree = (MctsTree){0};
}

static void reserve(MctsTree *tree, size_t bytes) {
    mcts_tree_free(tree);
    for (size_t tried = bytes; tried >= MIN_BYTES && !tree->nodes; tried /= 2) {
        tree->nodes = platform_reserve(tried / sizeof(MctsNode) * sizeof(MctsNode));
        tree->capacity = tree->nodes ? tried / sizeof(MctsNode) : 0;
    }
    tree->allowed_bytes = bytes;
}

// Makes a node the root, and slides to the front all that hangs from it by nodes with enough visits. Children
// lie after their parent, so one pass upwards meets each parent in time to mark them.
static void tree_keep(MctsTree *tree, size_t root, uint32_t min_visits) {
    MctsNode *nodes = tree->nodes;
    uint32_t kept = 0;
    for (size_t i = root; i < tree->used; i++) {
        if (i != root && !nodes[i].moved_parent) {
            continue;
        }
        MctsNode node = nodes[i];
        if (node.moved_parent && !nodes[node.moved_parent - 1].first_child) {
            nodes[node.moved_parent - 1].first_child = kept;
        }
        if (i != root && node.visits < min_visits) {
            node.child_count = 0;
            node.rest = REST_UNTRIED;
        }
        for (int child = 0; child < node.child_count; child++) {
            nodes[node.first_child + child].moved_parent = kept + 1;
        }
        node.moved_parent = node.first_child = 0;
        nodes[kept++] = node;
    }
    tree->used = kept;
}

// By hash, since a manager may send the same position with its stones in another order.
static const MctsNode *find(const MctsTree *tree, const MctsNode *node, uint64_t difference, Colour side,
                            int plies) {
    const MctsNode *found = difference ? NULL : node;
    for (int i = 0; plies && i < node->child_count && !found; i++) {
        const MctsNode *child = mcts_children(tree, node) + i;
        found = find(tree, child, difference ^ board_move_key(child->move, side), opponent(side), plies - 1);
    }
    return found;
}

bool mcts_tree_plant(MctsTree *tree, const Board *board, size_t max_bytes, bool reuse) {
    size_t bytes = max_bytes < MIN_BYTES ? MIN_BYTES : max_bytes > MAX_BYTES ? MAX_BYTES : max_bytes;
    if (!tree->nodes || bytes != tree->allowed_bytes) {
        reserve(tree, bytes);
    }
    if (!tree->nodes) {
        return false;
    }
    const MctsNode *root = reuse && tree->root_hash ? find(tree, tree->nodes, tree->root_hash ^ board->hash,
                                                           tree->root_side, REUSE_PLIES)
                                                    : NULL;
    if (!root || !root->child_count) {
        tree->nodes[0] = (MctsNode){0};
        tree->used = 1;
    } else if (root != tree->nodes) {
        tree_keep(tree, (size_t)(root - tree->nodes), 0);
    }
    tree->root_hash = board->hash;
    tree->root_side = board->side;
    return true;
}

void mcts_tree_thin(MctsTree *tree) {
    // How many children belong to nodes whose visits have each number of binary digits.
    size_t children[33] = {0};
    for (const MctsNode *node = tree->nodes + 1; node < tree->nodes + tree->used; node++) {
        children[node->visits ? 32 - __builtin_clz(node->visits) : 0] += node->child_count;
    }
    int digits = 32;
    for (size_t kept = 1 + tree->nodes[0].child_count;
         digits > 0 && kept + children[digits] <= tree->capacity / 2; digits--) {
        kept += children[digits];
    }
    tree_keep(tree, 0, digits < 32 ? 1U << digits : UINT32_MAX);
}

MctsNode *mcts_add_children(MctsTree *tree, MctsNode *node, int count) {
    if (tree->used + (size_t)count > tree->capacity) {
        return NULL;
    }
    node->first_child = (uint32_t)tree->used;
    node->child_count = (uint16_t)count;
    tree->used += (size_t)count;
    return memset(mcts_children(tree, node), 0, (size_t)count * sizeof(MctsNode));
}
