#include "engine/changes.h"

#include <string.h>

void changes_since(Changes *restrict changes, const Board *board, int ply) {
    bool listed[POINT_COUNT];
    int count = 0;
    memset(listed, 0, sizeof listed);
    for (const Ply *move = board->history + ply; move < board->history + board->ply; move++) {
        for (uint64_t bits = move->changed; bits; bits &= bits - 1) {
            const unsigned bit = (unsigned)__builtin_ctzll(bits);
            const Point point = ply_point(move, bit);
            if (!listed[point]) {
                listed[point] = true;
                changes->points.points[count++] = (int16_t)point;
                changes->before[point] = board->shapes[point];
            }
            changes->before[point] ^= move->flips[bit / BITS_PER_LINE][bit % BITS_PER_LINE];
        }
    }
    changes->points.count = count;
}
