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

static void settle(HumanGame *game) {
    game->result = tree_position(&game->tree, tree_end(&game->tree), game->board);
    tree_set_result(&game->tree, game->result);
}

static void add_move(HumanGame *game, Point move) {
    node_add(tree_end(&game->tree), move, game->board->side);
    settle(game);
}

static void recognise_seats(HumanGame *game, const GameTree *record) {
    for (Colour colour = BLACK; colour <= WHITE; colour++) {
        const char *name = node_text(record->root, PLAYER_PROPERTIES[colour]);
        int64_t level = 0;
        if (strncmp(name, ENGINE_NAME, strlen(ENGINE_NAME)) == 0 &&
            text_to_integer(name + strlen(ENGINE_NAME), &level) && level >= 1 && level <= MAX_LEVEL) {
            human_game_seat(game, opponent(colour), (int)level);
        }
    }
}

void human_game_start(HumanGame *game, const GameTree *record, Node *node) {
    *game = (HumanGame){.board = heap_require(board_create(record->rule, record->width, record->height))};
    MovePath move_path;
    move_path_find(&move_path, record, node, game->board);
    game->tree = tree_from_board(game->board);
    for (int i = 0; i < move_path.length; i++) {
        node_add(tree_end(&game->tree), move_path.moves[i], move_path.nodes[i]->colour);
    }
    settle(game);
    game->person = game->board->side;
    recognise_seats(game, record);
    // Only a resignation ends a game before the rule does.
    if (game->level && !node->first_child && tree_result(record) == result_win_for(opponent(game->person))) {
        human_game_resign(game, &(Error){""});
    }
}

void human_game_free(HumanGame *game) {
    tree_free(&game->tree);
    board_destroy(game->board);
}

void human_game_seat(HumanGame *game, Colour person, int level) {
    char name[sizeof ENGINE_NAME + 12];
    snprintf(name, sizeof name, "%s%d", ENGINE_NAME, level);
    game->person = person;
    game->level = level;
    node_set_text(game->tree.root, PLAYER_PROPERTIES[person], "Player");
    node_set_text(game->tree.root, PLAYER_PROPERTIES[opponent(person)], name);
}

bool human_game_require_unfinished(const HumanGame *game, Error *error) {
    return game->result == RESULT_UNKNOWN || error_set(error, "The game is over.");
}

static bool has_legal_move(const Board *board) {
    PointList moves;
    list_allowed(&moves, board, &(PointSet){0});
    return moves.count > 0;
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

bool human_game_play(HumanGame *game, Point move, Error *error) {
    if (!human_game_require_unfinished(game, error) || !check_move(game->board, move, error)) {
        return false;
    }
    add_move(game, move);
    return true;
}

Point human_game_reply(HumanGame *game, Player *player, const Options *options) {
    if (game->result != RESULT_UNKNOWN || game->board->side == game->person) {
        return NO_POINT;
    }
    Options at_level = *options;
    at_level.search.level = game->level;
    player_configure(player, &at_level);
    Point move =
        has_legal_move(game->board) ? player_search(player, game->board, &options->limits, NULL).move : PASS;
    add_move(game, move);
    return move;
}

bool human_game_undo(HumanGame *game, Error *error) {
    const Result before = game->result;
    settle(game);
    if (game->result != before) {
        return true;
    }
    Node *node = tree_end(&game->tree);
    while (node->parent && node->colour != game->person) {
        node = node->parent;
    }
    if (!node->parent) {
        return error_set(error, "You have no move to take back.");
    }
    node_delete(node);
    settle(game);
    return true;
}

bool human_game_resign(HumanGame *game, Error *error) {
    if (!human_game_require_unfinished(game, error)) {
        return false;
    }
    game->result = result_win_for(opponent(game->person));
    tree_set_result(&game->tree, game->result);
    return true;
}

void human_game_write(JsonWriter *writer, const HumanGame *game) {
    json_write_side(writer, "you", game->person);
    json_write_integer(writer, "level", game->level);
    json_begin_array(writer, "moves");
    for (const Node *node = game->tree.root->first_child; node; node = node->first_child) {
        json_write_point(writer, NULL, node->move);
    }
    json_end_array(writer);
    json_begin_array(writer, "forbidden");
    for (Point point = 0; point < POINT_COUNT; point++) {
        if (board_is_empty(game->board, point) && board_is_forbidden(game->board, point)) {
            json_write_point(writer, NULL, point);
        }
    }
    json_end_array(writer);
    json_write_string(writer, "result", game->result == RESULT_UNKNOWN ? NULL : result_word(game->result));
}
