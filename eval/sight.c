#include "eval/sight.h"

void sight_init(Sight *sight) {
    window_table_init(&sight->windows);
    ring_table_init(&sight->rings);
}

static void add_points_in_sight(PointSet *set, Point point) {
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

void sight_list_changed(PointList *changed, const Board *board, int ply, const uint16_t awake[POINT_COUNT]) {
    PointSet set = {0};
    for (int i = ply; i < board->ply; i++) {
        if (board->history[i].point != PASS) {
            add_points_in_sight(&set, board->history[i].point);
        }
    }
    // Where overlines matter, a shape can change just beyond the window.
    if (board->patterns.reach > NETWORK_REACH) {
        const Change *end = board_changes(board, board->ply);
        for (const Change *change = board_changes(board, ply); change < end; change++) {
            set.rows[change->point / STRIDE] |= (uint32_t)(awake[change->point] != 0)
                                                << change->point % STRIDE;
        }
    }
    list_from_set(changed, board, &set);
}

// Mends the one window or ring in which each point round `stone` sees it.
static void notice_stone(const Sight *sight, const Board *board, Point stone,
                         const uint16_t slots[POINT_COUNT], PointRows *rows) {
#pragma GCC unroll 4
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
        uint64_t line = board_line(board, stone, direction, 2 * NETWORK_REACH);
#pragma GCC unroll 9
        for (int offset = -NETWORK_REACH; offset <= NETWORK_REACH; offset++) {
            if (offset != 0) {
                Point point = stone + offset * direction_step(direction);
                memcpy(rows[slots[point]].windows[direction],
                       window_numbers(&sight->windows, line >> 2 * (NETWORK_REACH + offset)),
                       sizeof rows->windows[direction]);
            }
        }
    }
    static const int jumps[] = {-2 * STRIDE - 1, -2 * STRIDE + 1, -STRIDE - 2,    -STRIDE + 2,
                                STRIDE - 2,      STRIDE + 2,      2 * STRIDE - 1, 2 * STRIDE + 1};
#pragma GCC unroll 8
    for (size_t i = 0; i < sizeof jumps / sizeof *jumps; i++) {
        Point point = stone + jumps[i];
        memcpy(rows[slots[point]].rings, ring_numbers(&sight->rings, board, point), sizeof rows->rings);
    }
}

void sight_update(const Sight *sight, const Board *board, int ply, const uint16_t slots[POINT_COUNT],
                  PointRows *rows) {
    for (int i = ply; i < board->ply; i++) {
        if (board->history[i].point != PASS) {
            notice_stone(sight, board, board->history[i].point, slots, rows);
        }
    }
    const Change *end = board_changes(board, board->ply);
    for (const Change *change = board_changes(board, ply); change < end; change++) {
        sight_describe_shapes(board, change->point, &rows[slots[change->point]]);
    }
}
