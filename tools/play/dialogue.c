#include "tools/play/dialogue.h"

#include "engine/notation.h"
#include "record/escape.h"
#include "record/formats/format.h"
#include "record/formats/sgf.h"
#include "record/stones.h"
#include "study/comparison.h"
#include "study/explanation.h"
#include "study/opening_advice.h"
#include "study/opening_words.h"
#include "study/wording.h"
#include "tools/cli/command.h"
#include "tools/cli/system.h"
#include "tools/position/screen.h"
#include "tools/position/study_state.h"

#include <string.h>

// What one line of input brought about.
typedef struct {
    Buffer text;
    Point mark;
    bool draws;   // the board again
    bool changed; // the game
    bool quits;
} Answer;

typedef bool Handler(Dialogue *dialogue, const char *argument, Answer *answer, Error *error);

static bool write_game(const Dialogue *dialogue, const char *path, Error *error) {
    Buffer sgf = {0};
    sgf_write_tree(&dialogue->game.tree, &sgf);
    bool ok = file_write(path, &sgf, error);
    buffer_free(&sgf);
    return ok;
}

static bool act(Dialogue *dialogue, char *typed, Answer *answer, Error *error) {
    OpeningAction actions[MAX_OPENING_ACTIONS];
    int count = 0;
    for (char *comma = strchr(typed, ','); comma; comma = strchr(comma, ',')) {
        *comma = ' ';
    }
    for (typed = text_trim(typed); *typed; count++) {
        const char *word = text_take_word(&typed);
        if (count == MAX_OPENING_ACTIONS || !opening_action_parse(word, &actions[count])) {
            return error_set(error, "'%.40s' is no point or decision. Type help for the commands.", word);
        }
    }
    return answer->changed = human_game_act(&dialogue->game, actions, count, error);
}

static bool play(Dialogue *dialogue, const char *typed, Answer *answer, Error *error) {
    Point move = NO_POINT;
    Error cause;
    if (!read_move(typed, &dialogue->game.tree, &move, &cause)) {
        return error_set(error, "That is no move: %s. Type help for the commands.", cause.text);
    }
    return answer->changed = human_game_play(&dialogue->game, move, error);
}

static bool undo(Dialogue *dialogue, const char *argument, Answer *answer, Error *error) {
    (void)argument;
    return answer->changed = human_game_undo(&dialogue->game, error);
}

static bool resign(Dialogue *dialogue, const char *argument, Answer *answer, Error *error) {
    (void)argument;
    return answer->changed = human_game_resign(&dialogue->game, error);
}

static bool hint_at_opening(Dialogue *dialogue, Answer *answer) {
    const OpeningState *state = &dialogue->game.opening;
    OpeningAdvice advice;
    analyst_advise(dialogue->adviser, dialogue->game.tree.rule, state, NULL, &advice);
    buffer_add(&answer->text, "Try");
    for (int i = 0; i < advice.count && (i == 0 || state->step->kind == STEP_OFFER); i++) {
        const OpeningOption *option = &advice.options[i];
        buffer_print(&answer->text, " %s (%s)", opening_action_name(option->action).text,
                     score_name(option->score).text);
    }
    buffer_add(&answer->text, ".\n");
    return true;
}

static bool hint(Dialogue *dialogue, const char *argument, Answer *answer, Error *error) {
    (void)argument;
    Board *board = dialogue->game.board;
    if (!human_game_require_unfinished(&dialogue->game, error)) {
        return false;
    }
    if (human_game_is_opening(&dialogue->game)) {
        return hint_at_opening(dialogue, answer);
    }
    SearchResult best = analyst_find_best(dialogue->adviser, board, NO_POINT);
    if (best.move == NO_POINT) {
        return error_set(error, "Every empty point is forbidden: pass.");
    }
    Explanation *explanation = explanation_create(dialogue->adviser, board, false);
    explanation_add_threats(&answer->text, explanation, board);
    explanation_destroy(explanation);
    buffer_print(&answer->text, "Try %s (%s): ", point_name(best.move).text, score_name(best.score).text);
    words_add_line(&answer->text, &best);
    buffer_add_char(&answer->text, '\n');
    answer->mark = best.move;
    answer->draws = true;
    return true;
}

static bool explain(Dialogue *dialogue, const char *argument, Answer *answer, Error *error) {
    (void)argument;
    (void)error;
    const HumanGame *game = &dialogue->game;
    Explanation *explanation =
        explanation_create(dialogue->adviser, game->board, game->result != RESULT_UNKNOWN);
    explanation_add_text(&answer->text, explanation, game->board);
    explanation_destroy(explanation);
    return true;
}

static bool why(Dialogue *dialogue, const char *argument, Answer *answer, Error *error) {
    const HumanGame *game = &dialogue->game;
    Point move = NO_POINT;
    if (!human_game_require_unfinished(game, error)) {
        return false;
    }
    if (human_game_is_opening(game)) {
        return error_set(error, "Moves are compared only in free play. Type hint for advice on the opening.");
    }
    if (!read_move(argument, &game->tree, &move, error) || !board_is_empty(game->board, move)) {
        return error_set(error, "Name an empty point, as in: why h8");
    }
    Comparison comparison;
    comparison_run(&comparison, dialogue->adviser, game->board, move);
    comparison_add_text(&answer->text, &comparison, game->board);
    comparison_free(&comparison);
    return true;
}

static bool save(Dialogue *dialogue, const char *argument, Answer *answer, Error *error) {
    const char *path = *argument ? argument : dialogue->path.text;
    if (!*path) {
        return error_set(error, "Name a file, as in: save game.sgf");
    }
    if (strcmp(path, dialogue->path.text) != 0 && !dialogue_save_to(dialogue, path, error)) {
        return false;
    }
    if (!write_game(dialogue, path, error)) {
        return false;
    }
    buffer_print(&answer->text, "Saved in %s, as each move will be.\n", path);
    return true;
}

static bool quit(Dialogue *dialogue, const char *argument, Answer *answer, Error *error) {
    (void)dialogue;
    (void)argument;
    (void)error;
    return answer->quits = true;
}

static bool help(Dialogue *dialogue, const char *argument, Answer *answer, Error *error) {
    (void)dialogue;
    (void)argument;
    (void)error;
    dialogue_add_help(&answer->text);
    return true;
}

static const struct {
    const char *word;
    const char *argument; // NULL if it takes none
    Handler *handle;
    const char *help;
} ORDERS[] = {
    {"undo", NULL, undo, "take back your last move"},
    {"hint", NULL, hint, "show the threats and the best move"},
    {"why", "POINT", why, "refute a move, or compare it with the best"},
    {"explain", NULL, explain, "list both sides' shapes"},
    {"save", "FILE", save, "save the game there, now and after every move"},
    {"resign", NULL, resign, "give the game up"},
    {"quit", NULL, quit, "leave"},
    {"help", NULL, help, "this list"},
};

enum { ORDER_COUNT = sizeof ORDERS / sizeof *ORDERS };

void dialogue_add_help(Buffer *out) {
    buffer_print(out, "  %-11s %s\n", "h8", "play there");
    buffer_print(out, "  %-11s %s\n", "swap, keep",
                 "in an opening; also add, offer, a number, or several points");
    for (int i = 0; i < ORDER_COUNT; i++) {
        const char *word = ORDERS[i].word;
        buffer_print(out, "  %s %-*s %s\n", word, 10 - (int)strlen(word),
                     ORDERS[i].argument ? ORDERS[i].argument : "", ORDERS[i].help);
    }
}

bool dialogue_save_to(Dialogue *dialogue, const char *path, Error *error) {
    if (format_of(path) != FORMAT_SGF) {
        return error_set(
            error,
            "a game is saved as SGF, so its name must end in .sgf; `sente convert` writes other formats");
    }
    if (!file_check_outputs(PATHS(path), PATHS(dialogue->source), dialogue->force, error)) {
        return false;
    }
    snprintf(dialogue->path.text, sizeof dialogue->path.text, "%s", path);
    return true;
}

static bool obey(Dialogue *dialogue, char *line, Answer *answer, Error *error) {
    line = text_trim(line);
    Path words;
    snprintf(words.text, sizeof words.text, "%s", line);
    char *argument = words.text;
    const char *word = text_take_word(&argument);
    for (int i = 0; i < ORDER_COUNT; i++) {
        if (text_equals(word, ORDERS[i].word)) {
            return *argument && !ORDERS[i].argument ? error_set(error, "Type %s alone.", ORDERS[i].word)
                                                    : ORDERS[i].handle(dialogue, argument, answer, error);
        }
    }
    answer->draws = !*line;
    return !*line || (human_game_is_opening(&dialogue->game) ? act(dialogue, line, answer, error)
                                                             : play(dialogue, line, answer, error));
}

static Point reply_from_book(Dialogue *dialogue) {
    HumanGame *game = &dialogue->game;
    if (game->result != RESULT_UNKNOWN || human_game_is_opening(game) || game->board->side == game->person) {
        return NO_POINT;
    }
    Point move = study_book_choose(dialogue->book, game->board);
    return move != NO_POINT && human_game_play(game, move, &(Error){""}) ? move : NO_POINT;
}

// Sente answers if it is its turn, and the game is saved.
static bool carry_on(Dialogue *dialogue, Answer *answer, Error *error) {
    HumanGame *game = &dialogue->game;
    int actions = game->opening.action_count;
    human_game_decide(game, dialogue->opponent, &dialogue->options);
    opening_add_deeds(&answer->text, "Sente", &game->opening, actions);
    Point kept = reply_from_book(dialogue);
    Point reply = kept != NO_POINT ? kept : human_game_reply(game, dialogue->opponent, &dialogue->options);
    if (reply != NO_POINT) {
        buffer_print(&answer->text, "Sente plays %s%s.\n", point_name(reply).text,
                     kept != NO_POINT ? ", from the book" : "");
    }
    if (human_game_is_opening(game)) {
        opening_add_name(&answer->text, game->board);
        buffer_add(&answer->text, "You are to ");
        opening_add_task(&answer->text, &game->opening);
        buffer_add(&answer->text, ".\n");
    }
    if (game->result != RESULT_UNKNOWN) {
        buffer_print(&answer->text, "%s. You can undo, save or quit.\n", result_words(game->result));
    }
    answer->draws = true;
    return !*dialogue->path.text || write_game(dialogue, dialogue->path.text, error);
}

static void print_json(const Dialogue *dialogue, Answer *answer, const char *fault) {
    Buffer text = {0};
    JsonWriter writer = {.out = &text};
    json_begin_study(&writer, "sente-play", dialogue->game.board);
    human_game_write(&writer, &dialogue->game);
    json_write_point(&writer, "hint", answer->mark);
    json_write_string(&writer, "message", buffer_text(&answer->text));
    json_write_string(&writer, "error", fault);
    json_end_object(&writer);
    buffer_add_char(&text, '\n');
    print_buffer(&text);
}

static void print_text(const Dialogue *dialogue, Answer *answer, const char *fault) {
    const HumanGame *game = &dialogue->game;
    Buffer text = {0};
    if (answer->draws) {
        Diagram diagram;
        diagram_from_node(&diagram, &game->tree, tree_end(&game->tree));
        diagram_mark_forbidden(&diagram, game->board);
        for (int i = 0; human_game_is_opening(game) && i < game->opening.offer_count; i++) {
            diagram.spots[game->opening.offers[i]].mark = MARK_CIRCLE;
        }
        diagram_set_label(&diagram, answer->mark, "?");
        putchar('\n');
        screen_print_diagram(&diagram);
    }
    buffer_add(&text, buffer_text(&answer->text));
    if (fault) {
        escape_line(fault, &text);
        buffer_add_char(&text, '\n');
    }
    buffer_print(&text, "%s> ", game->result == RESULT_UNKNOWN ? side_name(game->person) : "");
    print_buffer(&text);
}

// A game that was never saved can still be taken up from its moves.
static void say_how_to_resume(const Dialogue *dialogue) {
    const HumanGame *game = &dialogue->game;
    const GameTree *tree = &game->tree;
    Buffer text = {0};
    if (*dialogue->path.text) {
        buffer_print(&text, "The game is in %s.\n", dialogue->path.text);
    } else if (tree->root->first_child && !node_sets_up(tree->root)) {
        buffer_print(
            &text,
            "The game is not saved. To take it up: sente play --rule %s --size %dx%d --level %d --as %s",
            rule_name(tree->rule), tree->width, tree->height, game->level, colour_word(game->person));
        if (human_game_is_opening(game)) {
            buffer_print(&text, " --opening %s", opening_rule_name(game->opening.rule).text);
        }
        for (const Node *node = tree->root->first_child; node; node = node->first_child) {
            buffer_print(&text, " %s", point_name(node->move).text);
        }
        buffer_add_char(&text, '\n');
    }
    print_buffer(&text);
}

bool dialogue_run(Dialogue *dialogue, Error *error) {
    const HumanGame *game = &dialogue->game;
    Answer answer = {.changed = true};
    buffer_print(&answer.text,
                 "You play %s against level %d, by the %s rule. Type a point such as h8, or help.\n",
                 side_name(game->person), game->level, rule_name(game->tree.rule));
    for (bool ok = true; !answer.quits;) {
        ok = ok && (!answer.changed || carry_on(dialogue, &answer, error));
        (dialogue->json ? print_json : print_text)(dialogue, &answer, ok ? NULL : error->text);
        buffer_free(&answer.text);
        answer = (Answer){0};
        Path line;
        if (!system_read_line(line.text, sizeof line.text)) {
            break;
        }
        ok = obey(dialogue, line.text, &answer, error);
    }
    if (*dialogue->path.text && !write_game(dialogue, dialogue->path.text, error)) {
        return false;
    }
    if (!dialogue->json) {
        putchar('\n');
        say_how_to_resume(dialogue);
    }
    return true;
}
