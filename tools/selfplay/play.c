#include "tools/selfplay/play.h"

#include "base/heap.h"
#include "engine/foul.h"
#include "engine/replies.h"
#include "tools/openings/generator.h"

#include <stdlib.h>

enum {
    MIN_OPENING = 2,
    MAX_OPENING = 9,
    JUDGING_NODES = 600,
    // A game is drawn when it is old and has been level for long: the rest would teach nothing.
    DEADLOCK_AGE = 70,
    DEADLOCK_PLIES = 24,
    DEADLOCK_SCORE = 50,
    MAX_GAME_LENGTH = 200,
};

bool contestant_options(Options *options, Rule rule, int64_t nodes, const TextList *assignments,
                        Error *error) {
    options_init(options);
    options->limits.max_node = nodes;
    for (int i = 0; i < assignments->count; i++) {
        if (!options_assign(options, assignments->items[i], error)) {
            return false;
        }
    }
    options->rule = rule;
    Player *trial = player_create(options, error);
    bool usable = trial;
    player_destroy(trial);
    return usable;
}

Contestant contestant_create(const Options *options) {
    Error error;
    return (Contestant){heap_require(player_create(options, &error)), options};
}

struct Arena {
    Board *board;
    OpeningGenerator *generator;
    Opening opening;
};

Arena *arena_create(Rule rule, int size, int margin) {
    Error error;
    OpeningRecipe recipe = {rule, size, MIN_OPENING, min_int(MAX_OPENING, size), JUDGING_NODES, margin};
    Arena *arena = heap_allocate(1, sizeof *arena);
    arena->board = heap_require(board_create(rule, size, size));
    arena->generator = heap_require(opening_generator_create(&recipe, &error));
    return arena;
}

void arena_destroy(Arena *arena) {
    opening_generator_destroy(arena->generator);
    board_destroy(arena->board);
    free(arena);
}

void arena_deal(Arena *arena, Random *random) {
    if (!opening_generator_make(arena->generator, random_next(random), &arena->opening)) {
        arena->opening.length = 0;
    }
}

// The search meets poor moves at every turn, so the evaluation has to know what follows them.
static Point explore(Board *board, Random *random, Point best) {
    PointSet candidates;
    PointList moves;
    if (!candidates_find(board, &candidates)) {
        candidates = (PointSet){0};
        set_add_threats(&candidates, board, board->side, THREAT_FOUR | THREAT_BUILDS);
        set_add_threats(&candidates, board, opponent(board->side), THREAT_FOUR | THREAT_THREE);
    }
    list_from_set(&moves, board, &candidates);
    list_keep_legal(&moves, board);
    return moves.count ? moves.points[random_below(random, moves.count)] : best;
}

void arena_play(Arena *arena, const Contestant players[2], double exploration, Random *random,
                TrainingGame *game) {
    Board *board = arena->board;
    board_reset(board, board->rule, board->width, board->height);
    for (int i = 0; i < arena->opening.length; i++) {
        game->turns[i] = (Turn){.played = arena->opening.moves[i]};
        board_play(board, arena->opening.moves[i]);
    }
    for (Colour colour = BLACK; colour <= WHITE; colour++) {
        player_configure(players[colour].engine, players[colour].options);
        player_new_game(players[colour].engine);
    }
    game->winner = EMPTY;
    for (int level_plies = 0;
         board->empty_count && board->ply < MAX_GAME_LENGTH && level_plies < DEADLOCK_PLIES;) {
        if (board_short_win(board)) {
            game->winner = board->side;
            break;
        }
        Contestant player = players[board->side];
        SearchResult result = player_search(player.engine, board, &player.options->limits, NULL);
        if (!board_is_legal(board, result.move)) {
            break;
        }
        bool explores = random_unit(random) < exploration && !score_is_decisive(result.score);
        Point move = explores ? explore(board, random, result.move) : result.move;
        game->turns[board->ply] = (Turn){move, result.move, result.score};
        level_plies = board->ply >= DEADLOCK_AGE && abs(result.score) <= DEADLOCK_SCORE ? level_plies + 1 : 0;
        board_play(board, move);
    }
    game->length = board->ply;
}
