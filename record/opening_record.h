// An opening rule and the decisions made under it, as two properties of a game's root:
//   OR[soosorv-8] OA[h8 h9 h6 swap i9 2 keep g7 j8 g7]
#pragma once

#include "engine/opening.h"
#include "record/move_path.h"

void tree_set_opening(GameTree *tree, const OpeningState *state);

// From OR, or else from an RU that is just the name of an opening rule. False if the record names none.
bool tree_opening_rule(const GameTree *tree, OpeningRule *rule);

// Replays a list such as OA's on a state at its start, as far as it is legal and agrees with the moves, and
// up to the stone after the last move.
void opening_replay(OpeningState *state, const char *actions, const Point *moves, int count);

// The same for the recorded decisions. False, with the state unchanged, if the record has none for this rule,
// or if they do not account for the moves.
bool tree_replay_opening(const GameTree *tree, const Point *moves, int count, OpeningState *state);

// How many moves tell their part in the opening by themselves. A later one may have been an offer, or in
// Swap2 an ordinary move.
int opening_count_sure_moves(OpeningRule rule);

// The opening of a line as far as the record tells it. Without `recorded` decisions, only its stones are
// sure. Fails, with a state under the free rule, if the moves break `rule`.
bool tree_find_opening(const GameTree *tree, OpeningRule rule, const MovePath *move_path, OpeningState *state,
                       bool *recorded, Error *error);

// The line's first moves that were not, or may not have been, free play. `rule` is NULL if none is known.
int tree_count_ruled_moves(const GameTree *tree, const OpeningRule *rule, const MovePath *move_path);
