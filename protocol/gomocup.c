// The commands of the Gomocup protocol.
#include "base/version.h"
#include "protocol/dialogue.h"
#include "protocol/request.h"

#include <inttypes.h>

static bool confirm(const Call *call) {
    output_line(&call->brain->output, "OK");
    return true;
}

static bool start(Call *call, int least, const char *form) {
    int64_t sides[2];
    int count = parse_numbers(call->text, sides, least, 2, form, &call->error);
    for (int i = 0; i < count; i++) {
        if (sides[i] < MIN_SIDE || sides[i] > MAX_SIDE) {
            return error_set(&call->error, "size %" PRId64 " is out of range: a side has %d to %d points",
                             sides[i], MIN_SIDE, MAX_SIDE);
        }
    }
    if (count) {
        brain_new_game(call->brain, (int)sides[0], (int)sides[count - 1]);
    }
    return count && confirm(call);
}

static bool on_start(Call *call) {
    return start(call, 1, "a size");
}

static bool on_rectstart(Call *call) {
    return start(call, 2, "width,height");
}

static bool on_restart(Call *call) {
    brain_new_game(call->brain, call->brain->position.width, call->brain->position.height);
    return confirm(call);
}

static bool move_in(Call *call, const Position *position) {
    return request_move(call->brain, position, call->arrival_us, &call->error);
}

static bool on_begin(Call *call) {
    const Position *position = &call->brain->position;
    return position->count ? error_set(&call->error, "BEGIN needs an empty board: send RESTART first")
                           : move_in(call, position);
}

static bool on_turn(Call *call) {
    Position position = call->brain->position;
    // YXBOARD marks the side to move as the brain's, even when it is the human's.
    if (call->brain->fresh_set_up && position.count &&
        position.stones[position.count - 1].owner == OWNER_OPPONENT) {
        position_swap_sides(&position);
    }
    return position_add(&position, call->text, OWNER_OPPONENT, &call->error) && move_in(call, &position);
}

static bool on_play(Call *call) {
    Position *position = &call->brain->position;
    if (!position_add(position, call->text, OWNER_BRAIN, &call->error)) {
        return false;
    }
    int16_t point = (int16_t)position->stones[position->count - 1].point;
    output_points(&call->brain->output, &point, 1);
    return true;
}

static bool on_takeback(Call *call) {
    return position_remove(&call->brain->position, call->text, &call->error) && confirm(call);
}

bool gomocup_read_stone(Call *call) {
    return position_add_listed(&call->stones, call->text, &call->error);
}

static bool on_board(Call *call) {
    return move_in(call, &call->stones);
}

static bool read_swap2_stone(Call *call) {
    return position_add_next(&call->stones, call->text, &call->error);
}

static bool on_swap2board(Call *call) {
    Swap2Answer answer;
    if (!request_swap2(call->brain, &call->stones, call->arrival_us, &answer, &call->error)) {
        return false;
    }
    if (answer.stones) {
        output_points(&call->brain->output, answer.search.line, answer.stones);
    } else {
        output_line(&call->brain->output, "SWAP");
    }
    return true;
}

static bool on_info(Call *call) {
    const char *key = text_take_word(&call->text);
    brain_set_option(call->brain, key, call->text);
    return true;
}

static bool on_about(Call *call) {
    Brain *brain = call->brain;
    brain_prepare(brain);
    WeightsName weights = player_weights_name(brain->player, rule_from_bits((int)brain->options.rule));
    output_line(&brain->output,
                "name=\"Sente\", version=\"" SENTE_VERSION
                "\", author=\"The Sente developers\", weights=\"%s\"",
                weights.text);
    return true;
}

// END and DONE belong to the input and the dialogue.
const ProtocolCommand GOMOCUP_COMMANDS[] = {
    {"START", 0, .run = on_start},
    {"RECTSTART", 0, .run = on_rectstart},
    {"RESTART", NEEDS_GAME, .run = on_restart},
    {"BEGIN", NEEDS_GAME, .run = on_begin},
    {"TURN", NEEDS_GAME, .run = on_turn},
    {"PLAY", NEEDS_GAME, .run = on_play},
    {"TAKEBACK", NEEDS_GAME, .run = on_takeback},
    {"BOARD", NEEDS_GAME | HAS_BLOCK, .run = on_board, .read = gomocup_read_stone},
    {"SWAP2BOARD", NEEDS_GAME | HAS_BLOCK, .run = on_swap2board, .read = read_swap2_stone},
    {"INFO", FITS_IN_BLOCK | KEEPS_GAME, .run = on_info},
    {"ABOUT", KEEPS_GAME, .run = on_about},
    {0},
};
