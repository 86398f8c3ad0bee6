// A game between a person and Sente.
#pragma once

#include "base/json.h"
#include "engine/opening.h"
#include "player/player.h"
#include "record/tree.h"

typedef struct {
    GameTree tree; // one line of moves, with the result
    Board *board;
    Result result;
    OpeningState opening;
    Colour person; // for now: a swap changes it
    int level;
} HumanGame;

// Takes up the game that leads to `node`, without its comments and variations. If the record is of an earlier
// such game, the person's colour and the level are as they were; if not, the level is 0.
void human_game_start(HumanGame *game, const GameTree *record, Node *node);
void human_game_free(HumanGame *game);

// Puts a game that has just been started under an opening rule, with the decisions that `record` holds. Fails
// if the moves break the rule.
bool human_game_open(HumanGame *game, OpeningRule rule, const GameTree *record, Error *error);

// Names the players so that human_game_start knows them again.
void human_game_seat(HumanGame *game, Colour person, int level);

bool human_game_require_unfinished(const HumanGame *game, Error *error);

static inline bool human_game_is_opening(const HumanGame *game) {
    return game->result == RESULT_UNKNOWN && !opening_is_over(&game->opening);
}

// The person's actions in the opening, which are all made or all refused.
bool human_game_act(HumanGame *game, const OpeningAction *actions, int count, Error *error);

// Makes Sente's decisions in the opening, until it is over or the person is to act.
void human_game_decide(HumanGame *game, Player *player, const Options *options);

// For the side to move. A move that the rule does not allow is refused with the reason.
bool human_game_play(HumanGame *game, Point move, Error *error);

// Sente's move, if it is its turn in an unfinished game; or else NO_POINT.
Point human_game_reply(HumanGame *game, Player *player, const Options *options);

// Takes back a resignation, or else the person's last move or decision and all after it.
bool human_game_undo(HumanGame *game, Error *error);

bool human_game_resign(HumanGame *game, Error *error);

// Members of an open object: the moves, the seats, the forbidden points and the result.
void human_game_write(JsonWriter *writer, const HumanGame *game);
