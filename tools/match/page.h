// The HTML report: one file with its style, script and data inside.
#pragma once

#include "tools/match/tally.h"

// Takes the games from the journal in `folder`.
bool page_write(const char *path, const char *folder, const Tally *tally, Error *error);
