#include "threat/zone.h"

#include "engine/foul.h"

static bool bears_on_fouls(Shape shape) {
    return shape == SHAPE_OVERLINE || shape >= SHAPE_NARROW_THREE;
}

// Whether a three is real depends on whether its ends are forbidden in their turn.
static void add_ends_of_threes(PointSet *zone, Board *board, Point point, Colour stone) {
    Shapes shapes = board_shapes(board, point, BLACK);
    int ply = board->ply;
    board_place(board, point, BLACK);
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
        if (!shape_is_open_three(shapes_along(shapes, direction))) {
            continue;
        }
        for (int offset = -WINDOW_REACH; offset <= WINDOW_REACH; offset++) {
            Point end = point + offset * direction_step(direction);
            set_add(zone, end);
            if (board_shape(board, end, BLACK, direction) == SHAPE_OPEN_FOUR) {
                zone_add_foul(zone, board, end, stone);
            }
        }
    }
    board_undo_to(board, ply);
}

void zone_add_foul(PointSet *zone, Board *board, Point point, Colour stone) {
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
        uint64_t window = board_window(board, point, direction);
        Shape before = board_shape(board, point, BLACK, direction);
        for (int offset = -WINDOW_REACH; offset <= WINDOW_REACH; offset++) {
            if (offset == 0 || window_at(window, offset) != EMPTY) {
                continue;
            }
            Shape after = patterns_shape(board->patterns, window_with(window, offset, stone), BLACK);
            if (after != before && (bears_on_fouls(before) || bears_on_fouls(after))) {
                set_add(zone, point + offset * direction_step(direction));
            }
        }
    }
    if (board_threatens(board, point, BLACK, THREAT_FOUL_RISK) &&
        board_threatens(board, point, BLACK, THREAT_THREE)) {
        add_ends_of_threes(zone, board, point, stone);
    }
}

void zone_start(PointSet *zone, const Board *board) {
    *zone = (PointSet){0};
    set_add_threats(zone, board, board->side, THREAT_FOUR);
}

void zone_add_attack(PointSet *zone, Board *board, Point attack) {
    set_add(zone, attack);
    // A white stone can make a false three real.
    if (board->side == BLACK && board_threatens(board, attack, BLACK, THREAT_FOUL_RISK)) {
        zone_add_foul(zone, board, attack, WHITE);
    }
}

// The points that would turn the block into a counter-four.
void zone_add_block(PointSet *zone, const Board *board, Point block) {
    set_add(zone, block);
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
        if (board_shape(board, block, board->side, direction) < SHAPE_SLEEPING_THREE) {
            continue;
        }
        uint64_t window = board_window(board, block, direction);
        for (int offset = -4; offset <= 4; offset++) {
            if (offset && window_at(window, offset) == EMPTY &&
                patterns_shape(board->patterns, window_with(window, offset, board->side), board->side) >=
                    SHAPE_FOUR) {
                set_add(zone, block + offset * direction_step(direction));
            }
        }
    }
}

// In caro a five can be enclosed.
static void add_ends_of_five(PointSet *zone, const Board *board, Point five, Colour attacker) {
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
        if (board_shape(board, five, attacker, direction) != SHAPE_FIVE) {
            continue;
        }
        for (int sign = -1; sign <= 1; sign += 2) {
            Point end = five;
            do {
                end += sign * direction_step(direction);
            } while (board->stones[end] == attacker);
            set_add(zone, end);
        }
    }
}

void zone_add_fives(PointSet *zone, Board *board) {
    Colour attacker = opponent(board->side);
    PointList fives;
    list_threats(&fives, board, attacker, THREAT_FIVE);
    for (int i = 0; i < fives.count; i++) {
        set_add(zone, fives.points[i]);
        if (rule_is_caro(board->rule)) {
            add_ends_of_five(zone, board, fives.points[i], attacker);
        } else if (!board_is_legal(board, fives.points[i])) {
            zone_add_foul(zone, board, fives.points[i], BLACK);
        }
    }
}
