// Sets and lemmas as they are stored, with a bit for each point of the board.
#pragma once

#include "record/proof/relevance.h"

static inline int packed_set_words(const ProofBoard *board) {
    return (board->width * board->height + 63) / 64;
}

enum {
    MAX_SET_WORDS = (MAX_STONES + 63) / 64,
    LEMMA_SETS = 4 + ROOM_LEVELS * DIRECTION_COUNT,
    MAX_LEMMA_WORDS = 1 + LEMMA_SETS * MAX_SET_WORDS,
};

static inline int packed_lemma_words(const ProofBoard *board) {
    return 1 + LEMMA_SETS * packed_set_words(board);
}

void set_pack(const PointSet *set, const ProofBoard *board, uint64_t *words);
void lemma_pack(const Lemma *lemma, const ProofBoard *board, uint64_t *words);
void lemma_unpack(Lemma *lemma, const ProofBoard *board, const uint64_t *words);
