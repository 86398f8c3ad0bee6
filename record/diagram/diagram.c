#include "record/diagram/diagram.h"

#include "base/utf8.h"
#include "engine/foul.h"
#include "record/stones.h"

#include <string.h>

enum { STAR_INSET = 3, MIN_STARRED_SIDE = 13 };

static void reset(Diagram *diagram, int width, int height) {
    memset(diagram, 0, sizeof *diagram);
    diagram->width = width;
    diagram->height = height;
    for (Point point = 0; point < POINT_COUNT; point++) {
        diagram->spots[point].stone = EMPTY;
    }
}

void diagram_from_board(Diagram *diagram, const Board *board) {
    reset(diagram, board->width, board->height);
    for (int ply = 0; ply < board->ply; ply++) {
        Point point = board->history[ply].point;
        if (point != PASS) {
            diagram->spots[point] = (Spot){.stone = board->stones[point], .number = ply + 1};
        }
    }
    diagram->last = board_recent_move(board, 1);
}

static Mark mark_of(const Property *property) {
    static const char *const names[] = {
        [MARK_CIRCLE] = "CR", [MARK_SQUARE] = "SQ", [MARK_TRIANGLE] = "TR", [MARK_CROSS] = "MA"};
    for (Mark mark = MARK_CIRCLE; mark <= MARK_CROSS; mark++) {
        if (strcmp(property->name, names[mark]) == 0) {
            return mark;
        }
    }
    return MARK_NONE;
}

void diagram_from_node(Diagram *diagram, const GameTree *tree, const Node *node) {
    reset(diagram, tree->width, tree->height);
    Stones stones;
    stones_at(&stones, node);
    for (int i = 0; i < stones.count; i++) {
        const Stone *stone = &stones.list[i];
        diagram->spots[stone->point] = (Spot){.stone = stone->colour, .number = stone->number};
    }
    diagram->last = stones.last;
    for (const Property *property = node->properties; property; property = property->next) {
        Mark mark = mark_of(property);
        for (const Value *value = property->values; value < property->values + property->count; value++) {
            if (mark != MARK_NONE) {
                diagram->spots[value->point].mark = mark;
            } else if (value->point != NO_POINT && value->text) {
                diagram_set_label(diagram, value->point, value->text);
            }
        }
    }
}

void diagram_mark_forbidden(Diagram *diagram, const Board *board) {
    for (Point point = 0; point < POINT_COUNT; point++) {
        if (board_is_empty(board, point) && board_is_forbidden(board, point)) {
            diagram->spots[point].mark = MARK_FORBIDDEN;
        }
    }
}

void diagram_set_label(Diagram *diagram, Point point, const char *label) {
    utf8_copy(diagram->spots[point].label, sizeof diagram->spots[point].label, label);
}

static bool is_star_line(int line, int side) {
    return side >= MIN_STARRED_SIDE && (line == STAR_INSET || line == side - 1 - STAR_INSET);
}

bool diagram_has_star(const Diagram *diagram, int x, int y) {
    return (2 * x + 1 == diagram->width && 2 * y + 1 == diagram->height) ||
           (is_star_line(x, diagram->width) && is_star_line(y, diagram->height));
}
