#include "library/game.h"

#include "engine/foul.h"
#include "engine/notation.h"
#include "engine/points.h"

#include <stdlib.h>
#include <string.h>

_Static_assert((int)SENTE_BLACK_WINS == (int)RESULT_BLACK_WINS && (int)SENTE_DRAW == (int)RESULT_DRAW &&
                   (int)SENTE_WHITE_WINS == (int)RESULT_WHITE_WINS,
               "the results are in sente.h");

enum { FIRST_ROOM = 32 };

bool rule_import(const char *name, Rule *rule, SenteError *error) {
    return require(name, "the rule", error) &&
           (rule_parse(name, rule) ||
            report(error, SENTE_BAD_ARGUMENT,
                   "the rule must be freestyle, standard, renju, caro or caro-overline, not \"%.40s\"",
                   name));
}

static SenteGame *allocate(Rule rule, int width, int height, int room, SenteError *error) {
    SenteGame *game = malloc(sizeof *game);
    Board *board = board_create_compact(rule, width, height, room);
    if (!game || !board) {
        free(game);
        board_destroy(board);
        report_no_memory(error);
        return NULL;
    }
    *game = (SenteGame){.board = board, .room = room};
    report_success(error);
    return game;
}

SenteGame *sente_game_create(const char *rule, int width, int height, SenteError *error) {
    Rule known = RULE_FREESTYLE;
    if (!rule_import(rule, &known, error)) {
        return NULL;
    }
    if (width < MIN_SIDE || width > MAX_SIDE || height < MIN_SIDE || height > MAX_SIDE) {
        report(error, SENTE_BAD_ARGUMENT, "the board is %d x %d, but its sides must be from %d to %d", width,
               height, MIN_SIDE, MAX_SIDE);
        return NULL;
    }
    return allocate(known, width, height, FIRST_ROOM, error);
}

SenteGame *sente_game_copy(const SenteGame *game, SenteError *error) {
    if (!require(game, "the game", error)) {
        return NULL;
    }
    SenteGame *copy = allocate(game->board->rule, game->board->width, game->board->height, game->room, error);
    if (!copy) {
        return NULL;
    }
    board_copy(copy->board, game->board);
    copy->start_ply = game->start_ply;
    copy->result = game->result;
    for (const Tag *tag = game->tags; tag; tag = tag->next) {
        if (!sente_game_set_tag(copy, tag->name, tag->text, error)) {
            sente_game_destroy(copy);
            return NULL;
        }
    }
    return copy;
}

static void remove_tag(Tag **link) {
    Tag *tag = *link;
    if (tag) {
        *link = tag->next;
        free(tag);
    }
}

void sente_game_destroy(SenteGame *game) {
    if (game) {
        while (game->tags) {
            remove_tag(&game->tags);
        }
        board_destroy(game->board);
        free(game);
    }
}

// Where the tag is, or would be added.
static Tag **find_tag(SenteGame *game, const char *name) {
    Tag **link = &game->tags;
    while (*link && strcmp((*link)->name, name) != 0) {
        link = &(*link)->next;
    }
    return link;
}

const char *sente_game_tag(const SenteGame *game, const char *name) {
    const Tag *tag = game && name ? *find_tag((SenteGame *)game, name) : NULL;
    return tag ? tag->text : "";
}

bool tag_is_allowed(const char *name) {
    size_t length = strspn(name, "ABCDEFGHIJKLMNOPQRSTUVWXYZ");
    bool is_position = property_takes_points(name) || strcmp(name, "PL") == 0 || strcmp(name, "B") == 0 ||
                       strcmp(name, "W") == 0;
    return length > 0 && length < PROPERTY_NAME_CAPACITY && !name[length] && !is_position &&
           !property_describes_file(name) && strcmp(name, "RU") != 0;
}

bool sente_game_set_tag(SenteGame *game, const char *name, const char *text, SenteError *error) {
    if (!require(game, "the game", error) || !require(name, "the name", error) ||
        !require(text, "the text", error)) {
        return false;
    }
    if (!tag_is_allowed(name)) {
        return report(error, SENTE_BAD_ARGUMENT, "\"%.40s\" is not the SGF name of a fact, as PB and DT are",
                      name);
    }
    size_t size = strlen(text) + 1;
    Tag *tag = malloc(sizeof *tag + size);
    if (!tag) {
        return report_no_memory(error);
    }
    memcpy(tag->name, name, strlen(name) + 1);
    memcpy(tag->text, text, size);
    Tag **link = find_tag(game, tag->name);
    remove_tag(link);
    tag->next = *link;
    *link = tag;
    return report_success(error);
}

static bool make_room(SenteGame *game, int plies, SenteError *error) {
    if (plies <= game->room) {
        return true;
    }
    if (plies > MAX_HISTORY) {
        return report(error, SENTE_ILLEGAL_MOVE, "a game may have at most %d moves and passes", MAX_HISTORY);
    }
    int room = plies < MAX_HISTORY / 2 ? 2 * plies : MAX_HISTORY;
    Board *board = board_create_compact(game->board->rule, game->board->width, game->board->height, room);
    if (!board) {
        return report_no_memory(error);
    }
    board_copy(board, game->board);
    board_destroy(game->board);
    game->board = board;
    game->room = room;
    return true;
}

static bool settle(SenteGame *game, Result result, SenteError *error) {
    game->result = result;
    remove_tag(find_tag(game, "RE"));
    return report_success(error);
}

bool game_advance(SenteGame *game, Point move, SenteError *error) {
    if (!make_room(game, game->board->ply + 1, error)) {
        return false;
    }
    Board *board = game->board;
    Result result = move == PASS                           ? RESULT_UNKNOWN
                    : board_wins(board, move, board->side) ? result_win_for(board->side)
                    : !board_is_legal(board, move)         ? RESULT_WHITE_WINS
                    : board->empty_count == 1              ? RESULT_DRAW
                                                           : RESULT_UNKNOWN;
    board_play(board, move);
    return settle(game, result, error);
}

static bool refuse_off_board(const Board *board, SentePoint point, SenteCode code, SenteError *error) {
    char name[8];
    return *sente_point_name(point, name)
               ? report(error, code, "%s is off the %d x %d board", name, board->width, board->height)
               : report(error, code, "%d,%d is off the %d x %d board", point.x, point.y, board->width,
                        board->height);
}

bool sente_game_play(SenteGame *game, SentePoint move, SenteError *error) {
    if (!require(game, "the game", error)) {
        return false;
    }
    const Board *board = game->board;
    Point point = import_point(move, board->width, board->height);
    if (point == NO_POINT) {
        return refuse_off_board(board, move, SENTE_ILLEGAL_MOVE, error);
    }
    if (game->result != RESULT_UNKNOWN) {
        return report(error, SENTE_ILLEGAL_MOVE, "the game is over");
    }
    if (point == PASS || board_is_legal(board, point)) {
        return game_advance(game, point, error);
    }
    return board_is_empty(board, point)
               ? report(error, SENTE_ILLEGAL_MOVE, "%s is forbidden: %s", point_name(point).text,
                        foul_name(board_foul(board, point)))
               : report(error, SENTE_ILLEGAL_MOVE, "%s is occupied", point_name(point).text);
}

bool sente_game_undo(SenteGame *game, SenteError *error) {
    if (!require(game, "the game", error)) {
        return false;
    }
    if (game->board->ply == game->start_ply) {
        return report(error, SENTE_ILLEGAL_MOVE, "there is no move to undo");
    }
    board_undo(game->board);
    return settle(game, RESULT_UNKNOWN, error);
}

static GameTree setting_of(const Board *board) {
    return (GameTree){.rule = board->rule, .width = board->width, .height = board->height};
}

bool game_set_up(SenteGame *game, const Stones *stones, SenteError *error) {
    if (!make_room(game, 2 * stones->count + 1, error)) {
        return false;
    }
    GameTree setting = setting_of(game->board);
    Result result = stones_to_board(stones, &setting, game->board);
    game->start_ply = game->board->ply;
    return settle(game, result, error);
}

static bool require_colour(int colour, SenteError *error) {
    return colour == SENTE_BLACK || colour == SENTE_WHITE ||
           report(error, SENTE_BAD_ARGUMENT, "%d is neither Black nor White", colour);
}

bool sente_game_set_up(SenteGame *game, const SenteStone *stones, int count, int side, SenteError *error) {
    if (!require(game, "the game", error) || (count && !require(stones, "the list of stones", error)) ||
        !require_colour(side, error)) {
        return false;
    }
    if (count < 0) {
        return report(error, SENTE_BAD_ARGUMENT, "the count is negative");
    }
    Stones checked = {.side = (Colour)side};
    PointSet taken = {0};
    for (int i = 0; i < count; i++) {
        Point point = import_point(stones[i].point, game->board->width, game->board->height);
        if (point <= PASS) {
            return refuse_off_board(game->board, stones[i].point, SENTE_BAD_ARGUMENT, error);
        }
        if (set_contains(&taken, point)) {
            return report(error, SENTE_BAD_ARGUMENT, "%s has two stones", point_name(point).text);
        }
        if (!require_colour(stones[i].colour, error)) {
            return false;
        }
        set_add(&taken, point);
        checked.list[checked.count++] = (Stone){point, (Colour)stones[i].colour, 0};
    }
    return game_set_up(game, &checked, error);
}

void game_stones(const SenteGame *game, int plies, Stones *stones) {
    stones->moves = stones->count = 0;
    stones->last = NO_POINT;
    stones->side = (Colour)(plies % 2);
    for (const Ply *ply = game->board->history; ply < game->board->history + plies; ply++) {
        if (ply->point != PASS) {
            stones->list[stones->count++] = (Stone){ply->point, ply->stone, 0};
        }
    }
}

void game_to_board(const SenteGame *game, Board *board) {
    Stones stones;
    game_stones(game, game->board->ply, &stones);
    GameTree setting = setting_of(game->board);
    stones_to_board(&stones, &setting, board);
}

SenteState sente_game_state(const SenteGame *game) {
    if (!game) {
        return (SenteState){.rule = ""};
    }
    const Board *board = game->board;
    return (SenteState){
        rule_name(board->rule),   board->width, board->height, (int)board->side, board->ply - game->start_ply,
        (SenteResult)game->result};
}

int sente_game_moves(const SenteGame *game, SentePoint *moves, int room) {
    int count = sente_game_state(game).move_count;
    for (int i = 0; moves && i < count && i < room; i++) {
        moves[i] = export_point(game->board->history[game->start_ply + i].point);
    }
    return count;
}

static int list_points(const SenteGame *game, bool (*qualifies)(const Board *board, Point point),
                       SentePoint *points, int room) {
    if (!game || game->result != RESULT_UNKNOWN) {
        return 0;
    }
    int count = 0;
    for (int y = 0; y < game->board->height; y++) {
        for (int x = 0; x < game->board->width; x++) {
            if (qualifies(game->board, point_at(x, y)) && count++ < room && points) {
                points[count - 1] = (SentePoint){x, y};
            }
        }
    }
    return count;
}

int sente_game_legal(const SenteGame *game, SentePoint *points, int room) {
    return list_points(game, board_is_legal, points, room);
}

int sente_game_forbidden(const SenteGame *game, SentePoint *points, int room) {
    return list_points(game, board_is_forbidden, points, room);
}

int sente_game_stones(const SenteGame *game, uint8_t *colours, int room) {
    SenteState state = sente_game_state(game);
    for (int i = 0; colours && i < state.width * state.height && i < room; i++) {
        colours[i] = game->board->stones[point_at(i % state.width, i / state.width)];
    }
    return state.width * state.height;
}
