#include "record/formats/rec.h"

#include "record/formats/main_line.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>

// The file states no size, and Piskvork means it for this one.
enum { USUAL_SIDE = 20 };

static const char SEPARATORS[] = ",;\t";

bool rec_resembles(const char *text) {
    char start[512];
    snprintf(start, sizeof start, "%s", text);
    char *rest = start;
    int64_t fields[MAX_ROW_NUMBERS];
    for (int line = 0; line < 2; line++) {
        if (read_numbers(take_line(&rest), SEPARATORS, fields) > 1) {
            return false;
        }
    }
    return read_numbers(take_line(&rest), SEPARATORS, fields) == MAX_ROW_NUMBERS;
}

static bool add_move(MainLine *line, const int64_t fields[MAX_ROW_NUMBERS], const char *row, Error *error) {
    bool ok = main_line_add_at(line, fields[0], fields[1], row, error);
    // As in .psq, the first moves that took no time were given.
    bool is_timed = fields[2] > 0 || (line->moves > 1 && line->last->parent->time_ms != NO_TIME);
    if (ok && !line->cut && is_timed && fields[2] >= 0 && fields[2] <= INT_MAX) {
        line->last->time_ms = (int)fields[2];
    }
    return ok;
}

bool rec_read(char *text, Reading *reading, Error *error) {
    MainLine line = main_line_start(reading);
    const char *names[2] = {NULL, NULL};
    bool ended = false;
    bool ok = reading->width || reading_set_size(reading, USUAL_SIDE, USUAL_SIDE, error);
    for (int number = 1; ok && *text; number++) {
        const char *row = text_trim(take_line(&text));
        int64_t fields[MAX_ROW_NUMBERS] = {0};
        int count = read_numbers(row, SEPARATORS, fields);
        bool has_begun = line.moves > 0 || line.cut;
        if (!*row) {
            continue;
        }
        if (ended) {
            reading->games_left_out |= count == MAX_ROW_NUMBERS;
            reading_note_line(reading, number, row);
        } else if (count > 1) {
            ok = add_move(&line, fields, row, error);
        } else if (count == 1 && (has_begun || names[0])) {
            ended = true;
            if (fields[0] > 0) {
                reading_note(reading, "the game ended with Piskvork's error code %.0f", (double)fields[0]);
            }
        } else if (has_begun) {
            main_line_cut(&line, "'%.20s' is not x,y,time", row);
        } else {
            if (names[0]) {
                reading_note(reading, "the line '%.40s' is left out", names[0]);
            }
            names[0] = names[1];
            names[1] = row;
        }
    }
    if (names[1] && !names[0]) {
        reading_note(reading, "it names one player only, '%.40s', which is left out", names[1]);
    } else {
        node_set_text(reading_game(reading)->root, "PB", names[0]);
        node_set_text(reading_game(reading)->root, "PW", names[1]);
    }
    return ok && (ended || line.moves > 0 || error_set(error, "no line is a move such as 7,7,120"));
}
