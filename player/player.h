// The engine behind one object. It owns the table, the workers and the evaluators, never prints, and shares
// nothing that changes with other players. One thread may use it at a time.
// multi_pv.h, defences.h, balance.h and swap2.h put further questions to it.
#pragma once

#include "player/options.h"
#include "search/time_manager.h"
#include "search/transposition_table.h"

typedef struct Evaluator Evaluator;
typedef struct Player Player;

// Opens the weight file and library, and configures the player. NULL if one of them is of no use, or if
// memory is short; `error` says which.
Player *player_create(const Options *options, Error *error);
void player_destroy(Player *player);

// Fails if the weight file of `options`, with which the player was made, is for another rule or evaluation. A
// search would then use the built-in weights, so whoever knows the rule must ask.
bool player_check_weights(const Player *player, const Options *options, Rule rule, Error *error);

// Copies the search's options and its parameters, for all later searches. Limits and paths are ignored.
void player_configure(Player *player, const Options *options);

// Forgets all that it has learned, in constant time. After it, one thread with a node limit is deterministic,
// but for the levels and strategies that draw on chance while the seed is 0.
void player_new_game(Player *player);

// Finds a move. `hooks` may be NULL. Short of memory, it uses fewer threads and a smaller table.
SearchResult player_search(Player *player, const Board *board, const SearchLimits *limits,
                           const SearchHooks *hooks);

// The same for the `wanted` best moves, in one search. False, with no line, if the strategy or the level
// finds only one move at a time, or if the move is obvious.
bool player_search_lines(Player *player, const Board *board, const SearchLimits *limits, int wanted,
                         const SearchHooks *hooks, MultiPv *lines);

// How long that search may take.
TimePlan player_time_plan(const Player *player, const Board *board, const SearchLimits *limits);

// The moves that the search considers, in the order in which it first tries them.
typedef struct {
    PointList moves;
    double chances[MAX_STONES]; // of each to be the best, by the evaluator alone
} Policy;

// Leaves the board as it was.
void player_policy(Player *player, Board *board, Policy *policy);

// The evaluator that a search would use under `rule`. It lasts until the options or the rule change.
Evaluator *player_evaluator(Player *player, Rule rule);

// False if memory is short for the evaluator or the strategy. A search would then make do without them.
bool player_prepare(Player *player, Rule rule);

// Tells one evaluation and set of weights from any other, as in "network 0f3a9c21".
typedef struct {
    char text[32];
} WeightsName;

WeightsName player_weights_name(const Player *player, Rule rule);

// The table of the last search, or NULL if its strategy has none.
TranspositionTable *player_table(Player *player);

// Tells apart the evaluations that may have filled that table. 0 if there is no telling.
uint64_t player_table_identity(const Player *player);

// Grows the table to what a search within `limits` would take. Growing loses its entries, so do this before
// filling it by shorter searches or from a file.
void player_reserve_table(Player *player, const Board *board, const SearchLimits *limits);
