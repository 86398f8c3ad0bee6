// The messages between forcing points in a pass: from the first layer's units to the second layer's inputs.
#include "tools/train/network/pass.h"

#include <string.h>

static const float MESSAGE_SHARE = 1.0F / (1 << MESSAGE_SHIFT);

// Of the gates for a kind, on one of a point's lines.
static int gate_offset(const Pass *pass, int kind, const MessageLine *line) {
    return pass_threats(pass)->gates[kind]->offset + line->shape_pair * FIRST_THREAT_UNITS;
}

static void find_lines(Pass *pass, Point point, MessageLine lines[DIRECTION_COUNT]) {
    const Board *board = pass->study->board;
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
        MessageLine *line = &lines[direction];
        line->shape_pair = (int)board_shape(board, point, board->side, direction) * SHAPE_COUNT +
                           (int)board_shape(board, point, opponent(board->side), direction);
        line->total = &pass->messages.totals[direction][line_index(point, direction)];
        *line->total = (LineTotal){0};
    }
}

static void send(const Pass *pass, const float *units, MessageLine *line) {
    const float *gates = pass->weights + gate_offset(pass, SENDING, line);
    for (int i = 0; i < FIRST_THREAT_UNITS; i += FLOAT_LANES) {
        Floats sent = FLOATS(units + i) * (1 + FLOATS(gates + i));
        floats_round_down(&sent, ROW_SCALE << MESSAGE_BITS, pass->study->workspace->rounded);
        FLOATS(line->total->sent + i) += sent;
        FLOATS(line->others + i) = -sent;
    }
}

static void receive(const Pass *pass, MessageLine lines[DIRECTION_COUNT], float *inputs) {
    const bool rounded = pass->study->workspace->rounded;
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
        vector_add(lines[direction].others, lines[direction].total->sent, FIRST_THREAT_UNITS);
    }
    for (int kind = 0; kind < MESSAGE_KINDS; kind++) {
        for (int i = 0; i < FIRST_THREAT_UNITS; i += FLOAT_LANES) {
            Floats received = {0};
            for (const MessageLine *line = lines; line < lines + DIRECTION_COUNT; line++) {
                Floats share = FLOATS(line->others + i) *
                               (1 + FLOATS(pass->weights + gate_offset(pass, kind, line) + i));
                floats_round_down(&share, ROW_SCALE, rounded);
                received += share * SPLAT(MESSAGE_SHARE);
            }
            floats_round_down(&received, ROW_SCALE, rounded);
            FLOATS(inputs + kind * FIRST_THREAT_UNITS + i) = received;
        }
    }
}

void messages_forward(Pass *pass, const float *units, float *inputs) {
    const int count = pass->forcing.count;
    for (int n = 0; n < count; n++) {
        find_lines(pass, pass->forcing.points[n], pass->messages.lines[n]);
    }
    for (int n = 0; n < count; n++) {
        for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
            send(pass, units + n * FIRST_THREAT_UNITS, &pass->messages.lines[n][direction]);
        }
    }
    for (int n = 0; n < count; n++, inputs += SECOND_THREAT_INPUTS) {
        receive(pass, pass->messages.lines[n], inputs);
        memcpy(inputs + MESSAGE_KINDS * FIRST_THREAT_UNITS, units + n * FIRST_THREAT_UNITS,
               FIRST_THREAT_UNITS * sizeof *units);
    }
}

static void receive_backward(const Pass *pass, const float *input_errors, MessageLine *line) {
    for (int i = 0; i < FIRST_THREAT_UNITS; i += FLOAT_LANES) {
        Floats others_error = {0};
        for (int kind = 0; kind < MESSAGE_KINDS; kind++) {
            const int gates = gate_offset(pass, kind, line) + i;
            const Floats error = FLOATS(input_errors + kind * FIRST_THREAT_UNITS + i) * SPLAT(MESSAGE_SHARE);
            FLOATS(pass->gradient + gates) += error * FLOATS(line->others + i);
            others_error += error * (1 + FLOATS(pass->weights + gates));
        }
        FLOATS(line->total->error + i) += others_error;
        FLOATS(line->others_error + i) = others_error;
    }
}

static void send_backward(const Pass *pass, const float *units, const MessageLine *line, float *unit_errors) {
    const int gates = gate_offset(pass, SENDING, line);
    for (int i = 0; i < FIRST_THREAT_UNITS; i += FLOAT_LANES) {
        const Floats error = FLOATS(line->total->error + i) - FLOATS(line->others_error + i);
        FLOATS(pass->gradient + gates + i) += error * FLOATS(units + i);
        FLOATS(unit_errors + i) += error * (1 + FLOATS(pass->weights + gates + i));
    }
}

void messages_backward(Pass *pass, const float *units, const float *input_errors, float *unit_errors) {
    const int count = pass->forcing.count;
    for (int n = 0; n < count; n++, input_errors += SECOND_THREAT_INPUTS) {
        for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
            receive_backward(pass, input_errors, &pass->messages.lines[n][direction]);
        }
        vector_add(unit_errors + n * FIRST_THREAT_UNITS, input_errors + MESSAGE_KINDS * FIRST_THREAT_UNITS,
                   FIRST_THREAT_UNITS);
    }
    for (int n = 0; n < count; n++) {
        for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
            send_backward(pass, units + n * FIRST_THREAT_UNITS, &pass->messages.lines[n][direction],
                          unit_errors + n * FIRST_THREAT_UNITS);
        }
    }
}
