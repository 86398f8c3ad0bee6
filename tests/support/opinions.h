// For comparing evaluators along random games.
#pragma once

#include "eval/evaluator.h"

// A checksum of the score and of every empty point's logit, whatever their order.
uint64_t opinion(Evaluator *evaluator, const Board *board);
uint64_t opinion_and_risk(Evaluator *evaluator, const Board *board);

// Plays or takes back a few moves, as a search would.
void wander(Board *board, Random *random);
