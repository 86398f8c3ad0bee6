// The zone of a VCF: the points where one more defending stone might spoil it. Any other move loses to it.
#pragma once

#include "engine/points.h"

// Starts with the side to move's own fours.
void zone_start(PointSet *zone, const Board *board);

// Call one of these for each move of the VCF, before it is played.
void zone_add_attack(PointSet *zone, Board *board, Point attack);
void zone_add_block(PointSet *zone, const Board *board, Point block);

// ... and this after each four.
void zone_add_fives(PointSet *zone, Board *board);

// Adds the points where a `stone` might change whether `point` is forbidden to Black.
void zone_add_foul(PointSet *zone, Board *board, Point point, Colour stone);
