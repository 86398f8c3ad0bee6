// The rule and size that a file of openings states, in a comment such as "# size=20x20 rule=renju".
#pragma once

#include "base/text.h"
#include "engine/rule.h"

typedef struct {
    bool has_rule;
    Rule rule;
    int size; // 0 if it is not stated
} OpeningHeader;

// Fails if the file states two rules or two sizes.
bool opening_header_read(const char *path, OpeningHeader *header, Error *error);

// Fails if the file states another rule or size.
bool opening_header_check(const char *path, Rule rule, int size, Error *error);
