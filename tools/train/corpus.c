#include "tools/train/corpus.h"

#include "base/heap.h"

#include <stdlib.h>
#include <string.h>

static void add_copy(Corpus *corpus, const TrainingGame *game) {
    const size_t bytes = game->length * sizeof(Turn);
    TrainingGame *copy = heap_resize(NULL, 1, sizeof *copy + bytes);
    *copy = *game;
    copy->turns = memcpy(copy + 1, game->turns, bytes);
    corpus->games = heap_make_room(corpus->games, corpus->count, sizeof(TrainingGame *));
    corpus->games[corpus->count++] = copy;
}

static int by_number(const void *a, const void *b) {
    const uint32_t first = (*(const TrainingGame *const *)a)->number;
    const uint32_t second = (*(const TrainingGame *const *)b)->number;
    return (first > second) - (first < second);
}

void corpus_sort_newest(Corpus *corpus, int64_t first) {
    if (first < corpus->count) {
        qsort(corpus->games + first, (size_t)(corpus->count - first), sizeof(TrainingGame *), by_number);
    }
}

bool corpus_read(Corpus *corpus, const char *path, int64_t *offset, Error *error) {
    GameFile file;
    ReadResult result = READ_DAMAGED;
    if (game_file_open(&file, path, false, error)) {
        game_file_seek(&file, *offset ? *offset : file.offset);
        TrainingGame game;
        while ((result = game_file_read(&file, &game, error)) == READ_GAME) {
            add_copy(corpus, &game);
        }
        *offset = file.offset;
    }
    game_file_close(&file);
    // A torn end is what a file looks like while self-play writes it, or after a kill.
    return result != READ_DAMAGED;
}

bool corpus_read_all(Corpus *corpus, const TextList *paths, Error *error) {
    for (int i = 0; i < paths->count; i++) {
        if (!corpus_read(corpus, paths->items[i], &(int64_t){0}, error)) {
            return false;
        }
    }
    return true;
}

void corpus_keep_newest(Corpus *corpus, int64_t count) {
    const int64_t dropped = corpus->count - count;
    if (dropped <= 0) {
        return;
    }
    for (int64_t i = 0; i < dropped; i++) {
        free((void *)corpus->games[i]);
    }
    memmove(corpus->games, corpus->games + dropped, (size_t)count * sizeof(TrainingGame *));
    corpus->count = count;
}

void corpus_free(Corpus *corpus) {
    corpus_keep_newest(corpus, 0);
    free(corpus->games);
}

int64_t span_positions(GameSpan span) {
    int64_t positions = 0;
    for (int64_t i = 0; i < span.count; i++) {
        positions += game_positions(span.games[i]);
    }
    return positions;
}
