#include "search/correction.h"

#include "search/score.h"

enum {
    ERROR_SCALE = 16,
    // One tactical shock must not swamp an average.
    MAX_ERROR = 300,
    // An average is replaced by a search's error at 1 part in this for each ply. Pairs recur less often.
    MOVE_MEMORY = 48,
    PAIR_MEMORY = 16,
    MAX_PLIES = 12,
};

static unsigned pair_index(const Board *board) {
    uint32_t pair = (uint32_t)(board_recent_move(board, 2) * POINT_COUNT + board_recent_move(board, 1));
    return pair * 0x9E3779B1U >> (32 - PAIR_BITS);
}

int correction_guess(const Corrections *corrections, const Board *board, const Parameters *parameters) {
    const Colour side = board->side;
    int64_t sum =
        parameters->correct_last * corrections->by_last[side][board_recent_move(board, 1)] +
        parameters->correct_before * corrections->by_before_last[side][board_recent_move(board, 2)] +
        parameters->correct_pair * corrections->by_pair[side][pair_index(board)];
    return (int)sum / (100 * ERROR_SCALE);
}

static void approach(int16_t *average, int target, int plies, int memory) {
    *average = (int16_t)(*average + (target - *average) * plies / memory);
}

void correction_learn(Corrections *corrections, const Board *board, int error, int depth) {
    const Colour side = board->side;
    int target = ERROR_SCALE * clamp_int(error, -MAX_ERROR, MAX_ERROR);
    int plies = clamp_int(depth / ONE_PLY + 1, 1, MAX_PLIES);
    approach(&corrections->by_last[side][board_recent_move(board, 1)], target, plies, MOVE_MEMORY);
    approach(&corrections->by_before_last[side][board_recent_move(board, 2)], target, plies, MOVE_MEMORY);
    approach(&corrections->by_pair[side][pair_index(board)], target, plies, PAIR_MEMORY);
}
