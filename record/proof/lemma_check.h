// Checks one step of a proof of version 2: a position and its win, in the notation of
// docs/contributors/formats.md.
#pragma once

#include "base/buffer.h"
#include "base/text.h"
#include "record/proof/relevance.h"

#define PROOF_FORMAT "sente-proof"
enum { PROOF_VERSION = 2 };

// Gives a lemma that has passed the check. False if there is none of that name.
typedef bool LemmaSource(void *context, uint64_t name, Lemma *lemma);

typedef enum { STEP_HOLDS, STEP_HAS_HOLE, STEP_UNREADABLE } StepResult;

typedef struct {
    ProofBoard board; // after a step that holds: its position
    LemmaSource *source;
    void *context;
    Colour side;      // to move in that position
    int64_t moves;    // of all steps so far
    Buffer line;      // that leads to a hole, from the step's position
    Error cause;      // of a failure
    const char *next; // in the text
    Relevance *zones; // one for each of the attacker's moves on a line
    int length;
    int16_t moves_played[2 * MAX_STONES + 2];
} LemmaChecker;

void lemma_checker_start(LemmaChecker *checker, const ProofBoard *empty, LemmaSource *source, void *context);
void lemma_checker_free(LemmaChecker *checker);

// Sets `proven` if the step holds. It is a lemma only if the attacker is to move.
StepResult lemma_check(LemmaChecker *checker, const char *text, Lemma *proven);

// The position as a step starts with it: "[h8 i9] [h9]".
void proof_board_write(const ProofBoard *board, Buffer *text);
