// All that a shared library needs to score positions for Sente. examples/threats.c is a whole one.
//
//     cc -O2 -shared -fPIC -o mine.so mine.c
//     pbrain-sente --library mine.so
//
// A library links against nothing of Sente's. Every change to this header that would break one raises the
// version, and Sente refuses a version that it cannot serve.
#ifndef SENTE_EVALUATOR_H
#define SENTE_EVALUATOR_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define SENTE_EVALUATOR_VERSION 1

enum {
    // A score is the log-odds of winning, in these units. Sente cuts it off at the maximum.
    SENTE_SCORE_SCALE = 200,
    SENTE_MAX_SCORE = 4000,
    // A rating is the log of a move's chance to be the best, up to a constant, in these units.
    SENTE_RATING_SCALE = 256,
    SENTE_MAX_RATING = 32767,
    // 0 is along x, 1 along y, 2 where both rise, and 3 where x rises and y falls.
    SENTE_DIRECTIONS = 4,
    // Around the board lie this many rows and columns of walls, which may be read like any point.
    SENTE_BORDER = 5
};

enum { SENTE_FREESTYLE = 0, SENTE_STANDARD = 1, SENTE_RENJU = 4, SENTE_CARO_OVERLINE = 8, SENTE_CARO = 9 };

enum { SENTE_BLACK, SENTE_WHITE, SENTE_EMPTY, SENTE_WALL };

// What a stone on an empty point would make along one line, under the position's rule.
enum {
    SENTE_SHAPE_DEAD,                // no five can pass through the point, or it is not empty
    SENTE_SHAPE_OVERLINE,            // six or more, where that is a foul
    SENTE_SHAPE_SLEEPING_ONE,        // can become a sleeping two
    SENTE_SHAPE_OPEN_ONE,            // can become an open two
    SENTE_SHAPE_SLEEPING_TWO,        // can become a sleeping three
    SENTE_SHAPE_NARROW_TWO,          // can become an open three in one or two ways
    SENTE_SHAPE_OPEN_TWO,            // ... in three ways
    SENTE_SHAPE_WIDE_TWO,            // ... in more
    SENTE_SHAPE_SLEEPING_THREE,      // can become a four in one or two ways
    SENTE_SHAPE_WIDE_SLEEPING_THREE, // ... in more
    SENTE_SHAPE_NARROW_THREE,        // can become an open four in one way
    SENTE_SHAPE_OPEN_THREE,          // ... in more
    SENTE_SHAPE_FOUR,                // can become five, but one opposing stone stops it
    SENTE_SHAPE_DOUBLE_FOUR,         // two fours on one line, where that is a foul
    SENTE_SHAPE_OPEN_FOUR,           // can become five, and no single stone stops it
    SENTE_SHAPE_FIVE                 // wins
};

// What it would make on its four lines together: a set of these. A five, and a sure foul, carry no other.
enum {
    SENTE_THREAT_FIVE = 1,
    SENTE_THREAT_OPEN_FOUR = 2, // or two fours
    SENTE_THREAT_FOUR_THREE = 4,
    SENTE_THREAT_FOUR = 8, // of any kind
    SENTE_THREAT_DOUBLE_THREE = 16,
    SENTE_THREAT_FOUL_RISK = 32, // forbidden, unless a three proves false
    SENTE_THREAT_THREE = 64,     // an open three on some line
    SENTE_THREAT_BUILDS = 128    // a three of any kind on some line
};

// As in the Gomocup protocol: from 0, so that a1 is 0,0.
typedef struct {
    int32_t x, y;
} SentePoint;

// A view of Sente's own board, valid until the call returns.
typedef struct {
    uint64_t hash; // of the rule, size, stones and side to move
    int32_t rule;
    int32_t width, height;
    int32_t side;         // to move: SENTE_BLACK or SENTE_WHITE
    SentePoint last_move; // -1,-1 if there is none

    // Read the rest through the three functions below.
    int32_t stride;
    const uint8_t *stones;
    const uint8_t *threats[2];
    const uint32_t *shapes;
} SentePosition;

static inline int sente_stone(const SentePosition *position, int x, int y) {
    return position->stones[y * position->stride + x];
}

static inline int sente_shape(const SentePosition *position, int x, int y, int colour, int direction) {
    return (int)(position->shapes[y * position->stride + x] >> (16 * colour + 4 * direction) & 15);
}

static inline int sente_threats(const SentePosition *position, int x, int y, int colour) {
    return position->threats[colour][y * position->stride + x];
}

// Only `version` and `score` are required. Several threads may call at once, each with a state of its own.
typedef struct {
    int32_t version; // SENTE_EVALUATOR_VERSION

    // For the side to move. The search itself sees wins and losses.
    int32_t (*score)(void *state, const SentePosition *position);

    // Fills in a rating for each of the empty points. Without it, Sente's own evaluation rates the moves.
    void (*rate)(void *state, const SentePosition *position, const SentePoint *moves, int32_t count,
                 int32_t *ratings);

    // Makes a state, or returns NULL on failure. Without it, the state is NULL.
    void *(*create)(void);
    void (*destroy)(void *state);
} SenteEvaluator;

// The one function that a library defines. What it points to must last as long as the library is loaded.
#ifdef _WIN32
__declspec(dllexport)
#else
__attribute__((visibility("default")))
#endif
    const SenteEvaluator *sente_evaluator(void);

#ifdef __cplusplus
}
#endif

#endif
