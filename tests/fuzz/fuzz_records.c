// Game records of every format. The input's length picks the file's name.
#include "base/heap.h"
#include "base/utf8.h"
#include "record/diagram/diagram.h"
#include "record/formats/format.h"
#include "record/formats/game_json.h"
#include "record/formats/move_list.h"
#include "record/formats/npy.h"
#include "record/formats/psq.h"
#include "record/formats/sgf.h"
#include "record/stones.h"
#include "tests/fuzz/support.h"

#include <stdlib.h>
#include <string.h>

// Nothing in a record may reach a terminal as an escape sequence.
static void check_printable(const char *text) {
    for (; *text; text += utf8_length(text)) {
        require(utf8_length(text) > 0 && (*text == '\n' || (unsigned char)*text >= ' '));
    }
}

static void try_drawing(const GameTree *tree) {
    Board *board = heap_require(board_create(tree->rule, tree->width, tree->height));
    Diagram *diagram = heap_allocate(1, sizeof *diagram);
    Buffer text = {0};
    tree_position(tree, tree_end(tree), board);
    diagram_from_node(diagram, tree, tree_end(tree));
    diagram_mark_forbidden(diagram, board);
    diagram_write_text(diagram, false, &text);
    diagram_write_svg(diagram, &text);
    check_printable(buffer_text(&text));
    require(!strstr(buffer_text(&text), "<script"));
    buffer_free(&text);
    free(diagram);
    board_destroy(board);
}

static int count_moves(const GameTree *tree) {
    int count = 0;
    for (const Node *node = tree->root; node; node = node_next(node)) {
        count += node->move != NO_POINT;
    }
    return count;
}

// Reads what was written, and empties it. Returns the number of moves.
static int read_back(Buffer *written, const char *name) {
    Reading again = {0};
    Error error;
    require(format_read(written, name, &again, &error) && again.collection.count == 1);
    int moves = count_moves(again.collection.games);
    reading_free(&again);
    buffer_clear(written);
    return moves;
}

// SGF and JSON keep every move.
static void try_writing(const GameTree *tree) {
    Buffer written = {0};
    sgf_write_tree(tree, &written);
    require(read_back(&written, "again.sgf") == count_moves(tree));
    game_json_write(tree, 1, &written);
    require(read_back(&written, "again.json") == count_moves(tree));
    psq_write_tree(tree, &written);
    read_back(&written, "again.psq");
    npy_write(tree, &written);
    require(npy_matches(&written, tree));
    move_list_write(tree, NULL, &written);
    buffer_free(&written);
}

static void try_reading(const uint8_t *data, size_t size, const char *name) {
    Buffer content = {0};
    Reading reading = {0};
    Error error = {""};
    buffer_add_bytes(&content, data, size);
    if (fuzz_verdict(format_read(&content, name, &reading, &error), &error)) {
        require(reading.collection.count > 0);
        // The last game is the one that the end of the input can cut short.
        const GameTree *tree = &reading.collection.games[reading.collection.count - 1];
        try_drawing(tree);
        try_writing(tree);
    }
    check_printable(buffer_text(&reading.notes.lines));
    reading_free(&reading);
    buffer_free(&content);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char *const written[] = {"game", "game.sgf", "0_1_2_1.psq", "game.txt", "game.json"};
    static const char *const only_read[] = {"game.pos", "game.rec", "game.sav", "game.tsv"};
    try_reading(data, size, written[size % (sizeof written / sizeof *written)]);
    try_reading(data, size, only_read[size % (sizeof only_read / sizeof *only_read)]);
    return 0;
}
