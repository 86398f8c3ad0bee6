#include "tools/position/source.h"

#include "base/file.h"
#include "base/heap.h"
#include "engine/notation.h"
#include "record/formats/move_list.h"
#include "record/stones.h"
#include "tools/position/record_file.h"
#include "tools/position/screen.h"

#include <ctype.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

const char *source_encoding(const SourceSettings *settings) {
    return settings->encoding ? settings->encoding : getenv("SENTE_ENCODING");
}

bool source_start_reading(const SourceSettings *settings, Reading *reading, Error *error) {
    *reading = (Reading){.rule_given = settings->rule != NULL,
                         .rule = settings->usual_rule,
                         .encoding = source_encoding(settings),
                         .encoding_given = settings->encoding != NULL,
                         .encoding_shared = settings->encoding_shared};
    const Flag rule = {.name = "rule", .type = &FLAG_RULE};
    int64_t width = settings->usual_width;
    int64_t height = settings->usual_height;
    if (settings->size && !(size_parse(settings->size, &width, &height) && width >= MIN_SIDE &&
                            width <= MAX_SIDE && height >= MIN_SIDE && height <= MAX_SIDE)) {
        return error_set(error, "size must be a side from %d to %d, or two as in 15x20, not '%.20s'",
                         MIN_SIDE, MAX_SIDE, settings->size);
    }
    reading->width = (int)width;
    reading->height = (int)height;
    return !settings->rule || flag_set(&rule, &reading->rule, settings->rule, error);
}

// A word that is neither moves nor a file gets the error of whichever it looks like.
bool source_names_a_file(const char *word) {
    const char *dot = strrchr(word, '.');
    bool has_extension = dot && dot > word && isalpha((unsigned char)dot[1]) &&
                         isalpha((unsigned char)dot[2]) && !text_equals(dot, ".pass");
    return strcmp(word, "-") == 0 || has_extension || strpbrk(word, "/\\") || file_exists(word);
}

bool source_read_file(const SourceSettings *settings, const char *path, Reading *reading, Error *error) {
    if (!record_file_read(path, reading, error)) {
        return false;
    }
    screen_print_notes(path, &reading->notes);
    for (int i = 0; settings->size && i < reading->collection.count; i++) {
        const GameTree *tree = &reading->collection.games[i];
        if (tree->width != reading->width || tree->height != reading->height) {
            return error_set(error, "%s has a %d x %d board, but --size is %s", path, tree->width,
                             tree->height, settings->size);
        }
    }
    return true;
}

bool source_require_rules(const char *path, const GameTree *games, int count, Error *error) {
    int assumed = 0;
    const char *rule = NULL;
    for (int i = 0; i < count; i++) {
        Error cause;
        if (!tree_require_rule(&games[i], &cause)) {
            return count > 1 ? error_set(error, "%s: game %d: %s", path, i + 1, cause.text)
                             : error_set(error, "%s: %s", path, cause.text);
        }
        assumed += !games[i].rule_known;
        rule = games[i].rule_known ? rule : rule_name(games[i].rule);
    }
    Notes notes = {0};
    if (assumed > 0 && assumed < count) {
        notes_add(&notes, "%d of %d games state no rule, so %s is assumed for them", assumed, count, rule);
    } else if (assumed > 0) {
        notes_add(&notes, "it states no rule, so %s is assumed; --rule chooses another", rule);
    }
    screen_print_notes(path, &notes);
    notes_free(&notes);
    return true;
}

static bool open_file(Source *source, const SourceSettings *settings, Error *error) {
    if (settings->black || settings->white) {
        return error_set(error, "give either the file %s or --black and --white", source->path);
    }
    Reading *reading = &source->reading;
    int64_t game = 1;
    bool is_number =
        !settings->game || (text_to_integer(settings->game, &game) && game >= 1 && game <= INT_MAX);
    reading->only_game = settings->one_game && is_number ? (int)game : 0;
    if (!source_read_file(settings, source->path, reading, error)) {
        return false;
    }
    int count = reading->collection.count;
    if (!is_number || game > count) {
        return error_set(error, "game must be from 1 to %d in %s, not '%.20s'", count, source->path,
                         settings->game);
    }
    source->tree = &reading->collection.games[game - 1];
    if (count > 1 && !settings->game) {
        fprintf(stderr, "%s: this is the first of %d games; --game chooses another\n", source->path, count);
    }
    return settings->judges_nothing || source_require_rules(source->path, source->tree, 1, error);
}

static bool set_up(GameTree *tree, const SourceSettings *settings, Error *error) {
    bool taken[POINT_COUNT] = {false};
    for (Colour colour = BLACK; colour <= WHITE; colour++) {
        const char *points = colour == BLACK ? settings->black : settings->white;
        const char *flag = colour == BLACK ? "--black" : "--white";
        while (points) {
            Point point = NO_POINT;
            Error cause;
            if (!move_list_take(&points, tree, &point, &cause)) {
                return error_set(error, "%s: %s", flag, cause.text);
            }
            if (point == NO_POINT) {
                break;
            }
            if (point == PASS || taken[point]) {
                return error_set(error, "%s: %s is %s", flag, point_name(point).text,
                                 point == PASS ? "not a stone" : "given twice");
            }
            taken[point] = true;
            node_add_value(tree->root, colour == BLACK ? "AB" : "AW", point, NULL);
        }
    }
    return true;
}

static bool go_to_move(Source *source, const char *text, Error *error) {
    int length = node_move_number(tree_end(source->tree));
    int64_t move = length;
    if (text && !(text_to_integer(text, &move) && move >= -length && move <= length)) {
        return error_set(error, "move must be from %d to %d in this game, not '%.20s'", -length, length,
                         text);
    }
    source->node = tree_after(source->tree, (int)(move < 0 ? length + move : move));
    return true;
}

static bool set_side(Source *source, const char *side, Error *error) {
    Colour colour = BLACK;
    if (!colour_parse(side, &colour)) {
        return error_set(error, "side must be black or white, not '%.20s'", side);
    }
    node_state_side(source->node, colour);
    return true;
}

static bool holds(const Stones *stones, Point point) {
    for (int i = 0; i < stones->count; i++) {
        if (stones->list[i].point == point) {
            return true;
        }
    }
    return false;
}

// Typed moves follow the record's variations where it has them.
static bool play(Source *source, const char *moves, Error *error) {
    Stones stones;
    stones_at(&stones, source->node);
    for (;;) {
        Point move = NO_POINT;
        Error cause;
        if (!move_list_take(&moves, source->tree, &move, &cause)) {
            return error_set(error, "move %d: %s", stones.moves + 1, cause.text);
        }
        if (move == NO_POINT) {
            return true;
        }
        if (holds(&stones, move)) {
            return error_set(error, "move %d: %s is occupied", stones.moves + 1, point_name(move).text);
        }
        Node *child = node_find_child(source->node, move);
        source->node =
            child && child->colour == stones.side ? child : node_add(source->node, move, stones.side);
        source->typed_moves++;
        stones_apply(&stones, source->node);
    }
}

static bool play_operands(Source *source, const TextList *operands, Error *error) {
    bool ok = true;
    for (int i = source->path != NULL; ok && operands && i < operands->count; i++) {
        ok = play(source, operands->items[i], error);
    }
    return ok;
}

// --side is for the set-up if there is one, and else for the position that all the rest leads to.
static bool open_typed(Source *source, const SourceSettings *settings, const TextList *operands,
                       Error *error) {
    if (settings->game) {
        return error_set(error, "--game needs a file");
    }
    source->tree = reading_add_game(&source->reading);
    source->node = source->tree->root;
    return set_up(source->tree, settings, error) &&
           (!settings->side || !node_sets_up(source->node) || set_side(source, settings->side, error)) &&
           play_operands(source, operands, error) && go_to_move(source, settings->move, error);
}

bool source_open(Source *source, const SourceSettings *settings, const TextList *operands, Error *error) {
    *source = (Source){0};
    if (operands && operands->count > 0 && source_names_a_file(operands->items[0])) {
        source->path = operands->items[0];
    }
    bool ok =
        source_start_reading(settings, &source->reading, error) &&
        (source->path ? open_file(source, settings, error) && go_to_move(source, settings->move, error) &&
                            play_operands(source, operands, error)
                      : open_typed(source, settings, operands, error));
    if (!ok || (settings->side && !settings->black && !settings->white &&
                !set_side(source, settings->side, error))) {
        return false;
    }
    const GameTree *tree = source->tree;
    source->board = heap_require(board_create(tree->rule, tree->width, tree->height));
    source->result = tree_position(tree, source->node, source->board);
    return true;
}

void source_close(Source *source) {
    board_destroy(source->board);
    reading_free(&source->reading);
    *source = (Source){0};
}

bool source_require_unfinished(const Source *source, Error *error) {
    static const char *const endings[] = {[RESULT_BLACK_WINS] = "Black has won",
                                          [RESULT_WHITE_WINS] = "White has won",
                                          [RESULT_DRAW] = "the board is full"};
    return source->result == RESULT_UNKNOWN ||
           error_set(error, "the game is over: %s%s", endings[source->result],
                     node_move_number(source->node) > 0 ? "; --move chooses an earlier position" : "");
}

void source_add_help(Buffer *out) {
    buffer_add(out,
               "\nA position is a list of moves such as h8 i9 j10, the stones of --black and --white, or a\n"
               "record: ");
    format_list_readable(out);
    buffer_add(out, ", or - for standard input.\nMoves after a record or the stones play on from there.\n");
}
