// Smart Game Format records.
#pragma once

#include "study/record.h"

// Writes one game tree; a collection is such trees in a row. `title` may be NULL.
void sgf_write(const Record *record, const char *title, Buffer *out);
