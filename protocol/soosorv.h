// Yixin-Board's six commands for the Soosõrv opening. Each lists all the stones, so none leaves a state
// behind.
#pragma once

#include "protocol/dialogue.h"

// `step` runs from 1 to 6.
bool soosorv_answer(Call *call, int step);
