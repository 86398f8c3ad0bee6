#include "record/proof/lemma_check.h"

#include "base/heap.h"
#include "engine/notation.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

void lemma_checker_start(LemmaChecker *checker, const ProofBoard *empty, LemmaSource *source, void *context) {
    *checker = (LemmaChecker){.board = *empty, .source = source, .context = context};
    checker->zones = heap_allocate((size_t)empty->width * empty->height + 2, sizeof *checker->zones);
}

void lemma_checker_free(LemmaChecker *checker) {
    heap_free(checker->zones);
    buffer_free(&checker->line);
}

// For a failure whose cause has been set.
static StepResult hole(LemmaChecker *checker) {
    for (int i = 0; i < checker->length; i++) {
        buffer_print(&checker->line, "%s%s", i ? " " : "", point_name(checker->moves_played[i]).text);
    }
    return STEP_HAS_HOLE;
}

static StepResult expected(LemmaChecker *checker, const char *what) {
    if (*checker->next) {
        error_set(&checker->cause, "expected %s, not \"%.12s\"", what, checker->next);
    } else {
        error_set(&checker->cause, "the line ends before %s", what);
    }
    return STEP_UNREADABLE;
}

static char peek(LemmaChecker *checker) {
    while (*checker->next == ' ' || *checker->next == ',' || *checker->next == '\t') {
        checker->next++;
    }
    return *checker->next;
}

static bool take(LemmaChecker *checker, const char *word) {
    bool found = peek(checker) == *word && strncmp(checker->next, word, strlen(word)) == 0;
    checker->next += found ? strlen(word) : 0;
    return found;
}

static bool take_number(LemmaChecker *checker, uint64_t *number) {
    const char *start = checker->next;
    for (*number = 0; isdigit((unsigned char)*checker->next) && *number < UINT64_MAX / 10; checker->next++) {
        *number = 10 * *number + (uint64_t)(*checker->next - '0');
    }
    return checker->next > start && !isdigit((unsigned char)*checker->next);
}

static StepResult take_empty_point(LemmaChecker *checker, Point *point) {
    peek(checker);
    if (!notation_read_point(&checker->next, point)) {
        return expected(checker, "a point such as h8");
    }
    Colour content = checker->board.grid.at[*point];
    if (content != EMPTY) {
        error_set(&checker->cause, "%s is %s", point_name(*point).text,
                  content == WALL ? "off the board" : "occupied");
        return hole(checker);
    }
    return STEP_HOLDS;
}

static void play(LemmaChecker *checker, Point move, Colour colour) {
    checker->moves_played[checker->length++] = (int16_t)move;
    proof_board_set(&checker->board, move, colour);
}

static void undo(LemmaChecker *checker) {
    proof_board_set(&checker->board, checker->moves_played[--checker->length], EMPTY);
}

// Out of line, to keep the lemma off the stack of the recursion.
__attribute__((noinline)) static StepResult check_reference(LemmaChecker *checker, Relevance *zone) {
    const ProofBoard *board = &checker->board;
    uint64_t name = 0;
    uint64_t symmetry = 0;
    if (!take_number(checker, &name)) {
        return expected(checker, "a lemma's number");
    }
    if (take(checker, "/") && (!take_number(checker, &symmetry) ||
                               symmetry >= (uint64_t)symmetry_count(board->width, board->height))) {
        error_set(&checker->cause, "expected a symmetry from 0 to %d after \"/\"",
                  symmetry_count(board->width, board->height) - 1);
        return STEP_UNREADABLE;
    }
    Lemma lemma;
    if (!checker->source(checker->context, name, &lemma)) {
        error_set(&checker->cause, "lemma %" PRIu64 " has not been proven", name);
        return hole(checker);
    }
    if (!relevance_from_lemma(zone, board, &lemma, (Symmetry)symmetry)) {
        error_set(&checker->cause, "lemma %" PRIu64 " does not hold for this position", name);
        return hole(checker);
    }
    return STEP_HOLDS;
}

// Both leave their result in `zone`, and use the zones after it.
static StepResult check_defences(LemmaChecker *checker, Relevance *zone);

static StepResult check_attack(LemmaChecker *checker, Relevance *zone) {
    ProofBoard *board = &checker->board;
    if (take(checker, "#")) {
        return check_reference(checker, zone);
    }
    Point move = NO_POINT;
    StepResult result = take_empty_point(checker, &move);
    if (result != STEP_HOLDS) {
        return result;
    }
    checker->moves++;
    if (grid_winning_step(&board->grid, move, board->attacker)) {
        relevance_of_five(zone, board, move);
        return STEP_HOLDS;
    }
    if (!grid_allows(&board->grid, move, board->attacker)) {
        error_set(&checker->cause, "%s's %s is forbidden", side_name(board->attacker), point_name(move).text);
        return hole(checker);
    }
    play(checker, move, board->attacker);
    if (!take(checker, "(")) {
        error_set(&checker->cause, "the line ends before %s has won", side_name(board->attacker));
        return hole(checker);
    }
    result = check_defences(checker, zone);
    undo(checker);
    relevance_add_attack(zone, board, move);
    return result;
}

static StepResult check_defences(LemmaChecker *checker, Relevance *zone) {
    ProofBoard *board = &checker->board;
    PointSet open;
    Point five = relevance_start_defence(zone, board, &open);
    if (five != NO_POINT) {
        error_set(&checker->cause, "%s wins at %s", side_name(board->defender), point_name(five).text);
        return hole(checker);
    }
    while (!take(checker, ")")) {
        Point move = PASS;
        StepResult result = take(checker, "pass") ? STEP_HOLDS : take_empty_point(checker, &move);
        if (result != STEP_HOLDS) {
            return result;
        }
        checker->moves++;
        play(checker, move, board->defender);
        result = check_attack(checker, zone + 1);
        if (result != STEP_HOLDS) {
            return result;
        }
        undo(checker);
        relevance_add_branch(zone, board, zone + 1, move, &open);
    }
    relevance_add_fouls(zone, board, &open);
    Point left = set_next(&open, PASS);
    if (left != NO_POINT || set_contains(&open, PASS)) {
        error_set(&checker->cause, "no branch beats the defence %s", point_name(left ? left : PASS).text);
        return hole(checker);
    }
    return STEP_HOLDS;
}

static StepResult set_up(LemmaChecker *checker, Colour colour) {
    ProofBoard *board = &checker->board;
    if (!take(checker, "[")) {
        return expected(checker,
                        colour == BLACK ? "Black's stones in brackets" : "White's stones in brackets");
    }
    while (!take(checker, "]")) {
        Point point = NO_POINT;
        StepResult result = take_empty_point(checker, &point);
        if (result != STEP_HOLDS) {
            return result;
        }
        proof_board_set(board, point, colour);
    }
    return STEP_HOLDS;
}

static bool is_over(const ProofBoard *board, Colour winner) {
    for (Point stone = NO_POINT; (stone = set_next(&board->stones[winner], stone));) {
        if (grid_winning_step(&board->grid, stone, winner)) {
            return true;
        }
    }
    return false;
}

StepResult lemma_check(LemmaChecker *checker, const char *text, Lemma *proven) {
    ProofBoard *board = &checker->board;
    proof_board_start(board, board->grid.rule, board->width, board->height, board->attacker);
    buffer_clear(&checker->line);
    checker->length = 0;
    checker->next = text;
    StepResult result = set_up(checker, BLACK);
    result = result == STEP_HOLDS ? set_up(checker, WHITE) : result;
    if (result != STEP_HOLDS) {
        return result;
    }
    if (is_over(board, BLACK) || is_over(board, WHITE)) {
        error_set(&checker->cause, "the game is over before the proof starts");
        return hole(checker);
    }
    checker->side = take(checker, "(") ? board->defender : board->attacker;
    Point move = NO_POINT;
    if (checker->side == board->attacker) {
        notation_read_point(&(const char *){checker->next}, &move);
    }
    result = (checker->side == board->attacker ? check_attack : check_defences)(checker, checker->zones);
    if (result != STEP_HOLDS) {
        return result;
    }
    *proven = (Lemma){{board->stones[BLACK], board->stones[WHITE]}, move, checker->zones[0]};
    return peek(checker) ? expected(checker, "the end of the line") : STEP_HOLDS;
}

void proof_board_write(const ProofBoard *board, Buffer *text) {
    for (Colour colour = BLACK; colour <= WHITE; colour++) {
        buffer_add(text, colour == BLACK ? "[" : " [");
        const char *separator = "";
        for (Point stone = NO_POINT; (stone = set_next(&board->stones[colour], stone)); separator = " ") {
            buffer_add(text, separator);
            buffer_add(text, point_name(stone).text);
        }
        buffer_add_char(text, ']');
    }
}
