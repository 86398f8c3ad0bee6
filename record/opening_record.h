// An opening rule and the decisions made under it, as two properties of a game's root:
//   OR[soosorv-8] OA[h8 h9 h6 swap i9 2 keep g7 j8 g7]
#pragma once

#include "engine/opening.h"
#include "record/tree.h"

void tree_set_opening(GameTree *tree, const OpeningState *state);

// From OR, or else from an RU that is just the name of an opening rule. False if the record names none.
bool tree_opening_rule(const GameTree *tree, OpeningRule *rule);

// Replays the recorded decisions on a state at its start, as far as they agree with the moves, and up to the
// stone after the last move. False, with the state unchanged, if the record has none for this rule, or if
// they do not account for the moves.
bool tree_replay_opening(const GameTree *tree, const Point *moves, int count, OpeningState *state);
