// A position as the book knows it: stones and the side to move, with a key that all its images share.
#pragma once

#include "engine/symmetry.h"

// Far lighter than a Board, and it knows no rules.
typedef struct {
    Rule rule;
    int width;
    int height;
    Colour side; // to move
    int counts[2];
    uint32_t columns[SYMMETRY_COUNT][2][MAX_SIDE]; // of each image and colour; y counts from the highest bit
} BookPosition;

// The empty board, Black to move.
void book_position_reset(BookPosition *position, Rule rule, int width, int height);

// False if the board has dead stones, as in the continuous game.
bool book_position_from_board(BookPosition *position, const Board *board);
void book_position_to_board(const BookPosition *position, Board *board);

// BLACK, WHITE or EMPTY, for a point of the board.
Colour book_position_stone(const BookPosition *position, Point point);

// For set-up: puts a stone or EMPTY on the point, and leaves the side to move.
void book_position_set(BookPosition *position, Point point, Colour stone);

// An empty point, or PASS.
void book_position_play(BookPosition *position, Point move);
void book_position_undo(BookPosition *position, Point move);

// Whether the point is on the board and empty, or is PASS.
bool book_position_allows(const BookPosition *position, Point move);

// Sets `image`, which is another, to its image under a symmetry that maps the board onto itself.
void book_position_turn(const BookPosition *position, Symmetry symmetry, BookPosition *image);

// Ordered by x, then y.
void book_position_list_stones(const BookPosition *position, Colour colour, PointList *stones);

// Whether some image of the position has all the stones of `part`, under the same rule and size.
bool book_position_contains(const BookPosition *position, const BookPosition *part);

// The points to which the symmetries that leave the position as it is take `point`, itself included.
int book_position_list_mirrors(const BookPosition *position, Point point, Point mirrors[SYMMETRY_COUNT]);

// Whether a symmetry that leaves the position as it is takes `a` to `b`. True if they are equal.
bool book_position_mirrors(const BookPosition *position, Point a, Point b);

enum { BOOK_KEY_PREFIX = 3, BOOK_KEY_CAPACITY = BOOK_KEY_PREFIX + 2 + 2 * (MAX_STONES + 1) };

// Holds the whole position, so no two collide. Keys sort by rule, size and then the number of stones.
typedef struct {
    Symmetry symmetry; // leads from the position to the image that the key describes
    int length;
    uint8_t bytes[BOOK_KEY_CAPACITY];
} BookKey;

void book_key(const BookPosition *position, BookKey *key);

// False if the bytes describe no position.
bool book_position_from_key(BookPosition *position, const uint8_t *bytes, int length);
