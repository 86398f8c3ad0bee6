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
            const uint32_t *later = listed[point] ? changes->before : board->shapes;
            changes->before[point] = later[point] ^ move->flips[bit / BITS_PER_LINE][bit % BITS_PER_LINE];
            changes->points.points[count] = (int16_t)point;
            count += !listed[point];
            listed[point] = true;
        }
    }
    changes->points.count = count;
}
