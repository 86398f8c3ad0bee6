#include "record/formats/list_header.h"
#include "record/formats/move_list.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PAIR = 2, LEAST_MOVES_OF_A_GAME = 3, SWAP_STONES = 3, SWAP2_STONES = 5 };

// What a line shows of the game that it belongs to.
typedef struct {
    bool readable; // up to its first move
    Point first;   // NO_POINT if it has no move
    int moves;
    int numbers;
    int leading; // the number before its first move, or 0
    int highest;
} Outline;

typedef struct {
    MainLine line; // its reading is NULL before the first game
    Point first;
    Outline latest; // of its last line
    int lines;
    int tags;         // such as [Black "name"]
    int turns;        // PlayOK gives its two seats a turn each, with or without a stone
    bool numbered;    // so a line without a number continues it
    bool listed;      // its number counts games, not moves
    bool has_choice;  // of colour
    bool swapped;     // the first seat plays White
    bool interrupted; // by a blank line
    bool ended;
    Result result; // with Black for the first seat
} Game;

typedef struct {
    Reading *reading;
    bool is_sheet; // no line has more than two moves
    ListHeader header;
    Game game;
    Buffer comment; // that waits to learn which game it is about
} Parser;

static Outline outline_of(const char *text) {
    Outline outline = {.first = NO_POINT};
    // A table's first column needs no dot.
    size_t digits = strspn(text, "0123456789");
    if (digits > 0 && (text[digits] == ' ' || text[digits] == '\t')) {
        outline.numbers = 1;
        outline.highest = outline.leading = (int)(strtol(text, NULL, 10) % MAX_RECORD_ITEMS);
        text += digits;
    }
    Token token = move_list_token(&text);
    for (; token.kind != TOKEN_END && token.kind != TOKEN_OTHER; token = move_list_token(&text)) {
        if (token.kind == TOKEN_NUMBER) {
            outline.numbers++;
            // "1... i9" is White's half of a pair.
            outline.leading = outline.moves == 0 && *text != '.' ? token.value : outline.leading;
            outline.highest = token.value > outline.highest ? token.value : outline.highest;
        } else if (token.kind == TOKEN_MOVE && outline.moves++ == 0) {
            outline.first = token.value;
        }
    }
    outline.readable = outline.moves > 0 || token.kind == TOKEN_END;
    return outline;
}

static bool is_score_sheet(char *text) {
    bool all_short = true;
    while (*text && all_short) {
        char *end = text + strcspn(text, "#\n");
        char kept = *end;
        *end = '\0';
        all_short = outline_of(text).moves <= PAIR;
        *end = kept;
        text = end + strcspn(end, "\n");
        text += *text != '\0';
    }
    return all_short;
}

// finish_game joins a node's comments, all at once.
static void flush_comment(Parser *parser, Node *node) {
    const char *text = text_trim(buffer_text(&parser->comment));
    if (*text) {
        node_add_value(node, "C", NO_POINT, text);
        parser->reading->items++;
    }
    buffer_clear(&parser->comment);
}

static void finish_game(Parser *parser) {
    Game *game = &parser->game;
    if (!game->line.reading) {
        return;
    }
    GameTree *tree = reading_game(parser->reading);
    for (Node *node = tree->root; node; node = node->first_child) {
        node_join_comments(node);
    }
    bool swapped = game->swapped && (game->tags > 0 || game->has_choice);
    bool has_winner = game->result == RESULT_BLACK_WINS || game->result == RESULT_WHITE_WINS;
    tree_set_result(tree, swapped && has_winner
                              ? result_win_for(game->result == RESULT_BLACK_WINS ? WHITE : BLACK)
                              : game->result);
    for (Property *property = tree->root->properties; swapped && property; property = property->next) {
        static const char *const pairs[] = {"PB", "PW", "BR", "WR"};
        for (int i = 0; i < 4; i++) {
            if (strcmp(property->name, pairs[i]) == 0) {
                snprintf(property->name, sizeof property->name, "%s", pairs[i ^ 1]);
                break;
            }
        }
    }
}

static bool start_game(Parser *parser, Error *error) {
    finish_game(parser);
    parser->game = (Game){.line = main_line_start(parser->reading), .first = NO_POINT};
    flush_comment(parser, parser->game.line.last);
    reading_take_rule(parser->reading,
                      text_equals(parser->header.rule, MOVE_LIST_NO_RULE) ? "" : parser->header.rule);
    return reading_count(parser->reading, 0, error) &&
           (!*parser->header.size || reading_take_size(parser->reading, parser->header.size, error));
}

static bool is_open(const Game *game) {
    return game->line.reading && !game->ended;
}

// Whether the line's number is the next in a list of games: "1. h8 i9 j10", "2. h8 h9 i8".
static bool is_next_in_list(const Game *game, const Outline *line) {
    return game->latest.leading > 0 && line->leading == game->latest.leading + 1 &&
           game->latest.numbers == 1 && (game->listed || game->latest.moves > PAIR);
}

static bool continues(const Parser *parser, const Outline *line) {
    const Game *game = &parser->game;
    if (!is_open(game) || game->lines == 0) {
        return is_open(game);
    }
    bool starts_again = game->lines == 1 && line->first == game->first && line->first != PASS;
    if (starts_again || is_next_in_list(game, line)) {
        return false;
    }
    if (line->leading > 0) {
        return line->leading > 1;
    }
    return game->numbered ? !game->interrupted || line->highest > 1
                          : !game->interrupted && (game->tags > 0 || parser->is_sheet);
}

static bool take_token(Parser *parser, Token token, Error *error) {
    Game *game = &parser->game;
    MainLine *line = &game->line;
    bool has_seats = game->tags > 0 || game->numbered;
    if (token.kind == TOKEN_MOVE) {
        game->swapped = (game->turns++ + line->moves) % 2;
        return main_line_add(line, token.value, error);
    }
    if (token.kind == TOKEN_RESULT) {
        game->result = token.value == RESULT_UNKNOWN ? game->result : (Result)token.value;
        game->ended = true;
    } else if (token.kind == TOKEN_COMMENT) {
        buffer_add_bytes(&parser->comment, token.text, (size_t)token.length);
        flush_comment(parser, line->last);
    } else if (token.kind == TOKEN_SKIP) {
        game->turns += has_seats;
    } else if (token.kind == TOKEN_COLOUR && has_seats &&
               (line->moves == SWAP_STONES || line->moves == SWAP2_STONES)) {
        game->has_choice = true;
        game->swapped = game->turns++ % 2 != token.value;
    } else if (token.kind != TOKEN_NUMBER) {
        main_line_cut(line, MOVE_LIST_FAULT, token.length, token.text);
    }
    return true;
}

static bool take_tokens(Parser *parser, const char *text, Error *error) {
    size_t digits = strspn(text, "0123456789");
    text += text[digits] == ' ' || text[digits] == '\t' ? digits : 0;
    bool ok = true;
    for (Token token = move_list_token(&text); ok && token.kind != TOKEN_END;
         token = move_list_token(&text)) {
        // After a result, a move on the same line is the next game's.
        if (token.kind == TOKEN_MOVE && parser->game.ended) {
            ok = start_game(parser, error);
        }
        ok = ok && take_token(parser, token, error);
    }
    return ok;
}

static bool take_tag(Parser *parser, const char *name, const char *value, Error *error) {
    static const char *const properties[][2] = {{"Black", "PB"},    {"White", "PW"},   {"Event", "EV"},
                                                {"Site", "PC"},     {"Date", "DT"},    {"Round", "RO"},
                                                {"BlackElo", "BR"}, {"WhiteElo", "WR"}};
    Reading *reading = parser->reading;
    if (!value[strspn(value, "?.- ")]) {
        return true;
    }
    for (size_t i = 0; i < sizeof properties / sizeof *properties; i++) {
        if (text_equals(name, properties[i][0])) {
            node_set_text(reading_game(reading)->root, properties[i][1], value);
            return true;
        }
    }
    const char *rest = value;
    Token token = move_list_token(&rest);
    if (text_equals(name, "Result") && token.kind == TOKEN_RESULT) {
        parser->game.result = (Result)token.value;
    } else if (text_equals(name, "GameType") && strchr(value, ',')) {
        long side = strtol(strchr(value, ',') + 1, NULL, 10);
        return reading_set_size(reading, side, side, error);
    } else if (text_equals(name, "Rule") || text_equals(name, "Rules")) {
        reading_take_rule(reading, value);
    } else {
        reading_add_fact(reading, name, value);
    }
    return reading_count(reading, 0, error);
}

// Takes each [Name "value"] that the line starts with.
static bool take_tags(Parser *parser, char **line, Error *error) {
    for (;;) {
        char *name = *line + 1;
        size_t length = 0;
        while (**line == '[' && isalpha((unsigned char)name[length])) {
            length++;
        }
        char *value = length > 0 ? name + length + strspn(name + length, " \t") : NULL;
        char *end = value && value > name + length && *value == '"' ? strstr(value + 1, "\"]") : NULL;
        if (!end) {
            return true;
        }
        name[length] = *end = '\0';
        *line = end + 2 + strspn(end + 2, " \t");
        const Game *game = &parser->game;
        if (!(is_open(game) && game->tags > 0 && game->lines == 0) && !start_game(parser, error)) {
            return false;
        }
        if (++parser->game.tags > MAX_NODE_PROPERTIES) {
            return error_set(error, "a game has more than the limit of %d tags", MAX_NODE_PROPERTIES);
        }
        if (!take_tag(parser, name, value + 1, error)) {
            return false;
        }
    }
}

// The size and the rule each hold until they are stated again.
static void take_header(Parser *parser, const ListHeader *stated) {
    ListHeader *header = &parser->header;
    // Release 0.1.0 repeated the size alone, after a game, to say that the next has no rule.
    if (!*stated->rule && is_open(&parser->game) && strchr(stated->size, 'x') &&
        strcmp(stated->size, header->size) == 0) {
        header->rule[0] = '\0';
    }
    if (*stated->size) {
        memcpy(header->size, stated->size, sizeof header->size);
    }
    if (*stated->rule) {
        memcpy(header->rule, stated->rule, sizeof header->rule);
    }
    parser->game.ended |= *stated->size || *stated->rule;
}

// A title is harmless, but a run of moves is a game that is lost.
static void leave_out(Parser *parser, const char *text, int number) {
    reading_note_line(parser->reading, number, text);
    int run = 0;
    for (Token token = move_list_token(&text); token.kind != TOKEN_END; token = move_list_token(&text)) {
        run = token.kind == TOKEN_OTHER ? 0 : run + (token.kind == TOKEN_MOVE);
        parser->reading->games_left_out |= run >= LEAST_MOVES_OF_A_GAME;
    }
}

static bool take_moves(Parser *parser, char *text, int number, Error *error) {
    Game *game = &parser->game;
    if (text_equals(text, MOVE_LIST_EMPTY)) {
        bool ok = start_game(parser, error);
        game->interrupted = true;
        game->lines = 1;
        return ok;
    }
    Outline line = outline_of(text);
    char *colon = strrchr(text, ':');
    const char *title = NULL;
    if (!line.readable && colon && outline_of(colon + 1).moves > 1) {
        *colon = '\0';
        title = text;
        text = text_trim(colon + 1);
        line = outline_of(text);
    }
    bool goes_on = !title && continues(parser, &line);
    if (line.moves == 0 && line.readable) {
        return !game->line.reading || take_tokens(parser, text, error);
    }
    if (!line.readable && (!goes_on || game->lines == 0)) {
        leave_out(parser, text, number);
        return true;
    }
    if (!goes_on) {
        bool listed = is_open(game) && line.leading > 1;
        if (!start_game(parser, error)) {
            return false;
        }
        game->listed = listed;
        node_set_text(game->line.last, "GN", title);
    }
    flush_comment(parser, game->line.last);
    game->first = game->lines++ == 0 ? line.first : game->first;
    game->latest = line.numbers > 0 || !game->numbered ? line : game->latest;
    game->numbered |= line.numbers > 0;
    game->interrupted = false;
    return take_tokens(parser, text, error);
}

// The # that starts a comment, unless it is within braces.
static char *find_comment(char *line) {
    char *at = strpbrk(line, "#{");
    while (at && *at == '{') {
        char *end = strchr(at, '}');
        at = end ? strpbrk(end, "#{") : strchr(at, '#');
    }
    return at;
}

static bool parse_line(Parser *parser, char *line, int number, Error *error) {
    line = text_trim(line);
    parser->game.interrupted |= !*line && parser->game.lines > 0;
    if (!take_tags(parser, &line, error)) {
        return false;
    }
    char *comment = find_comment(line);
    Buffer words = {0};
    if (comment) {
        *comment = '\0';
        ListHeader stated = list_header_parse(comment + 1, &words);
        take_header(parser, &stated);
    }
    line = text_trim(line);
    bool ok = !*line || take_moves(parser, line, number, error);
    const char *remark = text_trim(buffer_text(&words));
    if (ok && *remark) {
        buffer_print(&parser->comment, "%s\n", remark);
        if (*line && parser->game.line.reading) {
            flush_comment(parser, parser->game.line.last);
        }
    }
    buffer_free(&words);
    return ok;
}

// Whether the line that ends at `end` was wrapped between a move and its number.
static bool ends_with_number(const char *start, const char *end) {
    const char *at = end;
    while (at > start && at[-1] == ' ') {
        at--;
    }
    if (at == start || *--at != '.') {
        return false;
    }
    const char *dot = at;
    while (at > start && isdigit((unsigned char)at[-1])) {
        at--;
    }
    if (at == dot || (at > start && at[-1] != ' ')) {
        return false;
    }
    const char *next = end + strspn(end, " \n");
    return isalpha((unsigned char)*next) && move_list_token(&next).kind == TOKEN_MOVE;
}

// Takes the next line too where a comment in braces, or a move's number, runs on to it.
static char *take_whole_line(char **text, int *number) {
    const char *joined = *text; // up to here
    for (char *at = *text; *at; at++) {
        if (at >= joined && *at == '{') {
            const char *end = strpbrk(at + 1, "{}");
            joined = end && *end == '}' ? end : joined;
        } else if (at >= joined && *at == '\n' && ends_with_number(*text, at)) {
            joined = at + strspn(at, " \n");
        }
        if (at >= joined && (*at == '\n' || *at == '#')) {
            break;
        }
        if (*at == '\n') {
            *at = ' ';
            ++*number;
        }
    }
    return take_line(text);
}

bool move_list_read(char *text, Reading *reading, Error *error) {
    Parser parser = {.reading = reading, .is_sheet = is_score_sheet(text)};
    bool ok = true;
    for (int number = 1; ok && *text; number++) {
        Error cause;
        char *line = take_whole_line(&text, &number);
        ok = parse_line(&parser, line, number, &cause) || error_set(error, "line %d: %s", number, cause.text);
    }
    if (ok && parser.game.line.reading) {
        flush_comment(&parser, parser.game.line.last);
        finish_game(&parser);
    }
    buffer_free(&parser.comment);
    return ok && (reading->collection.count > 0 || error_set(error, "no line starts with a move such as h8"));
}
