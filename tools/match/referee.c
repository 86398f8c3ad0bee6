#include "tools/match/referee.h"

#include "engine/foul.h"
#include "engine/notation.h"

#include <stdio.h>
#include <stdlib.h>

enum { RENJU_STONE_LIMIT = 200 };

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

static void judge_answer(Board *board, Game *game, const Answer *answer) {
    static const char *const foul_names[] = {[FOUL_OVERLINE] = "overline",
                                             [FOUL_DOUBLE_FOUR] = "double four",
                                             [FOUL_DOUBLE_THREE] = "double three"};
    Colour mover = board->side;
    char deed[96];
    if (answer->x < 0 || answer->x >= board->width || answer->y < 0 || answer->y >= board->height) {
        snprintf(deed, sizeof deed, "played %ld,%ld, which is off the board", answer->x, answer->y);
        decide(game, mover, ENDING_ILLEGAL_MOVE, deed);
        return;
    }
    Point point = point_at((int)answer->x, (int)answer->y);
    if (!board_is_empty(board, point)) {
        snprintf(deed, sizeof deed, "played %s, which is occupied", point_name(point).text);
        decide(game, mover, ENDING_ILLEGAL_MOVE, deed);
        return;
    }
    RecordedMove *move = &game->record.moves[game->record.move_count++];
    *move = answer->move;
    move->point = point;
    if (board_wins(board, point, mover)) {
        decide(game, mover, ENDING_FIVE, "made five");
    } else if (!board_is_legal(board, point)) {
        snprintf(deed, sizeof deed, "played a forbidden %s at %s", foul_names[board_foul(board, point)],
                 point_name(point).text);
        decide(game, mover, ENDING_FOUL, deed);
    } else {
        board_play(board, point);
    }
}

static bool evaluations_are_level(const MatchSettings *settings, const Record *record) {
    int level = 0;
    while (level < settings->draw_moves && level < record->move_count) {
        Evaluation evaluation = record->moves[record->move_count - 1 - level].evaluation;
        if (evaluation.kind != EVALUATION_SCORE || abs(evaluation.value) > settings->draw_eval) {
            break;
        }
        level++;
    }
    return level > 0 && level == settings->draw_moves;
}

static void judge_draw(const MatchSettings *settings, Game *game) {
    Record *record = &game->record;
    if (record->move_count >= referee_stone_limit(settings)) {
        record->result = RESULT_DRAW;
        game->ending = ENDING_STONE_LIMIT;
        snprintf(record->reason, REASON_CAPACITY, "drawn at %d stones", record->move_count);
    } else if (evaluations_are_level(settings, record)) {
        record->result = RESULT_DRAW;
        game->ending = ENDING_LEVEL_EVALUATIONS;
        snprintf(record->reason, REASON_CAPACITY, "drawn after %d level evaluations",
                 (int)settings->draw_moves);
    }
}

static void set_up(Board *board, const Opening *opening, Record *record) {
    while (board->ply > 0) {
        board_undo(board);
    }
    for (int i = 0; i < opening->length; i++) {
        board_play(board, opening->moves[i]);
        record->moves[i] = (RecordedMove){.point = opening->moves[i]};
    }
    record->opening_length = record->move_count = opening->length;
}

// Plays until the board gives a result, or until it returns the colour of a player that failed.
static Colour play_out(const MatchSettings *settings, Board *board, Player *const players[2], Game *game,
                       Buffer *log, Failure *failure) {
    for (Colour colour = BLACK; colour <= WHITE; colour++) {
        if (!player_begin_game(players[colour], &game->conduct[colour], log, failure)) {
            return colour;
        }
    }
    while (game->record.result == RESULT_UNKNOWN) {
        Answer answer;
        if (!player_move(players[board->side], &game->record, &answer, failure)) {
            return board->side;
        }
        judge_answer(board, game, &answer);
        if (game->record.result == RESULT_UNKNOWN) {
            judge_draw(settings, game);
        }
    }
    return EMPTY;
}

GameStatus referee_play(const MatchSettings *settings, Board *board, Player *const players[2],
                        const Opening *opening, Game *game, Buffer *log, Error *error) {
    set_up(board, opening, &game->record);
    Failure failure;
    Colour failed = play_out(settings, board, players, game, log, &failure);
    GameStatus status = GAME_JUDGED;
    if (failed != EMPTY && failure.kind == FAILURE_FAULT) {
        decide(game, failed, failure.fault, failure.reason);
    } else if (failed != EMPTY) {
        status = failure.kind == FAILURE_ABANDONED ? GAME_ABANDONED : GAME_FAILED;
        error_set(error, "%s: %s", game->record.names[failed], failure.reason);
    }
    // Memory was passed before the last move was made, so it outweighs the board, but not another fault.
    for (Colour colour = BLACK; colour <= WHITE; colour++) {
        if (!player_end_game(players[colour], &failure) && game->ending < FIRST_FAULT) {
            decide(game, colour, failure.fault, failure.reason);
        }
    }
    if (game->ending == ENDING_ILLEGAL_MOVE) {
        // The engine has lost track of the board, and may not recover by itself.
        player_dismiss(players[board->side]);
    }
    return status;
}
