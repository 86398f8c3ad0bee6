// What a stone on an empty point would make: a shape on each of its lines, and from those a threat.
#pragma once

#include <stdint.h>

// Each shape is defined by what one more stone can turn it into, so gaps need no special cases.
typedef enum {
    SHAPE_DEAD,                // no five can pass through the point
    SHAPE_OVERLINE,            // six or more, where that is a foul
    SHAPE_SLEEPING_ONE,        // can become a sleeping two
    SHAPE_OPEN_ONE,            // can become an open two
    SHAPE_SLEEPING_TWO,        // can become a sleeping three
    SHAPE_NARROW_TWO,          // can become an open three in one or two ways
    SHAPE_OPEN_TWO,            // ... in three ways
    SHAPE_WIDE_TWO,            // ... in more
    SHAPE_SLEEPING_THREE,      // can become a four in one or two ways
    SHAPE_WIDE_SLEEPING_THREE, // ... in more
    SHAPE_NARROW_THREE,        // can become an open four in one way: .X.XX. or O.XXX..
    SHAPE_OPEN_THREE,          // ... in more: ..XXX..
    SHAPE_FOUR,                // can become five, but one opposing stone stops it
    SHAPE_DOUBLE_FOUR,         // two fours on one line, where that is a foul: X.XXX.X
    SHAPE_OPEN_FOUR,           // can become five, and no single stone stops it
    SHAPE_FIVE,                // wins
    SHAPE_COUNT,
} Shape;

// One colour's four shapes at a point, four bits for each direction.
typedef uint16_t Shapes;

static inline Shape shapes_along(Shapes shapes, int direction) {
    return (Shape)(shapes >> (4 * direction) & 15);
}

static inline Shapes shapes_with(Shapes shapes, int direction, Shape shape) {
    return (Shapes)((shapes & ~(15U << (4 * direction))) | (unsigned)shape << (4 * direction));
}

static inline int shape_is_open_three(Shape shape) {
    return shape == SHAPE_NARROW_THREE || shape == SHAPE_OPEN_THREE;
}

// A point's threats depend on these shapes alone.
static inline unsigned shape_bears_on_threats(Shape shape) {
    return (1U << SHAPE_OVERLINE | ~0U << SHAPE_SLEEPING_THREE) >> shape & 1;
}

// A set of these describes a point. A five, and a sure foul, carry no other flag.
typedef enum {
    THREAT_FIVE = 1,
    THREAT_OPEN_FOUR = 2, // or two fours; never a foul
    THREAT_FOUR_THREE = 4,
    THREAT_FOUR = 8,          // a four of any kind
    THREAT_DOUBLE_THREE = 16, // never a foul
    THREAT_FOUL_RISK = 32,    // forbidden, unless a three proves false
    THREAT_THREE = 64,        // an open three on some line
    THREAT_BUILDS = 128,      // a three of any kind on some line
} Threat;

// The board counts the points that have each of the first flags.
enum { COUNTED_THREATS = 6, THREAT_COUNT_BITS = 10 };
