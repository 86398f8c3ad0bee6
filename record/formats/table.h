// Tables of positions, as `sente solve` takes them: a header that has a column "moves", and a row for each.
#pragma once

#include "record/formats/reading.h"

bool table_resembles(const char *text);
bool table_read(char *text, Reading *reading, Error *error);
