#include "protocol/request.h"

#include "base/platform.h"
#include "engine/winner.h"
#include "player/balance.h"
#include "player/budget.h"
#include "player/defences.h"
#include "player/multi_pv.h"
#include "player/opening.h"
#include "protocol/book.h"
#include "protocol/display.h"

#include <stdlib.h>

typedef struct {
    Brain *brain;
    const Board *board;
    SearchLimits limits;
    PointSet blocked;
    SearchHooks hooks;
    Display display;
    Output muted;
} Request;

static bool answer_is_due(void *context) {
    Request *request = context;
    Input *input = request->brain->input;
    return input_asks_to_stop(input) || (input_is_deaf(input) && !time_has_limit(&request->limits));
}

static void show_iteration(void *context, const SearchResult *result) {
    display_progress(&((Request *)context)->display, result);
}

static void show_lines(void *context, LineList list) {
    display_round(&((Request *)context)->display, list.lines, list.count, list.elapsed_us);
}

static void show_defence(void *context, Point move, const SearchResult *line) {
    display_trial(&((Request *)context)->display, move, line);
}

static void discard_line(void *context, const char *line, size_t length) {
    (void)context;
    (void)line;
    (void)length;
}

// A manager that asks still gets its move, but a score would pretend that the game goes on.
static void mute_if_over(Request *request) {
    Colour winner = board_winner(request->board);
    if (winner != EMPTY) {
        output_line(&request->brain->output, "MESSAGE the game is over: %s has five",
                    winner == request->board->side ? "the side to move" : "the opponent");
        request->muted = (Output){.channel.write = discard_line};
        request->display.output = &request->muted;
    }
}

static void open_request(Request *request, Brain *brain, const Position *position, int64_t asked_us) {
    brain_check_weights(brain);
    brain_report_complaints(brain);
    brain->position = *position;
    // A request that queued behind another gets its full time.
    int64_t start_us = asked_us > brain->last_move_us ? asked_us : brain->last_move_us;
    *request = (Request){
        .brain = brain,
        .board = brain_board(brain),
        .limits = brain_prepare(brain),
        .hooks = {.start_us = start_us,
                  .should_stop = answer_is_due,
                  .on_iteration = show_iteration,
                  .on_lines = show_lines,
                  .on_move = show_defence,
                  .context = request},
        .display = {.output = &brain->output},
    };
    mute_if_over(request);
    BlockedMoves blocked = blocklist_find(&brain->blocklist, request->board, &request->blocked);
    request->hooks.excluded = blocked == SOME_BLOCKED ? &request->blocked : NULL;
    if (blocked == ALL_BLOCKED) {
        output_line(&brain->output, "MESSAGE every legal move is blocked, so the blocks are ignored");
    }
}

static bool open_for_move(Request *request, Brain *brain, Position position, int64_t asked_us, Error *error) {
    if (position_is_full(&position)) {
        error_set(error, "the board is full: there is no move to make");
        return false;
    }
    if (position.to_move != OWNER_BRAIN) {
        position_swap_sides(&position);
    }
    open_request(request, brain, &position, asked_us);
    return true;
}

// The manager may freeze the process as soon as it has the answer, so the clock is read first.
static void charge(Request *request) {
    Brain *brain = request->brain;
    brain->last_move_us = platform_now_us();
    brain->spent_us += brain->last_move_us - request->hooks.start_us - 1000 * request->limits.time_increment;
    brain->fresh_set_up = brain->shares_turn = false;
}

// Reports the search and plays the first `stones` of its line. Only the answer remains to be printed.
static void close_request(Request *request, const SearchResult *result, int stones) {
    Brain *brain = request->brain;
    output_report(request->display.output, result);
    charge(request);
    brain->may_ponder = stones == 1 && !board_wins(request->board, result->move, request->board->side);
    for (int i = 0; i < stones; i++) {
        position_put(&brain->position, result->line[i], brain->position.to_move);
    }
}

static bool answer_with(Request *request, const SearchResult *result, int stones) {
    close_request(request, result, stones);
    output_points(&request->brain->output, result->line, stones);
    return true;
}

// The answer goes first, so that the disk costs no time on the clock.
static void keep_lines(const Request *request, const SearchResult *lines, int count) {
    if (request->display.output != &request->muted) {
        brain_keep_lines(request->brain, request->board, (LineList){.lines = lines, .count = count},
                         !request->hooks.excluded);
    }
}

static bool search_and_answer(Request *request) {
    SearchResult result;
    bool is_known = brain_find_book_move(request->brain, request->board, request->hooks.excluded, &result);
    if (!is_known) {
        result = player_search(request->brain->player, request->board, &request->limits, &request->hooks);
    }
    result.line[0] = (int16_t)result.move;
    display_marks(&request->display, &result, 1);
    answer_with(request, &result, 1);
    keep_lines(request, &result, !is_known);
    return true;
}

bool request_move(Brain *brain, const Position *position, int64_t asked_us, Error *error) {
    Request request;
    Position own_turn = *position;
    own_turn.to_move = OWNER_BRAIN;
    return open_for_move(&request, brain, own_turn, asked_us, error) && search_and_answer(&request);
}

// With no line to show, as when Black has only fouls left, the request still gets its move.
static bool answer_with_best(Request *request, const SearchResult *lines, int count, uint64_t nodes) {
    if (!count) {
        return search_and_answer(request);
    }
    SearchResult best = lines[0];
    best.nodes = nodes;
    best.elapsed_us = platform_now_us() - request->hooks.start_us;
    display_table(&request->display, lines, count);
    answer_with(request, &best, 1);
    keep_lines(request, lines, count);
    return true;
}

// At the fifth move, leaves points that could all be offered together.
static void exclude_symmetric_offers(Request *request) {
    const Position *position = &request->brain->position;
    Point moves[MAX_RULED_STONES - 1];
    if (position->count != MAX_RULED_STONES - 1) {
        return;
    }
    for (int i = 0; i < position->count; i++) {
        moves[i] = position->stones[i].point;
    }
    // Of all rules, Swap2 lets four stones lie anywhere.
    OpeningState state;
    opening_start(&state, (OpeningRule){OPENING_SWAP2, 0}, position->width, position->height, &(Error){""});
    opening_follow(&state, moves, position->count, 0, NULL);
    if (!request->hooks.excluded) {
        request->blocked = (PointSet){0};
    }
    opening_exclude_images(&state, &request->blocked);
    request->hooks.excluded = &request->blocked;
}

bool request_lines(Brain *brain, int count, int64_t asked_us, Error *error) {
    Request request;
    if (!open_for_move(&request, brain, brain->position, asked_us, error)) {
        return false;
    }
    if (brain->lists_offers) {
        exclude_symmetric_offers(&request);
    }
    MultiPv lines;
    multi_pv_search(brain->player, request.board, &request.limits, count, &request.hooks, &lines);
    return answer_with_best(&request, lines.lines, lines.count, lines.nodes);
}

bool request_defences(Brain *brain, int64_t asked_us, Error *error) {
    Request request;
    if (!open_for_move(&request, brain, brain->position, asked_us, error)) {
        return false;
    }
    Defences *defences = calloc(1, sizeof *defences);
    if (!defences) {
        return search_and_answer(&request);
    }
    defences_search(brain->player, request.board, &request.limits, &request.hooks, defences);
    answer_with_best(&request, defences->lines, defences->count, defences->nodes);
    free(defences);
    return true;
}

bool request_balance(Brain *brain, int stones, int score, int64_t asked_us, Error *error) {
    Request request;
    if (!open_for_move(&request, brain, brain->position, asked_us, error)) {
        return false;
    }
    BalanceGoal goal = {stones, score, brain_draw_seed(brain)};
    SearchResult result = balance_find(brain->player, request.board, &request.limits, goal, &request.hooks);
    if (result.move == NO_POINT) {
        return search_and_answer(&request);
    }
    display_marks(&request.display, &result, 1);
    answer_with(&request, &result, stones);
    brain->fresh_set_up = brain->position.to_move == OWNER_BRAIN;
    return true;
}

bool request_swap2(Brain *brain, const Position *position, int64_t asked_us, Swap2Answer *answer,
                   Error *error) {
    if (!swap2_is_stage(position->count)) {
        return error_set(error, "Swap2 has a choice at 0, 3 or 5 stones, not at %d", position->count);
    }
    Position as_black = *position;
    position_clear(&as_black);
    for (int i = 0; i < position->count; i++) {
        position_put(&as_black, position->stones[i].point, as_black.to_move);
    }
    Request request;
    open_request(&request, brain, &as_black, asked_us);
    // The best line so far says nothing of the answer, which may be to swap.
    request.hooks.on_iteration = NULL;
    if (!swap2_answer(brain->player, request.board, &request.limits, brain_draw_seed(brain), &request.hooks,
                      answer)) {
        return error_set(error, "out of memory");
    }
    if (answer->stones == 1) {
        position_swap_sides(&brain->position);
    }
    close_request(&request, &answer->search, answer->stones);
    return true;
}

static Position position_of(const Brain *brain, const OpeningState *state) {
    Position position = brain->position;
    position_clear(&position);
    for (int i = 0; i < state->stone_count; i++) {
        position_put(&position, state->stones[i], position.to_move);
    }
    return position;
}

bool request_opening(Brain *brain, OpeningState *state, int decisions, int64_t asked_us, Error *error) {
    Request request;
    Position position = position_of(brain, state);
    open_request(&request, brain, &position, asked_us);
    Budget budget = budget_open(brain->player, request.board, &request.limits, &request.hooks);
    SearchHooks hooks = {.should_stop = answer_is_due, .context = &request};
    bool ok = true;
    for (int left = decisions; ok && left > 0; left--) {
        const OpeningState before = *state;
        SearchLimits limits = decisions == 1 ? request.limits : budget_share(&budget, left, INT64_MAX);
        limits.max_node = request.limits.max_node > 0 ? limits.max_node : 0;
        hooks.start_us = decisions == 1 ? request.hooks.start_us : 0;
        OpeningQuestion question = {request.board->rule, &before, &limits, &hooks, brain_draw_seed(brain)};
        uint64_t nodes = 0;
        ok = opening_decide(brain->player, &question, state, &nodes);
        budget.nodes += nodes;
    }
    charge(&request);
    brain->position = position_of(brain, state);
    // Whoever has which colour now, a TURN that follows is the opponent's move.
    brain->fresh_set_up = true;
    return ok || error_set(error, "out of memory");
}
