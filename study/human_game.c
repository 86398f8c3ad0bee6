#include "study/human_game.h"

#include "base/heap.h"
#include "base/platform.h"
#include "engine/notation.h"
#include "player/opening.h"
#include "record/move_path.h"
#include "record/opening_record.h"
#include "record/stones.h"
#include "study/fouls.h"
#include "study/opening_words.h"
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
    opening_start(&game->opening, (OpeningRule){OPENING_FREE, 0}, record->width, record->height,
                  &(Error){""});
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

// A saved game is known again by its exact text, so the root's properties always come in this order.
static void describe(HumanGame *game, const OpeningState *state) {
    tree_set_opening(&game->tree, state);
    if (game->level) {
        human_game_seat(game, game->person, game->level);
    }
    tree_set_result(&game->tree, game->result);
}

bool human_game_open(HumanGame *game, OpeningRule rule, const GameTree *record, Error *error) {
    Point moves[MAX_RULED_STONES];
    int count = 0;
    for (const Node *node = game->tree.root->first_child; node && count < MAX_RULED_STONES;
         node = node->first_child) {
        moves[count++] = node->move;
    }
    OpeningState state;
    if (rule.kind != OPENING_FREE && node_sets_up(game->tree.root)) {
        return error_set(error, "an opening rule needs a game from the empty board");
    }
    if (!opening_start(&state, rule, record->width, record->height, error)) {
        return false;
    }
    if (!tree_replay_opening(record, moves, count, &state)) {
        // Nobody knows the decisions of an opening that is past, and the game does not need them.
        if (game->board->ply >= opening_length(rule) + (rule.offers == 0)) {
            describe(game, &state);
            return true;
        }
        if (!opening_follow(&state, moves, count, 0, error)) {
            return false;
        }
        if (state.stone_count < count) {
            return error_set(error, "the number of fifth moves is declared after move %d, so start there",
                             state.stone_count);
        }
    }
    game->opening = state;
    describe(game, &state);
    if (!game->level && !opening_is_over(&state)) {
        game->person = state.step->actor;
    }
    return true;
}

// Makes the moves, the record and the colours agree with another state of the opening.
static void set_opening(HumanGame *game, const OpeningState *state) {
    Node *first_to_go = tree_after(&game->tree, min_int(state->stone_count, game->opening.stone_count) + 1);
    if (first_to_go) {
        node_delete(first_to_go);
    }
    settle(game);
    while (game->board->ply < state->stone_count) {
        add_move(game, state->stones[game->board->ply]);
    }
    game->person = opening_colour(state, opening_seat(&game->opening, game->person));
    game->opening = *state;
    describe(game, state);
}

static bool is_persons_step(const HumanGame *game, const OpeningState *state) {
    return !opening_is_over(state) && opening_actor(state) == opening_seat(&game->opening, game->person);
}

bool human_game_act(HumanGame *game, const OpeningAction *actions, int count, Error *error) {
    OpeningState state = game->opening;
    for (int i = 0; i < count; i++) {
        Error cause;
        if (!is_persons_step(game, &state)) {
            return error_set(error, "Your part of this turn ends before %s.",
                             opening_action_name(actions[i]).text);
        }
        if (!opening_act(&state, actions[i], &cause)) {
            return error_set(error, "Not allowed: %s.", cause.text);
        }
    }
    set_opening(game, &state);
    return true;
}

static void take_level(const HumanGame *game, Player *player, const Options *options) {
    Options at_level = *options;
    at_level.search.level = game->level;
    player_configure(player, &at_level);
}

void human_game_decide(HumanGame *game, Player *player, const Options *options) {
    take_level(game, player, options);
    while (human_game_is_opening(game) && !is_persons_step(game, &game->opening)) {
        uint64_t seed = (uint64_t)(options->search.seed ? options->search.seed : platform_now_us());
        OpeningQuestion question = {game->tree.rule, &game->opening, &options->limits, NULL, seed};
        OpeningState next;
        uint64_t nodes = 0;
        heap_require(opening_decide(player, &question, &next, &nodes) ? game : NULL);
        set_opening(game, &next);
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

static bool check_move(Board *board, Point move, Error *error) {
    if (move == PASS) {
        return !board_has_legal_move(board) ||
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
    if (game->result != RESULT_UNKNOWN || human_game_is_opening(game) || game->board->side == game->person) {
        return NO_POINT;
    }
    take_level(game, player, options);
    Point move = board_has_legal_move(game->board)
                     ? player_search(player, game->board, &options->limits, NULL).move
                     : PASS;
    add_move(game, move);
    return move;
}

static bool undo_decision(HumanGame *game, Error *error) {
    for (OpeningState state = game->opening; state.action_count > 0;) {
        opening_rewind(&state, state.action_count - 1);
        if (is_persons_step(game, &state)) {
            set_opening(game, &state);
            return true;
        }
    }
    return error_set(error, "You have no move to take back.");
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
    if (!node->parent || node_move_number(node) <= game->opening.stone_count) {
        return undo_decision(game, error);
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
    opening_write(writer, "opening", &game->opening);
    json_begin_array(writer, "forbidden");
    for (Point point = 0; point < POINT_COUNT; point++) {
        if (board_is_empty(game->board, point) && board_is_forbidden(game->board, point)) {
            json_write_point(writer, NULL, point);
        }
    }
    json_end_array(writer);
    json_write_string(writer, "result", game->result == RESULT_UNKNOWN ? NULL : result_word(game->result));
}
