// A file of many positions: a collection of records, or a table with tabs between its columns.
#pragma once

#include "record/formats/reading.h"

bool puzzles_are_a_table(const char *path);

// Each game of the reading is a puzzle. A table's `id` becomes the game's title, GN.
bool puzzles_read(const char *path, Reading *reading, Error *error);
