// The text of China's computer-games contests: {[C5][first][second][result][date place][event];B(H,8);W(I,9)}
#pragma once

#include "record/formats/reading.h"

bool contest_recognises(const char *text);
bool contest_resembles(const char *text);
bool contest_read(char *text, Reading *reading, Error *error);
