#include "search/alphabeta.h"

#include "engine/replies.h"
#include "threat/probe.h"

#include <string.h>

enum {
    // A reduced move that beats alpha by the first is searched again at its full depth, by the second
    // deepest.
    PLAIN_LEAD = 40,
    CLEAR_LEAD = 100,
    // However risky a position is, a move from it costs this much depth.
    LEAST_COST = ONE_PLY / 2,
    MAX_OVERDRAFT = 3 * ONE_PLY / 2,
};

static int search(Worker *worker, int alpha, int beta, int depth, int ply, bool expect_cut);

// Parameters give depths in hundredths of a ply.
static inline int plies(int64_t hundredths) {
    return (int)hundredths * ONE_PLY / 100;
}

static inline int grown(int64_t base, int64_t slope, int depth) {
    return (int)base + (int)slope * depth / ONE_PLY;
}

// An amount for each time that the risk doubles a calm position's.
static inline int by_risk(int64_t amount, int risk) {
    return (int)amount * (risk - CALM_RISK) / LEVELS_PER_DOUBLING;
}

static inline int blend(int score, int other, int64_t percent) {
    return score + (other - score) * (int)percent / 100;
}

// Sixteen times the natural logarithm, near enough.
static inline int log16(int value) {
    int octaves = 31 - __builtin_clz((unsigned)value);
    return (16 * octaves + (value << 4 >> octaves) - 16) * 11 / 16;
}

static inline void play(Worker *worker, Point move) {
    Board *board = worker->board;
    const uint64_t hash = board->hash ^ board_move_key(move, board->side);
    tt_prefetch(worker->search->table, hash);
    policy_cache_prefetch(worker->search->policy_cache, hash);
    board_play(board, move);
    // Threads that share a core stop one after another, so none may search on until its next poll.
    if (++worker->nodes >= worker->next_poll ||
        atomic_load_explicit(&worker->search->stop, memory_order_relaxed)) {
        worker_poll(worker);
    }
}

static void extend_line(Frame *frame, Point move) {
    const Frame *next = frame + 1;
    frame->line[0] = (int16_t)move;
    memcpy(frame->line + 1, next->line, next->line_length * sizeof *next->line);
    frame->line_length = next->line_length + 1;
}

static void accept_root_move(Worker *worker, int score) {
    const Frame *root = worker->frames;
    SearchResult *result = &worker->result;
    // A move that loses says nothing until all have been tried, and must not displace one that may not.
    if (score_is_loss(score) && !score_is_loss(result->score)) {
        return;
    }
    worker->choice_depth = worker->root_depth;
    result->move = root->line[0];
    result->score = score;
    result->line_length = root->line_length;
    memcpy(result->line, root->line, root->line_length * sizeof *root->line);
}

static bool entry_settles(const TtEntry *entry, int alpha, int beta, int depth) {
    if (entry->score >= beta && (entry->bound & BOUND_LOWER)) {
        return entry->depth >= depth || score_is_win(entry->score);
    }
    if (entry->score <= alpha && (entry->bound & BOUND_UPPER)) {
        return entry->depth >= depth || score_is_loss(entry->score);
    }
    return false;
}

// Looks for a quick VCF, once: its failure is stored as a bound. Returns the win, or else the evaluation.
static int probe_fours(Worker *worker, const TtEntry *entry, int ply) {
    Board *board = worker->board;
    const int evaluation = worker->frames[ply].evaluation;
    if (entry->bound != BOUND_NONE || !board_count(board, board->side, THREAT_FOUR)) {
        return evaluation;
    }
    Probe probe = {.budget = (int)worker->parameters.probe_budget, .move = NO_POINT};
    int win = probe_vcf(&probe, board);
    worker->nodes += probe.played;
    TtEntry found = {NO_POINT, evaluation, entry->evaluation, entry->risk, 0, BOUND_UPPER};
    if (win) {
        found = (TtEntry){probe.move, SCORE_WIN - ply - win, entry->evaluation, entry->risk, 0, BOUND_LOWER};
        worker->frames[ply].line[0] = (int16_t)probe.move;
        worker->frames[ply].line_length = 1;
    }
    tt_store(worker->search->table, board->hash, ply, found);
    return found.score;
}

// Answers a four. There is next to no choice, so this needs neither table nor evaluation.
static int block_four(Worker *worker, int alpha, int beta, int depth, int ply, bool expect_cut) {
    Point blocks[MAX_BLOCKS];
    int best = -SCORE_WIN + ply + 2;
    depth -= plies(worker->parameters.block_cost);
    worker->frames[ply].evaluation = NO_SCORE;
    for (int i = 0, count = replies_to_five(worker->board, blocks); i < count && (i == 0 || best < beta);
         i++) {
        play(worker, blocks[i]);
        int score = -search(worker, -beta, -max_int(alpha, best), depth, ply + 1, !expect_cut);
        board_undo(worker->board);
        if (score > best) {
            best = score;
            extend_line(&worker->frames[ply], blocks[i]);
        }
    }
    return best;
}

// The evaluation is noisy, so the errors that the search has seen and the parent's view are mixed in.
static int steadied(const Worker *worker, const TtEntry *entry, int ply) {
    const Parameters *parameters = &worker->parameters;
    int correction = correction_guess(&worker->corrections, worker->board, parameters);
    int trust = max_int(0, 100 + by_risk(parameters->correct_risk, entry->risk));
    int evaluation = entry->evaluation + correction * trust / 100;
    int parent = ply ? worker->frames[ply - 1].evaluation : NO_SCORE;
    if (parent != NO_SCORE) {
        int64_t share = parameters->parent_share + by_risk(parameters->parent_risk, entry->risk);
        evaluation = blend(evaluation, -parent, share > 0 ? share : 0);
    }
    return evaluation_clamp(evaluation);
}

// How far ahead a node must be for the opponent to be unlikely to catch up in the depth that is left.
static int futility_margin(const Worker *worker, int depth, int ply, int risk, bool threatened) {
    const Parameters *parameters = &worker->parameters;
    const Frame *frame = &worker->frames[ply];
    int percent = grown(parameters->futility_risk, parameters->futility_risk_slope, depth);
    int margin =
        grown(parameters->futility_base, parameters->futility_slope, depth) + risk_drop(risk) * percent / 100;
    if (ply > 1 && frame[-2].evaluation != NO_SCORE && frame->evaluation > frame[-2].evaluation) {
        margin -= (int)parameters->futility_improving;
    }
    return max_int(0, margin + (threatened ? (int)parameters->futility_threatened : 0));
}

static int move_cost(const Parameters *parameters, int risk, bool threatened) {
    int64_t usual = threatened ? parameters->defence_cost : 100;
    return max_int(LEAST_COST, plies(usual - by_risk(parameters->risk_refund, risk)));
}

static bool is_hopeless(const Parameters *parameters, int surprise, int behind, int move_count, int depth) {
    surprise += (int)parameters->prune_behind * behind / SCORE_SCALE;
    return 100 * move_count > grown(parameters->count_base, parameters->count_slope, depth) ||
           surprise > grown(parameters->surprise_base, parameters->surprise_slope, depth);
}

static int late_reduction(const Worker *worker, const MovePicker *picker, Point move, int move_count,
                          int depth) {
    const Parameters *parameters = &worker->parameters;
    unsigned threat = worker->board->threats[worker->board->side][move];
    int log_depth = log16(depth / ONE_PLY + 1);
    int per_surprise =
        (int)parameters->reduce_surprise - (int)parameters->reduce_surprise_fade * log_depth / 16;
    int reduction = (int)parameters->reduce_base +
                    (int)parameters->reduce_late * log_depth * log16(move_count) / 256 +
                    per_surprise * picker->surprise / LOGIT_SCALE;
    // Such fours flood the tree, and push bad news over the horizon.
    if ((threat & (THREAT_FOUR | THREAT_BUILDS)) == THREAT_FOUR) {
        reduction += (int)parameters->reduce_idle_four;
    }
    return plies(reduction);
}

// What a move that beat alpha in spite of its reduction gains or loses in depth, by how clearly it did so.
static int depth_for_lead(const Parameters *parameters, int lead) {
    return plies(parameters->lead_extension * (min_int(lead, CLEAR_LEAD) - PLAIN_LEAD) /
                 (CLEAR_LEAD - PLAIN_LEAD));
}

// Whether every other move falls well short of the table's.
static bool is_singular(Worker *worker, const TtEntry *entry, int depth, int ply, bool expect_cut) {
    Frame *frame = &worker->frames[ply];
    int bar = entry->score - grown(0, worker->parameters.singular_margin, depth);
    frame->excluded = entry->move;
    int score = search(worker, bar - 1, bar, depth / 2, ply, expect_cut);
    frame->excluded = NO_POINT;
    frame->line_length = 0;
    return score < bar;
}

static int search(Worker *worker, int alpha, int beta, int depth, int ply, bool expect_cut) {
    Board *board = worker->board;
    TranspositionTable *table = worker->search->table;
    const Parameters *parameters = &worker->parameters;
    Frame *frame = &worker->frames[ply];
    const Colour them = opponent(board->side);
    const bool root = ply == 0;
    const bool principal = beta - alpha > 1;
    const Point excluded = frame->excluded;
    frame->line_length = 0;
    worker->selective_depth = max_int(worker->selective_depth, ply);

    // Positions that the threat counts decide. The caller has settled these at the root.
    if (!root) {
        int short_win = board_short_win(board);
        if (short_win) {
            return SCORE_WIN - ply - short_win;
        }
        if (board->empty_count == 0 || ply >= MAX_PLY - 1 || worker->stopped) {
            return 0;
        }
        if (board_count(board, them, THREAT_FIVE)) {
            return block_four(worker, alpha, beta, depth, ply, expect_cut);
        }
        // No win from here can be shorter than one already found.
        if (alpha >= SCORE_WIN - ply - 3) {
            return alpha;
        }
    }

    TtEntry entry = {.move = NO_POINT, .bound = BOUND_NONE};
    bool known = tt_probe(table, board->hash, ply, &entry);
    if (known && !root && !excluded && (!principal || depth <= 0) &&
        entry_settles(&entry, alpha, beta, depth)) {
        return entry.score;
    }

    // Most nodes end before any move, and come again in the next iteration: their evaluation is worth
    // keeping.
    if (!known || entry.evaluation == NO_EVALUATION) {
        entry.evaluation = worker->evaluator->score(worker->evaluator, board);
        entry.risk = evaluator_risk(worker->evaluator, board);
        tt_store(table, board->hash, ply, entry);
    }
    const int evaluation = frame->evaluation = steadied(worker, &entry, ply);

    // An earlier search's bound is a better guess than the static score.
    int estimate = evaluation;
    if (!score_is_decisive(entry.score) &&
        (entry.bound & (entry.score > evaluation ? BOUND_LOWER : BOUND_UPPER))) {
        estimate = entry.score;
    }
    const bool threatened = board_count(board, them, THREAT_OPEN_FOUR);
    const int margin = futility_margin(worker, depth, ply, entry.risk, threatened);

    // Out of depth, a node goes on only if its lead is too thin for its risk. Its moves inherit the debt.
    const int overdraft = max_int(0, -depth);
    if (depth <= 0) {
        if (score_is_win(entry.score) && (entry.bound & BOUND_LOWER)) {
            return entry.score;
        }
        if (estimate <= alpha || estimate - margin >= beta || margin == 0 || overdraft >= MAX_OVERDRAFT) {
            return estimate >= beta || entry.bound != BOUND_NONE ? estimate
                                                                 : probe_fours(worker, &entry, ply);
        }
        depth = 0;
    }

    if (!principal && !excluded && !score_is_decisive(beta)) {
        if (estimate - margin >= beta) {
            return (estimate + beta) / 2;
        }
        // Razoring: so far behind that only a forced win would help.
        if (estimate + grown(parameters->razor_base, parameters->razor_slope, depth) <= alpha) {
            int score = probe_fours(worker, &entry, ply);
            return score_is_win(score) ? score : estimate;
        }
    }

    // A VCF ends the matter, and is far cheaper to find by fours alone.
    if (!root) {
        int score = probe_fours(worker, &entry, ply);
        if (score_is_win(score)) {
            return score;
        }
    }

    // Without a move from the table, the ordering is poor and the node was of little interest before.
    if (entry.move == NO_POINT && depth > 3 * ONE_PLY && !root) {
        depth -= plies(parameters->unhashed_reduction);
    }

    int extension = 0;
    if (!root && !excluded && depth >= plies(parameters->singular_depth) && entry.move != NO_POINT &&
        (entry.bound & BOUND_LOWER) && entry.depth >= depth - 3 * ONE_PLY &&
        !score_is_decisive(entry.score) && ply < 3 * worker->root_depth &&
        is_singular(worker, &entry, depth, ply, expect_cut)) {
        extension = plies(parameters->singular_extension);
    }

    MovePicker picker;
    picker_start(&picker, board, worker->evaluator, &worker->history, parameters,
                 root ? NULL : worker->search->policy_cache,
                 root && worker->result.depth ? worker->result.move : entry.move);
    const int next_depth = depth - overdraft - move_cost(parameters, entry.risk, threatened);
    const int first_alpha = alpha;
    int best = -SCORE_INFINITE;
    Point best_move = NO_POINT;
    int move_count = 0;

    // While every move loses, none is pruned and the far points are tried too: a loss is a proof.
    for (Point move; (move = picker_next(&picker, score_is_loss(best))) != NO_POINT;) {
        if (move == excluded || (root && set_contains(&worker->excluded, move))) {
            continue;
        }
        move_count++;
        const int behind = clamp_int(alpha - evaluation, -SCORE_SCALE, SCORE_SCALE);
        const int surprise = picker.surprise - by_risk(parameters->prune_risk, entry.risk);
        if (!score_is_loss(best) &&
            (picker.stage == STAGE_REST ||
             (!root && is_hopeless(parameters, surprise, behind, move_count, depth)))) {
            break;
        }

        int move_depth = next_depth + (move == entry.move ? extension : 0);
        if (board_threatens(board, move, board->side, THREAT_THREE)) {
            move_depth += plies(parameters->three_refund);
        }
        int reduction = 0;
        if (move_count > 1) {
            evaluator_revisit(worker->evaluator, board);
            reduction = late_reduction(worker, &picker, move, move_count, depth) +
                        plies(root         ? -parameters->reduce_root
                              : principal  ? -parameters->reduce_pv
                              : expect_cut ? parameters->reduce_cut
                                           : 0) +
                        plies(parameters->reduce_behind * behind / SCORE_SCALE);
            reduction = max_int(0, min_int(reduction, move_depth - plies(parameters->reduce_floor)));
        }

        const uint64_t nodes_before = worker->nodes;
        play(worker, move);
        int score = alpha + 1;
        if (reduction) {
            score = -search(worker, -alpha - 1, -alpha, move_depth - reduction, ply + 1, true);
            if (score > alpha) {
                move_depth = min_int(depth, move_depth + depth_for_lead(parameters, score - alpha));
            }
        }
        if (score > alpha && (!principal || move_count > 1) && !(reduction && score_is_win(score))) {
            score = -search(worker, -alpha - 1, -alpha, move_depth, ply + 1, !expect_cut);
        }
        if (score > alpha && principal && (move_count == 1 || score < beta)) {
            score = -search(worker, -beta, -alpha, move_depth, ply + 1, false);
        }
        board_undo(board);
        if (worker->stopped) {
            return 0;
        }

        if (root) {
            worker->move_nodes[move] += worker->nodes - nodes_before;
        }
        // Should time run out now, anything is better than the move that has just been shown to lose.
        if (root && move_count > 1 && score_is_loss(best) && !score_is_loss(score) && score <= alpha) {
            frame[1].line_length = 0;
            extend_line(frame, move);
            accept_root_move(worker, score);
        }
        best = max_int(best, score);
        if (score > alpha) {
            alpha = score;
            best_move = move;
            if (principal) {
                extend_line(frame, move);
            }
            if (root) {
                accept_root_move(worker, score);
            }
            if (score >= beta) {
                picker_learn(&picker, move, depth);
                break;
            }
        }
    }

    if (excluded) {
        return move_count ? best : alpha;
    }
    if (picker.forced) {
        // The moves that were left out lose to the threat itself.
        int threat_plies = board_count(board, them, THREAT_FIVE) ? 2 : threatened ? 4 : 6;
        best = max_int(best, -SCORE_WIN + ply + threat_plies);
    } else if (!move_count) {
        // Black has only fouls left. Managers call the game drawn long before, so this proves no win.
        best = 0;
    }

    Bound bound = best >= beta ? BOUND_LOWER : best > first_alpha ? BOUND_EXACT : BOUND_UPPER;
    if (!score_is_decisive(best)) {
        if (bound & (best > evaluation ? BOUND_LOWER : BOUND_UPPER)) {
            correction_learn(&worker->corrections, board, best - entry.evaluation, depth);
        }
        // The replies were only searched for a way to get under beta, so a score far above it flatters.
        if (bound == BOUND_LOWER && !principal && !score_is_decisive(beta)) {
            best = blend(best, beta, parameters->beta_share);
        }
    }
    if (!root || !(worker->search->hooks.excluded || worker->search->lines)) {
        tt_store(table, board->hash, ply,
                 (TtEntry){best_move, best, entry.evaluation, entry.risk, depth, bound});
    }
    return best;
}

int alphabeta_root(Worker *worker, int alpha, int beta, int depth) {
    int score = search(worker, alpha, beta, depth, 0, false);
    if (!worker->stopped && score > alpha && score_is_loss(score) && worker->frames[0].line_length) {
        // Now every move has been tried, and this one holds out longest.
        worker->result.score = score;
        accept_root_move(worker, score);
    }
    return score;
}
