#include "protocol/blocklist.h"

#include <string.h>

void blocklist_set_point(Blocklist *list, Point point, bool blocked) {
    if (blocked) {
        set_add(&list->everywhere, point);
    } else {
        list->everywhere.rows[point / STRIDE] &= ~(1U << point % STRIDE);
    }
}

// The move is hashed as an EMPTY, which tells it from the stones.
static uint64_t path_key(uint64_t stones, Point move) {
    return stones ^ board_move_key(move, EMPTY);
}

static int find_path(const Blocklist *list, uint64_t key) {
    int index = 0;
    while (index < list->path_count && list->paths[index] != key) {
        index++;
    }
    return index;
}

bool blocklist_set_path(Blocklist *list, const PointList *game, bool blocked) {
    uint64_t stones = 0;
    for (int i = 0; i < game->count - 1; i++) {
        stones ^= board_move_key(game->points[i], i % 2 ? WHITE : BLACK);
    }
    uint64_t key = path_key(stones, game->points[game->count - 1]);
    int index = find_path(list, key);
    if (index < list->path_count && !blocked) {
        list->paths[index] = list->paths[--list->path_count];
    } else if (index == list->path_count && blocked) {
        if (list->path_count == MAX_BLOCKED_PATHS) {
            return false;
        }
        list->paths[list->path_count++] = key;
    }
    return true;
}

void blocklist_clear_points(Blocklist *list) {
    list->everywhere = (PointSet){0};
}

void blocklist_clear_paths(Blocklist *list) {
    list->path_count = 0;
}

BlockedMoves blocklist_find(const Blocklist *list, const Board *board, PointSet *blocked) {
    PointSet none = {0};
    *blocked = list->everywhere;
    if (!list->path_count && memcmp(blocked, &none, sizeof none) == 0) {
        return NONE_BLOCKED;
    }
    uint64_t stones = 0;
    for (int i = 0; i < board->ply; i++) {
        const Ply *ply = &board->history[i];
        stones ^= ply->point == PASS ? 0 : board_move_key(ply->point, ply->stone);
    }
    PointList moves;
    list_allowed(&moves, board, &none);
    int count = 0;
    for (int i = 0; i < moves.count; i++) {
        if (find_path(list, path_key(stones, moves.points[i])) < list->path_count) {
            set_add(blocked, moves.points[i]);
        }
        count += set_contains(blocked, moves.points[i]);
    }
    return count == 0 ? NONE_BLOCKED : count < moves.count ? SOME_BLOCKED : ALL_BLOCKED;
}
