#include "tools/match/referee.h"

#include "engine/foul.h"
#include "engine/notation.h"
#include "engine/points.h"
#include "player/swap2.h"
#include "tools/cli/system.h"

#include <stdio.h>
#include <stdlib.h>

enum { RENJU_STONE_LIMIT = 200, SHUTDOWN_NOTICE_MS = 100 };

int referee_stone_limit(const MatchSettings *settings) {
    int area = (int)(settings->size * settings->size);
    int limit = settings->draw_after           ? (int)settings->draw_after
                : settings->rule == RULE_RENJU ? RENJU_STONE_LIMIT
                                               : area;
    return limit < area ? limit : area;
}

// `deed` completes a sentence about `actor`, who wins by a five and loses by anything else.
static void decide(Game *game, Colour actor, Ending ending, const char *deed) {
    game->ending = ending;
    game->record.result = result_win_for(ending == ENDING_FIVE ? actor : opponent(actor));
    char reason[REASON_CAPACITY];
    snprintf(reason, sizeof reason, "%s %s", game->record.names[actor], deed);
    snprintf(game->record.reason, REASON_CAPACITY, "%s", reason);
}

// In Swap2, `actor` places stones of both colours.
static void judge_stone(Board *board, Game *game, Colour actor, const Answer *answer, int index) {
    long x = answer->stones.at[index].x;
    long y = answer->stones.at[index].y;
    char deed[96];
    if (x < 0 || x >= board->width || y < 0 || y >= board->height) {
        snprintf(deed, sizeof deed, "played %ld,%ld, which is off the board", x, y);
        decide(game, actor, ENDING_ILLEGAL_MOVE, deed);
        return;
    }
    Point point = point_at((int)x, (int)y);
    if (!board_is_empty(board, point)) {
        snprintf(deed, sizeof deed, "played %s, which is occupied", point_name(point).text);
        decide(game, actor, ENDING_ILLEGAL_MOVE, deed);
        return;
    }
    RecordedMove *move = &game->record.moves[game->record.move_count++];
    *move = index == answer->stones.count - 1 ? answer->move : (RecordedMove){0};
    move->point = point;
    if (board_wins(board, point, board->side)) {
        decide(game, actor, ENDING_FIVE, "made five");
    } else if (!board_is_legal(board, point)) {
        snprintf(deed, sizeof deed, "played a forbidden %s at %s", foul_name(board_foul(board, point)),
                 point_name(point).text);
        decide(game, actor, ENDING_FOUL, deed);
    } else {
        board_play(board, point);
    }
}

static bool evaluations_are_level(const MatchSettings *settings, const Record *record) {
    int level = 0;
    while (level < settings->draw_moves && level < record->move_count) {
        Assessment evaluation = record->moves[record->move_count - 1 - level].evaluation;
        if (evaluation.kind != ASSESSMENT_SCORE || abs(evaluation.value) > settings->draw_eval) {
            break;
        }
        level++;
    }
    return level > 0 && level == settings->draw_moves;
}

// Returns whether the game is drawn before its next move.
static bool judge_draw(const MatchSettings *settings, const Board *board, Game *game) {
    Record *record = &game->record;
    if (record->move_count >= referee_stone_limit(settings)) {
        game->ending = ENDING_STONE_LIMIT;
        snprintf(record->reason, REASON_CAPACITY, "drawn at %d stones", record->move_count);
    } else if (!board_has_legal_move(board) && !board_count(board, WHITE, THREAT_FIVE)) {
        // Renju would let Black pass, but the protocol has no pass.
        game->ending = ENDING_STONE_LIMIT;
        snprintf(record->reason, REASON_CAPACITY, "drawn with only forbidden points left");
    } else if (evaluations_are_level(settings, record)) {
        game->ending = ENDING_LEVEL_EVALUATIONS;
        snprintf(record->reason, REASON_CAPACITY, "drawn after %d level evaluations",
                 (int)settings->draw_moves);
    } else {
        return false;
    }
    record->result = RESULT_DRAW;
    return true;
}

static void set_up(Board *board, const Opening *opening, Record *record) {
    board_undo_to(board, 0);
    for (int i = 0; i < opening->length; i++) {
        board_play(board, opening->moves[i]);
        record->moves[i] = (RecordedMove){.point = opening->moves[i]};
    }
    record->opening_length = record->move_count = opening->length;
}

// A game in progress.
typedef struct {
    const MatchSettings *settings;
    Board *board;
    Game *game;
    Entrant *entrants[2]; // by colour; until Swap2 has settled them, the opener counts as Black
    Failure failure;
} LiveGame;

static void exchange_colours(LiveGame *live) {
    Entrant *black = live->entrants[BLACK];
    live->entrants[BLACK] = live->entrants[WHITE];
    live->entrants[WHITE] = black;
    game_set_swapped(live->game, live->settings);
}

// Brings the opening up to the stones that have been played.
static void follow_record(OpeningState *opening, const Record *record) {
    Point moves[MAX_RULED_STONES];
    int count = min_int(record->move_count, MAX_RULED_STONES);
    for (int i = 0; i < count; i++) {
        moves[i] = record->moves[i].point;
    }
    opening_follow(opening, moves, count, 0, NULL);
}

static void judge_swap2_answer(LiveGame *live, OpeningState *opening, const Answer *answer) {
    Game *game = live->game;
    Seat seat = opening_actor(opening);
    int stones = answer->stones.count;
    if (!swap2_decide(opening, stones)) {
        char deed[64];
        snprintf(deed, sizeof deed, "added %d stones to %d, which Swap2 does not allow", stones,
                 opening->stone_count);
        decide(game, opening->step->actor, ENDING_ILLEGAL_MOVE, deed);
        return;
    }
    if (opening->swapped) {
        exchange_colours(live);
    }
    for (int i = 0; i < stones && game->record.result == RESULT_UNKNOWN; i++) {
        judge_stone(live->board, game, opening_colour(opening, seat), answer, i);
    }
    if (stones > 1) {
        game->record.opening_length = game->record.move_count;
    }
    follow_record(opening, &game->record);
}

// Plays until the board gives a result, or until it returns the colour of an entrant that failed.
static Colour play_out(LiveGame *live, Buffer *log) {
    Game *game = live->game;
    Record *record = &game->record;
    Answer answer;
    for (Colour colour = BLACK; colour <= WHITE; colour++) {
        if (!entrant_begin_game(live->entrants[colour], &game->conduct[colour], log, &live->failure)) {
            return colour;
        }
    }
    OpeningState opening;
    OpeningRule rule = {live->settings->swap2 ? OPENING_SWAP2 : OPENING_FREE, 0};
    opening_start(&opening, rule, live->board->width, live->board->height, &(Error){""});
    follow_record(&opening, record);
    while (!opening_is_over(&opening) && record->result == RESULT_UNKNOWN) {
        Colour actor = opening.step->actor;
        if (!entrant_swap2(live->entrants[actor], record, &answer, &live->failure)) {
            return actor;
        }
        judge_swap2_answer(live, &opening, &answer);
    }
    while (record->result == RESULT_UNKNOWN && !judge_draw(live->settings, live->board, game)) {
        Colour mover = live->board->side;
        if (!entrant_move(live->entrants[mover], record, &answer, &live->failure)) {
            return mover;
        }
        judge_stone(live->board, game, mover, &answer, 0);
    }
    return EMPTY;
}

static void end_game(LiveGame *live) {
    Game *game = live->game;
    Failure failure;
    // Memory was passed before the last move was made, so it outweighs the board, but not another fault.
    for (Colour colour = BLACK; colour <= WHITE; colour++) {
        if (!entrant_end_game(live->entrants[colour], &failure) && game->ending < FIRST_FAULT) {
            decide(game, colour, failure.fault, failure.reason);
        }
    }
    if (game->ending == ENDING_ILLEGAL_MOVE) {
        // The engine has lost track of the board, and may not recover by itself.
        entrant_dismiss(live->entrants[game->record.result == RESULT_BLACK_WINS ? WHITE : BLACK]);
    }
    // Each entrant has kept its conduct under the colour that it began with.
    if (game->swapped) {
        Conduct opener = game->conduct[BLACK];
        game->conduct[BLACK] = game->conduct[WHITE];
        game->conduct[WHITE] = opener;
    }
}

static void give_up(MatchShared *shared, const char *name, const Failure *failure) {
    Error error;
    error_set(&error, "%s: %s", name, failure->reason);
    monitor_enter(shared->monitor);
    match_fail(shared, &error);
    monitor_leave(shared->monitor);
}

bool referee_play(MatchShared *shared, Board *board, Entrant *const entrants[2], const Opening *opening,
                  Game *game, Buffer *log) {
    LiveGame live = {shared->settings, board, game, .entrants = {entrants[BLACK], entrants[WHITE]}};
    const Failure *failure = &live.failure;
    set_up(board, opening, &game->record);
    Colour failed = play_out(&live, log);
    bool judged = failed == EMPTY || failure->kind == FAILURE_FAULT;
    if (failed != EMPTY && judged) {
        decide(game, failed, failure->fault, failure->reason);
    } else if (!judged && failure->kind == FAILURE_FATAL) {
        give_up(shared, game->record.names[failed], failure);
    }
    end_game(&live);
    if (!judged || game->ending < FIRST_FAULT) {
        return judged;
    }
    if (game->ending == ENDING_CRASH) {
        // A scheduler ends a job by signalling all its processes, and may reach the engines first.
        system_sleep_ms(SHUTDOWN_NOTICE_MS);
    }
    if (system_interrupted()) {
        return false;
    }
    match_notify(shared, "Game %.0f: %s", (double)game->index + 1, game->record.reason);
    return true;
}
