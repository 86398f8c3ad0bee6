#include "engine/patterns.h"

#include "base/platform.h"

#include <string.h>

// One side of a window as one colour sees it. Nothing beyond the first obstacle can matter.
typedef struct {
    int room;      // points before the obstacle
    unsigned own;  // which of them hold own stones, nearest lowest
    bool opposing; // the obstacle is an opposing stone, not the edge
} Half;

static int half_index(Half half) {
    int shorter = 2 * ((1 << half.room) - 1);
    return shorter + (half.room == WINDOW_REACH ? (int)half.own : 2 * (int)half.own + half.opposing);
}

static Half half_read(unsigned bits, bool nearest_lowest, Colour colour) {
    Half half = {0};
    for (; half.room < WINDOW_REACH; half.room++) {
        Colour content = bits >> 2 * (nearest_lowest ? half.room : WINDOW_REACH - 1 - half.room) & 3;
        if (content != colour && content != EMPTY) {
            half.opposing = content != WALL;
            break;
        }
        half.own |= (unsigned)(content == colour) << half.room;
    }
    return half;
}

// A half's outline, and the halves that a stone on each of its gaps would make.
typedef struct {
    int run;
    bool run_blocked;
    int gap_count;
    uint8_t extended[WINDOW_REACH];
    uint8_t blocked[WINDOW_REACH];
} HalfMoves;

static HalfMoves half_moves(Half half) {
    HalfMoves moves = {.run = __builtin_ctz(~half.own)};
    moves.run_blocked = half.opposing && moves.run == half.room;
    for (int i = 0; i < half.room; i++) {
        if (!(half.own >> i & 1)) {
            moves.extended[moves.gap_count] =
                half_index((Half){half.room, half.own | 1U << i, half.opposing});
            moves.blocked[moves.gap_count++] = half_index((Half){i, half.own & ((1U << i) - 1), true});
        }
    }
    return moves;
}

enum { UNCLASSIFIED = 0xFF };

typedef struct {
    Rule rule;
    Colour colour;
    HalfMoves halves[HALF_COUNT];
    uint8_t *shapes;
} Classifier;

static Shape classify(Classifier *classifier, int left, int right);

static inline Shape shape_of(Classifier *classifier, int left, int right) {
    uint8_t known = classifier->shapes[left * HALF_COUNT + right];
    if (known == UNCLASSIFIED) {
        known = classify(classifier, left, right);
        classifier->shapes[left * HALF_COUNT + right] = classifier->shapes[right * HALF_COUNT + left] = known;
    }
    return known;
}

static bool stoppable_from(Classifier *classifier, int side, int other) {
    const HalfMoves *half = &classifier->halves[side];
    for (int i = 0; i < half->gap_count; i++) {
        if (shape_of(classifier, half->blocked[i], other) < SHAPE_FOUR) {
            return true;
        }
    }
    return false;
}

// A shape below a four, from the number of ways in which one more stone makes each shape.
static Shape shape_from_ways(const uint8_t ways[SHAPE_COUNT]) {
    int fours = ways[SHAPE_FOUR] + ways[SHAPE_DOUBLE_FOUR];
    int open_threes = ways[SHAPE_NARROW_THREE] + ways[SHAPE_OPEN_THREE];
    if (ways[SHAPE_OPEN_FOUR]) {
        return ways[SHAPE_OPEN_FOUR] > 1 ? SHAPE_OPEN_THREE : SHAPE_NARROW_THREE;
    }
    if (fours) {
        return fours > 2 ? SHAPE_WIDE_SLEEPING_THREE : SHAPE_SLEEPING_THREE;
    }
    if (open_threes) {
        return open_threes > 3 ? SHAPE_WIDE_TWO : open_threes == 3 ? SHAPE_OPEN_TWO : SHAPE_NARROW_TWO;
    }
    if (ways[SHAPE_SLEEPING_THREE] || ways[SHAPE_WIDE_SLEEPING_THREE]) {
        return SHAPE_SLEEPING_TWO;
    }
    if (ways[SHAPE_NARROW_TWO] || ways[SHAPE_OPEN_TWO] || ways[SHAPE_WIDE_TWO]) {
        return SHAPE_OPEN_ONE;
    }
    return ways[SHAPE_SLEEPING_TWO] ? SHAPE_SLEEPING_ONE : SHAPE_DEAD;
}

static Shape classify(Classifier *classifier, int left, int right) {
    const HalfMoves *a = &classifier->halves[left];
    const HalfMoves *b = &classifier->halves[right];
    bool fouls = rule_has_fouls(classifier->rule, classifier->colour);
    int length = a->run + 1 + b->run;
    if (rule_row_wins(classifier->rule, classifier->colour, length, a->run_blocked && b->run_blocked)) {
        return SHAPE_FIVE;
    }
    if (length >= 5) {
        return fouls ? SHAPE_OVERLINE : SHAPE_DEAD;
    }

    uint8_t ways[SHAPE_COUNT] = {0};
    for (int i = 0; i < a->gap_count; i++) {
        ways[shape_of(classifier, a->extended[i], right)]++;
    }
    for (int i = 0; i < b->gap_count; i++) {
        ways[shape_of(classifier, left, b->extended[i])]++;
    }
    if (!ways[SHAPE_FIVE]) {
        return shape_from_ways(ways);
    }
    if (stoppable_from(classifier, left, right) || stoppable_from(classifier, right, left)) {
        return SHAPE_FOUR;
    }
    return fouls && length != 4 ? SHAPE_DOUBLE_FOUR : SHAPE_OPEN_FOUR;
}

static void classify_windows(Patterns *patterns, Rule rule, Colour colour) {
    Classifier classifier = {rule, colour, .shapes = patterns->shapes + colour * HALF_COUNT * HALF_COUNT};
    for (int room = 0; room <= WINDOW_REACH; room++) {
        for (unsigned bits = 0; bits < 2U << room; bits++) {
            Half half = {room, bits >> 1, room < WINDOW_REACH && (bits & 1)};
            classifier.halves[half_index(half)] = half_moves(half);
        }
    }
    memset(classifier.shapes, UNCLASSIFIED, HALF_COUNT * HALF_COUNT);
    for (int left = 0; left < HALF_COUNT; left++) {
        for (int right = 0; right <= left; right++) {
            shape_of(&classifier, left, right);
        }
    }
}

static unsigned threat_of(Shapes shapes, bool fouls) {
    uint8_t lines[SHAPE_COUNT] = {0};
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
        lines[shapes_along(shapes, direction)]++;
    }
    int fours = lines[SHAPE_FOUR] + lines[SHAPE_OPEN_FOUR] + 2 * lines[SHAPE_DOUBLE_FOUR];
    int threes = lines[SHAPE_NARROW_THREE] + lines[SHAPE_OPEN_THREE];
    if (lines[SHAPE_FIVE]) {
        return THREAT_FIVE;
    }
    if (fouls && (lines[SHAPE_OVERLINE] || fours > 1)) {
        return THREAT_FOUL_RISK;
    }

    unsigned threat = (fours ? THREAT_FOUR : 0) | (threes ? THREAT_THREE : 0);
    if (threes || lines[SHAPE_SLEEPING_THREE] || lines[SHAPE_WIDE_SLEEPING_THREE]) {
        threat |= THREAT_BUILDS;
    }
    if (fouls && threes > 1) {
        return threat | THREAT_FOUL_RISK;
    }
    if (lines[SHAPE_OPEN_FOUR] || fours > 1) {
        threat |= THREAT_OPEN_FOUR;
    }
    return threat | (fours && threes ? THREAT_FOUR_THREE : 0) | (threes > 1 ? THREAT_DOUBLE_THREE : 0);
}

static void classify_combinations(const Shapes *examples, bool fouls, uint8_t *threats) {
    for (int i = 0; i < COMBINATION_COUNT; i++) {
        threats[i] = threat_of(examples[i], fouls);
    }
}

static void patterns_set_rule(Patterns *patterns, Rule rule) {
    Shapes examples[COMBINATION_COUNT];
    patterns_list_combinations(examples);
    for (Colour colour = BLACK; colour <= WHITE; colour++) {
        const size_t shape_bytes = HALF_COUNT * HALF_COUNT;
        if (colour == WHITE && !rule_has_fouls(rule, BLACK)) {
            memcpy(patterns->shapes + shape_bytes, patterns->shapes, shape_bytes);
            memcpy(patterns->threats[WHITE], patterns->threats[BLACK], sizeof patterns->threats[WHITE]);
            break;
        }
        uint8_t by_combination[COMBINATION_COUNT];
        classify_windows(patterns, rule, colour);
        classify_combinations(examples, rule_has_fouls(rule, colour), by_combination);
        for (int shapes = 0; shapes < 1 << 16; shapes++) {
            patterns->threats[colour][shapes] = by_combination[patterns->combinations[shapes]];
        }
    }
    // Where neither an overline nor an enclosure matters, the fifth point out cannot either.
    patterns->reach = rule == RULE_FREESTYLE ? WINDOW_REACH - 1 : WINDOW_REACH;
}

void patterns_list_combinations(Shapes examples[COMBINATION_COUNT]) {
    for (int a = 0; a < SHAPE_COUNT; a++) {
        for (int b = 0; b <= a; b++) {
            for (int c = 0; c <= b; c++) {
                for (int d = 0; d <= c; d++) {
                    *examples++ = (Shapes)(a << 12 | b << 8 | c << 4 | d);
                }
            }
        }
    }
}

// Gives every ordering of the same four shapes one number.
static void number_combinations(Patterns *patterns) {
    Shapes examples[COMBINATION_COUNT];
    patterns_list_combinations(examples);
    for (int i = 0; i < COMBINATION_COUNT; i++) {
        unsigned shapes = examples[i];
        // Turning the last three gives 3 orders, each in 4 rotations, each forwards and backwards.
        for (int order = 0; order < 3; order++) {
            shapes = (shapes & 0xF000) | (shapes << 4 & 0x0FF0) | (shapes >> 8 & 15);
            unsigned reversed =
                shapes >> 12 | (shapes >> 4 & 0xF0) | (shapes << 4 & 0xF00) | (shapes & 15) << 12;
            for (int shift = 0; shift < 16; shift += 4) {
                patterns->combinations[(Shapes)(shapes * 0x10001U >> shift)] = (uint16_t)i;
                patterns->combinations[(Shapes)(reversed * 0x10001U >> shift)] = (uint16_t)i;
            }
        }
    }
}

// The part that is the same under every rule.
static void patterns_init(Patterns *patterns) {
    for (unsigned bits = 0; bits < 1U << HALF_BITS; bits++) {
        patterns->before[bits] = patterns->after[bits] = 0;
        for (Colour colour = BLACK; colour <= WHITE; colour++) {
            uint32_t row = colour * HALF_COUNT + half_index(half_read(bits, false, colour));
            patterns->before[bits] |= row * HALF_COUNT << 16 * colour;
            patterns->after[bits] |= (uint32_t)half_index(half_read(bits, true, colour)) << 16 * colour;
        }
    }
    for (unsigned flags = 0; flags <= UINT8_MAX; flags++) {
        patterns->count_steps[flags] = 0;
        for (int flag = 0; flag < COUNTED_THREATS; flag++) {
            patterns->count_steps[flags] |= (uint64_t)(flags >> flag & 1) << flag * THREAT_COUNT_BITS;
        }
    }
    number_combinations(patterns);
}

static Patterns tables[RULE_COUNT];

static void build(void *argument) {
    Patterns *patterns = argument;
    patterns_init(patterns);
    patterns_set_rule(patterns, ALL_RULES[patterns - tables]);
}

const Patterns *patterns_for(Rule rule) {
    static Once built[RULE_COUNT];
    int index = RULE_COUNT - 1;
    while (index > 0 && ALL_RULES[index] != rule) {
        index--;
    }
    once_run(&built[index], build, &tables[index]);
    return &tables[index];
}
