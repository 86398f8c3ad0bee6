#include "tools/openings/generator.h"

#include "base/heap.h"
#include "engine/foul.h"
#include "eval/evaluator.h"
#include "player/player.h"

#include <stdlib.h>

enum {
    MAX_ATTEMPTS = 20000,
    MAX_DRAWS_PER_STONE = 50,
    NEAREST_REACH = 2,
    FURTHEST_REACH = 4,
    // Most candidates are so lopsided that a far smaller search, with a wider margin, rejects them.
    SCREENING_DIVISOR = 32,
    SCREENING_SLACK = 80,
    // A search of fewer nodes costs mostly its set-up, so the evaluation screens instead.
    LEAST_SCREENING_NODES = 20,
    MEMORY_BYTES = 64 << 20,
};

struct OpeningGenerator {
    OpeningRecipe recipe;
    Options options;
    Player *player;
    Board *board;
};

OpeningRecipe opening_recipe(Rule rule, int size) {
    return (OpeningRecipe){rule, size, .min_stones = 3, .max_stones = 8, .nodes = 20000, .margin = 40};
}

OpeningGenerator *opening_generator_create(const OpeningRecipe *recipe, Error *error) {
    OpeningGenerator *generator = heap_allocate(1, sizeof *generator);
    generator->recipe = *recipe;
    options_init(&generator->options);
    generator->options.rule = recipe->rule;
    generator->options.search.max_memory = MEMORY_BYTES;
    generator->player = player_create(&generator->options, error);
    generator->board = heap_require(board_create(recipe->rule, (int)recipe->size, (int)recipe->size));
    if (generator->player) {
        return generator;
    }
    opening_generator_destroy(generator);
    return NULL;
}

void opening_generator_destroy(OpeningGenerator *generator) {
    if (generator) {
        player_destroy(generator->player);
        board_destroy(generator->board);
        free(generator);
    }
}

// Scatters stones around a random centre. Centres near the edge are wanted too: they weaken Black's lead.
static bool scatter(Board *board, int stones, Random *random) {
    board_undo_to(board, 0);
    int centre_x = random_between(random, NEAREST_REACH, board->width - 1 - NEAREST_REACH);
    int centre_y = random_between(random, NEAREST_REACH, board->height - 1 - NEAREST_REACH);
    int reach = random_between(random, NEAREST_REACH, FURTHEST_REACH);
    for (int draws = 0; board->ply < stones && draws < stones * MAX_DRAWS_PER_STONE; draws++) {
        int x = random_between(random, centre_x - reach, centre_x + reach);
        int y = random_between(random, centre_y - reach, centre_y + reach);
        if (board_contains(board, x, y) && board_is_legal(board, point_at(x, y)) &&
            !board_wins(board, point_at(x, y), board->side)) {
            board_play(board, point_at(x, y));
        }
    }
    return board->ply == stones;
}

static SearchResult search(OpeningGenerator *generator, int64_t nodes) {
    generator->options.limits.max_node = nodes;
    return player_search(generator->player, generator->board, &generator->options.limits, NULL);
}

// Scores swing with the side to move, so this takes the mean of those before and after the best move.
static bool is_level(OpeningGenerator *generator, int64_t nodes, int64_t margin) {
    SearchResult before = search(generator, nodes);
    if (abs(before.score) > 2 * margin + SCREENING_SLACK) {
        return false;
    }
    board_play(generator->board, before.move);
    SearchResult after = search(generator, nodes);
    board_undo(generator->board);
    return abs(before.score - after.score) <= 2 * margin;
}

static bool passes_screening(OpeningGenerator *generator) {
    const int64_t nodes = generator->recipe.nodes / SCREENING_DIVISOR + 1;
    const int64_t margin = generator->recipe.margin + SCREENING_SLACK;
    if (nodes >= LEAST_SCREENING_NODES) {
        return is_level(generator, nodes, margin);
    }
    Evaluator *evaluator = player_evaluator(generator->player, generator->board->rule);
    return abs(evaluator->score(evaluator, generator->board)) <= margin;
}

bool opening_generator_make(OpeningGenerator *generator, uint64_t seed, Opening *opening) {
    const OpeningRecipe *recipe = &generator->recipe;
    Random random = {random_mix(seed)};
    // Chosen once, or the lengths that are easiest to balance would crowd out the others.
    opening->length = random_between(&random, (int)recipe->min_stones, (int)recipe->max_stones);
    player_new_game(generator->player);
    for (int attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
        if (scatter(generator->board, opening->length, &random) && passes_screening(generator) &&
            is_level(generator, recipe->nodes, recipe->margin)) {
            for (int i = 0; i < opening->length; i++) {
                opening->moves[i] = generator->board->history[i].point;
            }
            return true;
        }
    }
    return false;
}
