// What `sente solve` can ask of a position, and the work of answering it.
#pragma once

#include "base/text.h"
#include "threat/prover.h"

typedef struct {
    ProofKind kind;
    bool shortest;
    bool all;        // winning first moves
    bool defences;   // against what the opponent would win by after a pass
    int64_t time_ms; // 0 for no limit, as for the nodes
    int64_t nodes;
} Question;

// Whether the attacker wins after one legal move.
typedef struct {
    Point move;
    ProofOutcome outcome;
    int plies; // counting the move
} MoveOutcome;

typedef struct {
    Colour attacker;
    Proof proof;
    bool is_shortest;
    bool rule_assumed; // the record states none; for the caller to set
    int outcome_count; // 0 unless the question is about every move, and there is a win
    MoveOutcome outcomes[MAX_STONES];
    uint64_t nodes;
    int64_t elapsed_us;
} Answer;

// Leaves the board as it was. An interrupt ends the work as the limits do.
void question_answer(const Question *question, Prover *prover, Board *board, Answer *answer);

// Saves the proof of a win that the prover has just found, in a tree of at most this many bytes.
bool question_save_proof(const Question *question, Prover *prover, Board *board, const Answer *answer,
                         size_t bytes, const char *path, bool force, Error *error);
