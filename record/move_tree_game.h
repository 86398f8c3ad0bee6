// Between a MoveTree and a GameTree. SGF's HO stands for MOVE_MARKED, and SP for MOVE_START.
#pragma once

#include "record/move_tree.h"

bool property_marks_move(const char *name);

// Adds the game, which is of the tree's size; lines that both have become one. Set-up stones become moves,
// with passes where the colours do not alternate. Returns how many lines it had to cut: at a set-up that
// removes or recolours a stone, or at MAX_TREE_DEPTH.
int move_tree_add_game(MoveTree *tree, const GameTree *game);

// Adds the moves below the root of an empty game of the tree's size.
void move_tree_to_game(const MoveTree *tree, GameTree *game);
