#include "protocol/soosorv.h"

#include "protocol/request.h"

enum { PROPOSAL = 3, BEFORE_OFFERS = 4 };

static const OpeningRule SOOSORV = {OPENING_SOOSORV, 8};

// The state in which this step is asked.
static bool read_state(Call *call, int step, OpeningState *state) {
    const PointList *listed = &call->points;
    Error *error = &call->error;
    int stones = step == 1 ? 0 : step <= 3 ? PROPOSAL : BEFORE_OFFERS;
    int64_t offers = listed->count - stones;
    if (step > 1 && (step == 6 ? offers < 1 : offers != 0)) {
        return error_set(error, "this step of Soosorv needs %d stones%s, not %d points", stones,
                         step == 6 ? " and the offers" : "", listed->count);
    }
    if ((step == 4 || step == 5) &&
        !parse_numbers(call->arguments, &offers, 1, 1, "a number of fifth moves", error)) {
        return false;
    }
    Point moves[BEFORE_OFFERS];
    for (int i = 0; i < stones; i++) {
        moves[i] = listed->points[i];
    }
    OpeningAction number = {ACTION_NUMBER, offers > 0 && offers <= MAX_OFFERS ? (int)offers : 0};
    bool ok =
        opening_start(state, SOOSORV, call->brain->position.width, call->brain->position.height, error) &&
        opening_follow(state, moves, stones, 0, error) && (step < 4 || opening_act(state, number, error));
    if (ok && (step == 3 || step >= 5)) {
        opening_act(state, (OpeningAction){ACTION_KEEP, 0}, NULL);
    }
    for (int i = stones; ok && step == 6 && i < listed->count; i++) {
        ok = opening_act(state, (OpeningAction){ACTION_POINT, listed->points[i]}, error);
    }
    return ok;
}

static void say_point(const Output *output, const char *name, Point point) {
    output_line(output, "MESSAGE SOOSORV %s %d %d", name, point_x(point), point_y(point));
}

static void say_answer(const Output *output, int step, const OpeningState *state) {
    OpeningAction last = state->actions[state->action_count - 1];
    if (step == 1) {
        say_point(output, "MOVE1", state->stones[0]);
        say_point(output, "MOVE2", state->stones[1]);
        say_point(output, "MOVE3", state->stones[2]);
    } else if (step == 2 || step == 4) {
        output_line(output, "MESSAGE SOOSORV SWAP%d %s", step / 2, last.kind == ACTION_SWAP ? "YES" : "NO");
    } else if (step == 3) {
        Point fourth = state->stones[PROPOSAL];
        output_line(output, "MESSAGE SOOSORV MOVE4 %d %d %d", point_x(fourth), point_y(fourth),
                    state->offers_due);
    } else if (step == 5) {
        output_line(output, "MESSAGE SOOSORV MOVE5 REFRESH");
        for (int i = 0; i < state->offer_count; i++) {
            say_point(output, "MOVE5", state->offers[i]);
        }
        output_line(output, "MESSAGE SOOSORV MOVE5 DONE");
    } else {
        say_point(output, "MOVE5C", last.value);
    }
}

bool soosorv_answer(Call *call, int step) {
    OpeningState state;
    // Yixin-Board follows a swap that is declined, or the choice of an offer, with another request in the
    // same turn.
    bool may_go_on = step % 2 == 0;
    if (!read_state(call, step, &state)) {
        return false;
    }
    call->brain->shares_turn = may_go_on || (call->brain->shares_turn && step > 1);
    if (!request_opening(call->brain, &state,
                         step == 1   ? PROPOSAL
                         : step == 3 ? 2
                                     : 1,
                         call->arrival_us, &call->error)) {
        return false;
    }
    call->brain->shares_turn = may_go_on && state.actions[state.action_count - 1].kind != ACTION_SWAP;
    say_answer(&call->brain->output, step, &state);
    return true;
}
