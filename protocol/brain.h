// The player behind the protocol: its settings, its game and its clock.
#pragma once

#include "protocol/input.h"
#include "protocol/output.h"
#include "protocol/position.h"
#include "search/searcher.h"

enum { MAX_COMPLAINTS = 8 };

typedef struct {
    Input *input;
    Output output;
    Searcher *searcher;
    Board *board;
    Options options;
    Position position;
    int64_t confined_nodes; // unless 0, the brain keeps within the bounds that script_run names

    int64_t spent_us;     // since the manager last said how much time is left
    int64_t last_move_us; // when the last move was printed
    bool may_ponder;      // the game stands as the brain's last move left it

    // INFO gets no reply, so bad values wait here for the next move.
    int complaint_count;
    Error complaints[MAX_COMPLAINTS];
} Brain;

// Starts reading the channel. NULL on an error.
Brain *brain_create(const Options *options, const Channel *channel, Error *error);
void brain_destroy(Brain *brain);

void brain_new_game(Brain *brain, int width, int height);
void brain_set_option(Brain *brain, const char *name, const char *value);
void brain_complain(Brain *brain, const Error *complaint);

// The position under the present rule.
const Board *brain_board(Brain *brain);

// Thinks, prints a move and plays it. The board must not be full.
void brain_move(Brain *brain, int64_t asked_us);

// Thinks on the opponent's time, if it may, until any input comes.
void brain_ponder(Brain *brain);
