// Forced wins, and their proofs.
#include "base/platform.h"
#include "library/engine.h"
#include "record/formats/sgf.h"
#include "record/proof/proof.h"
#include "record/proof/verify.h"

#include <string.h>

_Static_assert((int)SENTE_VCT == (int)PROOF_VCT && (int)SENTE_WON == (int)PROOF_WON &&
                   (int)SENTE_UNDECIDED == (int)PROOF_UNKNOWN,
               "the kinds and outcomes of a proof are in sente.h");

enum { PROVER_BYTES = 32 << 20, MAX_PROOF_MOVES = 100000, MAX_UNFOLDED_MOVES = 20000 };

typedef struct {
    SenteEngine *engine;
    int64_t deadline_us;
    ProofOrder order;
    SenteSolution *solution;
    char **proof;
} Inquiry;

// Most engines never need one.
static bool add_prover(SenteEngine *engine, SenteError *error) {
    Analyst *analyst = &engine->analyst;
    if (!analyst->prover) {
        int64_t half = analyst->options.search.max_memory / 2;
        analyst->prover = prover_create_sized(half > 0 && half < PROVER_BYTES ? (size_t)half : PROVER_BYTES);
    }
    return analyst->prover || report_no_memory(error);
}

static bool is_late(void *context) {
    const Inquiry *inquiry = context;
    return platform_now_us() >= inquiry->deadline_us || analyst_is_stopped(&inquiry->engine->analyst);
}

static void start_clock(Inquiry *inquiry) {
    const Analyst *analyst = &inquiry->engine->analyst;
    SearchLimits limits = analyst->options.limits;
    // A depth bounds the win, and not the work.
    limits.max_depth = 0;
    int64_t limit_us = player_time_plan(analyst->player, inquiry->engine->board, &limits).limit_us;
    inquiry->deadline_us = limit_us == INT64_MAX ? INT64_MAX : platform_now_us() + limit_us;
    inquiry->order.budget =
        (ProofBudget){limits.max_node > 0 ? (uint64_t)limits.max_node : UINT64_MAX, is_late, inquiry};
}

static void find_win(Inquiry *inquiry) {
    SenteEngine *engine = inquiry->engine;
    int64_t start_us = platform_now_us();
    start_clock(inquiry);
    ProofGoal goal = {.kind = inquiry->order.kind, .max_plies = min_int(engine->search.depth, MAX_HISTORY)};
    Proof proof;
    prover_pursue(engine->analyst.prover, engine->board, goal, &inquiry->order.budget, &proof);
    SearchResult result = {.nodes = proof.nodes, .elapsed_us = platform_now_us() - start_us};
    if (proof.outcome == PROOF_WON) {
        result.move = proof.line.points[0];
        result.score = SCORE_WIN - proof.plies;
        result.line_length = min_int(proof.line.count, MAX_PLY);
        memcpy(result.line, proof.line.points, result.line_length * sizeof *result.line);
    }
    inquiry->order.plies = proof.plies;
    *inquiry->solution = (SenteSolution){.outcome = (SenteOutcome)proof.outcome};
    export_line(&result, &inquiry->solution->line);
}

static bool spell_out(void *context, SenteError *error) {
    Inquiry *inquiry = context;
    GameTree tree;
    Error cause;
    start_clock(inquiry);
    if (proof_build(&tree, inquiry->engine->analyst.prover, inquiry->engine->board, &inquiry->order,
                    &cause)) {
        Verdict verdict = verify_proof(&tree);
        buffer_free(&verdict.line);
        error_set(&cause, "the checker did not accept the proof");
        if (verdict.kind == VERDICT_WHOLE) {
            Buffer text = {0};
            sgf_write_tree(&tree, &text);
            *inquiry->proof = export_text(text.bytes);
            inquiry->solution->proof_moves = verdict.moves;
            buffer_free(&text);
        }
    }
    tree_free(&tree);
    return report(error, SENTE_OK, "%s", *inquiry->proof ? "" : cause.text);
}

bool sente_engine_solve(SenteEngine *engine, const SenteGame *game, SenteAttack attack,
                        const SenteSearch *search, SenteSolution *solution, char **proof, SenteError *error) {
    if (proof) {
        *proof = NULL;
    }
    if (attack != SENTE_VCF && attack != SENTE_VCT) {
        return report(error, SENTE_BAD_ARGUMENT, "the attack is neither SENTE_VCF nor SENTE_VCT");
    }
    if (!require(solution, "the solution", error) || !require_unfinished(game, error) ||
        !engine_begin(engine, game, search, error)) {
        return false;
    }
    Inquiry inquiry = {.engine = engine,
                       .order = {.kind = (ProofKind)attack,
                                 .max_nodes = MAX_PROOF_MOVES,
                                 .max_unfolded = MAX_UNFOLDED_MOVES},
                       .solution = solution,
                       .proof = proof};
    bool ok = add_prover(engine, error);
    if (ok) {
        find_win(&inquiry);
        ok = !proof || solution->outcome != SENTE_WON || guard(spell_out, &inquiry, error);
    }
    engine_end(engine);
    return ok;
}
