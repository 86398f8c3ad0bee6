// Move lists, stones given by flags, and opening files. The input's length picks the rule and the size.
#include "base/heap.h"
#include "engine/notation.h"
#include "tests/fuzz/support.h"
#include "tools/openings/list.h"
#include "tools/position/source.h"

#include <stdlib.h>

// The moves that were played, even before an error, read back from their names.
static void try_moves(const char *text, Rule rule, int side) {
    Board *board = heap_require(board_create(rule, side, side));
    Error error = {""};
    fuzz_verdict(notation_play(board, text, &error), &error);
    Buffer names = {0};
    for (int ply = 0; ply < board->ply; ply++) {
        buffer_print(&names, "%s ", point_name(board->history[ply].point).text);
    }
    uint64_t hash = board->hash;
    board_reset(board, rule, side, side);
    require(notation_play(board, buffer_text(&names), &error) && board->hash == hash);
    buffer_free(&names);
    board_destroy(board);
}

// Each line is the value of one flag.
static void try_stones(const char *text) {
    SourceSettings settings = {0};
    const char **values[] = {&settings.black, &settings.white, &settings.side,
                             &settings.size,  &settings.rule,  &settings.move};
    char *lines = heap_copy_text(text);
    char *rest = lines;
    for (size_t i = 0; i < sizeof values / sizeof *values && *rest; i++) {
        const char *line = take_line(&rest);
        *values[i] = *line ? line : NULL;
    }
    Source source;
    Error error = {""};
    if (fuzz_verdict(source_open(&source, &settings, NULL, &error), &error)) {
        require(source.board->width == source.tree->width && source.board->rule == source.tree->rule);
    }
    source_close(&source);
    free(lines);
}

static void check_rewritten(const OpeningList *list, OpeningNotation notation, Rule rule, int side) {
    OpeningList again = {0};
    Buffer text = {0};
    Error error;
    opening_list_format(list, notation, side, &text);
    require(opening_list_parse(&again, buffer_text(&text), rule, side, &error));
    require(opening_list_equals(list, &again));
    opening_list_free(&again);
    buffer_free(&text);
}

static void try_openings(char *text, Rule rule, int side) {
    OpeningList list = {0};
    Error error = {""};
    if (fuzz_verdict(opening_list_parse(&list, text, rule, side, &error), &error)) {
        check_rewritten(&list, NOTATION_LETTERS, rule, side);
        check_rewritten(&list, NOTATION_OFFSETS, rule, side);
    }
    opening_list_free(&list);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const int sides[] = {15, MIN_SIDE, 20, MAX_SIDE};
    Rule rule = ALL_RULES[size % RULE_COUNT];
    int side = sides[size % (sizeof sides / sizeof *sides)];
    char *text = fuzz_text(data, size);
    if (text) {
        try_moves(text, rule, side);
        try_stones(text);
        try_openings(text, rule, side);
    }
    free(text);
    return 0;
}
