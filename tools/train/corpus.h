// Training games in memory, at six bytes a move.
#pragma once

#include "base/random.h"
#include "tools/cli/flags.h"
#include "tools/selfplay/games.h"

typedef struct {
    const TrainingGame *const *games;
    int64_t count;
} GameSpan;

// Starts zeroed.
typedef struct {
    const TrainingGame **games; // in the order in which they came
    int64_t count;
} Corpus;

// Adds the file's games from `*offset` on, or all if that is 0, and leaves it after the last whole one.
bool corpus_read(Corpus *corpus, const char *path, int64_t *offset, Error *error);
bool corpus_read_all(Corpus *corpus, const TextList *paths, Error *error);

// Puts the games from `first` on in the order of their numbers. A file has them as its threads finished them.
void corpus_sort_newest(Corpus *corpus, int64_t first);

void corpus_keep_newest(Corpus *corpus, int64_t count);
void corpus_free(Corpus *corpus);

static inline GameSpan corpus_span(const Corpus *corpus) {
    return (GameSpan){corpus->games, corpus->count};
}

// As many of `count` games from `first` on as there are.
static inline GameSpan span_part(GameSpan span, int64_t first, int64_t count) {
    return (GameSpan){span.games + first, count < span.count - first ? count : span.count - first};
}

int64_t span_positions(GameSpan span);
