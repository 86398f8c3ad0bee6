// What stands behind the protocol: the player, its settings, its game and its clock.
#pragma once

#include "player/player.h"
#include "protocol/blocklist.h"
#include "protocol/input.h"
#include "protocol/output.h"
#include "protocol/position.h"

enum {
    MAX_COMPLAINTS = 8,
    // The largest table has 2 to this power of kilobytes.
    MAX_HASH_BITS = 20,
};

typedef struct Database Database;

typedef struct {
    Input *input;
    Output output;
    Player *player;
    Board *board;
    Database *database; // NULL in the plain brain: see book.h
    Options options;
    int64_t hash_kilobytes;      // from `INFO hash_size`, or 0
    int64_t confined_nodes;      // unless 0, the brain keeps within the bounds that script_run names
    int64_t lists_offers;        // from `INFO nbestsym`
    int64_t uses_database;       // from `INFO usedatabase`: searches are kept in the book
    int64_t only_reads_database; // from `INFO database_readonly`

    Position position;
    bool fresh_set_up; // the side to move is marked as the brain's, though no move has been asked of it
    Blocklist blocklist;
    Random random;

    int64_t spent_us;     // since the manager last said how much time is left
    int64_t last_move_us; // when the last move was printed
    bool shares_turn;     // the next request gets half of the turn
    bool may_ponder;      // the game stands as the brain's last move left it

    bool weights_unused; // and the manager has been told so

    // INFO gets no reply and a brain has no banner, so bad values wait here for the next move.
    int complaint_count;
    Error complaints[MAX_COMPLAINTS];
} Brain;

// Starts reading the channel. NULL on an error.
Brain *brain_create(const Options *options, const Channel *channel, Error *error);
void brain_destroy(Brain *brain);

void brain_new_game(Brain *brain, int width, int height);
void brain_set_option(Brain *brain, const char *name, const char *value);

// `subject` names what has been ignored.
void brain_complain(Brain *brain, const char *subject, const Error *cause);
void brain_report_complaints(Brain *brain);

// Complains, once a game, if the weight file does not serve it. Only a search tells: a manager names the rule
// after the start, and may change it.
void brain_check_weights(Brain *brain);

// The position under the present rule.
const Board *brain_board(Brain *brain);

// The options as they hold for the next search.
Options brain_options(const Brain *brain);

// Configures the player for the next search, and returns its limits.
SearchLimits brain_prepare(Brain *brain);

// For an answer that should differ from game to game, unless the seed is set.
uint64_t brain_draw_seed(Brain *brain);

// Thinks on the opponent's time, if it may, until any input comes.
void brain_ponder(Brain *brain);
