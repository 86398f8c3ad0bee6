#include "record/formats/psq.h"
#include "record/stones.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_TRAILER_LINES = 5 };

// Spreadsheets save a list with any of them.
static const char SEPARATORS[] = ",;\t";

typedef struct {
    Reading *reading;
    const char *name;
    Board *board; // made when first needed
    Node *last;
    int moves;
    int opening;         // first moves that took no time
    bool cut;            // a move was left out, and so are those after it
    bool second_started; // the second player had Black
    char *trailer[MAX_TRAILER_LINES];
    int trailer_count;
} Parser;

// A player may be called Piskvork too, but has no comma.
static bool is_header(const char *line) {
    return text_begins_with(line, "piskvork") && line[strcspn(line, ",\n")] == ',';
}

bool psq_recognises(const char *text) {
    return is_header(text);
}

bool psq_resembles(const char *text) {
    return strstr(text, "\nPiskvorky ") != NULL;
}

// "Piskvorky 20x20, 11:11, 0": the size, the players' levels, and who began.
static bool start_game(Parser *parser, char *line, Error *error) {
    *parser = (Parser){parser->reading, parser->name, parser->board,
                       .last = reading_add_game(parser->reading)->root};
    int64_t starter = 0;
    parser->second_started = text_to_integer(strrchr(line, ',') + 1, &starter) && starter == 1;
    *strchr(line, ',') = '\0';
    text_take_word(&line);
    int64_t width = 0;
    int64_t height = 0;
    if (!size_parse(line, &width, &height)) {
        return error_set(error, "'%.20s' is not a board size such as 20x20", line);
    }
    return reading_set_size(parser->reading, width, height, error) &&
           reading_count(parser->reading, 0, error);
}

static bool add_move(Parser *parser, const int64_t fields[MAX_ROW_NUMBERS], Error *error) {
    const GameTree *tree = reading_game(parser->reading);
    if (fields[0] < 1 || fields[0] > tree->width || fields[1] < 1 || fields[1] > tree->height) {
        Error fault;
        error_set(&fault, "%.0f,%.0f is off the %d x %d board", (double)fields[0], (double)fields[1],
                  tree->width, tree->height);
        reading_note_cut(parser->reading, parser->last, fault.text);
        parser->cut = true;
        return true;
    }
    Point point = point_at((int)fields[0] - 1, (int)fields[1] - 1);
    parser->last = node_add(parser->last, point, (Colour)(parser->moves % 2));
    if (fields[2] == 0 && parser->opening == parser->moves) {
        parser->opening++;
    } else if (fields[2] >= 0 && fields[2] <= INT_MAX) {
        parser->last->time_ms = (int)fields[2];
    }
    return reading_count(parser->reading, ++parser->moves, error);
}

static void set_text(Parser *parser, const char *property, const char *text) {
    node_set_text(reading_game(parser->reading)->root, property, text);
}

// The judge names its files round_id_id_result.psq, with 1 for a win by Black and 2 by White.
static Result result_in_name(const char *name) {
    const char *at = name;
    for (const char *slash = strpbrk(at, "/\\"); slash; slash = strpbrk(at, "/\\")) {
        at = slash + 1;
    }
    at = strrchr(at, '-') ? strrchr(at, '-') + 1 : at;
    for (int field = 0; field < 3; field++) {
        size_t digits = strspn(at, "0123456789");
        if (digits == 0 || at[digits] != '_') {
            return RESULT_UNKNOWN;
        }
        at += digits + 1;
    }
    return text_equals(at, "1.psq")   ? RESULT_BLACK_WINS
           : text_equals(at, "2.psq") ? RESULT_WHITE_WINS
                                      : RESULT_UNKNOWN;
}

// The code counts from the first mover after the opening, whose end is in doubt if that mover took 0 ms.
// So a five on the board and the judge's file name are believed first.
static Result decode_result(Parser *parser, long code) {
    if (code == 0) {
        return RESULT_DRAW;
    }
    const GameTree *tree = reading_game(parser->reading);
    if (!parser->board) {
        parser->board = reading_borrow_board();
    }
    Result result = tree->rule_known ? tree_position(tree, parser->last, parser->board) : RESULT_UNKNOWN;
    if (result == RESULT_UNKNOWN || result == RESULT_DRAW) {
        result = result_in_name(parser->name);
    }
    Result by_code = result_win_for((Colour)((parser->opening + code - 1) % 2));
    if (result == RESULT_UNKNOWN) {
        return by_code;
    }
    if (result != by_code && parser->opening > 0) {
        tree_after(tree, parser->opening)->time_ms = 0;
    }
    return result;
}

// After the moves come two names, an error code, and from the judge "result,tournament". Any may be missing.
static void finish_game(Parser *parser) {
    int count = parser->trailer_count;
    const char *verdict = count > 0 ? parser->trailer[count - 1] : "";
    if (*verdict >= '0' && *verdict <= '2' && verdict[1] == ',') {
        Rule rule = RULE_FREESTYLE;
        reading_take_rule(parser->reading, rule_from_title(verdict + 2, &rule) ? rule_name(rule) : "");
        set_text(parser, "EV",
                 strcmp(verdict + 2, rule_name(reading_game(parser->reading)->rule)) == 0 ? "" : verdict + 2);
        tree_set_result(reading_game(parser->reading), decode_result(parser, *verdict - '0'));
        count--;
    }
    int64_t code = 0;
    count -= count > 0 && text_to_integer(parser->trailer[count - 1], &code);
    if (code > 0) {
        reading_note(parser->reading, "the game ended with Piskvork's error code %.0f", (double)code);
    }
    // A blank line is Black's name only if it is needed as that.
    int blank = count > 2 && !*parser->trailer[0];
    for (int i = blank; i < count; i++) {
        if (i - blank < 2) {
            set_text(parser, i - blank == parser->second_started ? "PB" : "PW", parser->trailer[i]);
        } else {
            reading_note(parser->reading, "the line '%.40s' is left out", parser->trailer[i]);
        }
    }
}

static bool is_among_moves(const Parser *parser) {
    return parser->trailer_count == 0 || (parser->trailer_count == 1 && !*parser->trailer[0]);
}

static bool parse_line(Parser *parser, char *line, Error *error) {
    if (is_header(line)) {
        if (parser->last) {
            finish_game(parser);
        }
        return start_game(parser, line, error);
    }
    int64_t fields[MAX_ROW_NUMBERS] = {0};
    int count = read_numbers(line, SEPARATORS, fields);
    if (!parser->last) {
        if (*line) {
            reading_note(parser->reading, "the line '%.40s' is left out", line);
        }
        return count < 2 || error_set(error, "expected a header such as 'Piskvorky 20x20, 11:11, 0'");
    }
    if (count >= 2 && is_among_moves(parser)) {
        parser->trailer_count = 0;
        return parser->cut || add_move(parser, fields, error);
    }
    bool starts_like_a_move = *line >= '0' && *line <= '9' && strchr(line, ',') && is_among_moves(parser);
    // If more moves follow, what looked like a name was a damaged move.
    if (starts_like_a_move || count == MAX_ROW_NUMBERS) {
        Error fault;
        error_set(&fault, "'%.20s' is not x,y,time",
                  starts_like_a_move ? line : parser->trailer[!*parser->trailer[0]]);
        if (!parser->cut) {
            reading_note_cut(parser->reading, parser->last, fault.text);
        }
        parser->cut = true;
        parser->trailer_count = 0;
    } else if (*line || parser->trailer_count == 0) {
        if (parser->trailer_count == MAX_TRAILER_LINES) {
            reading_note(parser->reading, "the line '%.40s' is left out", line);
        } else {
            parser->trailer[parser->trailer_count++] = line;
        }
    }
    return true;
}

bool psq_read(char *text, Reading *reading, Error *error) {
    Parser parser = {.reading = reading, .name = reading->name ? reading->name : ""};
    bool ok = true;
    for (int number = 1; ok && *text; number++) {
        Error cause;
        ok = parse_line(&parser, text_trim(take_line(&text)), &cause) ||
             error_set(error, "line %d: %s", number, cause.text);
    }
    if (ok && parser.last) {
        finish_game(&parser);
    }
    reading_return_board(parser.board);
    return ok && (parser.last || error_set(error, "it holds no game"));
}
