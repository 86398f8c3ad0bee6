// The openings that are used when the user names none.
#pragma once

#include "tools/openings/list.h"

// Fills an empty list with the set that ships for this rule and size. Where none does, it generates one, the
// same each time, of at most `wanted` openings.
bool openings_built_in(OpeningList *list, Rule rule, int size, int wanted, Error *error);
