#include "eval/classic.h"

#include "engine/changes.h"
#include "eval/linear.h"

#include <stdlib.h>

enum { RATING_STEPS = 8 };

// Each is X(term, name, what it stems from, value, logit).
#define FOR_EACH_TERM(X)                                                                                     \
    X(SHAPE_FIVE, "five", "a four", 24000, 150)                                                              \
    X(SHAPE_OPEN_FOUR, "open_four", "an open three", 4000, 50)                                               \
    X(SHAPE_FOUR, "four", "a three", 700, 14)                                                                \
    X(SHAPE_OPEN_THREE, "open_three", "an open two", 200, 24)                                                \
    X(SHAPE_NARROW_THREE, "narrow_three", "an open two", 150, 19)                                            \
    X(SHAPE_WIDE_SLEEPING_THREE, "wide_sleeping_three", "a two", 50, 11)                                     \
    X(SHAPE_SLEEPING_THREE, "sleeping_three", "a two", 50, 9)                                                \
    X(SHAPE_WIDE_TWO, "wide_two", "a lone stone", 8, 10)                                                     \
    X(SHAPE_OPEN_TWO, "open_two", "a lone stone", 6, 8)                                                      \
    X(SHAPE_NARROW_TWO, "narrow_two", "a lone stone", 4, 6)                                                  \
    X(SHAPE_SLEEPING_TWO, "sleeping_two", "a lone stone", 0, 2)                                              \
    X(SHAPE_OPEN_ONE, "open_one", "open space", 0, 1)                                                        \
    X(CLASSIC_CROSSING, "crossing", "lines of two or more that meet", 250, 4)

#define VALUE(term, name, stems, value, logit) [term] = (value),
#define LOGIT(term, name, stems, value, logit) [term] = (logit),
#define LABEL(term, name, stems, value, logit) {term, name, stems},

const ClassicWeights CLASSIC_WEIGHTS = {{FOR_EACH_TERM(VALUE)}, {FOR_EACH_TERM(LOGIT)}, 666667};

static const struct {
    int term;
    const char *name;
    const char *stems;
} LABELS[] = {FOR_EACH_TERM(LABEL)};

enum { LABEL_COUNT = sizeof LABELS / sizeof *LABELS };

typedef struct {
    LinearEvaluator linear;
    LinearWeights weights;
} Classic;

const char *classic_term_name(int term) {
    for (int i = 0; i < LABEL_COUNT; i++) {
        if (LABELS[i].term == term) {
            return LABELS[i].name;
        }
    }
    return NULL;
}

// Adds one point's terms to `counts`. Lines that cross are worth more than their sum.
static void count_terms(Shapes shapes, int counts[CLASSIC_TERM_COUNT]) {
    int strong_lines = 0;
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
        Shape shape = shapes_along(shapes, direction);
        counts[shape]++;
        strong_lines += shape >= SHAPE_SLEEPING_THREE;
    }
    counts[CLASSIC_CROSSING] += strong_lines > 1 ? strong_lines - 1 : 0;
}

static int16_t saturate(int value) {
    return (int16_t)(value > INT16_MAX ? INT16_MAX : value < -INT16_MAX ? -INT16_MAX : value);
}

static int16_t opponent_share(const ClassicWeights *weights, int own) {
    return saturate((int)((int64_t)own * weights->opponent_share / CLASSIC_WHOLE_SHARE));
}

static void weigh_combination(LinearWeights *linear, const ClassicWeights *weights, int combination,
                              Shapes shapes) {
    int counts[CLASSIC_TERM_COUNT] = {0};
    int value = 0;
    int logit = 0;
    count_terms(shapes, counts);
    for (int term = 0; term < CLASSIC_TERM_COUNT; term++) {
        value += counts[term] * weights->values[term];
        logit += counts[term] * weights->logits[term] * (LOGIT_SCALE / RATING_STEPS);
    }
    linear->value[MOVER][combination] = saturate(value);
    linear->value[WAITER][combination] = opponent_share(weights, -saturate(value));
    for (int urgency = 0; urgency < URGENCY_COUNT; urgency++) {
        linear->policy[urgency].shapes[MOVER][combination] = saturate(logit);
        linear->policy[urgency].shapes[WAITER][combination] = opponent_share(weights, saturate(logit));
    }
}

Evaluator *classic_create(const ClassicWeights *weights) {
    Classic *classic = calloc(1, sizeof *classic);
    if (!classic) {
        return NULL;
    }
    Shapes examples[COMBINATION_COUNT];
    patterns_list_combinations(examples);
    for (int i = 0; i < COMBINATION_COUNT; i++) {
        weigh_combination(&classic->weights, weights, i, examples[i]);
    }
    linear_init(&classic->linear, &classic->weights, &classic->weights);
    return &classic->linear.base;
}

// As the evaluator does, this counts what the moves have changed since the empty board.
static void count_board(const Board *board, Colour colour, int counts[CLASSIC_TERM_COUNT]) {
    int lost[CLASSIC_TERM_COUNT] = {0};
    Changes changes;
    changes_since(&changes, board, 0);
    for (int i = 0; i < changes.points.count; i++) {
        const Point point = changes.points.points[i];
        count_terms(board_shapes(board, point, colour), counts);
        count_terms((Shapes)(changes.before[point] >> 16 * colour), lost);
    }
    for (int term = 0; term < CLASSIC_TERM_COUNT; term++) {
        counts[term] -= lost[term];
    }
}

bool classic_terms(const ClassicWeights *weights, const Board *board, ClassicTerms *terms) {
    Evaluator *evaluator = classic_create(weights);
    if (!evaluator) {
        return false;
    }
    *terms = (ClassicTerms){.score = evaluator->score(evaluator, board)};
    terms->remainder = terms->score;
    free(evaluator);

    int counts[2][CLASSIC_TERM_COUNT] = {{0}};
    count_board(board, board->side, counts[MOVER]);
    count_board(board, opponent(board->side), counts[WAITER]);
    for (int i = 0; i < LABEL_COUNT; i++) {
        int own = counts[MOVER][LABELS[i].term];
        int theirs = counts[WAITER][LABELS[i].term];
        double value = (double)weights->values[LABELS[i].term] / VALUE_STEPS;
        if (value != 0 && (own || theirs)) {
            ClassicTerm term = {
                LABELS[i].name,
                LABELS[i].stems,
                {own, theirs},
                {own * value, -theirs * value * weights->opponent_share / CLASSIC_WHOLE_SHARE}};
            terms->terms[terms->count++] = term;
            terms->remainder -= term.scores[MOVER] + term.scores[WAITER];
        }
    }
    return true;
}
