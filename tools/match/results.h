// A match's results, as JSON.
#pragma once

#include "tools/match/tally.h"

// The content of results.json.
void results_write(const Tally *tally, Buffer *out);

// An array that shows the ratings after more and more rounds. With two engines, it has the first one's lead.
void results_write_history(const Tally *tally, Buffer *out);

// Prints the results to standard output, as JSON or for people.
void results_print(const Tally *tally, bool as_json);
