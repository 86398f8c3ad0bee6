// The module that runs in the page itself: moving about in the record, and changing it.
#include "web/core/game.h"

#include "base/heap.h"
#include "bindings/javascript/core/host.h"
#include "engine/foul.h"
#include "engine/notation.h"
#include "record/formats/reading.h"

#include <stdio.h>
#include <stdlib.h>

void game_show(Game *game, Node *node) {
    game->node = node;
    while (node->first_child) {
        node = node->first_child;
    }
    game->end = node;
}

static int depth_of(const Node *node) {
    int depth = 0;
    for (; node->parent; node = node->parent) {
        depth++;
    }
    return depth;
}

Node **node_line(Node *end, int *length) {
    *length = depth_of(end) + 1;
    Node **line = heap_allocate((size_t)*length, sizeof(Node *));
    Node *node = end;
    for (int depth = *length; depth-- > 0; node = node->parent) {
        line[depth] = node;
    }
    return line;
}

Node *game_follow(const Game *game, const Call *call) {
    Node *node = game->tree->root;
    for (const Json *step = json_first(json_member(call->request, "path")); step; step = step->next) {
        int64_t choice = 0;
        json_integer(step, &choice);
        Node *child = node->first_child;
        for (; child && choice > 0; choice--) {
            child = child->next_sibling;
        }
        if (!child) {
            break;
        }
        node = child;
    }
    return node;
}

int node_key(const Node *node) {
    uint32_t key = (uint32_t)(node->move * 4 + node->colour) * (node->move != NO_POINT);
    for (const Property *property = node->properties; property; property = property->next) {
        for (int i = 0; i < property->count && set_up_colour(property) != WALL; i++) {
            uint32_t stone = (uint32_t)(property->values[i].point * 4 + set_up_colour(property));
            key += stone * stone * 2654435761U;
        }
    }
    return (int)(key & INT32_MAX);
}

// Replies with the "path" of the nodes that have these "keys", as far as they exist.
static bool locate(void *module, Call *call) {
    const Node *node = ((Game *)module)->tree->root;
    json_begin_object(&call->reply, NULL);
    json_begin_array(&call->reply, "path");
    for (const Json *step = json_first(json_member(call->request, "keys")); step && node; step = step->next) {
        int64_t key = 0;
        int choice = 0;
        json_integer(step, &key);
        for (node = node->first_child; node && node_key(node) != key; node = node->next_sibling) {
            choice++;
        }
        if (node) {
            json_write_integer(&call->reply, NULL, choice);
        }
    }
    json_end_array(&call->reply);
    json_end_object(&call->reply);
    return true;
}

static bool go(void *module, Call *call) {
    Game *game = module;
    int index = call_number(call, "game");
    if (index < 0 || index >= game->collection.count) {
        return error_set(&call->error, "there is no game %d", index + 1);
    }
    game->is_trying &= game->tree == &game->collection.games[index];
    game->tree = &game->collection.games[index];
    game_show(game, game_follow(game, call));
    game->node = game->end;
    for (int back = depth_of(game->end) - call_number(call, "depth"); back > 0 && game->node->parent;
         back--) {
        game->node = game->node->parent;
    }
    game_leave_decisions(game);
    if (json_string(json_member(call->request, "tried"))) {
        game->is_trying = true;
        snprintf(game->tried.text, sizeof game->tried.text, "%s", call_text(call, "tried"));
    }
    return true;
}

static Result ending(const Game *game) {
    return tree_position(game->tree, tree_end(game->tree), game->board);
}

// For after a change: the result is that of the main line, so a new end replaces even a resignation.
static void settle(Game *game, const Node *old_end) {
    if (tree_end(game->tree) != old_end) {
        tree_set_result(game->tree, ending(game));
    }
}

static void make_first(Node *node) {
    Node *parent = node->parent;
    Node *before = parent->first_child;
    if (before == node) {
        return;
    }
    while (before->next_sibling != node) {
        before = before->next_sibling;
    }
    before->next_sibling = node->next_sibling;
    parent->last_child = node->next_sibling ? parent->last_child : before;
    node->next_sibling = parent->first_child;
    parent->first_child = node;
}

static bool promote(void *module, Call *call) {
    (void)call;
    Game *game = module;
    const Node *old_end = tree_end(game->tree);
    for (Node *node = game->end; node->parent; node = node->parent) {
        make_first(node);
    }
    game_record_decisions(game);
    settle(game, old_end);
    return true;
}

static bool has_room(const Node *parent, Error *error) {
    return depth_of(parent) + 1 < MAX_LINE_NODES ||
           error_set(error, "a line may have at most %d moves", MAX_LINE_NODES);
}

// The node after a move, which is added if it is new. NULL if the rule does not allow the move.
static Node *advance(Game *game, Node *parent, Point move, Error *error) {
    Board *board = game->board;
    if (!has_room(parent, error)) {
        return NULL;
    }
    if (tree_position(game->tree, parent, board) != RESULT_UNKNOWN) {
        error_set(error, "the game is over");
        return NULL;
    }
    if (move != PASS && !board_is_legal(board, move)) {
        error_set(error, "%s is %s", point_name(move).text,
                  board_is_empty(board, move) ? "forbidden" : "occupied");
        return NULL;
    }
    Node *known = node_find_child(parent, move);
    return known && known->colour == board->side ? known : node_add(parent, move, board->side);
}

bool game_play(Game *game, Point move, Error *error) {
    const Node *old_end = tree_end(game->tree);
    Node *node = advance(game, game->node, move, error);
    if (!node) {
        return false;
    }
    const Node *ahead = game->end;
    while (ahead && ahead != node) {
        ahead = ahead->parent;
    }
    if (ahead) {
        game->node = node;
    } else {
        game_show(game, node);
    }
    settle(game, old_end);
    return true;
}

static bool play(void *module, Call *call) {
    Game *game = module;
    Point move = NO_POINT;
    if (!move_read(json_member(call->request, "move"), game->tree, &move, &call->error) ||
        !game_play(game, move, &call->error)) {
        return false;
    }
    game_leave_decisions(game);
    return true;
}

static bool delete_node(void *module, Call *call) {
    Game *game = module;
    Node *parent = game->node->parent;
    if (!parent) {
        return error_set(&call->error, "there is no move to delete");
    }
    const Node *old_end = tree_end(game->tree);
    bool on_main_line = false;
    for (const Node *node = old_end; node; node = node->parent) {
        on_main_line |= node == game->node;
    }
    node_delete(game->node);
    game_show(game, parent);
    game_leave_decisions(game);
    settle(game, on_main_line ? NULL : old_end);
    return true;
}

// Deletes the move only if nothing else would go with it.
static bool take_back(void *module, Call *call) {
    Game *game = module;
    if (!game->node->parent || (!game->node->first_child && !game->node->properties)) {
        return delete_node(game, call);
    }
    game->node = game->node->parent;
    return true;
}

static void fill(uint8_t colours[POINT_COUNT], const Stones *stones) {
    for (Point point = 0; point < POINT_COUNT; point++) {
        colours[point] = EMPTY;
    }
    for (int i = 0; i < stones->count; i++) {
        colours[stones->list[i].point] = stones->list[i].colour;
    }
}

// Makes a node without a move set up these stones, by their difference from its parent's.
static void set_up(Node *node, const uint8_t wanted[POINT_COUNT], Colour side) {
    static const char *const names[] = {[BLACK] = "AB", [WHITE] = "AW", [EMPTY] = "AE"};
    Stones stones;
    uint8_t before[POINT_COUNT];
    stones_at(&stones, node->parent);
    fill(before, &stones);
    for (Colour colour = BLACK; colour <= EMPTY; colour++) {
        node_set_text(node, names[colour], NULL);
    }
    for (Point point = 0; point < POINT_COUNT; point++) {
        if (wanted[point] != before[point]) {
            node_add_value(node, names[wanted[point]], point, NULL);
        }
    }
    node_state_side(node, side);
}

// Puts a "stone", or none, on the "points", and gives the move to "side". Earlier moves stay in the record.
static bool edit(void *module, Call *call) {
    Game *game = module;
    Stones stones;
    uint8_t wanted[POINT_COUNT];
    stones_at(&stones, game->node);
    fill(wanted, &stones);
    Colour stone = EMPTY;
    colour_parse(call_text(call, "stone"), &stone);
    colour_parse(call_text(call, "side"), &stones.side);
    for (const Json *name = json_first(json_member(call->request, "points")); name; name = name->next) {
        Point point = NO_POINT;
        if (!move_read(name, game->tree, &point, &call->error)) {
            return false;
        }
        wanted[point] = point == PASS ? EMPTY : stone;
    }
    if (game->node->move != NO_POINT || game->node->first_child) {
        if (!has_room(game->node, &call->error)) {
            return false;
        }
        game_show(game, node_add(game->node, NO_POINT, BLACK));
    }
    set_up(game->node, wanted, stones.side);
    return true;
}

static void transform_node(Node *node, Symmetry symmetry, const GameTree *tree) {
    node->move = symmetry_apply(symmetry, node->move, tree->width, tree->height);
    for (Property *property = node->properties; property; property = property->next) {
        for (Value *value = property->values; value < property->values + property->count; value++) {
            value->point = symmetry_apply(symmetry, value->point, tree->width, tree->height);
        }
    }
}

// Rotates or mirrors the whole game by a "symmetry".
static bool transform(void *module, Call *call) {
    GameTree *tree = ((Game *)module)->tree;
    Symmetry symmetry = call_number(call, "symmetry") & (SYMMETRY_COUNT - 1);
    game_transform_decisions(module, symmetry);
    for (Node *node = tree->root; node; node = node_next(node)) {
        transform_node(node, symmetry, tree);
    }
    if (symmetry_swaps_axes(symmetry)) {
        int width = tree->width;
        tree->width = tree->height;
        tree->height = width;
    }
    return true;
}

// Sets those of the rule, the opening rule, the players' names and the move's comment that the request has.
static bool describe(void *module, Call *call) {
    Game *game = module;
    Rule rule = RULE_FREESTYLE;
    if (rule_parse(call_text(call, "rule"), &rule) && rule != game->tree->rule) {
        Result before = ending(game);
        tree_set_rule(game->tree, rule);
        if (ending(game) != before) {
            settle(game, NULL);
        }
    }
    if (json_member(call->request, "opening")) {
        node_set_text(game->tree->root, "OR", call_text(call, "opening"));
        game->is_trying = false;
    }
    if (json_member(call->request, "black")) {
        node_set_text(game->tree->root, "PB", call_text(call, "black"));
    }
    if (json_member(call->request, "white")) {
        node_set_text(game->tree->root, "PW", call_text(call, "white"));
    }
    if (json_member(call->request, "comment")) {
        node_set_text(game->node, "C", call_text(call, "comment"));
    }
    return true;
}

static const Command COMMANDS[] = {
    {"start", game_start},
    {"open", game_open},
    {"save", game_save},
    {"view", game_view},
    {"move_path", game_move_path},
    {"locate", locate},
    {"go", go},
    {"play", play},
    {"decide", game_decide},
    {"opening rule", game_opening_rule},
    {"take back", take_back},
    {"delete", delete_node},
    {"promote", promote},
    {"edit", edit},
    {"transform", transform},
    {"annotate", game_annotate},
    {"describe", describe},
    {0},
};

void *module_create(void) {
    Game *game = heap_allocate(1, sizeof *game);
    game->board = heap_require(board_create(RULE_FREESTYLE, DEFAULT_SIDE, DEFAULT_SIDE));
    game->tree = collection_add(&game->collection, tree_create(RULE_FREESTYLE, DEFAULT_SIDE, DEFAULT_SIDE));
    game_show(game, game->tree->root);
    return game;
}

const char *module_call(void *module, const char *request, const char *file, size_t file_size) {
    Game *game = module;
    return call_answer(COMMANDS, game, request,
                       (Call){.file = file, .file_size = file_size, .reply = {.out = &game->reply}});
}
