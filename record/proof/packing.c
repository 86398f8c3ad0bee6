#include "record/proof/packing.h"

#include <string.h>

void set_pack(const PointSet *set, const ProofBoard *board, uint64_t *words) {
    memset(words, 0, packed_set_words(board) * sizeof *words);
    for (int y = 0, bit = 0; y < board->height; y++, bit += board->width) {
        uint64_t row = (set->rows[BORDER + y] & board->points.rows[BORDER]) >> BORDER;
        words[bit / 64] |= row << bit % 64;
        if (bit % 64 + board->width > 64) {
            words[bit / 64 + 1] |= row >> (64 - bit % 64);
        }
    }
}

static void set_unpack(PointSet *set, const ProofBoard *board, const uint64_t *words) {
    *set = (PointSet){0};
    for (int y = 0, bit = 0; y < board->height; y++, bit += board->width) {
        uint64_t row = words[bit / 64] >> bit % 64;
        if (bit % 64 + board->width > 64) {
            row |= words[bit / 64 + 1] << (64 - bit % 64);
        }
        set->rows[BORDER + y] = (uint32_t)row << BORDER & board->points.rows[BORDER];
    }
}

// The lemma's sets, in the order in which they are stored.
#define LEMMA_SET(lemma, i)                                                                                  \
    ((i) < 2    ? &(lemma)->stones[i]                                                                        \
     : (i) == 2 ? &(lemma)->zone.needed                                                                      \
     : (i) == 3 ? &(lemma)->zone.barred                                                                      \
                : &(lemma)->zone.tight[(i) / DIRECTION_COUNT - 1][(i) % DIRECTION_COUNT])

void lemma_pack(const Lemma *lemma, const ProofBoard *board, uint64_t *words) {
    words[0] = (uint64_t)lemma->move << 32 | (uint32_t)lemma->zone.plies;
    for (int i = 0; i < LEMMA_SETS; i++) {
        set_pack(LEMMA_SET(lemma, i), board, words + 1 + i * packed_set_words(board));
    }
}

void lemma_unpack(Lemma *lemma, const ProofBoard *board, const uint64_t *words) {
    lemma->move = (Point)(words[0] >> 32);
    lemma->zone.plies = (int)(words[0] & UINT32_MAX);
    for (int i = 0; i < LEMMA_SETS; i++) {
        set_unpack(LEMMA_SET(lemma, i), board, words + 1 + i * packed_set_words(board));
    }
}
