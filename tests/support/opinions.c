#include "tests/support/opinions.h"

#include "tests/support/positions.h"
#include "tests/support/suite.h"

uint64_t opinion(Evaluator *evaluator, const Board *board) {
    PointSet everywhere = {0};
    PointList moves;
    int logits[MAX_STONES];
    set_invert(&everywhere);
    list_from_set(&moves, board, &everywhere);
    evaluator->policy(evaluator, board, &moves, logits);
    uint64_t sum = random_mix((uint64_t)evaluator->score(evaluator, board) + 12345);
    for (int i = 0; i < moves.count; i++) {
        sum += random_mix((uint64_t)logits[i]);
    }
    return sum;
}

uint64_t opinion_and_risk(Evaluator *evaluator, const Board *board) {
    int risk = evaluator_risk(evaluator, board);
    ck_assert(risk >= 0 && risk <= MAX_RISK);
    return opinion(evaluator, board) + (uint64_t)risk;
}

void wander(Board *board, Random *random) {
    for (int steps = random_below(random, 4); steps > 0 && board->ply > 0; steps--) {
        board_undo(board);
    }
    for (int steps = random_below(random, 6); steps > 0 && board->empty_count > 1; steps--) {
        board_play(board, random_below(random, 20) ? random_empty_point(board, random) : PASS);
    }
}
