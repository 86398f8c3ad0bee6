#include "engine/board.h"

#include <stdlib.h>
#include <string.h>

enum { LINE_CACHE_BITS = 12, COMPACT_LINE_CACHE_BITS = 8 };

static void set_rule(Board *board, Rule rule) {
    board->rule = rule;
    board->patterns = patterns_for(rule);
    line_cache_reset(&board->line_cache, board->patterns);
}

// A stone changes its own point and empty ones, so two points within reach of each other cause one change
// at most: when the first of them is played.
static size_t most_changes(size_t width, size_t height) {
    size_t changes = width * height;
    for (size_t apart = 1; apart <= WINDOW_REACH; apart++) {
        changes +=
            (width - apart) * height + width * (height - apart) + 2 * (width - apart) * (height - apart);
    }
    return changes;
}

// A board that has room for so many plies at this size, in one block with its arrays. It has yet to be reset.
static Board *allocate(Rule rule, size_t width, size_t height, size_t plies, int cache_bits) {
    size_t effects = (size_t)1 << cache_bits;
    size_t changes = most_changes(width, height);
    changes = plies * MAX_CHANGES < changes ? plies * MAX_CHANGES : changes;
    Board *board =
        malloc(sizeof *board + effects * sizeof(LineEffect) + plies * sizeof(Ply) + changes * sizeof(Change));
    if (board) {
        board->line_cache = (LineCache){.shift = 64 - cache_bits, .known = (LineEffect *)(board + 1)};
        board->history = (Ply *)(board->line_cache.known + effects);
        board->changes = (Change *)(board->history + plies);
        set_rule(board, rule);
    }
    return board;
}

Board *board_create(Rule rule, int width, int height) {
    Board *board = allocate(rule, MAX_SIDE, MAX_SIDE, MAX_HISTORY, LINE_CACHE_BITS);
    if (board) {
        board_reset(board, rule, width, height);
    }
    return board;
}

Board *board_create_compact(Rule rule, int width, int height, int plies) {
    Board *board = allocate(rule, (size_t)width, (size_t)height, (size_t)plies, COMPACT_LINE_CACHE_BITS);
    if (board) {
        board_reset(board, rule, width, height);
    }
    return board;
}

void board_destroy(Board *board) {
    free(board);
}

// Turns an empty point into `stone`, or back.
static inline void toggle_stone(Board *board, Point point, Colour stone) {
    board->stones[point] ^= EMPTY ^ stone;
    board->empty_rows[(unsigned)point / STRIDE] ^= 1U << (unsigned)point % STRIDE;
#pragma GCC unroll 4
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
        uint64_t flip = (uint64_t)(EMPTY ^ stone) << 2 * line_position(point, direction);
        board->lines[direction][line_index(point, direction)] ^= flip;
    }
}

void board_reset(Board *board, Rule rule, int width, int height) {
    if (rule != board->rule) {
        set_rule(board, rule);
    }
    board->width = width;
    board->height = height;
    board->side = BLACK;
    board->ply = board->change_count = 0;
    board->empty_count = width * height;
    board->hash = random_mix((uint64_t)rule << 16 | (uint64_t)width << 8 | (uint64_t)height);
    memset(board->threat_counts, 0, sizeof board->threat_counts);
    memset(board->empty_rows, 0, sizeof board->empty_rows);
    memset(board->lines, 0xFF, sizeof board->lines);
    memset(board->stones, WALL, sizeof board->stones);
    memset(board->threats, 0, sizeof board->threats);
    memset(board->shapes, 0, sizeof board->shapes);

    for (int i = 0; i < width * height; i++) {
        toggle_stone(board, point_at(i % width, i / width), WALL);
    }
    // One stone alone threatens nothing, so only the shapes need filling in.
    for (int i = 0; i < width * height; i++) {
        Point point = point_at(i % width, i / width);
        for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
            uint64_t window = board_window(board, point, direction);
            board->shapes[point] |= patterns_shape_pair(board->patterns, window) << 4 * direction;
        }
    }
}

// Gives a point new shapes and their threats, and logs the change.
static inline void set_shapes(Board *board, Point point, uint32_t shapes, uint64_t counts[2],
                              Change *change) {
    const Patterns *patterns = board->patterns;
    const unsigned counted = (1U << COUNTED_THREATS) - 1;
    change->before = board->shapes[point];
    change->after = board->shapes[point] = shapes;
    change->point = (uint16_t)point;
    for (Colour colour = BLACK; colour <= WHITE; colour++) {
        uint8_t before = board->threats[colour][point];
        uint8_t after = patterns->threats[colour][(Shapes)(shapes >> 16 * colour)];
        change->threats_before[colour] = before;
        board->threats[colour][point] = after;
        counts[colour] += patterns->count_steps[after & counted] - patterns->count_steps[before & counted];
    }
}

// One loop serves all four lines, since the end of each loop costs a mispredicted branch.
static inline void update_shapes(Board *board, Point stone) {
    uint8_t flips[DIRECTION_COUNT * EFFECT_POINTS];
    uint64_t changed = 0;
#pragma GCC unroll 4
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
        const LineEffect *effect = line_cache_find(&board->line_cache, board->patterns,
                                                   board_line(board, stone, direction, EFFECT_REACH));
        memcpy(flips + direction * EFFECT_POINTS, effect->flips, EFFECT_POINTS);
        changed |= (uint64_t)effect->changed << direction * EFFECT_POINTS;
    }

    uint64_t counts[2] = {board->threat_counts[BLACK], board->threat_counts[WHITE]};
    Change *change = board->changes + board->change_count;
    set_shapes(board, stone, 0, counts, change++);
    for (; changed; changed &= changed - 1) {
        int bit = __builtin_ctzll(changed);
        int direction = bit / EFFECT_POINTS;
        Point point = stone + (bit % EFFECT_POINTS - WINDOW_REACH) * direction_step(direction);
        set_shapes(board, point, board->shapes[point] ^ flips_as_pair(flips[bit]) << 4 * direction, counts,
                   change++);
    }
    board->threat_counts[BLACK] = counts[BLACK];
    board->threat_counts[WHITE] = counts[WHITE];
    board->change_count = (int)(change - board->changes);
}

static void advance(Board *board, Point point, Colour stone) {
    board->history[board->ply++] = (Ply){board->hash,
                                         {board->threat_counts[BLACK], board->threat_counts[WHITE]},
                                         point,
                                         stone,
                                         board->change_count};
    board->hash ^= board_move_key(point, stone);
    board->side = opponent(board->side);
    if (point == PASS) {
        return;
    }

    toggle_stone(board, point, stone);
    board->empty_count--;
    update_shapes(board, point);
}

void board_play(Board *board, Point point) {
    advance(board, point, board->side);
}

void board_place(Board *board, Point point, Colour stone) {
    if (stone == opponent(board->side)) {
        board_play(board, PASS);
    }
    advance(board, point, stone);
}

void board_undo(Board *board) {
    const Ply *ply = &board->history[--board->ply];
    board->hash = ply->hash;
    board->side = opponent(board->side);
    if (ply->point == PASS) {
        return;
    }

    toggle_stone(board, ply->point, ply->stone);
    board->empty_count++;
    const Change *end = board->changes + board->change_count;
    for (const Change *change = board->changes + ply->first_change; change < end; change++) {
        Change old = *change;
        board->shapes[old.point] = old.before;
        board->threats[BLACK][old.point] = old.threats_before[BLACK];
        board->threats[WHITE][old.point] = old.threats_before[WHITE];
    }
    board->change_count = ply->first_change;
    board->threat_counts[BLACK] = ply->threat_counts[BLACK];
    board->threat_counts[WHITE] = ply->threat_counts[WHITE];
}

void board_copy(Board *board, const Board *source) {
    board_reset(board, source->rule, source->width, source->height);
    for (int i = 0; i < source->ply; i++) {
        advance(board, source->history[i].point, source->history[i].stone);
    }
}
