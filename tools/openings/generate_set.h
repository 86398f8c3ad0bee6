// Generates a set of openings without symmetric duplicates, on several threads and with a progress line.
#pragma once

#include "tools/openings/generator.h"

// Fills an empty list. It depends on the recipe and the seed alone, and a larger `count` only extends it.
// The list stays short if the user interrupts, and also, with an error, if the recipe yields no more.
bool openings_generate_set(const OpeningRecipe *recipe, uint64_t seed, int count, int jobs, OpeningList *list,
                           Error *error);
