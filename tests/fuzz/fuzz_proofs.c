// The check of a proof, on any game tree that can be read, and on any text as version 2.
#include "base/heap.h"
#include "record/formats/format.h"
#include "record/proof/verify.h"
#include "record/stones.h"
#include "tests/fuzz/support.h"
#include "tools/verify/steps.h"

// No proof can start from a game that the defender has already won.
static void check_whole(const GameTree *tree, Colour attacker) {
    Board *board = heap_require(board_create(tree->rule, tree->width, tree->height));
    require(tree_position(tree, tree->root, board) != result_win_for(attacker == BLACK ? WHITE : BLACK));
    board_destroy(board);
}

static void check_steps(Buffer *content) {
    FILE *file = fmemopen(buffer_text(content), content->length + 1, "rb");
    Buffer start = {0};
    StepsVerdict steps = {0};
    Error error = {""};
    if (steps_recognise(file, &start) &&
        fuzz_verdict(steps_verify(file, &start, NULL, &steps, &error), &error)) {
        require(steps.verdict.kind == VERDICT_WHOLE ? steps.plies > 0 : *steps.verdict.cause);
    }
    steps_verdict_free(&steps);
    buffer_free(&start);
    fclose(file);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Buffer content = {0};
    Reading reading = {0};
    Error error;
    buffer_add_bytes(&content, data, size);
    check_steps(&content);
    if (format_read(&content, "proof.sgf", &reading, &error)) {
        Verdict verdict = verify_proof(reading.collection.games);
        if (verdict.kind == VERDICT_WHOLE) {
            check_whole(reading.collection.games, verdict.attacker);
        }
        require(verdict.kind != VERDICT_HOLE || *verdict.cause);
        buffer_free(&verdict.line);
    }
    reading_free(&reading);
    buffer_free(&content);
    return 0;
}
