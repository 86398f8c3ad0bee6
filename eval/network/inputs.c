#include "eval/network/inputs.h"

#include "base/platform.h"

static void build_tables(void *argument) {
    InputTables *tables = argument;
    window_table_init(&tables->windows);
    ring_table_init(&tables->rings);
    class_table_init(&tables->classes);
}

const InputTables *input_tables(void) {
    static InputTables tables;
    static Once once;
    once_run(&once, build_tables, &tables);
    return &tables;
}

static void add_points_in_reach(PointSet *set, Point point) {
    int row = point / STRIDE;
    int column = point % STRIDE;
    set->rows[row] |= (uint32_t)((uint64_t)((1U << (2 * NETWORK_REACH + 1)) - 1) << (column - NETWORK_REACH));
    for (int distance = 1; distance <= NETWORK_REACH; distance++) {
        uint64_t lines =
            1U << NETWORK_REACH >> distance | 1U << NETWORK_REACH | 1U << NETWORK_REACH << distance;
        uint64_t ring =
            distance <= 2 ? 1U << NETWORK_REACH >> (3 - distance) | 1U << NETWORK_REACH << (3 - distance) : 0;
        uint32_t crossings = (uint32_t)((lines | ring) << (column - NETWORK_REACH));
        set->rows[row - distance] |= crossings;
        set->rows[row + distance] |= crossings;
    }
}

// The bits of a Ply's mask that stand for the farthest points.
static const uint64_t LINE_ENDS = (1 | 1 << (EFFECT_SPAN - 1)) * (UINT64_MAX / ((1 << BITS_PER_LINE) - 1));

_Static_assert(WINDOW_REACH == NETWORK_REACH + 1, "only those are beyond the network's windows");

void inputs_list_changed(PointList *changed, const Board *board, int ply,
                         const uint32_t active[POINT_COUNT]) {
    PointSet set = {0};
    for (const Ply *move = board->history + ply; move < board->history + board->ply; move++) {
        if (move->point != PASS) {
            add_points_in_reach(&set, move->point);
        }
        // Where overlines matter, a shape can change just beyond the window.
        for (uint64_t bits = move->changed & LINE_ENDS; bits; bits &= bits - 1) {
            const Point point = ply_point(move, __builtin_ctzll(bits));
            set.rows[point / STRIDE] |= (uint32_t)(active[point] != 0) << point % STRIDE;
        }
    }
    list_from_set(changed, board, &set);
}

PointInputs inputs_read(const Board *board, Point point) {
    PointInputs inputs = {.ring = ring_colours(board, point)};
#pragma GCC unroll 4
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
        inputs.windows[direction] = window_colours(board, point, direction);
    }
    return inputs;
}

_Static_assert(RING_POINTS == 2 * NETWORK_REACH, "one loop serves the windows and the ring");

void inputs_toggle(PointInputs inputs[POINT_COUNT], Point stone, Colour colour) {
    PointInputs *centre = &inputs[stone];
#pragma GCC unroll 8
    for (int place = 0; place < RING_POINTS; place++) {
        uint16_t flip = (uint16_t)((EMPTY ^ colour) << 2 * place);
#pragma GCC unroll 4
        for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
            centre[-window_offset(place) * direction_step(direction)].windows[direction] ^= flip;
        }
        centre[-ring_offset(place)].ring ^= flip;
    }
}
