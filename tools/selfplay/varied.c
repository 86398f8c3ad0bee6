#include "tools/selfplay/varied.h"

#include "search/score.h"

enum { MAX_DRAWS = 40 };

typedef struct {
    int x, y, reach; // a square round this point
    int stones;
    double black_share; // negative if the colours take turns
} Scatter;

static Scatter choose_scatter(int size, Random *random) {
    const int kind = random_below(random, 10);
    const int x = random_below(random, size);
    const int y = random_below(random, size);
    if (kind < 4) {
        int stones = random_between(random, 0, 5);
        return (Scatter){size / 2, size / 2, random_between(random, 1, 3), stones, -1};
    }
    if (kind < 7) {
        int stones = random_between(random, 8, 20);
        return (Scatter){x, y, random_between(random, 3, 6), stones, -1};
    }
    if (kind < 8) {
        return (Scatter){x, y, size, random_between(random, size, size * size * 2 / 5), -1};
    }
    int reach = random_between(random, 3, size);
    int stones = random_between(random, 2, min_int(reach, size * 2 / 3) * min_int(reach, size * 2 / 3));
    return (Scatter){x, y, reach, stones, random_unit(random)};
}

// An open three or a four would end most of these games before they began.
static Point draw_quiet_point(Board *board, const Scatter *scatter, Colour colour, Random *random) {
    for (int draw = 0; draw < MAX_DRAWS; draw++) {
        int x = scatter->x + random_between(random, -scatter->reach, scatter->reach);
        int y = scatter->y + random_between(random, -scatter->reach, scatter->reach);
        if (board_contains(board, x, y) && board_is_empty(board, point_at(x, y)) &&
            !board_threatens(board, point_at(x, y), colour, ~(unsigned)THREAT_BUILDS)) {
            return point_at(x, y);
        }
    }
    return NO_POINT;
}

void opening_vary(Board *board, Random *random, Opening *opening) {
    const Scatter scatter = choose_scatter(board->width, random);
    board_reset(board, board->rule, board->width, board->height);
    for (int i = 0; i < scatter.stones && board->ply < MAX_VARIED_PLIES - 2; i++) {
        Colour colour = scatter.black_share < 0                     ? board->side
                        : random_unit(random) < scatter.black_share ? BLACK
                                                                    : WHITE;
        Point point = draw_quiet_point(board, &scatter, colour, random);
        if (point != NO_POINT) {
            board_place(board, point, colour);
        }
    }
    if (scatter.black_share >= 0 && random_below(random, 2)) {
        board_play(board, PASS);
    }
    opening->length = board->ply;
    for (int ply = 0; ply < board->ply; ply++) {
        opening->moves[ply] = board->history[ply].point;
    }
}
