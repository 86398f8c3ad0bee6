#include "study/analyst.h"

#include "base/heap.h"
#include "engine/foul.h"
#include "study/wording.h"

#include <stdlib.h>
#include <string.h>

// For each step of a line that is known to win.
enum { FOLLOWING_NODES = 10000 };

Analyst *analyst_create(const Options *options, Error *error) {
    Analyst *analyst = heap_allocate(1, sizeof *analyst);
    analyst->options = *options;
    analyst->player = player_create(options, error);
    if (!analyst->player ||
        !player_check_weights(analyst->player, options, rule_from_bits((int)options->rule), error)) {
        player_destroy(analyst->player);
        free(analyst);
        return NULL;
    }
    analyst->prover = heap_require(prover_create());
    return analyst;
}

void analyst_destroy(Analyst *analyst) {
    if (analyst) {
        prover_destroy(analyst->prover);
        player_destroy(analyst->player);
        free(analyst);
    }
}

bool analyst_is_stopped(const Analyst *analyst) {
    return analyst->should_stop && analyst->should_stop(analyst->context);
}

// The search ends a line as soon as its result is certain, which is too soon for a reader.
static void follow_to_five(Analyst *analyst, Board *board, SearchResult *result) {
    if (!score_is_decisive(result->score)) {
        return;
    }
    SearchLimits limits = analyst->options.limits;
    limits.max_node = FOLLOWING_NODES;
    limits.max_depth = 0;
    limits.timeout_turn = limits.time_left = UNLIMITED_TIME;
    const int root_ply = board->ply;
    const int plies = score_plies(result->score);
    for (int i = 0; i < min_int(plies, MAX_PLY); i++) {
        if (i == result->line_length) {
            SearchResult next = player_search(analyst->player, board, &limits, NULL);
            bool attacks = score_is_win(result->score) == (i % 2 == 0);
            bool keeps_promise = score_is_win(next.score) && score_plies(next.score) <= plies - i;
            if (next.move == NO_POINT || !board_is_legal(board, next.move) || (attacks && !keeps_promise)) {
                break;
            }
            result->line[result->line_length++] = (int16_t)next.move;
        }
        if (board_wins(board, result->line[i], board->side)) {
            break;
        }
        board_play(board, result->line[i]);
    }
    board_undo_to(board, root_ply);
}

typedef struct {
    const Analyst *analyst;
    LinesQuestion question;
    LinesCallback *on_lines;
} Inquiry;

static bool inquiry_is_stopped(void *context) {
    return analyst_is_stopped(((Inquiry *)context)->analyst);
}

static void pass_lines_on(void *context, LineList list) {
    const Inquiry *inquiry = context;
    const Analyst *analyst = inquiry->analyst;
    MultiPv lines = {min_int(list.count, MAX_LINES), list.nodes, list.elapsed_us, .lines = {{0}}};
    memcpy(lines.lines, list.lines, (size_t)lines.count * sizeof *list.lines);
    if (analyst->book) {
        analyst->book->consult(analyst, &inquiry->question, false, &lines);
    }
    inquiry->on_lines(analyst->context, multi_pv_list(&lines));
}

static void find_lines(Analyst *analyst, Board *board, int wanted, const PointSet *excluded,
                       LinesCallback *on_lines, MultiPv *lines) {
    Inquiry inquiry = {analyst, {board, excluded, wanted}, on_lines};
    SearchHooks hooks = {.excluded = excluded,
                         .context = &inquiry,
                         .should_stop = inquiry_is_stopped,
                         .on_lines = on_lines ? pass_lines_on : NULL};
    multi_pv_search(analyst->player, board, &analyst->options.limits, wanted, &hooks, lines);
    if (analyst->book) {
        analyst->book->consult(analyst, &inquiry.question, true, lines);
    }
    for (int i = 0; i < lines->count; i++) {
        follow_to_five(analyst, board, &lines->lines[i]);
    }
}

void analyst_find_lines(Analyst *analyst, Board *board, int wanted, LinesCallback *on_lines, MultiPv *lines) {
    find_lines(analyst, board, wanted, NULL, on_lines, lines);
}

static SearchResult find_one(Analyst *analyst, Board *board, const PointSet *excluded) {
    MultiPv lines;
    find_lines(analyst, board, 1, excluded, NULL, &lines);
    return lines.count ? lines.lines[0] : (SearchResult){.move = NO_POINT};
}

SearchResult analyst_find_best(Analyst *analyst, Board *board, Point excluded) {
    PointSet set = {0};
    set_add(&set, excluded);
    return find_one(analyst, board, excluded > PASS ? &set : NULL);
}

SearchResult analyst_try(Analyst *analyst, Board *board, Point move) {
    PointSet others = {0};
    set_add(&others, move);
    set_invert(&others);
    return find_one(analyst, board, &others);
}

SearchResult analyst_prove(Analyst *analyst, Board *board, ProofKind kind, uint64_t max_nodes) {
    Proof proof;
    ProofBudget budget = {
        .max_nodes = max_nodes, .should_stop = analyst->should_stop, .context = analyst->context};
    prover_solve(analyst->prover, board, kind, &budget, &proof);
    SearchResult result = {.move = NO_POINT, .nodes = proof.nodes};
    if (proof.outcome == PROOF_WON) {
        result.move = proof.line.points[0];
        result.score = SCORE_WIN - proof.plies;
        result.line_length = min_int(proof.line.count, MAX_PLY);
        memcpy(result.line, proof.line.points, result.line_length * sizeof *result.line);
        follow_to_five(analyst, board, &result);
    }
    return result;
}

void policy_write(JsonWriter *writer, const char *key, const Policy *policy) {
    json_begin_array(writer, key);
    for (int i = 0; i < policy->moves.count; i++) {
        json_begin_object(writer, NULL);
        json_write_point(writer, "move", policy->moves.points[i]);
        json_write_real(writer, "chance", policy->chances[i]);
        json_end_object(writer);
    }
    json_end_array(writer);
}
