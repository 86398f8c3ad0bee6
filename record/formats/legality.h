// Finding the moves of a record that cannot have been played.
#pragma once

#include "record/formats/reading.h"

// Cuts each line before a move on an occupied point, with a note. Play after a five or a foul is only noted,
// and only in the main line, because the wrong rule may have been assumed. So is a set-up that is unclear.
void legality_check(Reading *reading);
