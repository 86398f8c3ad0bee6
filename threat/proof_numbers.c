// A proof number is reckoned in points, 16 to a doubling. The weights were fitted by SPSA, to the logarithm
// of the nodes that a proof takes, on positions from Sente's own games.
#include "threat/proof_numbers.h"

#include <stdlib.h>

enum {
    POINTS_PER_DOUBLING = 16,
    MAX_POINTS = 20 * POINTS_PER_DOUBLING,

    ATTACK_PROOF = 231,
    KNOWN_ATTACK_PROOF = 61,
    ATTACK_DISPROOF = 57,
    LEADS_TO_OPEN_THREE = 28,
    LEADS_ELSEWHERE = 6,
    BUILDS_ON_LAST_ATTACK = 8,

    DEFENCE_PROOF = 88,
    KNOWN_DEFENCE_PROOF = 66,
    COUNTER_FOUR_PROOF = -24,
    DEFENCE_DISPROOF = 165,
    KNOWN_DEFENCE_DISPROOF = 11,
};

// What each line's shape adds to a move: the attacker's for an attack, and each side's for a defence.
static const struct {
    int8_t attacks, counters, blocks;
} WORTH[SHAPE_COUNT] = {
    [SHAPE_SLEEPING_TWO] = {0, 1, 4},      [SHAPE_NARROW_TWO] = {9, 13, 9},
    [SHAPE_OPEN_TWO] = {14, 13, 9},        [SHAPE_WIDE_TWO] = {14, 13, 9},
    [SHAPE_SLEEPING_THREE] = {11, 29, 14}, [SHAPE_WIDE_SLEEPING_THREE] = {11, 29, 14},
    [SHAPE_NARROW_THREE] = {40, 25, 26},   [SHAPE_OPEN_THREE] = {50, 25, 26},
    [SHAPE_FOUR] = {47, -36, 17},          [SHAPE_DOUBLE_FOUR] = {0, 0, 17},
    [SHAPE_OPEN_FOUR] = {99, 99, 26},
};

static uint32_t proof_number_of(int points) {
    points = points < 0 ? 0 : points > MAX_POINTS ? MAX_POINTS : points;
    return ((uint32_t)(POINTS_PER_DOUBLING + points % POINTS_PER_DOUBLING) << points / POINTS_PER_DOUBLING) /
           POINTS_PER_DOUBLING;
}

// About 4 log2(1 + count).
static int plenty(int count) {
    int octaves = 31 - __builtin_clz((unsigned)count + 1);
    return 4 * octaves + ((count + 1) << 2 >> octaves) - 4;
}

static int count_threes(const Board *board, Colour colour) {
    PointSet set = {0};
    set_add_threats(&set, board, colour, THREAT_THREE);
    int count = 0;
    for (int row = BORDER; row < BORDER + board->height; row++) {
        for (uint32_t bits = set.rows[row]; bits; bits &= bits - 1) {
            count++;
        }
    }
    return count;
}

int attacker_prospects(const Board *board, Colour attacker, int ply) {
    int fours = plenty(board_count(board, attacker, THREAT_FOUR));
    int counter_fours = plenty(board_count(board, opponent(attacker), THREAT_FOUR));
    if (board->side != attacker) {
        return fours - 8 * (counter_fours + ply) / 8;
    }
    return (7 * plenty(count_threes(board, attacker)) + 15 * fours - 21 * counter_fours -
            4 * plenty(count_threes(board, opponent(attacker))) - 25 * ply) /
           8;
}

typedef enum { FOLLOW_UP_NONE, FOLLOW_UP_BUILDS, FOLLOW_UP_THREATENS } FollowUp;

// The most that a four, grown from one of the move's threes, would make on another line.
static FollowUp follow_up_of(const Board *board, Point move) {
    unsigned threats = 0;
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
        Shape shape = board_shape(board, move, board->side, direction);
        for (int offset = -4; offset <= 4 && shape >= SHAPE_SLEEPING_THREE && shape < SHAPE_FOUR; offset++) {
            Shapes shapes = board_shapes(board, move + offset * direction_step(direction), board->side);
            if (offset && shapes_along(shapes, direction) >= SHAPE_SLEEPING_THREE) {
                threats |= board->patterns->threats[board->side][shapes_with(shapes, direction, SHAPE_DEAD)];
            }
        }
    }
    return threats & (THREAT_THREE | THREAT_FOUR) ? FOLLOW_UP_THREATENS
           : threats & THREAT_BUILDS              ? FOLLOW_UP_BUILDS
                                                  : FOLLOW_UP_NONE;
}

static bool builds_on(const Board *board, Point move, Point stone, int direction) {
    return line_index(move, direction) == line_index(stone, direction) &&
           abs(line_position(move, direction) - line_position(stone, direction)) < 5 &&
           board_shape(board, move, board->side, direction) >= SHAPE_SLEEPING_TWO;
}

Edge proof_numbers_of_attack(const Board *board, Point move, int prospects, const Leads *leads,
                             Point last_attack, bool known) {
    // For a quiet move, and for a three or a four.
    static const int follow_up_worth[2][FOLLOW_UP_THREATENS + 1] = {{-15, -7, 6}, {0, 1, 13}};
    int worth = follow_up_worth[board_threatens(board, move, board->side, THREAT_THREE | THREAT_FOUR)]
                               [follow_up_of(board, move)];
    worth += set_contains(&leads->threes, move)   ? LEADS_TO_OPEN_THREE
             : set_contains(&leads->others, move) ? LEADS_ELSEWHERE
                                                  : 0;
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
        worth += WORTH[board_shape(board, move, board->side, direction)].attacks;
        worth += last_attack != NO_POINT && builds_on(board, move, last_attack, direction)
                     ? BUILDS_ON_LAST_ATTACK
                     : 0;
    }
    worth += prospects;
    return (Edge){{proof_number_of(known ? KNOWN_ATTACK_PROOF : ATTACK_PROOF - worth),
                   proof_number_of(ATTACK_DISPROOF + worth / 2)},
                  (int16_t)move,
                  0};
}

Edge proof_numbers_of_defence(const Board *board, Point move, int prospects, bool known) {
    int worth = 0;
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
        worth += WORTH[board_shape(board, move, board->side, direction)].counters +
                 WORTH[board_shape(board, move, opponent(board->side), direction)].blocks;
    }
    int proof = DEFENCE_PROOF - prospects + worth / 16 +
                (board_threatens(board, move, board->side, THREAT_FOUR) ? COUNTER_FOUR_PROOF : 0);
    int disproof = DEFENCE_DISPROOF + prospects / 5 - worth + (known ? KNOWN_DEFENCE_DISPROOF : 0);
    return (Edge){
        {proof_number_of(known ? KNOWN_DEFENCE_PROOF : proof), proof_number_of(disproof)}, (int16_t)move, 0};
}
