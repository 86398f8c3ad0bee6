// Games to and from the bytes of a record, and the check of a proof.
#include "base/heap.h"
#include "library/game.h"
#include "record/diagram/diagram.h"
#include "record/formats/format.h"
#include "record/move_path.h"
#include "record/proof/verify.h"

#include <string.h>

typedef struct {
    const void *bytes;
    size_t size;
    SenteReading wishes;
    int only_game;
    bool (*take)(void *context, SenteGame *game);
    void *context;
} Source;

static bool read_source(const Source *source, Reading *reading, SenteError *error) {
    const SenteReading *wishes = &source->wishes;
    *reading = (Reading){.rule_given = wishes->rule,
                         .width = wishes->size,
                         .height = wishes->size,
                         .encoding = wishes->encoding,
                         .encoding_given = wishes->encoding,
                         .encoding_setting = "the encoding argument",
                         .only_game = source->only_game};
    if (!require(source->bytes, "the record", error) ||
        (wishes->rule && !rule_import(wishes->rule, &reading->rule, error))) {
        return false;
    }
    if (wishes->size && (wishes->size < MIN_SIDE || wishes->size > MAX_SIDE)) {
        return report(error, SENTE_BAD_ARGUMENT, "the size must be from %d to %d", MIN_SIDE, MAX_SIDE);
    }
    if (source->size > MAX_RECORD_BYTES) {
        return report(error, SENTE_BAD_RECORD, "the record is larger than the limit of %d MiB",
                      MAX_RECORD_BYTES >> 20);
    }
    Buffer content = {0};
    Error cause;
    buffer_add_bytes(&content, source->bytes, source->size);
    bool ok = format_read(&content, wishes->name ? wishes->name : "", reading, &cause);
    buffer_free(&content);
    return ok || report(error, SENTE_BAD_RECORD, "cannot read the record: %s", cause.text);
}

static bool require_rule(const GameTree *tree, SenteError *error) {
    return tree_rule_status(tree) != RULE_UNRECOGNISED ||
           report(error, SENTE_BAD_RECORD, "the record's rule \"%.60s\" is not known; give one",
                  tree_rule_words(tree));
}

static bool copy_tags(SenteGame *game, const Node *root, SenteError *error) {
    for (const Property *property = root->properties; property; property = property->next) {
        if (tag_is_allowed(property->name) &&
            !sente_game_set_tag(game, property->name, node_text(root, property->name), error)) {
            return false;
        }
    }
    return true;
}

// The main line, up to where the rule ends the game. legality_check has noted any play beyond that.
static bool follow(SenteGame *game, const GameTree *tree, Board *scratch, SenteError *error) {
    MovePath path;
    Stones stones;
    move_path_find(&path, tree, tree_end(tree), scratch);
    stones_at(&stones, path.start);
    stones.side = scratch->side;
    bool ok = game_set_up(game, &stones, error);
    for (int i = 0; ok && i < path.length && game->result == RESULT_UNKNOWN; i++) {
        ok = game_advance(game, path.moves[i], error);
    }
    return ok && copy_tags(game, tree->root, error);
}

static void release_game(void *game) {
    sente_game_destroy(game);
}

static SenteGame *game_from_tree(const GameTree *tree, Board *scratch, SenteError *error) {
    SenteGame *game = sente_game_create(rule_name(tree->rule), tree->width, tree->height, error);
    heap_push_cleanup(release_game, game);
    bool ok = game && follow(game, tree, scratch, error);
    heap_pop_cleanup();
    if (!ok) {
        sente_game_destroy(game);
        return NULL;
    }
    return game;
}

static bool check_rules(Reading *reading, int count, SenteError *error) {
    bool assumed = false;
    for (const GameTree *tree = reading->collection.games; count-- > 0; tree++) {
        if (!require_rule(tree, error)) {
            return false;
        }
        assumed |= !tree->rule_known;
    }
    if (assumed) {
        notes_add(&reading->notes, "the record states no rule, so freestyle is assumed");
    }
    return true;
}

static bool read_games(void *context, SenteError *error) {
    const Source *source = context;
    Reading reading;
    bool ok = read_source(source, &reading, error);
    int count = source->only_game ? 1 : reading.collection.count;
    ok = ok && check_rules(&reading, count, error);
    Board *scratch = ok ? reading_borrow_board() : NULL;
    for (int i = 0; ok && i < count; i++) {
        SenteGame *game = game_from_tree(&reading.collection.games[i], scratch, error);
        ok = game;
        if (ok && !source->take(source->context, game)) {
            break;
        }
    }
    reading_return_board(scratch);
    ok = ok && report_notes(error, &reading.notes);
    reading_free(&reading);
    return ok;
}

bool sente_games_read(const void *bytes, size_t size, const SenteReading *reading,
                      bool (*take)(void *context, SenteGame *game), void *context, SenteError *error) {
    if (!take) {
        return require(NULL, "the callback", error);
    }
    return guard(read_games, &(Source){bytes, size, reading ? *reading : (SenteReading){0}, 0, take, context},
                 error);
}

static bool keep(void *context, SenteGame *game) {
    *(SenteGame **)context = game;
    return false;
}

SenteGame *sente_game_read(const void *bytes, size_t size, const SenteReading *reading, SenteError *error) {
    SenteGame *game = NULL;
    guard(read_games, &(Source){bytes, size, reading ? *reading : (SenteReading){0}, 1, keep, &game}, error);
    return game;
}

static GameTree tree_from_game(const SenteGame *game) {
    const Board *board = game->board;
    GameTree tree = tree_create(board->rule, board->width, board->height);
    Stones stones;
    game_stones(game, game->start_ply, &stones);
    for (const Stone *stone = stones.list; stone < stones.list + stones.count; stone++) {
        node_add_value(tree.root, stone->colour == BLACK ? "AB" : "AW", stone->point, NULL);
    }
    if (game->start_ply > 0) {
        node_state_side(tree.root, stones.side);
    }
    Node *node = tree.root;
    for (int ply = game->start_ply; ply < board->ply; ply++) {
        node = node_add(node, board->history[ply].point, board->history[ply].stone);
    }
    tree_set_result(&tree, game->result);
    for (const Tag *tag = game->tags; tag; tag = tag->next) {
        if (*tag->text) {
            node_set_text(tree.root, tag->name, tag->text);
        }
    }
    return tree;
}

typedef struct {
    const SenteGame *game;
    const char *format;
    char *text;
} Target;

static bool write_game(void *context, SenteError *error) {
    Target *target = context;
    Format format = format_named(target->format);
    bool is_diagram = text_equals(target->format, "diagram");
    if (!is_diagram && !format_is_text(format)) {
        return report(error, SENTE_BAD_ARGUMENT,
                      "the format must be sgf, psq, json, txt, svg or diagram, not \"%.40s\"",
                      target->format);
    }
    GameTree tree = tree_from_game(target->game);
    Buffer out = {0};
    Notes losses = {0};
    if (is_diagram) {
        Diagram diagram;
        diagram_from_node(&diagram, &tree, tree_end(&tree));
        diagram_mark_forbidden(&diagram, target->game->board);
        diagram_write_text(&diagram, false, &out);
    } else {
        format_write(format, &tree, 1, &out, &losses);
    }
    target->text = export_text(buffer_text(&out));
    // Nobody expects a picture to hold a whole game.
    report_notes(error, format == FORMAT_SVG ? &(Notes){0} : &losses);
    notes_free(&losses);
    buffer_free(&out);
    tree_free(&tree);
    return true;
}

char *sente_game_write(const SenteGame *game, const char *format, SenteError *error) {
    Target target = {game, format, NULL};
    if (require(game, "the game", error) && require(format, "the format", error)) {
        guard(write_game, &target, error);
    }
    return target.text;
}

static bool check_tree(const GameTree *tree, SenteError *error) {
    Verdict verdict = verify_proof(tree);
    if (verdict.kind == VERDICT_TOO_COSTLY) {
        report(error, SENTE_BAD_RECORD, "the proof is too costly to check");
    } else if (verdict.kind == VERDICT_HOLE) {
        report(error, SENTE_BAD_RECORD, "the proof has a hole %s%s: %s",
               verdict.line.length ? "after " : "at its start", buffer_text(&verdict.line), verdict.cause);
    }
    buffer_free(&verdict.line);
    return verdict.kind == VERDICT_WHOLE;
}

static bool check_proofs(void *source, SenteError *error) {
    Reading reading;
    bool ok = read_source(source, &reading, error) && check_rules(&reading, reading.collection.count, error);
    for (int i = 0; ok && i < reading.collection.count; i++) {
        ok = check_tree(&reading.collection.games[i], error);
    }
    // What is left after a move was cut, or under a guessed rule, is not the proof that was given.
    ok = ok && (reading.notes.count == 0
                    ? report_success(error)
                    : report(error, SENTE_BAD_RECORD, "%.*s", (int)strcspn(reading.notes.lines.bytes, "\n"),
                             reading.notes.lines.bytes));
    reading_free(&reading);
    return ok;
}

bool sente_proof_check(const void *bytes, size_t size, SenteError *error) {
    return guard(check_proofs, &(Source){.bytes = bytes, .size = size}, error);
}
