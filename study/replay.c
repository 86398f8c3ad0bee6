#include "study/replay.h"

#include "engine/notation.h"
#include "record/diagram/diagram.h"
#include "record/diagram/picture.h"
#include "record/escape.h"
#include "record/stones.h"
#include "study/wording.h"

enum { REPLAY_JSON_VERSION = 1 };

static const Node *line_end(const Node *node) {
    while (node->first_child) {
        node = node->first_child;
    }
    return node;
}

static const Node *walk(const Node *node, bool forward, int count) {
    for (; count > 0 && (forward ? node->first_child : node->parent); count--) {
        node = forward ? node->first_child : node->parent;
    }
    return node;
}

static const Node *at_move(const Node *node, int number) {
    node = line_end(node);
    int moves = node_move_number(node);
    for (; node && moves > number; node = node->parent) {
        moves -= node->move != NO_POINT;
    }
    return moves == number ? node : NULL;
}

static const Node *nth_child(const Node *node, int number) {
    const Node *child = number > 0 ? node->first_child : NULL;
    while (child && --number > 0) {
        child = child->next_sibling;
    }
    return child;
}

static const Node *previous_sibling(const Node *node) {
    const Node *sibling = node->parent ? node->parent->first_child : NULL;
    while (sibling && sibling->next_sibling != node) {
        sibling = sibling->next_sibling;
    }
    return sibling;
}

static bool go(Replay *replay, const Node *node) {
    replay->node = node ? node : replay->node;
    return node != NULL;
}

bool replay_step(Replay *replay, Step step, Error *error) {
    const Node *node = replay->node;
    switch (step.kind) {
    case STEP_FORWARD:
        return (node->first_child && go(replay, walk(node, true, step.number))) ||
               error_set(error, "this is the end of the line");
    case STEP_BACK:
        return (node->parent && go(replay, walk(node, false, step.number))) ||
               error_set(error, "this is the start");
    case STEP_START:
        return go(replay, replay->tree->root);
    case STEP_END:
        return go(replay, line_end(node));
    case STEP_TO_MOVE:
        return go(replay, at_move(node, step.number)) ||
               error_set(error, "this line ends at move %d", node_move_number(line_end(node)));
    case STEP_VARIATION:
        return go(replay, nth_child(node, step.number)) ||
               error_set(error, "there is no variation %d", step.number);
    case STEP_NEXT_ALTERNATIVE:
        return go(replay, node->next_sibling) || error_set(error, "this move has no later alternative");
    case STEP_PREVIOUS_ALTERNATIVE:
        return go(replay, previous_sibling(node)) || error_set(error, "this move has no earlier alternative");
    default:
        if (step.number < 1 || step.number > replay->collection->count) {
            return error_set(error, "the games are numbered from 1 to %d", replay->collection->count);
        }
        replay->tree = &replay->collection->games[step.number - 1];
        return go(replay, replay->tree->root);
    }
}

static int game_number(const Replay *replay) {
    return (int)(replay->tree - replay->collection->games) + 1;
}

static void draw(const Replay *replay, Diagram *diagram) {
    diagram_from_node(diagram, replay->tree, replay->node);
    diagram->numbered = replay->numbered;
    if (tree_position(replay->tree, replay->node, replay->board) == RESULT_UNKNOWN &&
        replay->board->side == BLACK) {
        diagram_mark_forbidden(diagram, replay->board);
    }
}

static void add_heading(const Replay *replay, Buffer *out) {
    Buffer heading = {0};
    picture_add_heading(replay->tree, &heading);
    if (replay->collection->count > 1) {
        buffer_print(out, "Game %d of %d%s", game_number(replay), replay->collection->count,
                     heading.length > 0 ? ": " : "\n");
    }
    escape_line(buffer_text(&heading), out);
    buffer_add(out, heading.length > 0 ? "\n" : "");
    buffer_free(&heading);
}

static void add_paragraph(const char *text, Buffer *out) {
    escape_lines(text, out);
    buffer_add(out, *text ? "\n" : "");
}

// The board has room for only the start of a label.
static void add_labels(const Node *node, Buffer *out) {
    const Property *labels = node_property(node, "LB");
    for (int i = 0; labels && i < labels->count; i++) {
        buffer_print(out, "%s %s ", i == 0 ? "Labels:" : ",", point_name(labels->values[i].point).text);
        escape_line(labels->values[i].text ? labels->values[i].text : "", out);
    }
    buffer_add(out, labels ? "\n" : "");
}

static void add_choices(const Node *node, Buffer *out) {
    if (node->first_child == node->last_child) {
        return;
    }
    int number = 1;
    for (const Node *child = node->first_child; child; child = child->next_sibling, number++) {
        buffer_print(out, "%s %d %s", number == 1 ? "Variations:" : ",", number,
                     child->move == NO_POINT ? "no move" : point_name(child->move).text);
    }
    buffer_add_char(out, '\n');
}

void replay_write_text(const Replay *replay, bool colour, Buffer *out) {
    const Node *node = replay->node;
    Diagram diagram;
    draw(replay, &diagram);
    add_heading(replay, out);
    diagram_write_text(&diagram, colour, out);
    buffer_print(out, "Move %d of %d: ", node_move_number(node), node_move_number(line_end(node)));
    if (node->move == NO_POINT) {
        buffer_print(out, "%s to move", colour_word(replay->board->side));
    } else {
        buffer_print(out, "%s %s", colour_word(node->colour), point_name(node->move).text);
    }
    if (node->time_ms != NO_TIME) {
        buffer_print(out, ", %d ms", node->time_ms);
    }
    buffer_add_char(out, '\n');
    add_paragraph(node_text(node, "GC"), out);
    add_paragraph(node_text(node, "C"), out);
    add_labels(node, out);
    add_choices(node, out);
}

static void write_points(const char *key, const Diagram *diagram, Colour stone, JsonWriter *writer) {
    json_begin_array(writer, key);
    for (Point point = 0; point < POINT_COUNT; point++) {
        const Spot *spot = &diagram->spots[point];
        if (spot->stone == stone && (stone != EMPTY || spot->mark == MARK_FORBIDDEN)) {
            json_write_point(writer, NULL, point);
        }
    }
    json_end_array(writer);
}

void replay_write_json(const Replay *replay, JsonWriter *writer) {
    const Node *node = replay->node;
    Diagram diagram;
    draw(replay, &diagram);
    json_begin_format(writer, NULL, "sente-replay", REPLAY_JSON_VERSION);
    json_write_integer(writer, "game", game_number(replay));
    json_write_integer(writer, "number", node_move_number(node));
    json_write_point(writer, "move", node->move);
    if (node->time_ms != NO_TIME) {
        json_write_integer(writer, "time_ms", node->time_ms);
    }
    json_write_string(writer, "comment", node_text(node, "C"));
    json_write_string(writer, "side", colour_word(replay->board->side));
    write_points("black_stones", &diagram, BLACK, writer);
    write_points("white_stones", &diagram, WHITE, writer);
    write_points("forbidden", &diagram, EMPTY, writer);
    json_begin_array(writer, "next");
    for (const Node *child = node->first_child; child; child = child->next_sibling) {
        json_write_point(writer, NULL, child->move);
    }
    json_end_array(writer);
    json_end_object(writer);
}
