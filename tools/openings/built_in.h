// The openings that are used when the user names none.
#pragma once

#include "tools/openings/generator.h"

// Fills an empty list with the set that ships for this rule and size. Where none does, it generates one
// opening, the same each time.
bool openings_built_in(OpeningList *list, Rule rule, int size, Error *error);

// One more of the kind that ships. False if level positions are too rare to find.
bool opening_generate_built_in(Rule rule, int size, uint64_t seed, Opening *opening);
