// The attacker's fours, for every search that plays them.
#pragma once

#include "engine/points.h"

// The attacker's legal fours that leave the defender no five, the most promising first.
void attack_list_fours(PointList *fours, const Board *board);
// Whether enough of these fours lie on one of this four's other lines to make a three there with it.
bool attack_has_partners(const Board *board, Point four, const int16_t *fours, int count);
