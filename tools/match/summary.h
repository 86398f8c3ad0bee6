// A match's results, as text for people.
#pragma once

#include "tools/match/tally.h"

// The standing in a few words, for the live line.
void summary_write_line(const Tally *tally, Buffer *out);

void summary_write(const Tally *tally, Buffer *out);
