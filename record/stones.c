#include "record/stones.h"

#include "base/heap.h"
#include "engine/foul.h"
#include "engine/winner.h"

#include <string.h>

Colour set_up_colour(const Property *property) {
    static const char *const names[] = {[BLACK] = "AB", [WHITE] = "AW", [EMPTY] = "AE"};
    Colour colour = BLACK;
    while (colour < WALL && strcmp(property->name, names[colour]) != 0) {
        colour++;
    }
    return colour;
}

bool node_sets_up(const Node *node) {
    const Property *property = node->properties;
    while (property && set_up_colour(property) == WALL) {
        property = property->next;
    }
    return property != NULL;
}

static void put(Stones *stones, Stone stone) {
    for (int i = 0; i < stones->count; i++) {
        if (stones->list[i].point == stone.point) {
            stones->count--;
            memmove(&stones->list[i], &stones->list[i + 1], (size_t)(stones->count - i) * sizeof stone);
            break;
        }
    }
    if (stone.colour != EMPTY) {
        stones->list[stones->count++] = stone;
    }
}

// For a set-up that does not say: the side that does move next, or else the one with fewer stones.
static Colour likely_side(const Stones *stones, const Node *node) {
    if (node->first_child && node->first_child->move != NO_POINT) {
        return node->first_child->colour;
    }
    int lead = 0;
    for (int i = 0; i < stones->count; i++) {
        lead += stones->list[i].colour == BLACK ? 1 : -1;
    }
    return lead > 0 ? WHITE : BLACK;
}

void stones_apply(Stones *stones, const Node *node) {
    for (const Property *property = node->properties; property; property = property->next) {
        Colour colour = set_up_colour(property);
        for (int i = 0; colour != WALL && i < property->count; i++) {
            put(stones, (Stone){property->values[i].point, colour, 0});
        }
    }
    if (node->move != NO_POINT) {
        stones->moves++;
        stones->last = node->move;
        stones->side = opponent(node->colour);
        if (node->move != PASS) {
            put(stones, (Stone){node->move, node->colour, stones->moves});
        }
    } else if (node_sets_up(node) || !node->parent) {
        stones->last = NO_POINT;
        stones->side = likely_side(stones, node);
    }
    if (node_stated_side(node) != EMPTY) {
        stones->side = node_stated_side(node);
    }
}

void stones_at(Stones *stones, const Node *node) {
    size_t depth = 0;
    for (const Node *step = node; step; step = step->parent) {
        depth++;
    }
    const Node **path = heap_allocate(depth, sizeof(const Node *));
    for (size_t i = depth; i-- > 0; node = node->parent) {
        path[i] = node;
    }
    memset(stones, 0, offsetof(Stones, list));
    for (size_t i = 0; i < depth; i++) {
        stones_apply(stones, path[i]);
    }
    heap_free(path);
}

Result stones_to_board(const Stones *stones, const GameTree *tree, Board *board) {
    board_reset(board, tree->rule, tree->width, tree->height);
    bool foul = false;
    for (int i = 0; i < stones->count; i++) {
        const Stone *stone = &stones->list[i];
        foul |=
            stone->point == stones->last && stone->colour == BLACK && board_is_forbidden(board, stone->point);
        board_place(board, stone->point, stone->colour);
    }
    if (board->side != stones->side) {
        board_play(board, PASS);
    }
    Colour winner = board_winner(board);
    if (winner != EMPTY) {
        return result_win_for(winner);
    }
    return foul ? RESULT_WHITE_WINS : board->empty_count == 0 ? RESULT_DRAW : RESULT_UNKNOWN;
}

Result tree_position(const GameTree *tree, const Node *node, Board *board) {
    Stones stones;
    stones_at(&stones, node);
    return stones_to_board(&stones, tree, board);
}
