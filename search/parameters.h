// The search's parameters, which are part of the table of options.
#pragma once

#include <stdint.h>

// Margins are in score, depths in hundredths of a ply, and logits and surprise in LOGIT_SCALE.
// Each is X(name, default, minimum, maximum, step, help); the tuner leaves those with no step alone.
// clang-format off
#define FOR_EACH_PARAMETER(X) \
    X(aspiration, 22, 4, 200, 6, "half the width of the first window") \
    X(correct_last, 22, 0, 150, 15, "percent of the usual error after the last move that is corrected") \
    X(correct_before, 19, 0, 150, 15, "... after the move before it") \
    X(correct_pair, 40, 0, 150, 15, "... after both together") \
    X(correct_risk, 19, -50, 100, 12, "... percent more of each, for each doubling of the risk") \
    X(parent_share, 17, 0, 60, 7, "percent of an evaluation that is taken from the position before") \
    X(parent_risk, 10, -20, 40, 3, "... more for each doubling of the risk") \
    X(beta_share, 31, 0, 80, 12, "percent by which the score of a cut-off is drawn towards beta") \
    X(futility_base, -42, -200, 400, 15, "margin over beta at which a node is given up") \
    X(futility_slope, 19, 0, 300, 8, "... more for each ply") \
    X(futility_risk, 62, 0, 300, 12, "... more, in percent of the drop that the position risks") \
    X(futility_risk_slope, 38, 0, 300, 8, "... and that more for each ply") \
    X(futility_threatened, 55, -200, 1000, 30, "... more under a threat") \
    X(futility_improving, 53, -200, 200, 20, "... less if the score has risen") \
    X(razor_base, 335, 0, 1000, 40, "margin under alpha at which only a VCF is tried") \
    X(razor_slope, 109, 5, 500, 20, "... more for each ply") \
    X(unhashed_reduction, 75, 0, 300, 30, "depth lost where the table has no move") \
    X(count_base, 355, 100, 3000, 100, "hundredths of moves searched before the rest are pruned") \
    X(count_slope, 220, 10, 1000, 50, "... more for each ply") \
    X(surprise_base, 490, 100, 3000, 100, "surprise at which a move is pruned") \
    X(surprise_slope, 190, 0, 500, 25, "... more for each ply") \
    X(prune_behind, 600, 0, 1200, 100, "... less for each unit of log-odds under alpha") \
    X(prune_risk, 20, -300, 400, 40, "... more for each doubling of the risk") \
    X(reduce_late, 15, 0, 200, 12, "reduction for each log(depth) x log(move number)") \
    X(reduce_surprise, 126, 0, 300, 12, "... for each unit of surprise") \
    X(reduce_surprise_fade, 20, 0, 100, 7, "... and that less for each log(depth)") \
    X(reduce_base, -141, -400, 200, 30, "... for any move but the first") \
    X(reduce_cut, 107, 0, 300, 30, "... more where a cut-off is expected") \
    X(reduce_pv, 24, 0, 300, 30, "... less on the principal variation") \
    X(reduce_root, 122, 0, 400, 40, "... or at the root") \
    X(reduce_idle_four, 28, -100, 400, 40, "... more for a four that builds nothing") \
    X(reduce_behind, 110, -200, 300, 25, "... more for each unit of log-odds under alpha") \
    X(reduce_floor, -49, -100, 200, 25, "depth that a reduction leaves at least") \
    X(lead_extension, 60, 0, 200, 25, "depth gained by a reduced move that clearly beats alpha") \
    X(block_cost, -27, -60, 100, 15, "depth spent on blocking a four") \
    X(defence_cost, 64, 0, 150, 15, "depth spent on answering a lesser threat") \
    X(risk_refund, 12, -30, 50, 6, "depth given back for each doubling of the risk") \
    X(three_refund, 52, -100, 60, 12, "depth given back for making an open three") \
    X(singular_depth, 1230, 200, 10000, 100, "depth from which a lone good move is looked for") \
    X(singular_margin, 20, 0, 60, 3, "... score by which it must lead, for each ply") \
    X(singular_extension, 83, 0, 200, 20, "... depth that it gains") \
    X(history_weight, 375, 0, 1000, 50, "rating that each feature of a move can earn by its history") \
    X(history_rate, 480, 0, 1600, 80, "how fast it is earned by cut-offs that were not foreseen") \
    X(counter_bonus, 110, 0, 1000, 50, "rating of the move that last refuted the opponent's") \
    X(follow_up_bonus, 90, 0, 1000, 50, "... or that last cut off after the side's own") \
    X(probe_budget, 24, 0, 200, 0, "moves that the VCF probe at a leaf may play") \
    X(vct_share, 20, 0, 500, 0, "thousandths of a move's effort for the VCT solver") \
    X(clock_horizon, 18, 4, 60, 0, "moves over which the match time is spread") \
    X(clock_stretch, 450, 100, 1000, 0, "percent of its share that a hard move may take") \
    X(clock_stones, 22, 0, 60, 0, "percent by which the share grows with ten stones on the board") \
    X(clock_stable, 14, 0, 40, 0, "percent less time for each iteration that keeps the best move") \
    X(clock_rivals, 16, 0, 40, 0, "... more for each tenth of the nodes that went to other moves") \
    X(clock_drop, 9, 0, 30, 0, "... more for each ten points that the score fell") \
    X(clock_lead, 9, -20, 60, 0, "... more for each hundred that either side leads by")
// clang-format on

#define PARAMETER_FIELD(name, ...) int64_t name;

typedef struct {
    FOR_EACH_PARAMETER(PARAMETER_FIELD)
} Parameters;
