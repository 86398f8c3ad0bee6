// In place of eval/embedded.c: JavaScript hands over a rule's weights before it asks anything under that
// rule.
#pragma once

#include "eval/weights.h"

// Checks and copies a weight file.
bool embedded_add(const char *file, size_t size, Error *error);

// Whether the weights of every evaluation are there for the rule.
bool embedded_require(Rule rule, Error *error);
