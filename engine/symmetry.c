#include "engine/symmetry.h"

Point symmetry_apply(Symmetry symmetry, Point point, int width, int height) {
    if (point == NO_POINT || point == PASS) {
        return point;
    }
    int x = symmetry & 1 ? width - 1 - point_x(point) : point_x(point);
    int y = symmetry & 2 ? height - 1 - point_y(point) : point_y(point);
    return symmetry_swaps_axes(symmetry) ? point_at(y, x) : point_at(x, y);
}

Symmetry symmetry_inverse(Symmetry symmetry) {
    // The two quarter turns undo each other; every other symmetry undoes itself.
    return symmetry == 5 ? 6 : symmetry == 6 ? 5 : symmetry;
}

void symmetry_apply_to_board(Symmetry symmetry, const Board *board, Board *image) {
    bool swapped = symmetry_swaps_axes(symmetry);
    board_reset(image, board->rule, swapped ? board->height : board->width,
                swapped ? board->width : board->height);
    for (const Ply *ply = board->history; ply < board->history + board->ply; ply++) {
        if (ply->point == PASS) {
            board_play(image, PASS);
        } else {
            board_place(image, symmetry_apply(symmetry, ply->point, board->width, board->height), ply->stone);
        }
    }
}

static bool keeps_position(Symmetry symmetry, const Board *board) {
    for (const Ply *ply = board->history; ply < board->history + board->ply; ply++) {
        if (board->stones[symmetry_apply(symmetry, ply->point, board->width, board->height)] !=
            board->stones[ply->point]) {
            return false;
        }
    }
    return true;
}

void symmetry_list_mirrors(const Board *board, Point point, PointList *mirrors) {
    PointSet seen = {0};
    set_add(&seen, point);
    mirrors->count = 0;
    for (Symmetry symmetry = 1; symmetry < symmetry_count(board->width, board->height); symmetry++) {
        Point image = symmetry_apply(symmetry, point, board->width, board->height);
        if (!set_contains(&seen, image) && keeps_position(symmetry, board)) {
            set_add(&seen, image);
            list_add(mirrors, image);
        }
    }
}

void symmetry_add_mirrors(const Board *board, PointSet *set) {
    for (Point point = PASS; (point = set_next(set, point));) {
        PointList mirrors;
        symmetry_list_mirrors(board, point, &mirrors);
        for (int i = 0; i < mirrors.count; i++) {
            set_add(set, mirrors.points[i]);
        }
    }
}

void symmetry_exclude_mirrors(const Board *board, PointSet *excluded) {
    for (Point point = POINT_COUNT - 1; point >= 0; point--) {
        if (board_is_empty(board, point) && !set_contains(excluded, point)) {
            PointList mirrors;
            symmetry_list_mirrors(board, point, &mirrors);
            for (int i = 0; i < mirrors.count; i++) {
                set_add(excluded, mirrors.points[i]);
            }
        }
    }
}

static void toggle_stone(uint64_t keys[SYMMETRY_COUNT], Point point, Colour stone, int width, int height) {
    for (Symmetry symmetry = 0; symmetry < symmetry_count(width, height); symmetry++) {
        keys[symmetry] ^= board_move_key(symmetry_apply(symmetry, point, width, height), stone);
    }
}

static Canonical smallest(const uint64_t keys[SYMMETRY_COUNT], int count, uint64_t shared) {
    Canonical best = {keys[0] ^ shared, 0};
    for (Symmetry symmetry = 1; symmetry < count; symmetry++) {
        if ((keys[symmetry] ^ shared) < best.key) {
            best = (Canonical){keys[symmetry] ^ shared, symmetry};
        }
    }
    return best;
}

Canonical symmetry_canonical(const Board *board) {
    uint64_t keys[SYMMETRY_COUNT] = {0};
    for (const Ply *ply = board->history; ply < board->history + board->ply; ply++) {
        toggle_stone(keys, ply->point, ply->stone, board->width, board->height);
    }
    return smallest(keys, symmetry_count(board->width, board->height), board_hash_at(board, 0));
}

Canonical symmetry_canonical_moves(const Point *moves, int count, int width, int height) {
    uint64_t keys[SYMMETRY_COUNT] = {0};
    for (int i = 0; i < count; i++) {
        toggle_stone(keys, moves[i], (Colour)(i % 2), width, height);
    }
    return smallest(keys, symmetry_count(width, height), 0);
}
