#include "eval/noise.h"

static int noisy_score(Evaluator *evaluator, const Board *board) {
    NoisyEvaluator *noise = (NoisyEvaluator *)evaluator;
    Random random = {noise->seed ^ board->hash};
    int error = random_below(&random, 2 * noise->amount + 1) - noise->amount;
    return evaluation_clamp(noise->exact->score(noise->exact, board) + error);
}

static void exact_policy(Evaluator *evaluator, const Board *board, const PointList *moves, int *logits) {
    Evaluator *exact = ((NoisyEvaluator *)evaluator)->exact;
    exact->policy(exact, board, moves, logits);
}

NoisyEvaluator noisy_evaluator(Evaluator *exact, int amount, uint64_t seed) {
    return (NoisyEvaluator){{.score = noisy_score, .policy = exact_policy}, exact, amount, seed};
}
