#include "engine/replies.h"

#include "engine/foul.h"

#include <stdlib.h>

Point board_short_win_move(const Board *board) {
    static const Threat winning[] = {THREAT_FIVE, THREAT_OPEN_FOUR, THREAT_FOUR_THREE, THREAT_DOUBLE_THREE};
    for (size_t i = 0; i < sizeof winning / sizeof *winning; i++) {
        if (board_count(board, board->side, winning[i])) {
            return board_find_threat(board, board->side, winning[i]);
        }
    }
    return NO_POINT;
}

// Whether the opponent loses its `threat` at `target` to our stone `offset` steps from it.
static bool stops_along(const Board *board, Point target, Threat threat, int direction, int offset) {
    Colour them = opponent(board->side);
    uint64_t window = window_with(board_window(board, target, direction), offset, board->side);
    Shape left = patterns_shape(board->patterns, window, them);
    return !(board->patterns->threats[them][shapes_with(board_shapes(board, target, them), direction, left)] &
             threat);
}

static bool stops(const Board *board, Point move, Point target, Threat threat) {
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
        if (line_index(move, direction) == line_index(target, direction)) {
            int offset = line_position(move, direction) - line_position(target, direction);
            return offset == 0 ||
                   (abs(offset) <= WINDOW_REACH && stops_along(board, target, threat, direction, offset));
        }
    }
    return false;
}

// The moves after which the opponent has a five, or an open four, at none of its present points.
static void list_stoppers(PointList *stoppers, const Board *board, Threat threat) {
    Colour them = opponent(board->side);
    PointList targets;
    list_threats(&targets, board, them, threat);
    Point first = targets.points[0];
    stoppers->count = 0;
    list_add(stoppers, first);
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
        if (board_shape(board, first, them, direction) < SHAPE_FOUR) {
            continue;
        }
        for (int offset = -board->patterns->reach; offset <= board->patterns->reach; offset++) {
            Point move = first + offset * direction_step(direction);
            if (offset && board_is_empty(board, move) &&
                stops_along(board, first, threat, direction, offset)) {
                list_add(stoppers, move);
            }
        }
    }
    for (int target = 1; target < targets.count; target++) {
        int kept = 0;
        for (int i = 0; i < stoppers->count; i++) {
            if (stops(board, stoppers->points[i], targets.points[target], threat)) {
                stoppers->points[kept++] = stoppers->points[i];
            }
        }
        stoppers->count = kept;
    }
}

int replies_to_five(const Board *board, Point blocks[MAX_BLOCKS]) {
    Colour them = opponent(board->side);
    if (!rule_is_caro(board->rule)) {
        blocks[0] = board_find_threat(board, them, THREAT_FIVE);
        return board_count(board, them, THREAT_FIVE) == 1 && board_is_legal(board, blocks[0]);
    }
    PointList stoppers;
    list_stoppers(&stoppers, board, THREAT_FIVE);
    for (int i = 0; i < stoppers.count; i++) {
        blocks[i] = stoppers.points[i];
    }
    return stoppers.count;
}

// Adds the points on one line through `centre` where `colour` would make at least `shape` on that line.
static void add_along(PointSet *set, const Board *board, Point centre, int direction, Colour colour,
                      Shape shape) {
    for (int offset = -board->patterns->reach; offset <= board->patterns->reach; offset++) {
        Point point = centre + offset * direction_step(direction);
        if (board_shape(board, point, colour, direction) >= shape) {
            set_add(set, point);
        }
    }
}

// Whether the three just made at `point` can become an open four with no risk of a foul.
static bool three_is_sure(const Board *board, Point point, Shapes made, Colour colour) {
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
        for (int offset = -3; offset <= 3 && shape_is_open_three(shapes_along(made, direction)); offset++) {
            Point end = point + offset * direction_step(direction);
            if (board_shape(board, end, colour, direction) == SHAPE_OPEN_FOUR &&
                board_threatens(board, end, colour, THREAT_OPEN_FOUR)) {
                return true;
            }
        }
    }
    return false;
}

// A four-three is stopped on its own lines, or by a stone that turns the forced block into a counter-four.
static bool replies_to_four_three(Board *board, Point target, PointSet *replies) {
    Colour us = board->side;
    Colour them = opponent(us);
    Shapes made = board_shapes(board, target, them);
    Point blocks[MAX_BLOCKS];
    board_place(board, target, them);
    bool wins = !rule_has_fouls(board->rule, them) || three_is_sure(board, target, made, them);
    // A block that is forbidden now may be allowed after our move, so take the five's point as it is.
    blocks[0] = board_find_threat(board, them, THREAT_FIVE);
    int block_count = rule_is_caro(board->rule) ? replies_to_five(board, blocks) : 1;
    board_undo(board);
    board_undo(board);
    for (int i = 0; i < block_count; i++) {
        wins = wins && !board_threatens(board, blocks[i], us, THREAT_FOUR | THREAT_FOUL_RISK);
    }
    if (!wins) {
        return false;
    }

    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
        if (shapes_along(made, direction) >= SHAPE_NARROW_THREE) {
            add_along(replies, board, target, direction, them, SHAPE_DEAD);
        }
        for (int i = 0; i < block_count; i++) {
            add_along(replies, board, blocks[i], direction, us, SHAPE_SLEEPING_THREE);
        }
    }
    return true;
}

bool replies_to_threat(Board *board, PointSet *replies) {
    Colour them = opponent(board->side);
    PointList list;
    bool threatened = board_count(board, them, THREAT_OPEN_FOUR);
    *replies = (PointSet){0};
    if (threatened) {
        list_stoppers(&list, board, THREAT_OPEN_FOUR);
        for (int i = 0; i < list.count; i++) {
            set_add(replies, list.points[i]);
        }
    } else {
        list_threats(&list, board, them, THREAT_FOUR_THREE);
        for (int i = 0; i < list.count && !threatened; i++) {
            threatened = replies_to_four_three(board, list.points[i], replies);
        }
    }
    if (threatened) {
        set_add_threats(replies, board, board->side, THREAT_FOUR);
    }
    return threatened;
}

bool candidates_find(Board *board, PointSet *candidates) {
    if (board_count(board, opponent(board->side), THREAT_FIVE)) {
        Point blocks[MAX_BLOCKS];
        *candidates = (PointSet){0};
        for (int i = 0, count = replies_to_five(board, blocks); i < count; i++) {
            set_add(candidates, blocks[i]);
        }
        return true;
    }
    if (replies_to_threat(board, candidates)) {
        return true;
    }
    set_add_near_stones(candidates, board);
    set_add_threats(candidates, board, board->side, THREAT_FOUR | THREAT_BUILDS);
    return false;
}
