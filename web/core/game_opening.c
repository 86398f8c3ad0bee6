// The opening rule along the line in hand.
#include "base/heap.h"
#include "bindings/javascript/core/opening.h"
#include "engine/opening_names.h"
#include "record/opening_record.h"
#include "study/opening_words.h"
#include "study/review_record.h"
#include "study/wording.h"
#include "web/core/game.h"

#include <stdio.h>
#include <string.h>

// The first moves towards a node. One more than a rule can place shows that it is past.
typedef struct {
    int count;
    bool is_broken; // by a set-up, a pass or a move out of turn, which follows these moves
    Point moves[MAX_RULED_STONES + 1];
    Node *nodes[MAX_RULED_STONES + 1];
} FirstMoves;

static FirstMoves first_moves(Node *end) {
    FirstMoves first = {0};
    int length = 0;
    Node **line = node_line(end, &length);
    for (int depth = 0; depth < length && first.count <= MAX_RULED_STONES && !first.is_broken; depth++) {
        Node *node = line[depth];
        Colour side = (Colour)(first.count % 2);
        bool moves = node->move != NO_POINT;
        first.is_broken = node_sets_up(node) || node->move == PASS ||
                          (moves ? node->colour != side : node_stated_side(node) == opponent(side));
        if (moves && !first.is_broken) {
            first.nodes[first.count] = node;
            first.moves[first.count++] = node->move;
        }
    }
    heap_free(line);
    return first;
}

// Under the free rule, if the record names none that fits its board.
static OpeningState start_of(const GameTree *tree) {
    OpeningRule rule;
    OpeningState state;
    Error unused;
    if (!tree_opening_rule(tree, &rule) || !opening_start(&state, rule, tree->width, tree->height, &unused)) {
        opening_start(&state, (OpeningRule){OPENING_FREE, 0}, tree->width, tree->height, &unused);
    }
    return state;
}

static const char *recorded(const GameTree *tree) {
    return node_text(tree->root, "OA");
}

static OpeningState replay(const GameTree *tree, const char *actions, const FirstMoves *first) {
    OpeningState state = start_of(tree);
    opening_replay(&state, actions, first->moves, first->count);
    return state;
}

// Whether the list ends with the colours exchanged, whichever moves the record has.
static bool swaps_colours(const GameTree *tree, const char *actions) {
    OpeningState state = start_of(tree);
    Buffer words = {0};
    buffer_add(&words, actions);
    char *rest = text_trim(buffer_text(&words));
    OpeningAction action;
    while (opening_action_parse(text_take_word(&rest), &action) && opening_act(&state, action, NULL)) {
    }
    buffer_free(&words);
    return state.swapped;
}

void game_leave_decisions(Game *game) {
    FirstMoves first = first_moves(game->end);
    game->is_trying &= replay(game->tree, game->tried.text, &first).stone_count >
                       replay(game->tree, recorded(game->tree), &first).stone_count;
}

// Whether the decisions being tried are more than the start of the record's.
static bool departs(const Game *game) {
    size_t length = strlen(game->tried.text);
    const char *known = recorded(game->tree);
    return game->is_trying && length > 0 &&
           (strncmp(known, game->tried.text, length) != 0 || (known[length] && known[length] != ' '));
}

static void record(Game *game) {
    Node *root = game->tree->root;
    if (swaps_colours(game->tree, game->tried.text) != swaps_colours(game->tree, recorded(game->tree))) {
        Buffer black = {0};
        buffer_add(&black, node_text(root, "PB"));
        node_set_text(root, "PB", node_text(root, "PW"));
        node_set_text(root, "PW", buffer_text(&black));
        buffer_free(&black);
    }
    node_set_text(root, "OA", game->tried.text);
    game->is_trying = false;
}

void game_record_decisions(Game *game) {
    if (departs(game)) {
        record(game);
    }
}

// Shows the position after the "actions" under the record's "rule". At the end of the main line they go into
// the record, unless they are "only_tried".
bool game_decide(void *module, Call *call) {
    Game *game = module;
    OpeningState state;
    if (!opening_state_read(call->request, game->tree->width, game->tree->height, &state, &call->error)) {
        return false;
    }
    FirstMoves first = first_moves(game->end);
    int same = 0;
    while (same < first.count && same < state.stone_count && first.moves[same] == state.stones[same]) {
        same++;
    }
    // A node with only a comment may follow the last of them.
    if (same < state.stone_count || first_moves(game->node).count != same) {
        game->node = same ? first.nodes[same - 1] : game->tree->root;
    }
    for (int i = same; i < state.stone_count; i++) {
        if (!game_play(game, state.stones[i], &call->error)) {
            return false;
        }
    }
    game->tried = opening_list_actions(&state);
    game->is_trying = true;
    if (game->node == tree_end(game->tree) && !call_flag(call, "only_tried")) {
        record(game);
    }
    return true;
}

static void transform_list(const GameTree *tree, Symmetry symmetry, const char *actions, Buffer *out) {
    Buffer words = {0};
    buffer_add(&words, actions);
    for (char *rest = text_trim(buffer_text(&words)); *rest;) {
        const char *word = text_take_word(&rest);
        OpeningAction action;
        buffer_add(out, out->length ? " " : "");
        if (opening_action_parse(word, &action) && action.kind == ACTION_POINT &&
            tree_contains(tree, point_x(action.value), point_y(action.value))) {
            buffer_add(out,
                       point_name(symmetry_apply(symmetry, action.value, tree->width, tree->height)).text);
        } else {
            buffer_add(out, word);
        }
    }
    buffer_free(&words);
}

void game_transform_decisions(Game *game, Symmetry symmetry) {
    Buffer turned = {0};
    transform_list(game->tree, symmetry, recorded(game->tree), &turned);
    node_set_text(game->tree->root, "OA", buffer_text(&turned));
    buffer_clear(&turned);
    transform_list(game->tree, symmetry, game->tried.text, &turned);
    snprintf(game->tried.text, sizeof game->tried.text, "%s", buffer_text(&turned));
    buffer_free(&turned);
}

bool tree_check_opening(const GameTree *tree, Error *error) {
    if (!node_property(tree->root, "OR") && !*recorded(tree)) {
        return true;
    }
    OpeningRule rule;
    OpeningState state;
    if (!opening_rule_parse(node_text(tree->root, "OR"), &rule, error) ||
        !opening_start(&state, rule, tree->width, tree->height, error)) {
        return false;
    }
    FirstMoves first = first_moves(tree_end(tree));
    opening_replay(&state, recorded(tree), first.moves, first.count);
    return text_equals(opening_list_actions(&state).text, recorded(tree)) ||
           error_set(error, "action %d does not fit the opening rule and the moves", state.action_count + 1);
}

static void write_name(JsonWriter *writer, const GameTree *tree, const FirstMoves *first) {
    const NamedOpening *named =
        tree->rule == RULE_RENJU ? named_opening_find(first->moves, first->count, tree->width, tree->height)
                                 : NULL;
    json_write_string(writer, "name", named ? named->name : NULL);
    json_write_string(writer, "code", named ? named->code : NULL);
}

void game_write_opening(JsonWriter *writer, const Game *game) {
    const GameTree *tree = game->tree;
    FirstMoves first = first_moves(game->node);
    OpeningState state = replay(tree, game->is_trying ? game->tried.text : recorded(tree), &first);
    int known = state.action_count;
    OpeningState supposed = state;
    if ((known > 0 || first.count <= opening_count_sure_moves(state.rule)) &&
        opening_follow(&supposed, first.moves, first.count, 0, NULL)) {
        state = supposed;
    }
    json_begin_object(writer, "opening");
    opening_state_write(writer, &state);
    json_write_boolean(writer, "stated", tree_opening_rule(tree, &(OpeningRule){0}));
    json_write_boolean(writer, "in_force",
                       !opening_is_over(&state) && !first.is_broken && state.stone_count == first.count);
    json_write_integer(writer, "known", known);
    json_write_boolean(writer, "trying", game->is_trying);
    json_write_boolean(writer, "departs", departs(game));
    // A board with an even side has its centre off the middle.
    json_write_boolean(writer, "can_turn",
                       !start_of(tree).step->within || (tree->width % 2 && tree->height % 2));
    write_name(writer, tree, &first);
    json_end_object(writer);
}

void game_write_reviewed_opening(JsonWriter *writer, const Game *game, const MovePath *move_path) {
    OpeningRule rule;
    OpeningState state;
    bool is_recorded = false;
    bool is_stated = tree_opening_rule(game->tree, &rule);
    int given = review_opening_length(move_path);
    json_write_integer(
        writer, "opening",
        max_int(given, tree_count_ruled_moves(game->tree, is_stated ? &rule : NULL, move_path)));
    if (is_stated && !given && rule.kind != OPENING_FREE &&
        tree_find_opening(game->tree, rule, move_path, &state, &is_recorded, &(Error){""})) {
        opening_write(writer, "decisions", &state);
        json_write_boolean(writer, "stones_only", !is_recorded);
    }
}

// Replies with what the opening "rule" asks of a game: the "least_side" of its board, and whether it is
// Renju's own.
bool game_opening_rule(void *module, Call *call) {
    (void)module;
    OpeningRule rule;
    if (!opening_rule_parse(call_text(call, "rule"), &rule, &call->error)) {
        return false;
    }
    json_begin_object(&call->reply, NULL);
    json_write_integer(&call->reply, "least_side", opening_least_side(rule));
    json_write_boolean(&call->reply, "renju", rule.offers > 0);
    json_end_object(&call->reply);
    return true;
}
