#include "extras/mines/game.h"

void game_start(Game *game, const Shape *shape, uint64_t seed, int number) {
    board_init(&game->board, shape);
    game->status = GAME_ON;
    game->clicks = 0;
    game->random = (Random){random_mix(random_mix(seed) + number)};
}

static void lay_mines(Game *game, int first_click) {
    const Shape *shape = &game->board.shape;
    int area = shape_area(shape);
    int cells_left = area - 1;
    int laid = 0;
    for (int cell = 0; cell < area; cell++) {
        if (cell == first_click) {
            game->mines[cell] = false;
        } else if (shape->prior.kind == PRIOR_COUNT) {
            game->mines[cell] = random_below(&game->random, cells_left--) < shape->prior.mines - laid;
        } else {
            game->mines[cell] = random_unit(&game->random) < shape->prior.density;
        }
        laid += game->mines[cell];
    }
    game->safe_left = area - laid;
}

static void reveal(Game *game, int start) {
    int8_t *cells = game->board.cells;
    int16_t pending[MAX_SIDE * MAX_SIDE];
    int pending_count = 0;
    pending[pending_count++] = start;
    while (pending_count) {
        int cell = pending[--pending_count];
        int neighbours[MAX_NEIGHBOURS];
        int count = shape_neighbours(&game->board.shape, cell, neighbours);
        cells[cell] = 0;
        for (int i = 0; i < count; i++) {
            cells[cell] += game->mines[neighbours[i]];
        }
        game->safe_left--;
        for (int i = 0; i < count && cells[cell] == 0; i++) {
            if (cells[neighbours[i]] == CELL_HIDDEN) {
                cells[neighbours[i]] = 0; // so that it is queued only once
                pending[pending_count++] = neighbours[i];
            }
        }
    }
}

void game_open(Game *game, int cell) {
    if (game->clicks++ == 0) {
        lay_mines(game, cell);
    }
    if (game->mines[cell]) {
        game->status = GAME_LOST;
        return;
    }
    reveal(game, cell);
    game->status = game->safe_left ? GAME_ON : GAME_WON;
}
