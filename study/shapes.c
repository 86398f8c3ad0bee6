#include "study/shapes.h"

#include "base/heap.h"
#include "engine/foul.h"
#include "study/wording.h"

#include <stdlib.h>

enum { SPAN = 5 };

// One line of the board. A set of its points is a mask, with the first point lowest.
typedef struct {
    const Board *board;
    Colour colour;
    int direction;
    Point start;
    int length;
    uint32_t own;
} Line;

// A set of stones, and the empty points of all the fives that hold just those.
typedef struct {
    uint32_t stones;
    uint32_t gaps;
} Group;

static Point line_point(const Line *line, int index) {
    return line->start + index * direction_step(line->direction);
}

// The shape at one point of the line, with more stones on the empty points in `added`.
static Shape shape_at(const Line *line, int index, uint32_t added) {
    uint64_t window = board_window(line->board, line_point(line, index), line->direction);
    for (; added; added &= added - 1) {
        window = window_with(window, __builtin_ctz(added) - index, line->colour);
    }
    return patterns_shape(line->board->patterns, window, line->colour);
}

// A stone may also be in a stronger shape than this one, so the weakest of them tells what this one is.
static Shape group_shape(const Line *line, uint32_t stones, uint32_t added) {
    Shape weakest = SHAPE_FIVE;
    for (stones |= added; stones; stones &= stones - 1) {
        Shape shape = shape_at(line, __builtin_ctz(stones), added);
        weakest = shape < weakest ? shape : weakest;
    }
    return weakest;
}

static uint32_t whole_run(const Line *line, uint32_t stones) {
    for (uint32_t before = 0; before != stones;) {
        before = stones;
        stones |= (stones << 1 | stones >> 1) & line->own;
    }
    return stones;
}

// The five points from `first` on. No stones, unless filling them wins or they are an overline already.
static Group read_span(const Line *line, int first) {
    uint32_t span = ((1U << SPAN) - 1) << first;
    Group group = {line->own & span, span & ~line->own};
    for (int i = first; i < first + SPAN; i++) {
        if ((group.gaps >> i & 1) && !board_is_empty(line->board, line_point(line, i))) {
            return (Group){0};
        }
    }
    Shape filled = shape_at(line, first + SPAN / 2, group.gaps);
    if (!group.gaps && filled != SHAPE_DEAD) {
        return (Group){whole_run(line, group.stones), 0};
    }
    return filled == SHAPE_FIVE ? group : (Group){0};
}

static int list_points(const Line *line, uint32_t set, int16_t *points) {
    int count = 0;
    for (; set; set &= set - 1) {
        points[count++] = (int16_t)line_point(line, __builtin_ctz(set));
    }
    return count;
}

static uint32_t gaps_making(const Line *line, Group group, Shape least) {
    uint32_t found = 0;
    for (uint32_t gaps = group.gaps; gaps; gaps &= gaps - 1) {
        uint32_t gap = 1U << __builtin_ctz(gaps);
        found |= group_shape(line, group.stones, gap) >= least ? gap : 0;
    }
    return found;
}

static bool is_false_three(const Line *line, const Row *row) {
    bool real = !rule_has_fouls(line->board->rule, line->colour);
    for (int i = 0; i < row->point_count && !real; i++) {
        real = !board_is_forbidden(line->board, row->points[i]) &&
               !board_wins(line->board, row->points[i], BLACK);
    }
    return !real;
}

static Row describe(const Line *line, Group group) {
    Row row = {.direction = line->direction};
    row.stone_count = list_points(line, group.stones, row.stones);
    uint32_t opening = 0;
    if (row.stone_count >= SPAN) {
        row.kind =
            shape_at(line, __builtin_ctz(group.stones) + SPAN / 2, 0) == SHAPE_FIVE ? ROW_FIVE : ROW_OVERLINE;
    } else if (row.stone_count == 4) {
        bool open = __builtin_popcount(group.gaps) > 1 && group_shape(line, group.stones, 0) > SHAPE_FOUR;
        row.kind = open ? ROW_OPEN_FOUR : ROW_FOUR;
    } else if (row.stone_count == 3) {
        opening = gaps_making(line, group, SHAPE_OPEN_FOUR);
        row.kind = opening ? ROW_OPEN_THREE : ROW_SLEEPING_THREE;
    } else {
        opening = gaps_making(line, group, SHAPE_NARROW_THREE);
        row.kind = opening ? ROW_OPEN_TWO : ROW_SLEEPING_TWO;
    }
    row.point_count = list_points(line, opening ? opening : group.gaps, row.points);
    if (row.kind == ROW_OPEN_THREE && is_false_three(line, &row)) {
        row.kind = ROW_FALSE_THREE;
    }
    return row;
}

static void add_in_order(Rows *rows, const Row *row) {
    rows->rows = heap_resize(rows->rows, (size_t)rows->count + 1, sizeof *row);
    int i = rows->count++;
    for (; i > 0 && rows->rows[i - 1].kind > row->kind; i--) {
        rows->rows[i] = rows->rows[i - 1];
    }
    rows->rows[i] = *row;
}

static void add_line(Rows *rows, const Line *line) {
    Group spans[MAX_SIDE];
    int count = line->length - SPAN + 1;
    for (int i = 0; i < count; i++) {
        spans[i] = read_span(line, i);
    }
    for (int i = 0; i < count; i++) {
        Group group = spans[i];
        bool wanted = __builtin_popcount(group.stones) >= 2;
        for (int other = 0; other < count && wanted; other++) {
            if (spans[other].stones == group.stones) {
                group.gaps |= spans[other].gaps;
                wanted = other >= i;
            } else {
                wanted = group.stones & ~spans[other].stones;
            }
        }
        if (wanted) {
            Row row = describe(line, group);
            add_in_order(rows, &row);
        }
    }
}

static bool is_on_board(const Board *board, Point point) {
    return board_contains(board, point_x(point), point_y(point));
}

void rows_find(Rows *rows, const Board *board, Colour colour) {
    rows->count = 0;
    for (Point start = 0; start < POINT_COUNT; start++) {
        for (int direction = 0; direction < DIRECTION_COUNT && is_on_board(board, start); direction++) {
            if (is_on_board(board, start - direction_step(direction))) {
                continue;
            }
            Line line = {board, colour, direction, start, 0, 0};
            for (; is_on_board(board, line_point(&line, line.length)); line.length++) {
                line.own |= (uint32_t)(board->stones[line_point(&line, line.length)] == colour)
                            << line.length;
            }
            add_line(rows, &line);
        }
    }
}

void rows_free(Rows *rows) {
    free(rows->rows);
    *rows = (Rows){0};
}

static bool contains(const int16_t *points, int count, Point point) {
    while (count > 0 && points[count - 1] != point) {
        count--;
    }
    return count > 0;
}

bool row_has_stone(const Row *row, Point stone) {
    return contains(row->stones, row->stone_count, stone);
}

bool row_grows_at(const Row *row, Point point) {
    return contains(row->points, row->point_count, point);
}

const char *row_kind_name(RowKind kind) {
    static const char *const names[ROW_KIND_COUNT] = {"overline",       "five",       "open four",
                                                      "four",           "open three", "false three",
                                                      "sleeping three", "open two",   "sleeping two"};
    return names[kind];
}

void row_add_text(Buffer *out, const Row *row) {
    buffer_print(out, "%s ", row_kind_name(row->kind));
    words_add_points(out, row->stones, row->stone_count, MAX_SIDE);
}

void rows_write(JsonWriter *writer, const char *key, const Row *rows, int count) {
    json_begin_array(writer, key);
    for (int i = 0; i < count; i++) {
        json_begin_object(writer, NULL);
        json_write_string(writer, "shape", row_kind_name(rows[i].kind));
        json_write_points(writer, "stones", rows[i].stones, rows[i].stone_count);
        json_write_points(writer, "points", rows[i].points, rows[i].point_count);
        json_end_object(writer);
    }
    json_end_array(writer);
}
