// The Swap2 opening. One player places three stones: black, white, black. The other takes Black, or takes
// White and moves, or adds a white and a black stone and lets the first player choose.
#pragma once

#include "engine/opening.h"
#include "player/player.h"

enum { SWAP2_PROPOSAL = 3, SWAP2_COUNTER_PROPOSAL = 5 }; // stones on the board

static inline bool swap2_is_stage(int stones) {
    return stones == 0 || stones == SWAP2_PROPOSAL || stones == SWAP2_COUNTER_PROPOSAL;
}

// The protocol answers with a number of stones. Makes the decision that this number stands for, and leaves
// the stones to the caller. False if Swap2 does not allow so many.
bool swap2_decide(OpeningState *state, int stones);

typedef struct {
    // The stones to place, which start the search's line: three to open, two to counter, one to take White,
    // and none to take Black.
    int stones;
    SearchResult search; // its score is for the colour to move before those stones
} Swap2Answer;

// The board must be at one of the three stages. The limits hold for the whole answer, and
// `seed` varies the stones that it proposes. `hooks` may be NULL. False if memory is short, or if the hooks
// exclude every point.
bool swap2_answer(Player *player, const Board *board, const SearchLimits *limits, uint64_t seed,
                  const SearchHooks *hooks, Swap2Answer *answer);
