#include "bindings/javascript/core/call.h"

#include "base/heap.h"
#include "bindings/javascript/core/host.h"
#include "engine/notation.h"
#include "record/formats/move_list.h"
#include "study/wording.h"

#include <stdlib.h>
#include <string.h>

void *module_allocate(size_t size) {
    return heap_allocate(size + 1, 1);
}

void module_release(void *memory) {
    free(memory);
}

static bool run(const Command *commands, void *module, Call *call) {
    const char *name = call_text(call, "do");
    for (const Command *command = commands; command->name; command++) {
        if (strcmp(command->name, name) == 0) {
            return command->run(module, call);
        }
    }
    return error_set(&call->error, "there is no command \"%.40s\"", name);
}

const char *call_answer(const Command *commands, void *module, const char *request, Call call) {
    Buffer *out = call.reply.out;
    Json *parsed = json_parse(request, &call.error);
    call.request = parsed;
    buffer_clear(out);
    if (!parsed || !run(commands, module, &call)) {
        JsonWriter writer = {.out = out};
        buffer_clear(out);
        json_begin_object(&writer, NULL);
        json_write_string(&writer, "error", call.error.text);
        json_end_object(&writer);
    }
    json_free(parsed);
    return out->length ? out->bytes : "{}";
}

const char *member_text(const Json *object, const char *key) {
    const Json *member = json_member(object, key);
    return member && member->text ? member->text : "";
}

const char *call_text(const Call *call, const char *key) {
    return member_text(call->request, key);
}

int member_number(const Json *object, const char *key) {
    int64_t number = 0;
    return json_integer(json_member(object, key), &number) && number == (int)number ? (int)number : 0;
}

int call_number(const Call *call, const char *key) {
    return member_number(call->request, key);
}

bool call_flag(const Call *call, const char *key) {
    return strcmp(call_text(call, key), "true") == 0;
}

static bool side_read(const Json *object, const char *key, int *side, Error *error) {
    int64_t number = 0;
    if (!json_integer(json_member(object, key), &number) || number < MIN_SIDE || number > MAX_SIDE) {
        return error_set(error, "the %s must be from %d to %d", key, MIN_SIDE, MAX_SIDE);
    }
    *side = (int)number;
    return true;
}

bool setting_read(const Json *object, GameTree *setting, Error *error) {
    *setting = (GameTree){.rule_known = true};
    const char *rule = member_text(object, "rule");
    return (rule_parse(rule, &setting->rule) || error_set(error, "there is no rule \"%.40s\"", rule)) &&
           side_read(object, "width", &setting->width, error) &&
           side_read(object, "height", &setting->height, error);
}

bool move_read(const Json *name, const GameTree *setting, Point *move, Error *error) {
    const char *text = json_string(name) ? json_string(name) : "";
    return move_list_take(&text, setting, move, error) &&
           (*move != NO_POINT || error_set(error, "a point is missing"));
}

bool moves_read(const Json *names, const Board *board, Point moves[MAX_HISTORY], int *length, Error *error) {
    const GameTree setting = {.width = board->width, .height = board->height};
    PointSet taken = {0};
    *length = 0;
    for (const Json *name = json_first(names); name; name = name->next) {
        Point move = NO_POINT;
        if (!move_read(name, &setting, &move, error)) {
            return false;
        }
        if (board->ply + *length >= MAX_HISTORY) {
            return error_set(error, "a game may have at most %d moves and passes", MAX_HISTORY);
        }
        if (move != PASS && (!board_is_empty(board, move) || set_contains(&taken, move))) {
            return error_set(error, "%s is occupied", point_name(move).text);
        }
        set_add(&taken, move);
        moves[(*length)++] = move;
    }
    return true;
}

bool line_read(const Json *object, const GameTree *setting, SearchResult *line, Error *error) {
    *line = (SearchResult){
        .move = NO_POINT, .score = member_number(object, "score"), .depth = member_number(object, "depth")};
    if (json_member(object, "win_in")) {
        line->score = SCORE_WIN - member_number(object, "win_in");
    } else if (json_member(object, "loss_in")) {
        line->score = member_number(object, "loss_in") - SCORE_WIN;
    }
    for (const Json *name = json_first(json_member(object, "line")); name && line->line_length < MAX_PLY;
         name = name->next) {
        Point move = NO_POINT;
        if (!move_read(name, setting, &move, error)) {
            return false;
        }
        line->line[line->line_length++] = (int16_t)move;
        line->move = line->line[0];
    }
    return true;
}

void position_write(JsonWriter *writer, const char *key, const GameTree *setting, const Stones *stones) {
    json_begin_object(writer, key);
    json_write_string(writer, "rule", rule_name(setting->rule));
    json_write_integer(writer, "width", setting->width);
    json_write_integer(writer, "height", setting->height);
    json_write_side(writer, "side", stones->side);
    json_begin_array(writer, "stones");
    for (const Stone *stone = stones->list; stone < stones->list + stones->count; stone++) {
        json_begin_object(writer, NULL);
        json_write_point(writer, "point", stone->point);
        json_write_side(writer, "side", stone->colour);
        json_write_integer(writer, "number", stone->number);
        json_end_object(writer);
    }
    json_end_array(writer);
    json_end_object(writer);
}

bool position_read(const Json *position, GameTree *setting, Stones *stones, Error *error) {
    if (!setting_read(position, setting, error)) {
        return false;
    }
    *stones = (Stones){0};
    for (const Json *stone = json_first(json_member(position, "stones")); stone; stone = stone->next) {
        Node node = {.colour = BLACK};
        if (!move_read(json_member(stone, "point"), setting, &node.move, error)) {
            return false;
        }
        if (!colour_parse(member_text(stone, "side"), &node.colour)) {
            return error_set(error, "a stone must be black or white");
        }
        stones_apply(stones, &node);
    }
    // The latest stone need not have been a move, and so is no foul.
    stones->last = NO_POINT;
    return colour_parse(member_text(position, "side"), &stones->side) ||
           error_set(error, "the side to move must be black or white");
}
