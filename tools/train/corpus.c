#include "tools/train/corpus.h"

#include "base/heap.h"
#include "eval/weights.h"

#include <stdlib.h>

enum { OFFSET_BITS = 48, HELD_OUT_ONE_IN = 32 };

static void game_index_add(GameIndex *game_index, uint64_t place) {
    game_index->places = heap_make_room(game_index->places, game_index->count, sizeof *game_index->places);
    game_index->places[game_index->count++] = place;
}

static bool index_file(Corpus *corpus, int index, Error *error) {
    GameFile *file = &corpus->files[index];
    for (;;) {
        uint64_t place = (uint64_t)index << OFFSET_BITS | (uint64_t)file->offset;
        TrainingGame game;
        ReadResult result = game_file_read(file, &game, error);
        if (result != READ_GAME) {
            // A torn end is what a file looks like while self-play writes it, or after a kill.
            return result != READ_DAMAGED;
        }
        uint64_t hash = 0;
        for (int ply = 0; ply < game.length; ply++) {
            hash = random_mix(hash + (uint64_t)game.turns[ply].played);
            corpus->positions += game.turns[ply].best != NO_POINT;
        }
        corpus->fingerprint = random_mix(corpus->fingerprint + hash);
        game_index_add(hash % HELD_OUT_ONE_IN ? &corpus->training : &corpus->held_out, place);
    }
}

bool corpus_open(Corpus *corpus, const char *const *paths, int count, Error *error) {
    *corpus = (Corpus){.file_count = count, .files = heap_allocate(count, sizeof(GameFile))};
    for (int i = 0; i < count; i++) {
        if (!game_file_open(&corpus->files[i], paths[i], false, error) || !index_file(corpus, i, error)) {
            return false;
        }
        if (weights_rule(corpus->files[i].rule) != weights_rule(corpus->files[0].rule)) {
            return error_set(error, "%s holds %s games, but %s holds %s games: each rule has its own weights",
                             paths[i], rule_name(corpus->files[i].rule), paths[0],
                             rule_name(corpus->files[0].rule));
        }
    }
    return (corpus->training.count && corpus->held_out.count) ||
           error_set(error, "too few games: one in %d is held out, and both parts need some",
                     HELD_OUT_ONE_IN);
}

void corpus_close(Corpus *corpus) {
    for (int i = 0; i < corpus->file_count; i++) {
        game_file_close(&corpus->files[i]);
    }
    free(corpus->files);
    free(corpus->training.places);
    free(corpus->held_out.places);
}

void game_index_shuffle(GameIndex *game_index, Random *random) {
    for (int64_t i = game_index->count - 1; i > 0; i--) {
        uint64_t other = random_next(random) % (uint64_t)(i + 1);
        uint64_t place = game_index->places[i];
        game_index->places[i] = game_index->places[other];
        game_index->places[other] = place;
    }
}

const GameFile *corpus_read(Corpus *corpus, const GameIndex *game_index, int64_t index, TrainingGame *game,
                            Error *error) {
    GameFile *file = &corpus->files[game_index->places[index] >> OFFSET_BITS];
    game_file_seek(file, (int64_t)(game_index->places[index] & (((uint64_t)1 << OFFSET_BITS) - 1)));
    if (game_file_read(file, game, error) != READ_GAME) {
        error_set(error, "%s changed during training", file->path);
        return NULL;
    }
    return file;
}
