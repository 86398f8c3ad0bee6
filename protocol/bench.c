#include "protocol/bench.h"

#include "engine/notation.h"
#include "engine/platform.h"
#include "search/searcher.h"

#include <inttypes.h>
#include <stdio.h>

enum { BENCH_DEPTH = 16, PLAYOUT_ROUNDS = 10000 };

// Openings and middle games from Sente's own play.
static const struct {
    Rule rule;
    int size;
    const char *moves;
} POSITIONS[] = {
    {RULE_FREESTYLE, 15, "c3d5e2f4g6"}, {RULE_FREESTYLE, 15, "m4k3l6j5"}, {RULE_FREESTYLE, 20, "c3d5e2f4g6"},
    {RULE_STANDARD, 15, "h8h9k10g7"},   {RULE_RENJU, 15, "h8i9j6h10g11"}, {RULE_CARO, 15, "h8h9j10g7"},
};

enum { POSITION_COUNT = sizeof POSITIONS / sizeof *POSITIONS };

static bool set_up(Board *board, int index, Error *error) {
    board_reset(board, POSITIONS[index].rule, POSITIONS[index].size, POSITIONS[index].size);
    return notation_play(board, POSITIONS[index].moves, error);
}

// Takes the position's moves back and plays them again; returns how many.
static uint64_t replay(Board *board) {
    int count = board->ply;
    Point moves[MAX_STONES];
    for (int round = 0; round < PLAYOUT_ROUNDS; round++) {
        for (int i = count - 1; i >= 0; i--) {
            moves[i] = board_recent_move(board, 1);
            board_undo(board);
        }
        for (int i = 0; i < count; i++) {
            board_play(board, moves[i]);
        }
    }
    return (uint64_t)count * PLAYOUT_ROUNDS;
}

static bool measure(Searcher *searcher, Board *board, const Options *limits, Error *error) {
    uint64_t nodes = 0;
    uint64_t plays = 0;
    int64_t search_us = 0;
    int64_t play_us = 0;
    for (int i = 0; i < POSITION_COUNT; i++) {
        if (!set_up(board, i, error)) {
            return false;
        }
        searcher_new_game(searcher);
        SearchResult result = searcher_run(searcher, board, limits, NULL);
        nodes += result.nodes;
        search_us += result.elapsed_us;

        int64_t start_us = platform_now_us();
        plays += replay(board);
        play_us += platform_now_us() - start_us;
    }
    printf("nodes %" PRIu64 "\n", nodes);
    printf("nodes a second %.0f\n", (double)nodes * 1e6 / (double)search_us);
    printf("plays and undos a second %.0f\n", (double)plays * 1e6 / (double)play_us);
    return true;
}

bool bench_run(const Options *options, Error *error) {
    Options limits;
    options_init(&limits);
    limits.evaluation = options->evaluation;
    limits.parameters = options->parameters;
    limits.max_depth = BENCH_DEPTH;
    limits.max_memory = 32 << 20;
    Searcher *searcher = searcher_create(options, error);
    Board *board = board_create(RULE_FREESTYLE, MIN_SIDE, MIN_SIDE);
    bool done =
        searcher && (board ? measure(searcher, board, &limits, error) : error_set(error, "out of memory"));
    board_destroy(board);
    searcher_destroy(searcher);
    return done;
}
