#include "study/explanation.h"

#include "base/heap.h"
#include "engine/notation.h"
#include "eval/classic_json.h"
#include "study/fouls.h"
#include "study/threats.h"
#include "study/wording.h"

#include <stdlib.h>

enum { SHOWN_CANDIDATES = 10, SHOWN_ANSWERS = 24 };

struct Explanation {
    Rows shapes[2]; // by colour
    ClassicTerms classic;
    int foul_count;
    FoulCase *fouls; // forbidden points, and those that only look so
    bool game_over;  // the rest is then empty
    ForcedWin win;
    OpposingThreat opposing;
    Policy candidates;
};

static void find_fouls(Explanation *explanation, Board *board) {
    PointList risks;
    list_threats(&risks, board, BLACK, THREAT_FOUL_RISK);
    explanation->fouls = heap_allocate((size_t)risks.count + 1, sizeof(FoulCase));
    explanation->foul_count = risks.count;
    for (int i = 0; i < risks.count; i++) {
        explanation->fouls[i] = foul_examine(board, risks.points[i]);
    }
}

static void find_classic(Explanation *explanation, const Options *options, const Board *board) {
    ClassicWeights weights;
    // The player has read the same file, and reported what was wrong with it.
    bool is_custom = options->search.evaluation == EVALUATION_CLASSIC && *options->paths.weights &&
                     classic_load(options->paths.weights, &weights, &(Error){""});
    bool found = classic_terms(is_custom ? &weights : &CLASSIC_WEIGHTS, board, &explanation->classic);
    heap_require(found ? explanation : NULL);
}

Explanation *explanation_create(Analyst *analyst, Board *board, bool game_over) {
    Explanation *explanation = heap_allocate(1, sizeof *explanation);
    rows_find(&explanation->shapes[BLACK], board, BLACK);
    rows_find(&explanation->shapes[WHITE], board, WHITE);
    find_classic(explanation, &analyst->options, board);
    find_fouls(explanation, board);
    explanation->win.kind = explanation->opposing.win.kind = NO_WIN;
    explanation->game_over = game_over;
    if (!game_over) {
        explanation->win = forced_win_find(analyst, board);
        if (explanation->win.kind != WIN_BY_FIVE) {
            opposing_threat_find(analyst, board, &explanation->opposing);
        }
        player_policy(analyst->player, board, &explanation->candidates);
    }
    return explanation;
}

void explanation_destroy(Explanation *explanation) {
    rows_free(&explanation->shapes[BLACK]);
    rows_free(&explanation->shapes[WHITE]);
    free(explanation->fouls);
    free(explanation);
}

static void add_shapes(Buffer *out, const Rows *rows, Colour colour) {
    static const char *const next_shapes[ROW_KIND_COUNT] = {[ROW_OPEN_FOUR] = "five",
                                                            [ROW_FOUR] = "five",
                                                            [ROW_OPEN_THREE] = "open four",
                                                            [ROW_FALSE_THREE] = "no straight four",
                                                            [ROW_SLEEPING_THREE] = "four",
                                                            [ROW_OPEN_TWO] = "open three",
                                                            [ROW_SLEEPING_TWO] = "sleeping three"};
    buffer_print(out, "%s's shapes%s\n", side_name(colour), rows->count ? "" : ": none");
    Buffer stones = {0};
    for (int i = 0; i < rows->count; i++) {
        const Row *row = &rows->rows[i];
        buffer_clear(&stones);
        words_add_points(&stones, row->stones, row->stone_count, MAX_SIDE);
        buffer_print(out, "  %-15s %-*s", row_kind_name(row->kind), row->point_count ? 16 : 0, stones.bytes);
        if (row->point_count) {
            buffer_print(out, " %s at ", next_shapes[row->kind]);
            words_add_points(out, row->points, row->point_count, MAX_SIDE);
        }
        buffer_add_char(out, '\n');
    }
    buffer_free(&stones);
}

static void add_classic(Buffer *out, const ClassicTerms *classic, Colour side) {
    buffer_print(out, "The classic score for %s: %+d (%s)\n", side_name(side), classic->score,
                 score_name(classic->score).text);
    buffer_print(out, "  %-22s %13s  %13s\n", "Points that would make", side_name(side),
                 side_name(opponent(side)));
    for (const ClassicTerm *term = classic->terms; term < classic->terms + classic->count; term++) {
        buffer_add(out, "  ");
        const size_t start = out->length;
        buffer_print(out, "%-22s", term->name);
        for (char *letter = out->bytes + start; *letter; letter++) {
            *letter = *letter == '_' ? ' ' : *letter;
        }
        buffer_print(out, " %4d %+8.1f  %4d %+8.1f  from %s\n", term->counts[MOVER], term->scores[MOVER],
                     term->counts[WAITER], term->scores[WAITER], term->stems);
    }
    buffer_print(out, "  %-27s %+8.1f\n", "rounding and limits", classic->remainder);
}

static void add_win(Buffer *out, const ForcedWin *win) {
    buffer_print(out, "%s %s, a %s: ", win->kind == WIN_BY_OPEN_FOUR ? "an" : "a", win_kind_name(win->kind),
                 score_name(win->line.score).text);
    words_add_line(out, &win->line);
    buffer_add_char(out, '\n');
}

static void add_points(Buffer *out, const char *label, const PointList *points) {
    buffer_print(out, "  %s: %s", label, points->count ? "" : "none");
    words_add_points(out, points->points, points->count, SHOWN_ANSWERS);
    buffer_add_char(out, '\n');
}

void explanation_add_threats(Buffer *out, const Explanation *explanation, const Board *board) {
    const OpposingThreat *opposing = &explanation->opposing;
    const char *us = side_name(board->side);
    const char *them = side_name(opponent(board->side));
    if (explanation->win.kind != NO_WIN) {
        buffer_print(out, explanation->win.kind < WIN_BY_VCF ? "%s can make " : "%s has ", us);
        add_win(out, &explanation->win);
    }
    if (opposing->win.kind == NO_WIN) {
        if (explanation->win.kind == NO_WIN) {
            buffer_print(out, "No forced win found for %s, and no threat by %s.\n", us, them);
        }
        return;
    }
    buffer_print(out, "%s threatens ", them);
    add_win(out, &opposing->win);
    if (explanation->win.kind != NO_WIN) {
        buffer_print(out, "  %s's win comes first.\n", us);
        return;
    }
    add_points(out, "Answers", &opposing->answers);
    if (opposing->fours.count) {
        add_points(out, "Fours that gain a move", &opposing->fours);
    }
}

static void add_fouls(Buffer *out, const Explanation *explanation) {
    buffer_print(out, "Forbidden points%s\n", explanation->foul_count ? "" : ": none");
    for (int i = 0; i < explanation->foul_count; i++) {
        buffer_add(out, "  ");
        foul_add_text(out, &explanation->fouls[i]);
        buffer_add_char(out, '\n');
    }
}

static void add_candidates(Buffer *out, const Policy *candidates) {
    buffer_print(out, "Candidates in search order (%d)\n ", candidates->moves.count);
    for (int i = 0; i < min_int(candidates->moves.count, SHOWN_CANDIDATES); i++) {
        buffer_print(out, "%s %s %.0f%%", i ? "," : "", point_name(candidates->moves.points[i]).text,
                     100 * candidates->chances[i]);
    }
    buffer_add(out, candidates->moves.count > SHOWN_CANDIDATES ? ", ...\n" : "\n");
}

void explanation_add_text(Buffer *out, const Explanation *explanation, const Board *board) {
    add_shapes(out, &explanation->shapes[BLACK], BLACK);
    add_shapes(out, &explanation->shapes[WHITE], WHITE);
    if (rule_has_fouls(board->rule, BLACK)) {
        buffer_add_char(out, '\n');
        add_fouls(out, explanation);
    }
    if (explanation->game_over) {
        return;
    }
    buffer_add_char(out, '\n');
    explanation_add_threats(out, explanation, board);
    buffer_add_char(out, '\n');
    add_classic(out, &explanation->classic, board->side);
    if (explanation->candidates.moves.count) {
        buffer_add_char(out, '\n');
        add_candidates(out, &explanation->candidates);
    }
}

static void write_classic(JsonWriter *writer, const ClassicTerms *classic) {
    json_begin_object(writer, "classic");
    json_write_integer(writer, "score", classic->score);
    json_begin_array(writer, "terms");
    for (const ClassicTerm *term = classic->terms; term < classic->terms + classic->count; term++) {
        json_begin_object(writer, NULL);
        json_write_string(writer, "term", term->name);
        json_write_integer(writer, "own_count", term->counts[MOVER]);
        json_write_real(writer, "own_score", term->scores[MOVER]);
        json_write_integer(writer, "opponent_count", term->counts[WAITER]);
        json_write_real(writer, "opponent_score", term->scores[WAITER]);
        json_end_object(writer);
    }
    json_end_array(writer);
    json_write_real(writer, "remainder", classic->remainder);
    json_end_object(writer);
}

// `opposing` is NULL for the side to move's own win.
static void write_win(JsonWriter *writer, const char *key, const ForcedWin *win,
                      const OpposingThreat *opposing) {
    if (win->kind == NO_WIN) {
        json_write_string(writer, key, NULL);
        return;
    }
    json_begin_object(writer, key);
    json_write_string(writer, "kind", win_kind_name(win->kind));
    json_write_integer(writer, "win_in", score_plies(win->line.score));
    json_write_points(writer, "line", win->line.line, win->line.line_length);
    if (opposing) {
        json_write_points(writer, "answers", opposing->answers.points, opposing->answers.count);
        json_write_points(writer, "fours", opposing->fours.points, opposing->fours.count);
    }
    json_end_object(writer);
}

void explanation_write(JsonWriter *writer, const Explanation *explanation, const Board *board) {
    json_begin_study(writer, "sente-explanation", board);
    json_write_boolean(writer, "game_over", explanation->game_over);
    json_begin_object(writer, "shapes");
    rows_write(writer, "black", explanation->shapes[BLACK].rows, explanation->shapes[BLACK].count);
    rows_write(writer, "white", explanation->shapes[WHITE].rows, explanation->shapes[WHITE].count);
    json_end_object(writer);
    json_begin_array(writer, "fouls");
    for (int i = 0; i < explanation->foul_count; i++) {
        foul_write(writer, NULL, &explanation->fouls[i]);
    }
    json_end_array(writer);
    write_win(writer, "win", &explanation->win, NULL);
    write_win(writer, "threat", &explanation->opposing.win, &explanation->opposing);
    write_classic(writer, &explanation->classic);
    policy_write(writer, "candidates", &explanation->candidates);
    json_end_object(writer);
}
