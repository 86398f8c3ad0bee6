// The record that the page has open, and the place in it.
#pragma once

#include "bindings/javascript/core/call.h"

typedef struct {
    Collection collection; // never empty
    GameTree *tree;
    Node *node; // whose position is shown
    Node *end;  // of the line in hand, which passes through `node`
    Board *board;
    Buffer reply;
} Game;

// Shows the node, on the line that follows each first choice from it.
void game_show(Game *game, Node *node);

// The nodes from the root to the end of the line in hand. The caller frees the list.
Node **game_line(const Game *game, int *length);

// Follows the request's "path", a choice among the children at each step, as far as it exists.
Node *game_follow(const Game *game, const Call *call);

// Tells a node from its siblings, whatever their order.
int node_key(const Node *node);

// These are commands on a Game.

// game_files.c
bool game_start(void *module, Call *call);
bool game_open(void *module, Call *call);
bool game_save(void *module, Call *call);

// game_review.c
bool game_annotate(void *module, Call *call);

// game_view.c
bool game_view(void *module, Call *call);
bool game_move_path(void *module, Call *call);
