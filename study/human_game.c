#include "study/human_game.h"

#include "base/heap.h"
#include "engine/notation.h"
#include "record/move_path.h"
#include "record/stones.h"
#include "study/fouls.h"
#include "study/wording.h"

#include <stdio.h>
#include <string.h>

static const char *const PLAYER_PROPERTIES[2] = {"PB", "PW"};
static const char ENGINE_NAME[] = "Sente level ";

static void settle(Duel *duel) {
    duel->result = tree_position(&duel->tree, tree_end(&duel->tree), duel->board);
    tree_set_result(&duel->tree, duel->result);
}

static void add_move(Duel *duel, Point move) {
    node_add(tree_end(&duel->tree), move, duel->board->side);
    settle(duel);
}

static void recognise_seats(Duel *duel, const GameTree *record) {
    for (Colour colour = BLACK; colour <= WHITE; colour++) {
        const char *name = node_text(record->root, PLAYER_PROPERTIES[colour]);
        int64_t level = 0;
        if (strncmp(name, ENGINE_NAME, strlen(ENGINE_NAME)) == 0 &&
            text_to_integer(name + strlen(ENGINE_NAME), &level) && level >= 1 && level <= MAX_LEVEL) {
            duel_seat(duel, opponent(colour), (int)level);
        }
    }
}

void duel_start(Duel *duel, const GameTree *record, Node *node) {
    *duel = (Duel){.board = heap_require(board_create(record->rule, record->width, record->height))};
    Course course;
    course_find(&course, record, node, duel->board);
    duel->tree = tree_from_board(duel->board);
    for (int i = 0; i < course.length; i++) {
        node_add(tree_end(&duel->tree), course.moves[i], course.nodes[i]->colour);
    }
    settle(duel);
    duel->person = duel->board->side;
    recognise_seats(duel, record);
    // Only a resignation ends a duel before the rule does.
    if (duel->level && !node->first_child && tree_result(record) == result_win_for(opponent(duel->person))) {
        duel_resign(duel, &(Error){""});
    }
}

void duel_free(Duel *duel) {
    tree_free(&duel->tree);
    board_destroy(duel->board);
}

void duel_seat(Duel *duel, Colour person, int level) {
    char name[sizeof ENGINE_NAME + 12];
    snprintf(name, sizeof name, "%s%d", ENGINE_NAME, level);
    duel->person = person;
    duel->level = level;
    node_set_text(duel->tree.root, PLAYER_PROPERTIES[person], "Player");
    node_set_text(duel->tree.root, PLAYER_PROPERTIES[opponent(person)], name);
}

bool duel_require_unfinished(const Duel *duel, Error *error) {
    return duel->result == RESULT_UNKNOWN || error_set(error, "The game is over.");
}

static bool has_legal_move(const Board *board) {
    Point point = 0;
    while (point < POINT_COUNT && !board_is_legal(board, point)) {
        point++;
    }
    return point < POINT_COUNT;
}

static bool check_move(Board *board, Point move, Error *error) {
    if (move == PASS) {
        return !has_legal_move(board) ||
               error_set(error, "You may pass only when every empty point is forbidden.");
    }
    if (!board_is_empty(board, move)) {
        return error_set(error, "%s is occupied.", point_name(move).text);
    }
    if (board_is_legal(board, move)) {
        return true;
    }
    FoulCase foul = foul_examine(board, move);
    Buffer reason = {0};
    foul_add_text(&reason, &foul);
    error_set(error, "%s", reason.bytes);
    buffer_free(&reason);
    return false;
}

bool duel_play(Duel *duel, Point move, Error *error) {
    if (!duel_require_unfinished(duel, error) || !check_move(duel->board, move, error)) {
        return false;
    }
    add_move(duel, move);
    return true;
}

Point duel_reply(Duel *duel, Searcher *searcher, const Options *options) {
    if (duel->result != RESULT_UNKNOWN || duel->board->side == duel->person) {
        return NO_POINT;
    }
    Options at_level = *options;
    at_level.level = duel->level;
    Point move =
        has_legal_move(duel->board) ? searcher_run(searcher, duel->board, &at_level, NULL).move : PASS;
    add_move(duel, move);
    return move;
}

bool duel_undo(Duel *duel, Error *error) {
    const Result before = duel->result;
    settle(duel);
    if (duel->result != before) {
        return true;
    }
    Node *node = tree_end(&duel->tree);
    while (node->parent && node->colour != duel->person) {
        node = node->parent;
    }
    if (!node->parent) {
        return error_set(error, "You have no move to take back.");
    }
    node_delete(node);
    settle(duel);
    return true;
}

bool duel_resign(Duel *duel, Error *error) {
    if (!duel_require_unfinished(duel, error)) {
        return false;
    }
    duel->result = result_win_for(opponent(duel->person));
    tree_set_result(&duel->tree, duel->result);
    return true;
}

void duel_write(JsonWriter *writer, const Duel *duel) {
    static const char *const results[] = {
        [RESULT_BLACK_WINS] = "black", [RESULT_WHITE_WINS] = "white", [RESULT_DRAW] = "draw"};
    json_write_side(writer, "you", duel->person);
    json_write_integer(writer, "level", duel->level);
    json_begin_array(writer, "moves");
    for (const Node *node = duel->tree.root->first_child; node; node = node->first_child) {
        json_write_point(writer, NULL, node->move);
    }
    json_end_array(writer);
    json_begin_array(writer, "forbidden");
    for (Point point = 0; point < POINT_COUNT; point++) {
        if (board_is_empty(duel->board, point) && board_is_forbidden(duel->board, point)) {
            json_write_point(writer, NULL, point);
        }
    }
    json_end_array(writer);
    json_write_string(writer, "result", results[duel->result]);
}
