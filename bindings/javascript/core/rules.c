// The module behind the class Game. Each request brings its whole game, so JavaScript has nothing to free.
#include "base/heap.h"
#include "bindings/javascript/core/bridge.h"
#include "bindings/javascript/core/host.h"
#include "bindings/javascript/core/opening.h"

typedef struct {
    SenteGame *game; // of the request in hand
    SenteError error;
    Buffer reply;
} Rules;

// A record may end with a foul, which sente_game_play would refuse.
static bool replay(Rules *rules, const char *name) {
    SenteGame *game = rules->game;
    SentePoint move;
    if (!sente_point_parse(name, &move, &rules->error)) {
        return false;
    }
    Point point = import_point(move, game->board->width, game->board->height);
    return game->result == RESULT_UNKNOWN && board_is_empty(game->board, point)
               ? game_advance(game, point, &rules->error)
               : sente_game_play(game, move, &rules->error);
}

// Takes "position", "moves" and "tags".
static bool load(Rules *rules, Call *call) {
    sente_game_destroy(rules->game);
    rules->game = call_position(call);
    if (!rules->game) {
        return false;
    }
    bool ok = true;
    for (const Json *move = json_first(json_member(call->request, "moves")); ok && move; move = move->next) {
        ok = replay(rules, move->text);
    }
    const Json *tags = json_member(call->request, "tags");
    for (const Json *tag = tags ? tags->first : NULL; ok && tag; tag = tag->next) {
        ok = sente_game_set_tag(rules->game, tag->key, tag->text, &rules->error);
    }
    return ok || call_refuse(call, &rules->error);
}

static void write_points(JsonWriter *writer, const char *key, const SenteGame *game,
                         int (*list)(const SenteGame *game, SentePoint *points, int room)) {
    SentePoint points[MAX_HISTORY];
    char name[8];
    json_begin_array(writer, key);
    for (int i = 0, count = list(game, points, MAX_HISTORY); i < count; i++) {
        json_write_string(writer, NULL, sente_point_name(points[i], name));
    }
    json_end_array(writer);
}

static void write_position(JsonWriter *writer, const SenteGame *game, int plies) {
    const Board *board = game->board;
    Stones stones;
    game_stones(game, plies, &stones);
    position_write(writer, "position",
                   &(GameTree){.rule = board->rule, .width = board->width, .height = board->height}, &stones);
}

// Replies with the name of "move", if it may be played.
static bool play(void *module, Call *call) {
    Rules *rules = module;
    SentePoint move;
    char name[8];
    if (!load(rules, call)) {
        return false;
    }
    if (!sente_point_parse(call_text(call, "move"), &move, &rules->error) ||
        !sente_game_play(rules->game, move, &rules->error)) {
        return call_refuse(call, &rules->error);
    }
    json_write_string(&call->reply, NULL, sente_point_name(move, name));
    return true;
}

static bool look(void *module, Call *call) {
    Rules *rules = module;
    if (!load(rules, call)) {
        return false;
    }
    const SenteGame *game = rules->game;
    JsonWriter *writer = &call->reply;
    json_begin_object(writer, NULL);
    write_position(writer, game, game->board->ply);
    json_write_string(writer, "result", game->result == RESULT_UNKNOWN ? NULL : result_word(game->result));
    write_points(writer, "legal", game, sente_game_legal);
    write_points(writer, "forbidden", game, sente_game_forbidden);
    json_end_object(writer);
    return true;
}

static bool write_record(void *module, Call *call) {
    Rules *rules = module;
    if (!load(rules, call)) {
        return false;
    }
    char *text = sente_game_write(rules->game, call_text(call, "format"), &rules->error);
    if (!text) {
        return call_refuse(call, &rules->error);
    }
    json_begin_object(&call->reply, NULL);
    json_write_string(&call->reply, "text", text);
    json_write_string(&call->reply, "notes", rules->error.message);
    json_end_object(&call->reply);
    sente_free(text);
    return true;
}

// As load() takes it.
static bool write_game(void *context, SenteGame *game) {
    Call *call = context;
    JsonWriter *writer = &call->reply;
    json_begin_object(writer, NULL);
    write_position(writer, game, game->start_ply);
    write_points(writer, "moves", game, sente_game_moves);
    json_begin_object(writer, "tags");
    for (const Tag *tag = game->tags; tag; tag = tag->next) {
        json_write_string(writer, tag->name, tag->text);
    }
    json_end_object(writer);
    json_end_object(writer);
    sente_game_destroy(game);
    return call_flag(call, "all");
}

static const char *optional_text(const Call *call, const char *key) {
    return *call_text(call, key) ? call_text(call, key) : NULL;
}

static bool read_record(void *module, Call *call) {
    Rules *rules = module;
    SenteReading reading = {call_text(call, "name"), optional_text(call, "rule"),
                            optional_text(call, "encoding"), call_number(call, "size")};
    json_begin_object(&call->reply, NULL);
    json_begin_array(&call->reply, "games");
    if (!sente_games_read(call->file, call->file_size, &reading, write_game, call, &rules->error)) {
        return call_refuse(call, &rules->error);
    }
    json_end_array(&call->reply);
    json_write_string(&call->reply, "notes", rules->error.message);
    json_end_object(&call->reply);
    return true;
}

// Replies with the state of the "opening" on the board of "position".
static bool look_at_opening(void *module, Call *call) {
    Rules *rules = module;
    OpeningState state;
    if (!load(rules, call) ||
        !opening_state_read(json_member(call->request, "opening"), rules->game->board->width,
                            rules->game->board->height, &state, &call->error)) {
        return false;
    }
    json_begin_object(&call->reply, NULL);
    opening_state_write(&call->reply, &state);
    json_end_object(&call->reply);
    return true;
}

static bool check_proof(void *module, Call *call) {
    Rules *rules = module;
    return sente_proof_check(call->file, call->file_size, &rules->error) || call_refuse(call, &rules->error);
}

static const Command COMMANDS[] = {
    {"play", play},
    {"look", look},
    {"write", write_record},
    {"read", read_record},
    {"check", check_proof},
    {"opening", look_at_opening},
    {0},
};

void *module_create(void) {
    return heap_allocate(1, sizeof(Rules));
}

const char *module_call(void *module, const char *request, const char *file, size_t file_size) {
    Rules *rules = module;
    return call_answer(COMMANDS, rules, request,
                       (Call){.file = file, .file_size = file_size, .reply = {.out = &rules->reply}});
}
