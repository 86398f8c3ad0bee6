// The record that the page has open, and the place in it.
#pragma once

#include "bindings/javascript/core/call.h"
#include "engine/opening.h"
#include "engine/symmetry.h"
#include "record/move_path.h"

typedef struct {
    Collection collection; // never empty
    GameTree *tree;
    Node *node; // whose position is shown
    Node *end;  // of the line in hand, which passes through `node`
    // The record holds the opening's decisions of its main line only. Others are in hand while they are
    // tried.
    bool is_trying;
    ActionList tried;
    Board *board;
    Buffer reply;
} Game;

// Shows the node, on the line that follows each first choice from it.
void game_show(Game *game, Node *node);

// The nodes from the root to `end`. The caller frees the list.
Node **node_line(Node *end, int *length);

// Follows the request's "path", a choice among the children at each step, as far as it exists.
Node *game_follow(const Game *game, const Call *call);

// Tells a node from its siblings, whatever their order.
int node_key(const Node *node);

// Goes on to a move after the position shown, and adds it if it is new.
bool game_play(Game *game, Point move, Error *error);

// game_opening.c

// For after a change of the line in hand: gives up the decisions being tried, unless that line needs them.
void game_leave_decisions(Game *game);

// Puts the decisions being tried into the record.
void game_record_decisions(Game *game);

void game_transform_decisions(Game *game, Symmetry symmetry);

// Fails unless the rule and all the decisions of the record fit its main line.
bool tree_check_opening(const GameTree *tree, Error *error);

// Members of an open object: the opening at the position shown, and what a review makes of a line's.
void game_write_opening(JsonWriter *writer, const Game *game);
void game_write_reviewed_opening(JsonWriter *writer, const Game *game, const MovePath *move_path);

// These are commands on a Game.

// game_opening.c
bool game_decide(void *module, Call *call);
bool game_opening_rule(void *module, Call *call);

// game_files.c
bool game_start(void *module, Call *call);
bool game_open(void *module, Call *call);
bool game_save(void *module, Call *call);

// game_review.c
bool game_annotate(void *module, Call *call);

// game_view.c
bool game_view(void *module, Call *call);
bool game_move_path(void *module, Call *call);
