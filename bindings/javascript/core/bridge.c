#include "bindings/javascript/core/bridge.h"

bool call_refuse(Call *call, const SenteError *error) {
    return error_set(&call->error, "%s", error->message);
}

SenteGame *call_position(Call *call) {
    GameTree setting;
    Stones stones;
    if (!position_read(json_member(call->request, "position"), &setting, &stones, &call->error)) {
        return NULL;
    }
    SenteError error;
    SenteGame *game = sente_game_create(rule_name(setting.rule), setting.width, setting.height, &error);
    if (!game || !game_set_up(game, &stones, &error)) {
        sente_game_destroy(game);
        call_refuse(call, &error);
        return NULL;
    }
    return game;
}
