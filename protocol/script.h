// Holds a whole conversation in this process, for tests and fuzzers.
#pragma once

#include "base/buffer.h"
#include "player/options.h"

// Answers `bytes` as if they had all been waiting on standard input, and adds the replies to `out`.
// Whatever they ask for, no request gets more than `max_nodes`, a second thread or a table above a few
// megabytes, the brain does not ponder, and no file is opened. False if the brain cannot start.
bool script_run(const Options *options, const char *bytes, size_t length, int64_t max_nodes, Buffer *out,
                Error *error);
