#include "protocol/position.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

int parse_numbers(const char *text, int64_t *numbers, int least, int most, const char *form, Error *error) {
    const char *next = text;
    for (int count = 1; count <= most; count++) {
        char *end = NULL;
        errno = 0;
        numbers[count - 1] = strtoll(next, &end, 10);
        if (errno) {
            return error_set(error, "a number is too large in \"%.40s\"", text);
        }
        if (end == next || (*end && *end != ',' && *end != ' ')) {
            break;
        }
        next = end + strspn(end, " ");
        if (!*next && count >= least) {
            return count;
        }
        next += *next == ',';
    }
    return *text ? error_set(error, "expected %s, not \"%.40s\"", form, text)
                 : error_set(error, "a number is missing: expected %s", form);
}

static Owner other(Owner owner) {
    return owner == OWNER_NOBODY ? owner : OWNER_BRAIN + OWNER_OPPONENT - owner;
}

static int index_of(const Position *position, Point point) {
    for (int i = 0; i < position->count; i++) {
        if (position->stones[i].point == point) {
            return i;
        }
    }
    return -1;
}

bool position_find_point(const Position *position, const int64_t *xy, Point *point, Error *error) {
    if (xy[0] < 0 || xy[0] >= position->width || xy[1] < 0 || xy[1] >= position->height) {
        return error_set(error, "%" PRId64 ",%" PRId64 " is off the %d x %d board", xy[0], xy[1],
                         position->width, position->height);
    }
    *point = point_at((int)xy[0], (int)xy[1]);
    return true;
}

static bool find_point(const Position *position, const int64_t *xy, bool occupied, Point *point,
                       Error *error) {
    return position_find_point(position, xy, point, error) &&
           ((index_of(position, *point) >= 0) == occupied ||
            error_set(error, "%d,%d is %s", (int)xy[0], (int)xy[1], occupied ? "empty" : "occupied"));
}

void position_clear(Position *position) {
    position->count = 0;
    position->to_move = OWNER_BRAIN;
}

void position_put(Position *position, Point point, Owner owner) {
    position->stones[position->count].point = point;
    position->stones[position->count++].owner = owner;
    position->to_move = other(owner);
}

bool position_add(Position *position, const char *text, Owner owner, Error *error) {
    int64_t xy[2] = {0};
    Point point = NO_POINT;
    if (!parse_numbers(text, xy, 2, 2, "x,y", error) || !find_point(position, xy, false, &point, error)) {
        return false;
    }
    position_put(position, point, owner);
    return true;
}

bool position_add_listed(Position *position, const char *text, Error *error) {
    int64_t fields[3] = {0};
    Point point = NO_POINT;
    if (!parse_numbers(text, fields, 3, 3, "x,y,field or DONE", error) ||
        !find_point(position, fields, false, &point, error)) {
        return false;
    }
    if (fields[2] < OWNER_BRAIN || fields[2] > OWNER_NOBODY) {
        return error_set(error, "a stone's field must be 1, 2 or 3, not %" PRId64, fields[2]);
    }
    position_put(position, point, (Owner)fields[2]);
    position->to_move = OWNER_BRAIN;
    return true;
}

bool position_add_next(Position *position, const char *text, Error *error) {
    int64_t fields[3] = {0};
    Point point = NO_POINT;
    if (!parse_numbers(text, fields, 2, 3, "x,y or DONE", error) ||
        !find_point(position, fields, false, &point, error)) {
        return false;
    }
    position_put(position, point, position->to_move);
    return true;
}

bool position_remove(Position *position, const char *text, Error *error) {
    int64_t xy[2] = {0};
    Point point = NO_POINT;
    if (!parse_numbers(text, xy, 2, 2, "x,y", error) || !find_point(position, xy, true, &point, error)) {
        return false;
    }
    int index = index_of(position, point);
    if (position->stones[index].owner != OWNER_NOBODY) {
        position->to_move = position->stones[index].owner;
    }
    position->count--;
    memmove(&position->stones[index], &position->stones[index + 1],
            (position->count - index) * sizeof *position->stones);
    return true;
}

void position_swap_sides(Position *position) {
    for (int i = 0; i < position->count; i++) {
        position->stones[i].owner = other(position->stones[i].owner);
    }
    position->to_move = other(position->to_move);
}

// The number of stones tells, in any position that play can reach. In any other, the first stone is Black's.
static Colour colour_to_move(const Position *position) {
    int lead = 0; // of the side that waits
    bool continuous = false;
    for (int i = 0; i < position->count; i++) {
        continuous = continuous || position->stones[i].owner == OWNER_NOBODY;
        lead += position->stones[i].owner == position->to_move ? -1 : 1;
    }
    if (continuous || lead == 0 || lead == 1) {
        return position->count % 2 ? WHITE : BLACK;
    }
    return position->stones[0].owner == position->to_move ? BLACK : WHITE;
}

void position_to_board(const Position *position, Rule rule, Board *board) {
    Colour mover = colour_to_move(position);
    board_reset(board, rule, position->width, position->height);
    for (int i = 0; i < position->count; i++) {
        Owner owner = position->stones[i].owner;
        Colour stone = owner == OWNER_NOBODY ? WALL : owner == position->to_move ? mover : opponent(mover);
        board_place(board, position->stones[i].point, stone);
    }
    if (board->side != mover) {
        board_play(board, PASS);
    }
}
