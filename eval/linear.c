#include "eval/linear.h"

#include "engine/changes.h"

// Adds what the moves since `ply` have changed, times `sign`.
static LinearSums add_changes(const LinearEvaluator *linear, const Board *board, int ply, int sign,
                              LinearSums sums) {
    Changes changes;
    int32_t added[2] = {0, 0};
    changes_since(&changes, board, ply);
    for (int i = 0; i < changes.points.count; i++) {
        const Point point = changes.points.points[i];
        for (Colour colour = BLACK; colour <= WHITE; colour++) {
            const int16_t *gained =
                linear->values[colour][feature_combination(board, board_shapes(board, point, colour))];
            const int16_t *lost =
                linear->values[colour][feature_combination(board, changes.before[point] >> 16 * colour)];
            added[BLACK] += gained[BLACK] - lost[BLACK];
            added[WHITE] += gained[WHITE] - lost[WHITE];
        }
    }
    sums.by_side[BLACK] += sign * added[BLACK];
    sums.by_side[WHITE] += sign * added[WHITE];
    return sums;
}

// Finds the latest ply whose sums are known, and adds what has changed since.
static const LinearSums *catch_up(LinearEvaluator *linear, const Board *board) {
    int ply = board->ply;
    while (ply > 0 && linear->sums[ply].hash != board_hash_at(board, ply)) {
        ply--;
    }
    LinearSums *now = &linear->sums[board->ply];
    if (ply == board->ply) {
        return now;
    }
    *now = add_changes(linear, board, ply, 1, linear->sums[ply]);
    now->hash = board->hash;
    // The position's siblings come next, and should not have as far to go.
    if (ply < board->ply - 2) {
        now[-1] = add_changes(linear, board, board->ply - 1, -1, *now);
        now[-1].hash = board_hash_at(board, board->ply - 1);
    }
    return now;
}

static int linear_score(Evaluator *evaluator, const Board *board) {
    LinearEvaluator *linear = (LinearEvaluator *)evaluator;
    int situation = linear->sides[board->side]->situation[feature_situation(board)];
    return evaluation_clamp((catch_up(linear, board)->by_side[board->side] + situation) / VALUE_STEPS);
}

static void linear_policy(Evaluator *evaluator, const Board *board, const PointList *moves, int *logits) {
    const LinearEvaluator *linear = (LinearEvaluator *)evaluator;
    const LinearPolicy *policy = &linear->sides[board->side]->policy[feature_urgency(board)];
    Colour mover = board->side;
    const uint8_t *last = nearness_to(&linear->nearness, board_recent_move(board, 1));
    const uint8_t *before_last = nearness_to(&linear->nearness, board_recent_move(board, 2));
    for (int i = 0; i < moves->count; i++) {
        Point point = moves->points[i];
        logits[i] =
            policy->shapes[MOVER][feature_combination(board, board_shapes(board, point, mover))] +
            policy->shapes[WAITER][feature_combination(board, board_shapes(board, point, opponent(mover)))] +
            policy->nearness[0][last[point]] + policy->nearness[1][before_last[point]];
    }
}

void linear_init(LinearEvaluator *linear, const LinearWeights *black, const LinearWeights *white) {
    linear->base = (Evaluator){.score = linear_score, .policy = linear_policy};
    linear->sides[BLACK] = black;
    linear->sides[WHITE] = white;
    nearness_table_init(&linear->nearness);
    for (Colour colour = BLACK; colour <= WHITE; colour++) {
        for (int i = 0; i < COMBINATION_COUNT; i++) {
            linear->values[colour][i][colour] = linear->sides[colour]->value[MOVER][i];
            linear->values[colour][i][opponent(colour)] = linear->sides[opponent(colour)]->value[WAITER][i];
        }
    }
}
