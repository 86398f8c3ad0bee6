#include "engine/board.h"

#include <stdlib.h>
#include <string.h>

enum { LINE_CACHE_BITS = 12, COMPACT_LINE_CACHE_BITS = 8 };

static void set_rule(Board *board, Rule rule) {
    board->rule = rule;
    board->patterns = patterns_for(rule);
    line_cache_reset(&board->line_cache, board->patterns);
}

// In one block with its arrays.
static Board *create(Rule rule, int width, int height, size_t plies, int cache_bits) {
    size_t effects = (size_t)1 << cache_bits;
    Board *board = malloc(sizeof *board + effects * sizeof(LineEffect) + plies * sizeof(Ply));
    if (board) {
        board->line_cache = (LineCache){.shift = 64 - cache_bits, .known = (LineEffect *)(board + 1)};
        board->history = (Ply *)(board->line_cache.known + effects);
        set_rule(board, rule);
        board_reset(board, rule, width, height);
    }
    return board;
}

Board *board_create(Rule rule, int width, int height) {
    return create(rule, width, height, MAX_HISTORY, LINE_CACHE_BITS);
}

Board *board_create_compact(Rule rule, int width, int height, int plies) {
    return create(rule, width, height, (size_t)plies, COMPACT_LINE_CACHE_BITS);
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
    board->ply = 0;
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

// Compilers do not vectorise so short a loop by themselves.
typedef uint32_t FourFlips __attribute__((vector_size(16), aligned(4), may_alias));

// For a stone that has just been placed. Returns the mask of the points whose threats may change.
static inline uint64_t find_flips(Board *board, Ply *ply) {
    uint64_t changed = 1 << WINDOW_REACH;
    uint64_t threatening = 1 << WINDOW_REACH;
#pragma GCC unroll 4
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
        const LineEffect *effect = line_cache_find(&board->line_cache, board->patterns,
                                                   board_line(board, ply->point, direction, EFFECT_REACH));
        changed |= (uint64_t)effect->changed << direction * BITS_PER_LINE;
        threatening |= (uint64_t)effect->threatening << direction * BITS_PER_LINE;
        for (int i = 0; i < FLIPS_PER_LINE; i += 4) {
            *(FourFlips *)&ply->flips[direction][i] = *(const FourFlips *)&effect->flips[i] << 4 * direction;
        }
    }
    ply->flips[0][WINDOW_REACH] = board->shapes[ply->point];
    ply->changed = changed;
    return threatening;
}

// Plays the move's flips, or takes them back. Half of them are zero, but a loop over the others costs more.
static inline void toggle_shapes(uint32_t *restrict shapes, const Ply *restrict ply) {
    uint32_t *centre = shapes + ply->point;
#pragma GCC unroll 4
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
#pragma GCC unroll 11
        for (int offset = -WINDOW_REACH; offset <= WINDOW_REACH; offset++) {
            if (offset || !direction) {
                centre[offset * direction_step(direction)] ^= ply->flips[direction][WINDOW_REACH + offset];
            }
        }
    }
}

// One loop serves all four lines, since the end of each loop costs a mispredicted branch.
static inline void update_threats(Board *board, Ply *restrict ply, uint64_t points) {
    const Patterns *patterns = board->patterns;
    uint64_t counts[2] = {board->threat_counts[BLACK], board->threat_counts[WHITE]};
    OldThreats *old = ply->old;
    for (; points; points &= points - 1, old++) {
        const Point point = ply_point(ply, __builtin_ctzll(points));
        const uint32_t shapes = board->shapes[point];
        old->point = (uint16_t)point;
        for (Colour colour = BLACK; colour <= WHITE; colour++) {
            const uint8_t before = old->threats[colour] = board->threats[colour][point];
            const uint8_t after = patterns->threats[colour][(Shapes)(shapes >> 16 * colour)];
            board->threats[colour][point] = after;
            counts[colour] += patterns->count_steps[after] - patterns->count_steps[before];
        }
    }
    ply->old_count = (int)(old - ply->old);
    board->threat_counts[BLACK] = counts[BLACK];
    board->threat_counts[WHITE] = counts[WHITE];
}

static void advance(Board *board, Point point, Colour stone) {
    Ply *ply = &board->history[board->ply++];
    ply->hash = board->hash;
    memcpy(ply->threat_counts, board->threat_counts, sizeof ply->threat_counts);
    ply->point = point;
    ply->stone = stone;
    board->hash ^= board_move_key(point, stone);
    board->side = opponent(board->side);
    if (point == PASS) {
        ply->changed = 0;
        return;
    }

    toggle_stone(board, point, stone);
    board->empty_count--;
    const uint64_t threatening = find_flips(board, ply);
    toggle_shapes(board->shapes, ply);
    update_threats(board, ply, threatening);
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
    toggle_shapes(board->shapes, ply);
    for (const OldThreats *old = ply->old, *end = old + ply->old_count; old < end; old++) {
        const OldThreats kept = *old;
        board->threats[BLACK][kept.point] = kept.threats[BLACK];
        board->threats[WHITE][kept.point] = kept.threats[WHITE];
    }
    board->threat_counts[BLACK] = ply->threat_counts[BLACK];
    board->threat_counts[WHITE] = ply->threat_counts[WHITE];
}

void board_copy(Board *board, const Board *source) {
    if (board->rule != source->rule || board->width != source->width || board->height != source->height) {
        board_reset(board, source->rule, source->width, source->height);
    }
    // The searches of a game differ by a move or two.
    int shared = 0;
    while (shared < board->ply && shared < source->ply &&
           board->history[shared].point == source->history[shared].point &&
           board->history[shared].stone == source->history[shared].stone) {
        shared++;
    }
    board_undo_to(board, shared);
    for (int i = shared; i < source->ply; i++) {
        advance(board, source->history[i].point, source->history[i].stone);
    }
}
