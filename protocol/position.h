// The stones as the protocol describes them: by owner, not by colour, and under no rule yet,
// since `INFO rule` may come at any time.
#pragma once

#include "base/text.h"
#include "engine/board.h"

// The values are BOARD's third field.
typedef enum { OWNER_BRAIN = 1, OWNER_OPPONENT = 2, OWNER_NOBODY = 3 } Owner;

typedef struct {
    int width; // 0 before START
    int height;
    int count;
    Owner to_move;
    struct {
        Point point;
        Owner owner;
    } stones[MAX_STONES];
} Position;

// Reads `least` to `most` whole numbers, separated by commas or blanks. Returns how many, or 0.
// `form` shows the user what was expected.
int parse_numbers(const char *text, int64_t *numbers, int least, int most, const char *form, Error *error);

void position_clear(Position *position);

// Whether or not it is empty.
bool position_find_point(const Position *position, const int64_t *xy, Point *point, Error *error);

// These four take a command's arguments, and change nothing on an error.
bool position_add(Position *position, const char *text, Owner owner, Error *error); // x,y
bool position_add_listed(Position *position, const char *text, Error *error);       // x,y,field
bool position_add_next(Position *position, const char *text, Error *error);         // x,y, and any field
bool position_remove(Position *position, const char *text, Error *error);           // x,y

void position_put(Position *position, Point point, Owner owner);

// Gives the brain's stones to the opponent, and the opponent's to the brain.
void position_swap_sides(Position *position);

static inline bool position_is_full(const Position *position) {
    return position->count == position->width * position->height;
}

// Sets up `board`, with the colour of `to_move` on turn.
void position_to_board(const Position *position, Rule rule, Board *board);
