// Yixin-Board's commands for Swap2 and Soosõrv. Each sets up the state in which the rule asks that step, and
// words Sente's decisions in it.
#include "protocol/dialogue.h"
#include "protocol/request.h"

enum { PROPOSAL = 3, BEFORE_OFFERS = 4, COUNTER_PROPOSAL = 5 };

static const OpeningRule SWAP2 = {OPENING_SWAP2, 0};
static const OpeningRule SOOSORV = {OPENING_SOOSORV, 8};
static const OpeningAction KEEP = {ACTION_KEEP, 0};

static bool follow(Call *call, OpeningRule rule, const int16_t *stones, int count, OpeningState *state) {
    const Position *position = &call->brain->position;
    Point moves[MAX_RULED_STONES];
    for (int i = 0; i < count; i++) {
        moves[i] = stones[i];
    }
    return opening_start(state, rule, position->width, position->height, &call->error) &&
           opening_follow(state, moves, count, 0, &call->error);
}

// Yixin-Board asks again within the same turn if the brain is to act or to move next.
static bool goes_on(const OpeningState *state, Seat seat) {
    Colour next = !opening_is_over(state) ? state->step->actor : state->stone_count % 2 ? WHITE : BLACK;
    return opening_colour(state, seat) == next;
}

static bool decide(Call *call, OpeningState *state, int decisions) {
    Brain *brain = call->brain;
    Seat seat = opening_actor(state);
    bool may_go_on = state->step->kind == STEP_SWAP || state->step->kind == STEP_CHOOSE;
    brain->shares_turn = may_go_on || (brain->shares_turn && state->stone_count > 0);
    if (!request_opening(brain, state, decisions, call->arrival_us, &call->error)) {
        return false;
    }
    brain->shares_turn = goes_on(state, seat);
    return true;
}

static void say_point(const Call *call, const char *name, Point point) {
    output_line(&call->brain->output, "MESSAGE %s %d %d", name, point_x(point), point_y(point));
}

static void say_stones(const Call *call, const char *rule, const OpeningState *state, int first) {
    for (int i = first; i < state->stone_count; i++) {
        output_line(&call->brain->output, "MESSAGE %s MOVE%d %d %d", rule, i + 1, point_x(state->stones[i]),
                    point_y(state->stones[i]));
    }
}

static void say_swap(const Call *call, const char *rule, int number, bool yes) {
    output_line(&call->brain->output, "MESSAGE %s SWAP%d %s", rule, number, yes ? "YES" : "NO");
}

// Swap2

// The board comes before the command, except in the first step, where the last game may still be there.
static bool answer_swap2(Call *call, int count) {
    const Position *position = &call->brain->position;
    if (count && position->count != count) {
        return error_set(&call->error, "this step of Swap2 needs %d stones, not %d", count, position->count);
    }
    int16_t stones[MAX_RULED_STONES];
    for (int i = 0; i < count; i++) {
        stones[i] = (int16_t)position->stones[i].point;
    }
    OpeningState state;
    if (!follow(call, SWAP2, stones, count, &state)) {
        return false;
    }
    Seat seat = opening_actor(&state);
    if (!decide(call, &state, 1)) {
        return false;
    }
    say_stones(call, "SWAP2", &state, count);
    // In both choices, YES is to take Black.
    if (opening_is_over(&state)) {
        say_swap(call, "SWAP2", count == PROPOSAL ? 1 : 2, opening_colour(&state, seat) == BLACK);
    }
    return true;
}

static bool on_swap2_stones(Call *call) {
    return answer_swap2(call, 0);
}

static bool on_swap2_first_choice(Call *call) {
    return answer_swap2(call, PROPOSAL);
}

static bool on_swap2_second_choice(Call *call) {
    return answer_swap2(call, COUNTER_PROPOSAL);
}

// Soosõrv

static bool follow_listed(Call *call, int stones, bool has_offers, OpeningState *state) {
    const PointList *listed = &call->points;
    if (has_offers ? listed->count <= stones : listed->count != stones) {
        error_set(&call->error, "this step of Soosorv needs %d stones%s, not %d points", stones,
                  has_offers ? " and the offers" : "", listed->count);
        return false;
    }
    return follow(call, SOOSORV, listed->points, stones, state);
}

static bool declare(Call *call, OpeningState *state, int64_t offers) {
    OpeningAction number = {ACTION_NUMBER, offers > 0 && offers <= MAX_OFFERS ? (int)offers : 0};
    return opening_act(state, number, &call->error);
}

// The four stones, and the number that is the command's argument.
static bool follow_declared(Call *call, OpeningState *state) {
    int64_t offers = 0;
    return follow_listed(call, BEFORE_OFFERS, false, state) &&
           parse_numbers(call->arguments, &offers, 1, 1, "a number of fifth moves", &call->error) &&
           declare(call, state, offers);
}

static bool answer_swap(Call *call, OpeningState *state, int number) {
    if (!decide(call, state, 1)) {
        return false;
    }
    say_swap(call, "SOOSORV", number, state->actions[state->action_count - 1].kind == ACTION_SWAP);
    return true;
}

static bool on_soosorv_stones(Call *call) {
    OpeningState state;
    if (!follow(call, SOOSORV, NULL, 0, &state) || !decide(call, &state, PROPOSAL)) {
        return false;
    }
    say_stones(call, "SOOSORV", &state, 0);
    return true;
}

static bool on_soosorv_first_swap(Call *call) {
    OpeningState state;
    return follow_listed(call, PROPOSAL, false, &state) && answer_swap(call, &state, 1);
}

static bool on_soosorv_fourth_move(Call *call) {
    OpeningState state;
    if (!follow_listed(call, PROPOSAL, false, &state) || !opening_act(&state, KEEP, &call->error) ||
        !decide(call, &state, 2)) {
        return false;
    }
    Point fourth = state.stones[PROPOSAL];
    output_line(&call->brain->output, "MESSAGE SOOSORV MOVE4 %d %d %d", point_x(fourth), point_y(fourth),
                state.offers_due);
    return true;
}

static bool on_soosorv_second_swap(Call *call) {
    OpeningState state;
    return follow_declared(call, &state) && answer_swap(call, &state, 2);
}

static bool on_soosorv_offers(Call *call) {
    OpeningState state;
    if (!follow_declared(call, &state) || !opening_act(&state, KEEP, &call->error) ||
        !decide(call, &state, 1)) {
        return false;
    }
    output_line(&call->brain->output, "MESSAGE SOOSORV MOVE5 REFRESH");
    for (int i = 0; i < state.offer_count; i++) {
        say_point(call, "SOOSORV MOVE5", state.offers[i]);
    }
    output_line(&call->brain->output, "MESSAGE SOOSORV MOVE5 DONE");
    return true;
}

// Yixin-Board does not check the offers and cannot take them back, so one that is refused is only left out.
static void drop_refused_offers(Call *call, OpeningState state) {
    PointList *listed = &call->points;
    int kept = BEFORE_OFFERS;
    for (int i = BEFORE_OFFERS; i < listed->count; i++) {
        if (opening_act(&state, (OpeningAction){ACTION_POINT, listed->points[i]}, NULL)) {
            listed->points[kept++] = listed->points[i];
        } else {
            output_line(&call->brain->output,
                        "ERROR offer %d is left out: it is occupied, repeated or symmetric to another",
                        i + 1 - BEFORE_OFFERS);
        }
    }
    listed->count = kept;
}

// The state before the first of the listed offers.
static bool follow_to_offers(Call *call, OpeningState *state) {
    return follow_listed(call, BEFORE_OFFERS, true, state) &&
           declare(call, state, call->points.count - BEFORE_OFFERS) && opening_act(state, KEEP, &call->error);
}

static bool on_soosorv_choice(Call *call) {
    OpeningState state;
    if (!follow_to_offers(call, &state)) {
        return false;
    }
    drop_refused_offers(call, state);
    bool ok = follow_to_offers(call, &state);
    for (int i = BEFORE_OFFERS; ok && i < call->points.count; i++) {
        ok = opening_act(&state, (OpeningAction){ACTION_POINT, call->points.points[i]}, &call->error);
    }
    if (!ok || !decide(call, &state, 1)) {
        return false;
    }
    say_point(call, "SOOSORV MOVE5C", state.stones[BEFORE_OFFERS]);
    return true;
}

const ProtocolCommand OPENING_COMMANDS[] = {
    {"YXSWAP2STEP1", NEEDS_GAME, .run = on_swap2_stones},
    {"YXSWAP2STEP2", NEEDS_GAME, .run = on_swap2_first_choice},
    {"YXSWAP2STEP3", NEEDS_GAME, .run = on_swap2_second_choice},
    {"YXSOOSORVSTEP1", NEEDS_GAME, .run = on_soosorv_stones},
    {"YXSOOSORVSTEP2", NEEDS_GAME | HAS_BLOCK, .run = on_soosorv_first_swap, .read = yixin_read_point},
    {"YXSOOSORVSTEP3", NEEDS_GAME | HAS_BLOCK, .run = on_soosorv_fourth_move, .read = yixin_read_point},
    {"YXSOOSORVSTEP4", NEEDS_GAME | HAS_BLOCK, .run = on_soosorv_second_swap, .read = yixin_read_point},
    {"YXSOOSORVSTEP5", NEEDS_GAME | HAS_BLOCK, .run = on_soosorv_offers, .read = yixin_read_point},
    {"YXSOOSORVSTEP6", NEEDS_GAME | HAS_BLOCK, .run = on_soosorv_choice, .read = yixin_read_point},
    {0},
};
