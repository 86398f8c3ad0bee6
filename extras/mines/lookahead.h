// Chooses a guess by weighing its safety against what it will reveal: for each number that a cell might show,
// how likely that is, and how well off it leaves the player.
#pragma once

#include "extras/mines/posterior.h"

typedef struct Lookahead Lookahead;

// It tries moves on `evidence` and takes them back. Both arguments must outlive it.
Lookahead *lookahead_create(Evidence *evidence, Posterior *posterior);
void lookahead_destroy(Lookahead *lookahead);

// `probabilities` and `weight` come from the exact posterior of the evidence, in which no unknown cell is
// certain. Returns NO_CELL if no guess would reveal anything.
int lookahead_choose(Lookahead *lookahead, const double *probabilities, Weight weight);
