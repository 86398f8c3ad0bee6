// The rules by which two players make a game's first moves and settle their colours. A state says who acts,
// what is allowed and who has which colour. Five stones make no foul and no five, so it needs no board.
#pragma once

#include "base/text.h"
#include "engine/points.h"

enum { MAX_RULED_STONES = 5, MAX_OFFERS = 32, MAX_OPENING_ACTIONS = MAX_OFFERS + 16 };

typedef enum {
    OPENING_FREE,
    OPENING_PRO,
    OPENING_LONG_PRO,
    OPENING_SWAP,
    OPENING_SWAP2,
    OPENING_RIF,
    OPENING_YAMAGUCHI,
    OPENING_SOOSORV,
    OPENING_TARAGUCHI,
    OPENING_KIND_COUNT
} OpeningKind;

typedef struct {
    OpeningKind kind;
    int offers; // the fifth moves to offer; where a player declares the number, the most
} OpeningRule;

#define OPENING_RULE_NAMES "free, pro, long-pro, swap, swap2, rif, yamaguchi, soosorv-N or taraguchi-10"

typedef struct {
    char text[32];
} OpeningWord;

bool opening_rule_parse(const char *text, OpeningRule *rule, Error *error);
OpeningWord opening_rule_name(OpeningRule rule);

typedef enum {
    STEP_OVER,    // the game goes on by turns
    STEP_STONE,   // place the next stone, whichever colour it has
    STEP_SWAP,    // exchange colours, or keep them
    STEP_DECLARE, // name the number of fifth moves
    STEP_OFFER,   // show one of them
    STEP_CHOOSE,  // keep one of them
} StepKind;

typedef struct OpeningStep {
    StepKind kind;
    Colour actor;        // the colour that the acting player has at that moment
    int within, outside; // the sides of the central squares that bound a stone, or 0
    // A swap's third way: Swap2's two more stones, or Taraguchi's ten offers.
    const struct OpeningStep *branch;
} OpeningStep;

typedef enum { ACTION_POINT, ACTION_SWAP, ACTION_KEEP, ACTION_ADD, ACTION_OFFER, ACTION_NUMBER } ActionKind;

typedef struct {
    ActionKind kind;
    int value; // the point, or the number
} OpeningAction;

// The first seat begins as Black.
typedef enum { SEAT_FIRST, SEAT_SECOND } Seat;

// Read the fields freely; a copy is a state of its own.
typedef struct {
    OpeningRule rule;
    int width, height;
    const OpeningStep *step;
    bool swapped; // the first seat has White
    int offers_due;
    int stone_count, offer_count, action_count;
    int16_t stones[MAX_RULED_STONES]; // alternating from Black
    int16_t offers[MAX_OFFERS];
    OpeningAction actions[MAX_OPENING_ACTIONS];
} OpeningState;

// Fails if the board is too small for the rule.
bool opening_start(OpeningState *state, OpeningRule rule, int width, int height, Error *error);

// An action that is not allowed changes nothing, and the error says why. `error` may be NULL.
bool opening_act(OpeningState *state, OpeningAction action, Error *error);
bool opening_allows(const OpeningState *state, OpeningAction action);

// Goes back to the state after that many actions.
void opening_rewind(OpeningState *state, int actions);

// Places the first of a game's moves, for records that hold no decisions. Nobody swaps, and a number to
// declare is `offers`. Stops after the last move, or before a step that the moves do not settle: an offer, or
// a number if `offers` is 0. Fails if a move breaks the rule. `error` may be NULL.
bool opening_follow(OpeningState *state, const Point *moves, int count, int offers, Error *error);

static inline bool opening_is_over(const OpeningState *state) {
    return state->step->kind == STEP_OVER;
}

static inline Colour opening_colour(const OpeningState *state, Seat seat) {
    return (seat == SEAT_FIRST) != state->swapped ? BLACK : WHITE;
}

static inline Seat opening_seat(const OpeningState *state, Colour colour) {
    return (colour == BLACK) != state->swapped ? SEAT_FIRST : SEAT_SECOND;
}

// Only while the opening goes on.
static inline Seat opening_actor(const OpeningState *state) {
    return opening_seat(state, state->step->actor);
}

// The action that takes the present step's branch.
static inline OpeningAction opening_branch(const OpeningState *state) {
    return (OpeningAction){state->step->branch->kind == STEP_OFFER ? ACTION_OFFER : ACTION_ADD, 0};
}

int opening_least_side(OpeningRule rule);

// How many moves of a game the rule has a say in, at most.
int opening_length(OpeningRule rule);

Point opening_centre(const OpeningState *state);

// In king's steps.
int opening_distance_from_centre(const OpeningState *state, Point point);

// The rules forbid symmetric offers, and do not say what that means. Narrowly, a symmetry of the board keeps
// the stones and takes one offer to the other. Widely, any rotation or reflection of the stones' shape
// counts.
typedef enum { READING_NARROW, READING_WIDE } SymmetryReading;

// The other points of the board that are symmetric to `point`.
void opening_list_images(const OpeningState *state, Point point, SymmetryReading reading, PointList *images);

// Of the points outside `excluded` that are symmetric in the wide reading, adds all but the most central.
void opening_exclude_images(const OpeningState *state, PointSet *excluded);

// "h8", "swap", "keep", "add", "offer" or "5".
OpeningWord opening_action_name(OpeningAction action);
bool opening_action_parse(const char *text, OpeningAction *action);

typedef struct {
    char text[MAX_OPENING_ACTIONS * sizeof "offer"];
} ActionList;

// The names of the actions so far, parted by blanks.
ActionList opening_list_actions(const OpeningState *state);
