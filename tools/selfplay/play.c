#include "tools/selfplay/play.h"

#include "base/heap.h"
#include "engine/foul.h"
#include "engine/replies.h"
#include "tools/selfplay/varied.h"

#include <stdlib.h>
#include <string.h>

enum {
    // With fewer stones, many games would repeat each other, mirrored or shifted.
    MIN_OPENING = 4,
    MAX_OPENING = 9,
    JUDGING_NODES = 600,
    // A game is drawn when it is old and has been level for long: the rest would teach nothing.
    DEADLOCK_AGE = 70,
    DEADLOCK_PLIES = 24,
    DEADLOCK_SCORE = 50,
    MAX_GAME_LENGTH = 200,
    LEAST_PLAY = 60, // after a long opening
};

_Static_assert(MAX_VARIED_PLIES + LEAST_PLAY <= MAX_STONES, "a game fits its record");

bool selfplay_options(Options *options, Rule rule, int64_t nodes, const TextList *assignments,
                      WeightsName *weights, Error *error) {
    options_init(options);
    options->limits.max_node = nodes;
    for (int i = 0; i < assignments->count; i++) {
        if (!options_assign(options, assignments->items[i], error)) {
            return false;
        }
    }
    options->rule = rule;
    Player *trial = player_create(options, error);
    bool usable = trial && player_check_weights(trial, options, rule, error);
    if (usable && weights) {
        *weights = player_weights_name(trial, rule);
    }
    player_destroy(trial);
    return usable;
}

void arena_free(Arena *arena) {
    if (arena->players[1] != arena->players[0]) {
        player_destroy(arena->players[1]);
    }
    player_destroy(arena->players[0]);
    opening_generator_destroy(arena->generator);
    board_destroy(arena->board);
}

static void set_up(Arena *arena, Fixture fixture) {
    const Rule rule = (Rule)fixture.sides[0]->rule;
    const int64_t move_nodes = fixture.sides[0]->limits.max_node;
    const OpeningRecipe recipe = {rule,
                                  fixture.size,
                                  MIN_OPENING,
                                  min_int(MAX_OPENING, fixture.size),
                                  move_nodes > 0 && move_nodes < JUDGING_NODES ? move_nodes : JUDGING_NODES,
                                  fixture.margin};
    Error error;
    arena_free(arena);
    arena->fixture = fixture;
    arena->players[0] = heap_require(player_create(fixture.sides[0], &error));
    arena->players[1] = fixture.sides[1] == fixture.sides[0]
                            ? arena->players[0]
                            : heap_require(player_create(fixture.sides[1], &error));
    arena->board = heap_require(board_create(rule, fixture.size, fixture.size));
    arena->generator = heap_require(opening_generator_create(&recipe, &error));
}

void arena_deal(Arena *arena, Fixture fixture, double varied, Random *random) {
    if (memcmp(&fixture, &arena->fixture, sizeof fixture) != 0) {
        set_up(arena, fixture);
    }
    if (varied > 0 && random_unit(random) < varied) {
        opening_vary(arena->board, random, &arena->opening);
    } else if (!opening_generator_make(arena->generator, random_next(random), &arena->opening)) {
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

TrainingGame arena_play(Arena *arena, Colour first, double exploration, Random *random) {
    Board *board = arena->board;
    board_reset(board, board->rule, board->width, board->height);
    for (int i = 0; i < arena->opening.length; i++) {
        arena->turns[i] = (Turn){.played = (int16_t)arena->opening.moves[i]};
        board_play(board, arena->opening.moves[i]);
    }
    player_new_game(arena->players[0]);
    player_new_game(arena->players[1]);
    TrainingGame game = {.rule = board->rule, .size = board->width, .winner = EMPTY, .turns = arena->turns};
    const int longest = max_int(MAX_GAME_LENGTH, board->ply + LEAST_PLAY);
    for (int level_plies = 0; board->empty_count && board->ply < longest && level_plies < DEADLOCK_PLIES;) {
        if (board_short_win(board)) {
            game.winner = board->side;
            break;
        }
        int side = board->side != first;
        SearchResult result =
            player_search(arena->players[side], board, &arena->fixture.sides[side]->limits, NULL);
        if (!board_is_legal(board, result.move)) {
            break;
        }
        bool explores = random_unit(random) < exploration && !score_is_decisive(result.score);
        Point move = explores ? explore(board, random, result.move) : result.move;
        arena->turns[board->ply] = (Turn){(int16_t)move, (int16_t)result.move, (int16_t)result.score};
        level_plies = board->ply >= DEADLOCK_AGE && abs(result.score) <= DEADLOCK_SCORE ? level_plies + 1 : 0;
        board_play(board, move);
    }
    game.length = board->ply;
    return game;
}
