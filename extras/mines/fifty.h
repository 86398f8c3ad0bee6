// Fifty-fifties. Two layouts are twins if swapping some mines with as many safe cells turns one into the
// other, and every cell whose number could tell them apart is a known mine. No play wins both, so a guess
// among the swapped cells costs nothing in those layouts that was not lost already.
#pragma once

#include "extras/mines/layouts.h"

// A cell that is a mine only in layouts that have a twin, or NO_CELL. Waiting cannot make it safer, and
// opening it now may help elsewhere. The posterior must be exact, and is left holding some other position.
int fifty_find_forced(Evidence *evidence, Posterior *posterior, const double *probabilities,
                      Layouts *scratch);
