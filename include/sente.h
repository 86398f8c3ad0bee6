// Sente as a library: the rules of Gomoku, Renju and Caro, their records, and the engine.
//
//     cc program.c $(pkg-config --cflags --libs sente)
//
// No function prints or ends the program. One that can fail takes a SenteError last, which may be NULL, and
// returns false, 0 or NULL. Games and engines share nothing: each may be used by one thread at a time.
// All text is UTF-8.
#ifndef SENTE_H
#define SENTE_H

#include "sente_evaluator.h" // for SentePoint {x, y}, SENTE_BLACK, SENTE_WHITE and SENTE_EMPTY

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
    SENTE_PASS = -1, // as both x and y
    SENTE_MAX_SIDE = 26,
    SENTE_MAX_POINTS = SENTE_MAX_SIDE * SENTE_MAX_SIDE,
    SENTE_MAX_LINES = 32,
    SENTE_MAX_LINE = 160,
    SENTE_MAX_OFFERS = 32,
    SENTE_FOREVER = 2147483647 // as a time
};

typedef enum {
    SENTE_OK,
    SENTE_BAD_ARGUMENT,
    SENTE_ILLEGAL_MOVE,
    SENTE_BAD_RECORD,
    SENTE_NO_MEMORY
} SenteCode;

// After a success the message is empty, or has a line for each thing that was left out or guessed.
typedef struct {
    SenteCode code;
    char message[512];
} SenteError;

const char *sente_version(void);

// For the texts that are returned as `char *`.
void sente_free(char *text);

// "h8" is {7, 7}, "a1" is {0, 0}, and "pass" is a pass. The name of what is no point is empty.
bool sente_point_parse(const char *name, SentePoint *point, SenteError *error);
const char *sente_point_name(SentePoint point, char name[8]);

// ---- Games

typedef struct SenteGame SenteGame;

typedef enum { SENTE_UNFINISHED, SENTE_BLACK_WINS, SENTE_WHITE_WINS, SENTE_DRAW } SenteResult;

typedef struct {
    const char *rule;
    int width, height;
    int side; // to move
    int move_count;
    SenteResult result;
} SenteState;

typedef struct {
    SentePoint point;
    int colour;
} SenteStone;

// The rule is "freestyle", "standard", "renju", "caro" or "caro-overline". Sides run from 5 to 26.
SenteGame *sente_game_create(const char *rule, int width, int height, SenteError *error);
SenteGame *sente_game_copy(const SenteGame *game, SenteError *error);
void sente_game_destroy(SenteGame *game);

// A call that fails changes nothing. A forbidden point is refused, as is any move after the end.
bool sente_game_play(SenteGame *game, SentePoint move, SenteError *error);
bool sente_game_undo(SenteGame *game, SenteError *error);

// Starts anew from these stones, with `side` to move.
bool sente_game_set_up(SenteGame *game, const SenteStone *stones, int count, int side, SenteError *error);

SenteState sente_game_state(const SenteGame *game);

// Each returns how many there are, and writes as many as there is room for.
int sente_game_moves(const SenteGame *game, SentePoint *moves, int room);
int sente_game_legal(const SenteGame *game, SentePoint *points, int room);
int sente_game_forbidden(const SenteGame *game, SentePoint *points, int room); // to Black, whoever is to move
int sente_game_stones(const SenteGame *game, uint8_t *colours, int room);      // at y * width + x

// Facts under their SGF names, such as "PB" and "PW" for the players. One that is not set is empty. "RE" is
// the result that a record states, and lasts until the position changes.
const char *sente_game_tag(const SenteGame *game, const char *name);
bool sente_game_set_tag(SenteGame *game, const char *name, const char *text, SenteError *error);

// ---- Records

// Every field may be zero, and the pointer to it NULL.
typedef struct {
    const char *name;     // of the file, whose extension helps to tell the format
    const char *rule;     // in place of the record's
    const char *encoding; // in place of the record's
    int size;             // for a record that states none
} SenteReading;

// The main line of the first game, in any format that `sente convert` reads.
SenteGame *sente_game_read(const void *bytes, size_t size, const SenteReading *reading, SenteError *error);

// Gives each game to `take`, which then owns it, for as long as that returns true.
bool sente_games_read(const void *bytes, size_t size, const SenteReading *reading,
                      bool (*take)(void *context, SenteGame *game), void *context, SenteError *error);

// The format is "sgf", "psq", "json" or "txt"; or "svg" or "diagram" for a picture.
char *sente_game_write(const SenteGame *game, const char *format, SenteError *error);

// ---- Engines

typedef struct SenteEngine SenteEngine;

typedef struct {
    SentePoint move;
    double win_rate; // for the side to move, from 0 to 1
    int score;       // its log-odds times SENTE_SCORE_SCALE, unless the result is proven
    int win_in;      // plies to a proven win, negative for a loss, or else 0
    int depth;
    int64_t nodes, microseconds; // of the whole search so far
    int length;
    SentePoint moves[SENTE_MAX_LINE];
} SenteLine;

// Every field may be zero, and the pointer to it NULL. With no limit here or in the options, it is 5 seconds.
// The callbacks run on the caller's thread, and may do nothing with the engine but stop it.
typedef struct {
    int64_t milliseconds, nodes;
    int depth; // in plies; for sente_engine_solve, the longest win to look for
    void (*on_progress)(void *context, const SenteLine *lines, int count);
    bool (*should_stop)(void *context);
    void *context;
} SenteSearch;

SenteEngine *sente_engine_create(SenteError *error);
void sente_engine_destroy(SenteEngine *engine);

// The options of `pbrain-sente --help`, such as "level", "thread_num", "max_memory" or "weights".
bool sente_engine_set(SenteEngine *engine, const char *name, const char *value, SenteError *error);

// Forgets earlier searches. After it, one thread with a node limit always gives the same answer.
void sente_engine_clear(SenteEngine *engine);

// From any thread: makes the search in progress, if there is one, return what it has found.
void sente_engine_stop(SenteEngine *engine);

// The move to play. It is a pass only if every empty point is forbidden.
bool sente_engine_search(SenteEngine *engine, const SenteGame *game, const SenteSearch *search,
                         SenteLine *best, SenteError *error);

// Up to `wanted` moves, the best first. Returns how many.
int sente_engine_analyse(SenteEngine *engine, const SenteGame *game, const SenteSearch *search,
                         SenteLine *lines, int wanted, SenteError *error);

// With no search: each game's win rate for the side to move, and each point's chance to be the best move, at
// y * width + x, one game after the other. `policies` may be NULL.
bool sente_engine_evaluate(SenteEngine *engine, const SenteGame *const *games, int count, float *win_rates,
                           float *policies, SenteError *error);

// ---- Opening rules

// The first moves of a game between players 0 and 1, of whom 0 begins as Black.
typedef struct SenteOpening SenteOpening;

typedef enum {
    SENTE_STEP_OVER,
    SENTE_STEP_STONE,   // place the next stone
    SENTE_STEP_SWAP,    // "swap" or "keep"; or Swap2's "add", or Taraguchi's "offer"
    SENTE_STEP_DECLARE, // name the number of fifth moves
    SENTE_STEP_OFFER,   // show one of them
    SENTE_STEP_CHOOSE   // keep one of them
} SenteStep;

typedef struct {
    SenteStep step;
    int actor;      // the player who is to act, or -1
    int black;      // the player who has Black now
    int offers_due; // still to be made in this turn
    int offer_count;
    SentePoint offers[SENTE_MAX_OFFERS];
} SenteOpeningState;

// The opening rule is "pro", "long-pro", "swap", "swap2", "rif", "yamaguchi", "soosorv-N" or "taraguchi-10".
SenteOpening *sente_opening_create(const char *opening_rule, const char *rule, int width, int height,
                                   SenteError *error);
void sente_opening_destroy(SenteOpening *opening);

SenteOpeningState sente_opening_state(const SenteOpening *opening);

// A point such as "h8", a number such as "5", or one of the swap's words. A call that fails changes nothing.
bool sente_opening_act(SenteOpening *opening, const char *action, SenteError *error);

// A new game with the stones so far. Its tags "OR" and "OA" hold the opening rule and all the actions.
SenteGame *sente_opening_game(const SenteOpening *opening, SenteError *error);

// Acts for the player whose turn it is: one action, or all the offers, or a whole turn of Swap or Swap2. It
// shows no progress. Among choices that are about as good it draws by chance, unless the option "seed" is
// set.
bool sente_engine_decide(SenteEngine *engine, SenteOpening *opening, const SenteSearch *search,
                         SenteError *error);

// ---- Forced wins

typedef enum { SENTE_VCF, SENTE_VCT } SenteAttack; // by fours alone, or by fours and threes
typedef enum { SENTE_NO_WIN, SENTE_WON, SENTE_UNDECIDED } SenteOutcome;

typedef struct {
    SenteOutcome outcome; // for the side to move
    SenteLine line;       // against the longest defence; without a win, only its nodes and time are set
    int64_t proof_moves;
} SenteSolution;

// Unless `proof` is NULL, it gets the win with every defence as SGF, checked by the rules alone. That has the
// same limits once more; if they run out, or there is no win, it gets NULL.
bool sente_engine_solve(SenteEngine *engine, const SenteGame *game, SenteAttack attack,
                        const SenteSearch *search, SenteSolution *solution, char **proof, SenteError *error);

// Fails with SENTE_BAD_RECORD, and names the hole, unless the proof is whole.
bool sente_proof_check(const void *bytes, size_t size, SenteError *error);

#ifdef __cplusplus
}
#endif

#endif
