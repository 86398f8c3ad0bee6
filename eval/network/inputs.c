#include "eval/network/inputs.h"

#include "base/platform.h"

static void build_tables(void *argument) {
    InputTables *tables = argument;
    window_table_init(&tables->windows);
    ring_table_init(&tables->rings);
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

void inputs_list_changed(PointList *changed, const Board *board, int ply,
                         const uint32_t active[POINT_COUNT]) {
    PointSet set = {0};
    for (int i = ply; i < board->ply; i++) {
        if (board->history[i].point != PASS) {
            add_points_in_reach(&set, board->history[i].point);
        }
    }
    // Where overlines matter, a shape can change just beyond the window.
    if (board->patterns->reach > NETWORK_REACH) {
        const Change *end = board_changes(board, board->ply);
        for (const Change *change = board_changes(board, ply); change < end; change++) {
            set.rows[change->point / STRIDE] |= (uint32_t)(active[change->point] != 0)
                                                << change->point % STRIDE;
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
