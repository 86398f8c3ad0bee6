// Relevance zones: for which other stones of the defender a win still holds, worked out from the rules alone.
//
// A window is five points in a line, named by its centre. The zone of a win promises that the same moves win
// in every unfinished position with the attacker's stones, provided that the defender
//   - has all the `needed` stones; any other may be missing,
//   - has no stone on a `barred` point, and
//   - has in no window more extra stones than that window has room for.
// The last covers every four and three that extra stones could make, now or with a later block.
// Where more stones cannot harm the attacker it may have more, and windows that hold one have no limit.
// If it holds the point of its next move already, any other move will do.
#pragma once

#include "engine/symmetry.h"
#include "record/proof/verify_rules.h"

// No window ever has room for four stones: the defender could then make five.
enum { ROOM_LEVELS = 4 };

typedef struct {
    PointSet needed;
    PointSet barred;
    PointSet tight[ROOM_LEVELS][DIRECTION_COUNT]; // [n]: the windows with room for n stones or fewer
    int plies;                                    // that the win takes at most
} Relevance;

// A won position, with the attacker to move.
typedef struct {
    PointSet stones[2];
    Point move; // the first; NO_POINT if the win is that of another lemma
    Relevance zone;
} Lemma;

// The position whose zone is being worked out.
typedef struct {
    Grid grid;
    int width, height;
    Colour attacker, defender;
    PointSet points; // of the board
    PointSet windows[DIRECTION_COUNT];
    PointSet stones[2];
} ProofBoard;

void proof_board_start(ProofBoard *board, Rule rule, int width, int height, Colour attacker);

// Sets a point to a stone or to EMPTY. Ignores a PASS.
void proof_board_set(ProofBoard *board, Point point, Colour content);

// Whether no further stone of its own can harm the attacker.
bool proof_board_is_monotonic(const ProofBoard *board);

// A zone is built from the five backwards. Each function takes the board before the move.

void relevance_of_five(Relevance *zone, const ProofBoard *board, Point five);

// Turns the zone after the attacker's move, which is legal, into that before it.
void relevance_add_attack(Relevance *zone, ProofBoard *board, Point move);

// Starts the zone of the defender's turn, and sets `open` to its moves: the empty points and PASS.
// Returns a point where it wins at once, or NO_POINT. The zone is whole once nothing is left open.
Point relevance_start_defence(Relevance *zone, const ProofBoard *board, PointSet *open);

// The defender's moves that lose to the win after `move`, whose zone is `branch`.
PointSet relevance_cover(const Relevance *branch, const ProofBoard *board, Point move);

// Takes these moves out of `open`.
void relevance_add_branch(Relevance *zone, const ProofBoard *board, const Relevance *branch, Point move,
                          PointSet *open);

// Takes the forbidden moves out of `open`.
void relevance_add_fouls(Relevance *zone, ProofBoard *board, PointSet *open);

// Whether the lemma's image holds on the board, with the attacker to move. If so, `zone` is set.
bool relevance_from_lemma(Relevance *zone, const ProofBoard *board, const Lemma *lemma, Symmetry symmetry);

PointSet set_image(const PointSet *set, const ProofBoard *board, Symmetry symmetry);
