// The evaluation `classic`: a fixed weight for each shape, own minus the opponent's.
#pragma once

#include "eval/evaluator.h"

Evaluator *classic_create(void);
