#include "record/formats/contest.h"

#include "record/formats/main_line.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SIDE = 15, FIELD_RESULT = 2, FIELD_DATE, FIELD_EVENT, FIELD_COUNT };

static const char BLANKS[] = " \t\n";

bool contest_recognises(const char *text) {
    if (*text != '{') {
        return false;
    }
    text += 1 + strspn(text + 1, BLANKS);
    return *text == '[' || text_begins_with(text, "{c5");
}

static const char *find_game(const char *text) {
    text = strchr(text, '{');
    while (text && !contest_recognises(text)) {
        text = strchr(text + 1, '{');
    }
    return text;
}

bool contest_resembles(const char *text) {
    return find_game(text) != NULL;
}

static Result result_in(const char *field) {
    return strstr(field, "先手胜")                          ? RESULT_BLACK_WINS
           : strstr(field, "后手胜")                        ? RESULT_WHITE_WINS
           : strstr(field, "和棋") || strstr(field, "平局") ? RESULT_DRAW
                                                            : RESULT_UNKNOWN;
}

// Fields may be missing, so the result and the date are known by their looks. Returns the next one's place.
static int store_field(GameTree *tree, int place, char *field) {
    static const char *const properties[FIELD_COUNT] = {"PB", "PW", NULL, "DT", "EV"};
    if (result_in(field) != RESULT_UNKNOWN) {
        tree_set_result(tree, result_in(field));
        return place > FIELD_RESULT ? place : FIELD_DATE;
    }
    bool is_date = strspn(field, "0123456789") == 4 && field[4] && strchr("./-", field[4]);
    place = is_date && place < FIELD_DATE ? FIELD_DATE : place;
    if (place < FIELD_COUNT && properties[place]) {
        node_set_text(tree->root, properties[place], field);
    } else {
        node_add_comment(tree->root, field);
    }
    return place + 1;
}

static bool read_fields(char **text, Reading *reading, Error *error) {
    for (int place = 0; *(*text += strspn(*text, BLANKS)) == '[' || **text == '{';) {
        char *start = *text + 1;
        char *end = strchr(start, **text == '[' ? ']' : '}');
        if (!end) {
            return error_set(error, "a bracket of its heading is never closed");
        }
        *end = '\0';
        *text = end + 1;
        char *field = text_trim(start);
        if (place >= MAX_NODE_PROPERTIES) {
            return error_set(error, "a heading has more than the limit of %d fields", MAX_NODE_PROPERTIES);
        }
        if (place > 0 || !text_equals(field, "C5")) {
            place = store_field(reading_game(reading), place, field);
        }
    }
    return true;
}

// "B(H,8)", and then perhaps "MARK[1]".
static bool read_move(const char *item, MainLine *line, Error *error) {
    char side = 0;
    char column = 0;
    char row[3] = "";
    char mark[3] = "";
    int length = 0;
    Colour colour = BLACK;
    sscanf(item, " %c ( %c , %2[0-9] ) %n", &side, &column, row, &length);
    if (length == 0 || !colour_parse((char[]){side, '\0'}, &colour)) {
        main_line_cut(line, "'%.20s' is not a move such as B(H,8)", item);
        return true;
    }
    if (!main_line_add_at(line, tolower((unsigned char)column) - 'a', strtol(row, NULL, 10) - 1, item,
                          error)) {
        return false;
    }
    const char *rest = item + length;
    if (!line->cut) {
        line->last->colour = colour;
        int marked = 0;
        if (text_begins_with(rest, "mark")) {
            sscanf(rest + strlen("mark"), " [ %2[-+0-9] ] %n", mark, &marked);
        }
        char comment[16];
        snprintf(comment, sizeof comment, "mark %s", mark);
        node_add_comment(line->last, marked ? comment : "");
        rest += marked ? strlen("mark") + (size_t)marked : 0;
    }
    if (*rest) {
        main_line_cut(line, "'%.20s' is not a move such as B(H,8)", rest);
    }
    return true;
}

static bool read_game(char **text, Reading *reading, Error *error) {
    MainLine line = main_line_start(reading);
    bool ok = reading_set_size(reading, SIDE, SIDE, error) && reading_count(reading, 0, error) &&
              read_fields(text, reading, error);
    for (char after = ';'; ok && after == ';';) {
        char *item = *text;
        char *end = item + strcspn(item, ";{}");
        after = *end;
        *end = '\0';
        item = text_trim(item);
        ok = !*item || read_move(item, &line, error);
        *end = after;
        *text = end + (after == ';');
    }
    if (ok && **text != '}') {
        reading_note(reading, "its closing } is missing");
    }
    return ok;
}

bool contest_read(char *text, Reading *reading, Error *error) {
    bool ok = true;
    for (const char *game = find_game(text); ok && game; game = find_game(text)) {
        text += game - text + 1;
        ok = read_game(&text, reading, error);
    }
    return ok;
}
