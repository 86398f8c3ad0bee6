// Everything that the brain says. Each line leaves in one write, because some managers do not rejoin parts.
#pragma once

#include "search/searcher.h"

__attribute__((format(printf, 1, 2))) void output_line(const char *format, ...);

void output_report(const SearchResult *result);
void output_forbidden(const Board *board);
