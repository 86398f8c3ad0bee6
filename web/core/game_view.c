// All that the page draws of the record.
#include "base/heap.h"
#include "record/diagram/diagram.h"
#include "study/fouls.h"
#include "study/wording.h"
#include "web/core/game.h"

#include <stdlib.h>

enum { SHOWN_VARIATION_MOVES = 5 };

static void write_result(JsonWriter *writer, const char *key, Result result) {
    json_write_string(writer, key, result == RESULT_UNKNOWN ? NULL : result_word(result));
}

static void write_five(JsonWriter *writer, const Board *board) {
    Rows rows = {0};
    json_begin_array(writer, "five");
    for (Colour colour = BLACK; colour <= WHITE; colour++) {
        rows_find(&rows, board, colour);
        for (int i = 0; i < rows.count; i++) {
            if (rows.rows[i].kind == ROW_FIVE) {
                json_write_points(writer, NULL, rows.rows[i].stones, rows.rows[i].stone_count);
            }
        }
    }
    json_end_array(writer);
    rows_free(&rows);
}

static void write_fouls(JsonWriter *writer, Board *board, Result result) {
    json_begin_array(writer, "fouls");
    for (Point point = 0; point < POINT_COUNT && result == RESULT_UNKNOWN; point++) {
        if (board_is_empty(board, point) && board_is_forbidden(board, point)) {
            FoulCase foul = foul_examine(board, point);
            foul_write(writer, NULL, &foul);
        }
    }
    json_end_array(writer);
}

static void write_marks(JsonWriter *writer, const Game *game) {
    static const char *const signs[] = {[MARK_NONE] = "",    [MARK_FORBIDDEN] = "", [MARK_CIRCLE] = "○",
                                        [MARK_SQUARE] = "□", [MARK_TRIANGLE] = "△", [MARK_CROSS] = "×"};
    Diagram diagram;
    diagram_from_node(&diagram, game->tree, game->node);
    json_begin_array(writer, "marks");
    for (Point point = 0; point < POINT_COUNT; point++) {
        const Spot *spot = &diagram.spots[point];
        if (*spot->label || spot->mark != MARK_NONE) {
            json_begin_object(writer, NULL);
            json_write_point(writer, "point", point);
            json_write_string(writer, "text", *spot->label ? spot->label : signs[spot->mark]);
            json_end_object(writer);
        }
    }
    json_end_array(writer);
    json_begin_array(writer, "stars");
    for (int i = 0; i < diagram.width * diagram.height; i++) {
        if (diagram_has_star(&diagram, i % diagram.width, i / diagram.width)) {
            json_write_point(writer, NULL, point_at(i % diagram.width, i / diagram.width));
        }
    }
    json_end_array(writer);
}

static void write_variation(JsonWriter *writer, const Node *node, int choice) {
    json_begin_object(writer, NULL);
    json_write_integer(writer, "choice", choice);
    json_begin_array(writer, "moves");
    for (int i = 0; node && i < SHOWN_VARIATION_MOVES; i++, node = node->first_child) {
        json_write_point(writer, NULL, node->move);
    }
    json_end_array(writer);
    json_write_boolean(writer, "more", node != NULL);
    json_end_object(writer);
}

static void write_step(JsonWriter *writer, const Node *node, int number) {
    json_begin_object(writer, NULL);
    json_write_point(writer, "move", node->move);
    json_write_integer(writer, "key", node_key(node));
    json_write_side(writer, "side", node->colour);
    json_write_integer(writer, "number", number);
    json_write_string(writer, "bad", node_text(node, "BM"));
    json_write_boolean(writer, "commented", node_property(node, "C") != NULL);
    json_begin_array(writer, "variations");
    int own = 0;
    int choice = 0;
    for (const Node *other = node->parent->first_child; other; other = other->next_sibling, choice++) {
        if (other == node) {
            own = choice;
        } else {
            write_variation(writer, other, choice);
        }
    }
    json_end_array(writer);
    json_write_integer(writer, "choice", own);
    json_end_object(writer);
}

static void write_line(JsonWriter *writer, const Game *game) {
    int length = 0;
    Node **line = node_line(game->end, &length);
    int shown = 0;
    json_begin_array(writer, "line");
    for (int depth = 1, number = 0; depth < length; depth++) {
        number += line[depth]->move != NO_POINT;
        shown = line[depth] == game->node ? depth : shown;
        write_step(writer, line[depth], number);
    }
    json_end_array(writer);
    json_write_integer(writer, "depth", shown);
    free(line);
}

bool game_view(void *module, Call *call) {
    Game *game = module;
    JsonWriter *writer = &call->reply;
    const Node *root = game->tree->root;
    Stones stones;
    stones_at(&stones, game->node);
    json_begin_object(writer, NULL);
    json_write_integer(writer, "games", game->collection.count);
    json_write_integer(writer, "game", game->tree - game->collection.games);
    json_write_string(writer, "title", node_text(root, "GN"));
    json_write_string(writer, "black", node_text(root, "PB"));
    json_write_string(writer, "white", node_text(root, "PW"));
    json_write_string(writer, "comment", node_text(game->node, "C"));
    write_result(writer, "recorded_result", tree_result(game->tree));
    Result result = stones_to_board(&stones, game->tree, game->board);
    write_result(writer, "result", result);
    position_write(writer, "position", game->tree, &stones);
    json_write_point(writer, "last", stones.last);
    write_five(writer, game->board);
    write_fouls(writer, game->board, result);
    write_marks(writer, game);
    write_line(writer, game);
    game_write_opening(writer, game);
    json_end_object(writer);
    return true;
}

// Whether a move comes after a five or a foul, for a board at the start of the move path.
static bool plays_on(const MovePath *move_path, Board *board, Result start) {
    bool is_over = start != RESULT_UNKNOWN;
    int played = 0;
    for (; played < move_path->length && !is_over; played++) {
        Point move = move_path->moves[played];
        is_over = move != PASS && (board_wins(board, move, board->side) || !board_is_legal(board, move));
        board_play(board, move);
    }
    return played < move_path->length;
}

// The moves up to the end of the line if "whole", and the position that they start from. Or else those up to
// the position shown, in a form that reads back without a note.
bool game_move_path(void *module, Call *call) {
    Game *game = module;
    JsonWriter *writer = &call->reply;
    bool whole = call_flag(call, "whole");
    MovePath *move_path = heap_allocate(1, sizeof *move_path);
    Result start = move_path_find(move_path, game->tree, whole ? game->end : game->node, game->board);
    Stones stones;
    stones_at(&stones, move_path->start);
    stones.side = game->board->side;
    if (!whole && plays_on(move_path, game->board, start)) {
        stones_at(&stones, game->node);
        move_path->length = 0;
    }
    json_begin_object(writer, NULL);
    position_write(writer, "position", game->tree, &stones);
    game_write_reviewed_opening(writer, game, move_path);
    json_begin_array(writer, "moves");
    for (int i = 0; i < move_path->length; i++) {
        json_write_point(writer, NULL, move_path->moves[i]);
    }
    json_end_array(writer);
    json_end_object(writer);
    free(move_path);
    return true;
}
