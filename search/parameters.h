// The search's parameters, which are part of the table of options.
#pragma once

#include <stdint.h>

// Margins are in score, depths in hundredths of a ply, and ratings and surprise in RATING_SCALE.
// Each is X(name, default, minimum, maximum, step, help); the tuner leaves those with no step alone.
// clang-format off
#define FOR_EACH_PARAMETER(X) \
    X(aspiration, 41, 4, 200, 6, "half the width of the first window") \
    X(futility_base, 76, -100, 400, 20, "margin over beta at which a node is given up") \
    X(futility_slope, 42, 5, 300, 12, "... more for each ply") \
    X(futility_threatened, 156, -100, 1000, 40, "... more under a threat") \
    X(futility_improving, 32, -200, 200, 20, "... less if the score has risen") \
    X(razor_base, 268, 0, 1000, 40, "margin under alpha at which only a VCF is tried") \
    X(razor_slope, 99, 5, 500, 20, "... more for each ply") \
    X(unhashed_reduction, 61, 0, 300, 30, "depth lost where the table has no move") \
    X(count_base, 516, 100, 3000, 100, "hundredths of moves searched before the rest are pruned") \
    X(count_slope, 198, 10, 1000, 50, "... more for each ply") \
    X(surprise_base, 513, 100, 3000, 100, "surprise at which a move is pruned") \
    X(surprise_slope, 181, 0, 500, 25, "... more for each ply") \
    X(reduce_late, 64, 0, 200, 12, "reduction for each log(depth) x log(move number)") \
    X(reduce_surprise, 117, 0, 200, 12, "... for each unit of surprise") \
    X(reduce_base, -101, -400, 200, 30, "... for any move but the first") \
    X(reduce_cut, 44, 0, 300, 30, "... more where a cut-off is expected") \
    X(reduce_pv, 27, 0, 300, 30, "... less on the principal variation") \
    X(reduce_idle_four, 120, -100, 400, 40, "... more for a four that builds nothing") \
    X(reduce_behind, 55, -200, 300, 25, "... more for each unit of log-odds under alpha") \
    X(reduce_floor, -58, -100, 200, 25, "depth that a reduction leaves at least") \
    X(block_cost, -26, -60, 100, 15, "depth spent on blocking a four") \
    X(defence_cost, 79, 0, 150, 15, "depth spent on answering a lesser threat") \
    X(three_refund, 35, -100, 60, 12, "depth given back for making an open three") \
    X(singular_depth, 1048, 200, 10000, 100, "depth from which a lone good move is looked for") \
    X(singular_margin, 21, 0, 60, 3, "... score by which it must lead, for each ply") \
    X(singular_extension, 109, 0, 200, 20, "... depth that it gains") \
    X(history_weight, 271, 0, 1000, 50, "rating of a move with the best possible history") \
    X(counter_bonus, 279, 0, 1000, 50, "rating of the move that last refuted the opponent's") \
    X(probe_budget, 24, 0, 200, 0, "moves that the VCF probe at a leaf may play") \
    X(vct_share, 60, 0, 500, 0, "thousandths of a move's effort for the VCT solver") \
    X(clock_horizon, 16, 4, 60, 0, "moves over which the match time is spread") \
    X(clock_stretch, 400, 100, 1000, 0, "percent of its share that a hard move may take")
// clang-format on

#define PARAMETER_FIELD(name, ...) int64_t name;

typedef struct {
    FOR_EACH_PARAMETER(PARAMETER_FIELD)
} Parameters;
