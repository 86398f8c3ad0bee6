// Piskvork's .rec: two names, then x,y,milliseconds from 0 for each move, then an error code.
#pragma once

#include "record/formats/reading.h"

bool rec_resembles(const char *text);
bool rec_read(char *text, Reading *reading, Error *error);
