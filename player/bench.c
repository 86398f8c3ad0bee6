#include "player/bench.h"

#include "base/platform.h"
#include "engine/notation.h"
#include "eval/evaluator.h"
#include "player/player.h"

#include <inttypes.h>
#include <math.h>

enum { BENCH_DEPTH = 14, PLAYOUT_ROUNDS = 5000, EVALUATION_ROUNDS = 50 };

// Middle games from Sente's own play.
static const struct {
    Rule rule;
    int size;
    const char *moves;
} POSITIONS[] = {
    {RULE_FREESTYLE, 15, "j11g12j14j12i10h9i12k10k13i9i13j9g9l11"},
    {RULE_FREESTYLE, 20, "d6f6d3e4e7d5f3f8f7g7e5e9h6c7e3g3b6d4h5g4h4h3g5i7b5b4"},
    {RULE_STANDARD, 15, "c10a7a11e9d7f8d10f10d8d9c9c8e7b10"},
    {RULE_STANDARD, 15, "b14f13c15g15f11e11e12g10d13d10f12d12g9f8e9e10f10d8e8d9d11f6d7e5f5e7"},
    {RULE_RENJU, 15, "j15j10i14l15g12f11h12i12h11h10i10f13g11f10"},
    {RULE_RENJU, 15, "l4j5h3i2i5i6j6k7k4j4k5i7k3k2j3l3m5n6g3i3h4f2h5h2j2i1"},
    {RULE_CARO, 15, "n3g5i3l7f4k7g3j7i7e5f5f3i4i5"},
    {RULE_CARO, 15, "c7a8c8g7a7e3c4g5d7f4h6g6g4f5c6c5e8f9e7b7g8d3e4d5e5e9"},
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

// Plays each move and takes it back, and returns the time. One score in between costs an update and an
// evaluation. A second follows a pass, which changes no point, and so costs an evaluation alone.
static int64_t time_scores(Evaluator *evaluator, Board *board, const PointList *moves, int scores) {
    int64_t start_us = platform_now_us();
    evaluator->score(evaluator, board);
    for (int i = 0; i < moves->count; i++) {
        board_play(board, moves->points[i]);
        if (scores > 0) {
            evaluator->score(evaluator, board);
        }
        board_play(board, PASS);
        if (scores > 1) {
            evaluator->score(evaluator, board);
        }
        board_undo(board);
        board_undo(board);
    }
    return platform_now_us() - start_us;
}

static bool measure_evaluator(Board *board, Evaluation evaluation, Buffer *out, Error *error) {
    int64_t spent_us[3] = {0}; // by the number of scores
    int64_t count = 0;
    for (int i = 0; i < POSITION_COUNT; i++) {
        if (!set_up(board, i, error)) {
            return false;
        }
        Evaluator *evaluator = evaluator_create(evaluation, board->rule, NULL);
        if (!evaluator) {
            return error_set(error, "out of memory");
        }
        PointSet near = {0};
        PointList moves;
        set_add_near_stones(&near, board);
        list_from_set(&moves, board, &near);
        // The best round counts: one interruption would swamp the small differences.
        for (int scores = 0; scores < 3; scores++) {
            int64_t best_us = INT64_MAX;
            for (int round = 0; round < EVALUATION_ROUNDS; round++) {
                int64_t round_us = time_scores(evaluator, board, &moves, scores);
                best_us = round_us < best_us ? round_us : best_us;
            }
            spent_us[scores] += best_us;
        }
        count += moves.count;
        evaluator_destroy(evaluator);
    }
    double evaluation_us = (double)(spent_us[2] - spent_us[1]) / (double)count;
    double update_us = (double)(spent_us[1] - spent_us[0]) / (double)count - evaluation_us;
    buffer_print(out, "nanoseconds an update %.0f\n", fmax(0, update_us * 1e3));
    buffer_print(out, "nanoseconds an evaluation %.0f\n", fmax(0, evaluation_us * 1e3));
    return true;
}

static bool measure(Player *player, Board *board, const Options *options, Buffer *out, Error *error) {
    uint64_t nodes = 0;
    uint64_t plays = 0;
    int64_t search_us = 0;
    int64_t play_us = 0;
    int served = 0;
    for (int i = 0; i < POSITION_COUNT; i++) {
        if (!set_up(board, i, error)) {
            return false;
        }
        served += player_check_weights(player, options, board->rule, &(Error){""});
        player_new_game(player);
        SearchResult result = player_search(player, board, &options->limits, NULL);
        nodes += result.nodes;
        search_us += result.elapsed_us;

        int64_t start_us = platform_now_us();
        plays += replay(board);
        play_us += platform_now_us() - start_us;
    }
    if (served < POSITION_COUNT) {
        buffer_print(out, "positions of the weights' rule %d of %d\n", served, POSITION_COUNT);
    }
    buffer_print(out, "nodes %" PRIu64 "\n", nodes);
    buffer_print(out, "nodes a second %.0f\n", (double)nodes * 1e6 / (double)search_us);
    buffer_print(out, "plays and undos a second %.0f\n", (double)plays * 1e6 / (double)play_us);
    return measure_evaluator(board, (Evaluation)options->search.evaluation, out, error);
}

bool bench_run(const Options *options, Buffer *out, Error *error) {
    Options fixed;
    options_init(&fixed);
    fixed.limits.max_depth = BENCH_DEPTH;
    fixed.search.max_memory = 32 << 20;
    fixed.search.evaluation = options->search.evaluation;
    fixed.paths = options->paths;
    fixed.rule = options->rule;
    fixed.parameters = options->parameters;
    Player *player = player_create(&fixed, error);
    Board *board = board_create(RULE_FREESTYLE, MIN_SIDE, MIN_SIDE);
    bool done =
        player && (board ? measure(player, board, &fixed, out, error) : error_set(error, "out of memory"));
    board_destroy(board);
    player_destroy(player);
    return done;
}
