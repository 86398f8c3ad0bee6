// The engine's parts as analyses, explanations and reviews use them.
#pragma once

#include "base/json.h"
#include "player/multi_pv.h"
#include "threat/prover.h"

typedef struct Analyst Analyst;

typedef struct {
    const Board *board;
    const PointSet *excluded; // or NULL
    int wanted;
} LinesQuestion;

// Where an analyst keeps its lines, and finds better ones. The book itself is a layer above.
typedef struct {
    // Gets the lines so far, or the `final` ones, and may change them.
    void (*consult)(const Analyst *analyst, const LinesQuestion *question, bool final, MultiPv *lines);
} AnalystBook;

// The caller may change the limits in `options`, and the callback, between questions. A change to
// the other options takes a player_configure.
struct Analyst {
    Options options;
    bool (*should_stop)(void *context); // may be NULL
    void *context;
    Player *player;
    Prover *prover;
    AnalystBook *book; // or NULL
};

// NULL on failure.
Analyst *analyst_create(const Options *options, Error *error);
void analyst_destroy(Analyst *analyst);

bool analyst_is_stopped(const Analyst *analyst);

// The functions below leave the board as it was. A proven line is carried on towards its five.

// `on_lines` may be NULL, and gets the analyst's context.
void analyst_find_lines(Analyst *analyst, Board *board, int wanted, LinesCallback *on_lines, MultiPv *lines);

// The best move but for `excluded`, which may be NO_POINT. The move is NO_POINT if there is no other legal
// one.
SearchResult analyst_find_best(Analyst *analyst, Board *board, Point excluded);

// The score and line of one legal move.
SearchResult analyst_try(Analyst *analyst, Board *board, Point move);

// A forced win for the side to move. The move is NO_POINT if none was found.
SearchResult analyst_prove(Analyst *analyst, Board *board, ProofKind kind, uint64_t max_nodes);

void policy_write(JsonWriter *writer, const char *key, const Policy *policy);
