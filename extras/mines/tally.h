// Joins the groups through the prior. They form a chain whose one variable is the running total of mines:
// first the sampled cells, if any, then each exact group, and last the cells that touch no number.
// Messages pass backwards along it, and then forwards.
#pragma once

#include "extras/mines/trellis.h"
#include "extras/mines/weight.h"

typedef struct Tally Tally;

Tally *tally_create(const Shape *shape);
void tally_destroy(Tally *tally);

void tally_begin(Tally *tally, const Evidence *evidence, int interior_count);
void tally_add_group(Tally *tally, const Trellis *trellis, const Elimination *elimination);

// For each number of mines from 0 to `sampled_cells`, the prior weight of all the ways to complete one such
// layout of the sampled cells. With none, the single entry is the weight of the whole evidence; the ratio
// of two of those is a conditional probability.
const Weight *tally_backward(Tally *tally, const Trellis *trellis, int sampled_cells);

// How many weights that took.
int tally_size(const Tally *tally);

// From the probability of each number of mines in the sampled cells, sets the outlook of every group's
// final states, and returns the mass of the cells that touch no number.
Mass tally_forward(Tally *tally, Trellis *trellis, const double *sampled_shares);
