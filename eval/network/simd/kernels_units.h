// The kernels that take one forcing point's units at a time. Include it after kernels_signals.h.

_Static_assert(MESSAGE_BITS == 16 - KERNEL_GATE_BITS, "a gate takes a message's extra bits away again");
_Static_assert(THREAT_BLOCK == 2 * SIGNAL_BLOCK,
               "messages have gates as wide as those of the fewest signals");
_Static_assert(MAX_SIDE * 2 * MAX_ROW_SUM << MESSAGE_BITS <= INT16_MAX,
               "a line's sum fits, even if every gate doubles its message");

static inline int16_t *block_at(Forcing forcing, int n, int block) {
    return forcing.pairs[(unsigned)n / 2].blocks[block][(unsigned)n % 2];
}

typedef struct {
    _Alignas(CACHE_LINE) int16_t sums[DIRECTION_COUNT * LINES_EACH_WAY * THREAT_BLOCK];
    // By forcing point and direction: where its line's sum lies, and its gates. In words.
    uint16_t sum_places[MAX_STONES][DIRECTION_COUNT];
    uint16_t gate_places[MAX_STONES][DIRECTION_COUNT];
} Lines;

// Only the lines that have a forcing point are cleared.
SPECIALISED void begin_lines(Lines *restrict lines, const Board *board, const int16_t *gates,
                             Forcing forcing) {
    for (int n = 0; n < forcing.count; n++) {
        const Point point = forcing_point(forcing, n);
        const uint32_t shapes = board->shapes[point];
#pragma GCC unroll 4
        for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
            const size_t place =
                (size_t)(direction * LINES_EACH_WAY + line_index(point, direction)) * THREAT_BLOCK;
            lines->sum_places[n][direction] = (uint16_t)place;
            lines->gate_places[n][direction] =
                (uint16_t)(line_gates(gates, 0, shapes, direction, SIGNAL_BLOCK) - gates);
            for (int lane = 0; lane < THREAT_BLOCK; lane += LANES) {
                store(lines->sums + place + lane, zeros());
            }
        }
    }
}

// From `lane` on, ready for a gate.
SPECIALISED Vector first_units(Forcing forcing, int n, int lane) {
    return shift_up(widen((const int8_t *)block_at(forcing, n, FIRST_UNIT_BLOCK) + lane), MESSAGE_BITS);
}

SPECIALISED void send_messages(Lines *restrict lines, const int16_t *gates, Forcing forcing, int n,
                               int lane) {
    const Vector units = first_units(forcing, n, lane);
#pragma GCC unroll 4
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
        int16_t *sum = lines->sums + lines->sum_places[n][direction] + lane;
        const int16_t *own_gates = gates + lines->gate_places[n][direction] + lane;
        store(sum, add(load(sum), gated(units, own_gates + SENDING * THREAT_BLOCK)));
    }
}

// What the point's lines hold, less its own messages.
SPECIALISED void receive_messages(const Lines *lines, const int16_t *gates, Forcing forcing, int n,
                                  int lane) {
    const Vector units = first_units(forcing, n, lane);
    Vector received[MESSAGE_KINDS];
#pragma GCC unroll 4
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
        const int16_t *own_gates = gates + lines->gate_places[n][direction] + lane;
        const Vector others = subtract(load(lines->sums + lines->sum_places[n][direction] + lane),
                                       gated(units, own_gates + SENDING * THREAT_BLOCK));
#pragma GCC unroll 2
        for (int kind = 0; kind < MESSAGE_KINDS; kind++) {
            const Vector share = multiply_high(others, load(own_gates + kind * THREAT_BLOCK));
            received[kind] = direction ? add_saturated(received[kind], share) : share;
        }
    }
#pragma GCC unroll 2
    for (int kind = 0; kind < MESSAGE_KINDS; kind++) {
        store_bytes(block_at(forcing, n, kind) + lane / 2, shift_down(received[kind], MESSAGE_SHIFT));
    }
}

TARGET static void pass_messages(const Tables *tables, const Board *board, Forcing forcing) {
    const int16_t *gates = tables->threats[board->side].gates;
    Lines lines;
    begin_lines(&lines, board, gates, forcing);
    for (int n = 0; n < forcing.count; n++) {
        for (int lane = 0; lane < THREAT_BLOCK; lane += LANES) {
            send_messages(&lines, gates, forcing, n, lane);
        }
    }
    for (int n = 0; n < forcing.count; n++) {
        for (int lane = 0; lane < THREAT_BLOCK; lane += LANES) {
            receive_messages(&lines, gates, forcing, n, lane);
        }
    }
}

TARGET static void threat_dot(Forcing forcing, const int16_t *weights, int *restrict products) {
    for (int n = 0; n < forcing.count; n++) {
        Sums sums = no_sums();
#pragma GCC unroll 6
        for (int unit = 0; unit < THREAT_UNITS; unit += LANES) {
            const int16_t *block = block_at(forcing, n, FIRST_UNIT_BLOCK + unit / THREAT_BLOCK);
            sums =
                multiply_add(sums, widen((const int8_t *)block + unit % THREAT_BLOCK), load(weights + unit));
        }
        products[forcing_point(forcing, n)] = total(sums);
    }
}
