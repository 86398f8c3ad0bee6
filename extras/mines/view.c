#include "extras/mines/view.h"

#include <stdio.h>
#include <string.h>

enum { MAX_LISTED_CELLS = 40, LINE_WIDTH = 76 };

enum {
    COLOUR_OPEN = 0xFAFAFA,
    COLOUR_HIDDEN = 0xC5CBD3,
    COLOUR_SAFE = 0x8FD3F4, // blue against the reds, which readers who confuse red and green can tell apart
    COLOUR_LOW_RISK = 0xFFF3C4,
    COLOUR_HIGH_RISK = 0xE8603C,
    COLOUR_MINE = 0x3B3F46,
    COLOUR_DARK_INK = 0x1B1E23,
    COLOUR_LIGHT_INK = 0xFFFFFF,
};

static const uint32_t NUMBER_INKS[MAX_NEIGHBOURS + 1] = {0xB4B9C0, 0x1D4ED8, 0x15803D, 0xC62828, 0x4C1D95,
                                                         0x7C2D12, 0x0F766E, 0x1B1E23, 0x5B6169};

static const char *const REASONS[] = {
    [REASON_SAFE] = "It is proved safe.",
    [REASON_OPENING] = "A corner has the best chance to open an area.",
    [REASON_ENDGAME] = "It is the best play in an exact search of the endgame.",
    [REASON_POCKET] = "It is the best play in a pocket that is cut off from the rest.",
    [REASON_FIFTY_FIFTY] = "It is part of a fifty-fifty that nothing else can settle.",
    [REASON_LOOKAHEAD] = "It has the best balance of safety and what it may reveal.",
    [REASON_SAFEST] = "It is the safest cell.",
};

static uint32_t blend(uint32_t from, uint32_t to, double share) {
    uint32_t colour = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        colour |= (uint32_t)lround((from >> shift & 0xFF) * (1 - share) + (to >> shift & 0xFF) * share)
                  << shift;
    }
    return colour;
}

Face view_face(const View *view, int cell) {
    int shown = (int)view->board->cells[cell];
    if (shown >= 0) {
        return (Face){{(char)('0' + shown)}, COLOUR_OPEN, NUMBER_INKS[shown]};
    }
    if (shown == CELL_FLAGGED && !view->mines) {
        return (Face){"F", COLOUR_MINE, COLOUR_LIGHT_INK};
    }
    if (view->mines ? view->mines[cell] : view->analysis && view->analysis->probabilities[cell] == 1) {
        return (Face){"*", COLOUR_MINE, COLOUR_LIGHT_INK};
    }
    if (!view->analysis) {
        return (Face){".", COLOUR_HIDDEN, COLOUR_DARK_INK};
    }
    double probability = view->analysis->probabilities[cell];
    if (probability == 0) {
        return (Face){"ok", COLOUR_SAFE, COLOUR_DARK_INK};
    }
    Face face = {"", blend(COLOUR_LOW_RISK, COLOUR_HIGH_RISK, probability), COLOUR_DARK_INK};
    // Rounding must not make a cell look certain.
    snprintf(face.text, sizeof face.text, "%d%%", (int)lround(fmin(fmax(100 * probability, 1), 99)));
    return face;
}

ClueRole view_role(const View *view, int cell) {
    return view->why ? view->why->roles[cell] : ROLE_NONE;
}

static void describe_risk(double probability, Buffer *out) {
    if (probability == 0 || probability == 1) {
        buffer_add(out, probability == 0 ? "safe" : "a mine");
    } else if (probability < 0.001 || probability > 0.999) {
        buffer_add(out, probability < 0.001 ? "a risk under 0.1%" : "a risk over 99.9%");
    } else {
        buffer_print(out, "a risk of %.1f%%", 100 * probability);
    }
}

static void describe_move(const View *view, Buffer *out) {
    const Move *move = view->move;
    if (move->reason == REASON_NONE) {
        buffer_add(out, "No move: every hidden cell is a mine.\n");
        return;
    }
    buffer_print(out, "Best move: %s", cell_name(&view->board->shape, move->cell).text);
    if (move->reason != REASON_SAFE && move->reason != REASON_OPENING) {
        buffer_add(out, ", with ");
        describe_risk(move->risk, out);
    }
    if (move->reason == REASON_ENDGAME) {
        buffer_print(out, " and a %.1f%% chance to win", 100 * move->win_chance);
    }
    buffer_print(out, ".\n%s\n", REASONS[move->reason]);
}

// A line that lists the numbers, or the other cells, that have a role; nothing if there are none.
static void list_cells(const View *view, const char *label, ClueRole role, bool numbers, Buffer *out) {
    const Board *board = view->board;
    size_t line_start = out->length;
    int count = 0;
    for (int cell = 0; cell < shape_area(&board->shape); cell++) {
        if (view_role(view, cell) != role || (board->cells[cell] >= 0) != numbers ||
            ++count > MAX_LISTED_CELLS) {
            continue;
        }
        if (count == 1) {
            buffer_print(out, "  %s:", label);
        } else if (out->length - line_start > LINE_WIDTH - strlen(" aa100")) {
            line_start = out->length;
            buffer_add(out, "\n   ");
        }
        buffer_print(out, " %s", cell_name(&board->shape, cell).text);
    }
    if (count > MAX_LISTED_CELLS) {
        buffer_print(out, " and %d more", count - MAX_LISTED_CELLS);
    }
    buffer_add(out, count ? "\n" : "");
}

static void describe_why(const View *view, Buffer *out) {
    const Why *why = view->why;
    bool counted = view->board->shape.prior.kind == PRIOR_COUNT;
    buffer_print(out, "Why %s: ", cell_name(&view->board->shape, why->cell).text);
    if (why->basis == BASIS_SHOWN) {
        buffer_add(out,
                   view->board->cells[why->cell] >= 0 ? "it is open.\n" : "a flag is taken for a mine.\n");
        return;
    }
    describe_risk(view->analysis->probabilities[why->cell], out);
    if (why->basis == BASIS_RULE) {
        buffer_add(out, ", by rule.\n");
        list_cells(view, "Settled by the number at", ROLE_DIRECT, true, out);
        list_cells(view, "Given the cells", ROLE_DIRECT, false, out);
        list_cells(view, "Which follow from the numbers", ROLE_INDIRECT, true, out);
        list_cells(view, "And the cells", ROLE_INDIRECT, false, out);
    } else if (why->basis == BASIS_GROUP) {
        buffer_add(out, ", inferred with its group.\n");
        list_cells(view, "Numbers in its Markov blanket", ROLE_DIRECT, true, out);
        list_cells(view, "Cells in its Markov blanket", ROLE_DIRECT, false, out);
        list_cells(view, "Other numbers in its group", ROLE_INDIRECT, true, out);
        list_cells(view, "Other cells in its group", ROLE_INDIRECT, false, out);
        buffer_add(out, counted ? "  Other groups matter only through the mine count.\n"
                                : "  It is independent of all other groups.\n");
    } else {
        buffer_add(out, counted ? ".\n  It touches no number, so only the mine count bears on it.\n"
                                : ".\n  It touches no number, so it keeps the prior density.\n");
    }
}

void view_describe(const View *view, Buffer *out) {
    if (view->analysis && view->analysis->exact) {
        buffer_add(out, "The probabilities are exact.\n");
    } else if (view->analysis) {
        buffer_print(out, "The probabilities are approximate: sampled, with standard errors up to %.1f%%.\n",
                     100 * view->analysis->standard_error);
    }
    if (view->move) {
        describe_move(view, out);
    }
    if (view->why && view->analysis) {
        describe_why(view, out);
    }
}
