// Turns wins into lemmas: those that the solver finds, and those whose every defence has a lemma already.
// Each thread has a builder of its own.
#pragma once

#include "base/buffer.h"
#include "threat/prover.h"
#include "tools/book/expand/journal.h"
#include "tools/book/expand/lemma_index.h"

typedef struct Branch Branch;

// A defence, and the lemma that beats it.
typedef struct {
    Point move;
    Reference reference;
} Refutation;

typedef struct {
    Board *board;
    ProofBoard proof_board; // the same position
    Prover *prover;
    LemmaIndex *index;
    Journal *journal;
    ProofBudget budget;
    Buffer text;      // of the win that is being spelled out
    Branch *branches; // of all the defender's turns on the line
    int branch_count, branch_capacity;
    Relevance zone; // of the latest win
} Builder;

// NULL if memory is short.
Builder *builder_create(const Board *root, Colour attacker, size_t table_bytes, LemmaIndex *index,
                        Journal *journal);
void builder_destroy(Builder *builder);

void builder_play(Builder *builder, Point move);
void builder_undo(Builder *builder);

// These two set `reference` and the builder's zone if they show that the attacker, to move, wins.
bool builder_find_lemma(Builder *builder, Reference *reference);
bool builder_prove_vct(Builder *builder, uint64_t max_nodes, Reference *reference);

// With the defender to move: whether these beat all its moves. The win is left in the builder's text and
// zone.
bool builder_conclude_defence(Builder *builder, const Refutation *refutations, int count);

// After that: takes back the attacker's move, and makes the lemma that it wins.
Reference builder_conclude_attack(Builder *builder);

// As a proof has it: "#12", or "#12/5".
void reference_write(Reference reference, Buffer *text);
