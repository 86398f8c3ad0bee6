// Solves a file of positions on several threads, and prints the answers in the file's order.
#pragma once

#include "tools/solve/settings.h"

bool batch_solve(const SolveSettings *settings, const char *path, Error *error);
