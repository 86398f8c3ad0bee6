// The attacker's fours, for every search that plays them.
#pragma once

#include "engine/points.h"

// The attacker's legal fours that leave the defender no five, the most promising first.
void attack_list_fours(PointList *fours, const Board *board);
