#include "study/review_totals.h"

#include "base/heap.h"
#include "record/escape.h"
#include "study/wording.h"

#include <stdlib.h>
#include <string.h>

void review_totals_free(ReviewTotals *totals) {
    for (int i = 0; i < totals->count; i++) {
        free(totals->players[i].name);
    }
    free(totals->players);
}

static PlayerTotals *find_player(ReviewTotals *totals, const char *name) {
    for (int i = 0; i < totals->count; i++) {
        if (strcmp(totals->players[i].name, name) == 0) {
            return &totals->players[i];
        }
    }
    totals->players = heap_make_room(totals->players, (size_t)totals->count, sizeof *totals->players);
    totals->players[totals->count] = (PlayerTotals){.name = heap_copy_text(name)};
    return &totals->players[totals->count++];
}

void review_totals_add(ReviewTotals *totals, const ReviewReport *report) {
    const Review *review = report->review;
    for (Colour side = BLACK; side <= WHITE; side++) {
        PlayerTotals *player =
            find_player(totals, report->players[side] ? report->players[side] : side_name(side));
        player->games++;
        player->losses += review->winner == opponent(side);
        for (int i = review->opening; i < review->count; i++) {
            const ReviewedMove *move = &review->moves[i];
            if (move->side == side && move->other.move != NO_POINT) {
                player->moves++;
                player->grades[reviewed_grade(move)]++;
                player->missed_wins += reviewed_misses_win(move);
                player->win_rate_lost +=
                    score_win_rate(reviewed_best(move)->score) - score_win_rate(move->played.score);
            }
        }
    }
}

static double mean_loss(const PlayerTotals *player) {
    return player->moves ? player->win_rate_lost / player->moves : 0;
}

void review_totals_add_text(Buffer *out, const ReviewTotals *totals) {
    buffer_add(out,
               "Games  Lost  Moves  Inaccuracies  Mistakes  Blunders  Missed wins  Points a move  Player\n");
    for (int i = 0; i < totals->count; i++) {
        const PlayerTotals *player = &totals->players[i];
        buffer_print(out, "%5d %5d %6d %13d %9d %9d %12d %14.2f  ", player->games, player->losses,
                     player->moves, player->grades[GRADE_INACCURACY], player->grades[GRADE_MISTAKE],
                     player->grades[GRADE_BLUNDER], player->missed_wins, 100 * mean_loss(player));
        escape_line(player->name, out);
        buffer_add_char(out, '\n');
    }
}

void review_totals_write(JsonWriter *writer, const char *key, const ReviewTotals *totals) {
    json_begin_array(writer, key);
    for (int i = 0; i < totals->count; i++) {
        const PlayerTotals *player = &totals->players[i];
        json_begin_object(writer, NULL);
        json_write_string(writer, "name", player->name);
        json_write_integer(writer, "games", player->games);
        json_write_integer(writer, "losses", player->losses);
        json_write_integer(writer, "moves", player->moves);
        json_write_integer(writer, "inaccuracies", player->grades[GRADE_INACCURACY]);
        json_write_integer(writer, "mistakes", player->grades[GRADE_MISTAKE]);
        json_write_integer(writer, "blunders", player->grades[GRADE_BLUNDER]);
        json_write_integer(writer, "missed_wins", player->missed_wins);
        json_write_real(writer, "mean_win_rate_lost", mean_loss(player));
        json_end_object(writer);
    }
    json_end_array(writer);
}
