// The head's inputs: what the network sums over the board, with the mover's view first.
#pragma once

#include "eval/network/accumulator.h"

// The stack must have caught up with the board. Its top keeps the threat units, for the policy.
void pooling_list_inputs(AccumulatorStack *stack, const Board *board, int16_t inputs[MAX_INPUTS]);
