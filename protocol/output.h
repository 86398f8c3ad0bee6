// Everything that the brain says. Each line leaves in one write, because some managers do not rejoin parts.
#pragma once

#include "protocol/channel.h"
#include "search/searcher.h"

typedef struct {
    Channel channel;
} Output;

__attribute__((format(printf, 2, 3))) void output_line(const Output *output, const char *format, ...);

void output_report(const Output *output, const SearchResult *result);
void output_forbidden(const Output *output, const Board *board);
