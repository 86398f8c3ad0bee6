// The search's parameters, which are part of the table of options.
#pragma once

#include <stdint.h>

// Margins are in score, depths in hundredths of a ply, and ratings and surprise in RATING_SCALE.
// Each is X(name, default, minimum, maximum, step, help); the tuner leaves those with no step alone.
// clang-format off
#define FOR_EACH_PARAMETER(X) \
    X(aspiration, 46, 4, 200, 6, "half the width of the first window") \
    X(correct_last, 20, 0, 150, 15, "percent of the usual error after the last move that is corrected") \
    X(correct_before, 33, 0, 150, 15, "... after the move before it") \
    X(correct_pair, 37, 0, 150, 15, "... after both together") \
    X(parent_share, 18, 0, 60, 7, "percent of an evaluation that is taken from the position before") \
    X(beta_share, 32, 0, 80, 12, "percent by which the score of a cut-off is drawn towards beta") \
    X(futility_base, 37, -100, 400, 20, "margin over beta at which a node is given up") \
    X(futility_slope, 72, 5, 300, 12, "... more for each ply") \
    X(futility_threatened, 223, -100, 1000, 40, "... more under a threat") \
    X(futility_improving, 57, -200, 200, 20, "... less if the score has risen") \
    X(razor_base, 319, 0, 1000, 40, "margin under alpha at which only a VCF is tried") \
    X(razor_slope, 107, 5, 500, 20, "... more for each ply") \
    X(unhashed_reduction, 105, 0, 300, 30, "depth lost where the table has no move") \
    X(count_base, 340, 100, 3000, 100, "hundredths of moves searched before the rest are pruned") \
    X(count_slope, 221, 10, 1000, 50, "... more for each ply") \
    X(surprise_base, 589, 100, 3000, 100, "surprise at which a move is pruned") \
    X(surprise_slope, 190, 0, 500, 25, "... more for each ply") \
    X(prune_behind, 291, 0, 1200, 100, "... less for each unit of log-odds under alpha") \
    X(reduce_late, 44, 0, 200, 12, "reduction for each log(depth) x log(move number)") \
    X(reduce_surprise, 149, 0, 300, 12, "... for each unit of surprise") \
    X(reduce_surprise_fade, 22, 0, 100, 7, "... and that less for each log(depth)") \
    X(reduce_base, -138, -400, 200, 30, "... for any move but the first") \
    X(reduce_cut, 51, 0, 300, 30, "... more where a cut-off is expected") \
    X(reduce_pv, 26, 0, 300, 30, "... less on the principal variation") \
    X(reduce_root, 88, 0, 400, 40, "... or at the root") \
    X(reduce_idle_four, 17, -100, 400, 40, "... more for a four that builds nothing") \
    X(reduce_behind, 84, -200, 300, 25, "... more for each unit of log-odds under alpha") \
    X(reduce_floor, -49, -100, 200, 25, "depth that a reduction leaves at least") \
    X(lead_extension, 61, 0, 200, 25, "depth gained by a reduced move that clearly beats alpha") \
    X(block_cost, -31, -60, 100, 15, "depth spent on blocking a four") \
    X(defence_cost, 71, 0, 150, 15, "depth spent on answering a lesser threat") \
    X(three_refund, 58, -100, 60, 12, "depth given back for making an open three") \
    X(singular_depth, 1230, 200, 10000, 100, "depth from which a lone good move is looked for") \
    X(singular_margin, 20, 0, 60, 3, "... score by which it must lead, for each ply") \
    X(singular_extension, 83, 0, 200, 20, "... depth that it gains") \
    X(history_weight, 220, 0, 1000, 50, "rating of a move with the best possible history") \
    X(counter_bonus, 271, 0, 1000, 50, "rating of the move that last refuted the opponent's") \
    X(probe_budget, 24, 0, 200, 0, "moves that the VCF probe at a leaf may play") \
    X(vct_share, 60, 0, 500, 0, "thousandths of a move's effort for the VCT solver") \
    X(clock_horizon, 16, 4, 60, 0, "moves over which the match time is spread") \
    X(clock_stretch, 400, 100, 1000, 0, "percent of its share that a hard move may take")
// clang-format on

#define PARAMETER_FIELD(name, ...) int64_t name;

typedef struct {
    FOR_EACH_PARAMETER(PARAMETER_FIELD)
} Parameters;
