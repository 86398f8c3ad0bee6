#include "extras/mines/report.h"
#include "extras/mines/view.h"

#include <stdio.h>

static const char *const REASONS[] = {
    [REASON_SAFE] = "safe",     [REASON_OPENING] = "opening",         [REASON_ENDGAME] = "endgame",
    [REASON_POCKET] = "pocket", [REASON_FIFTY_FIFTY] = "fifty-fifty", [REASON_LOOKAHEAD] = "lookahead",
    [REASON_SAFEST] = "safest",
};

static const char *const BASES[] = {
    [BASIS_SHOWN] = "shown", [BASIS_RULE] = "rule", [BASIS_GROUP] = "group", [BASIS_INTERIOR] = "interior"};

// Twelve digits, and never rounded up to a certainty.
static void write_probability(JsonWriter *writer, const char *key, double probability) {
    char text[32];
    snprintf(text, sizeof text, "%.12g", probability < 1 ? fmin(probability, 1 - 1e-12) : 1);
    json_write_raw(writer, key, text);
}

static void write_probabilities(const View *view, JsonWriter *writer) {
    const Shape *shape = &view->board->shape;
    json_begin_array(writer, "probabilities");
    for (int y = 0; y < shape->height; y++) {
        json_begin_array(writer, NULL);
        for (int cell = y * shape->width; cell < (y + 1) * shape->width; cell++) {
            if (view->board->cells[cell] >= 0) {
                json_write_raw(writer, NULL, "null");
            } else {
                write_probability(writer, NULL, view->analysis->probabilities[cell]);
            }
        }
        json_end_array(writer);
    }
    json_end_array(writer);
}

static void write_move(const View *view, JsonWriter *writer) {
    const Move *move = view->move;
    if (move->reason == REASON_NONE) {
        json_write_raw(writer, "best_move", "null");
        return;
    }
    json_begin_object(writer, "best_move");
    json_write_string(writer, "cell", cell_name(&view->board->shape, move->cell).text);
    write_probability(writer, "probability", move->risk);
    json_write_string(writer, "reason", REASONS[move->reason]);
    if (move->reason == REASON_ENDGAME) {
        write_probability(writer, "win_chance", move->win_chance);
    }
    json_end_object(writer);
}

static void write_cells(const View *view, const char *key, ClueRole role, bool numbers, JsonWriter *writer) {
    const Board *board = view->board;
    json_begin_array(writer, key);
    for (int cell = 0; cell < shape_area(&board->shape); cell++) {
        if (view_role(view, cell) == role && (board->cells[cell] >= 0) == numbers) {
            json_write_string(writer, NULL, cell_name(&board->shape, cell).text);
        }
    }
    json_end_array(writer);
}

static void write_why(const View *view, JsonWriter *writer) {
    json_begin_object(writer, "why");
    json_write_string(writer, "cell", cell_name(&view->board->shape, view->why->cell).text);
    json_write_string(writer, "basis", BASES[view->why->basis]);
    write_cells(view, "direct_numbers", ROLE_DIRECT, true, writer);
    write_cells(view, "direct_cells", ROLE_DIRECT, false, writer);
    write_cells(view, "indirect_numbers", ROLE_INDIRECT, true, writer);
    write_cells(view, "indirect_cells", ROLE_INDIRECT, false, writer);
    json_end_object(writer);
}

void view_write_json(const View *view, Buffer *out) {
    JsonWriter writer = report_begin(&view->board->shape, out);
    json_write_boolean(&writer, "exact", view->analysis->exact);
    json_write_real(&writer, "standard_error", view->analysis->standard_error);
    write_move(view, &writer);
    write_probabilities(view, &writer);
    if (view->why) {
        write_why(view, &writer);
    }
    report_end(&writer);
}
