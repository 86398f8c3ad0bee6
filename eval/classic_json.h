// Weight files for `classic`, such as examples/classic.json.
#pragma once

#include "eval/classic.h"

// What the file leaves out keeps its built-in value.
bool classic_load(const char *path, ClassicWeights *weights, Error *error);
