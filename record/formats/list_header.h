// The comment that gives a list of games its size and rule: "# size=20x20 rule=renju".
#pragma once

#include "base/buffer.h"

#include <stdbool.h>

// As written; empty where the comment does not state it.
typedef struct {
    char size[32];
    char rule[160];
} ListHeader;

// Reads what follows the #. The comment's other words are added to `rest`, which may be NULL.
ListHeader list_header_parse(const char *comment, Buffer *rest);
