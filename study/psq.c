#include "study/psq.h"

// With commas, a name such as "1,2,3" would be read as one more move.
static void add_name(const char *name, Buffer *out) {
    for (; *name; name++) {
        buffer_add_char(out, *name == ',' || (unsigned char)*name < ' ' ? ' ' : *name);
    }
    buffer_add(out, "\r\n");
}

// 0 for a draw, 1 if the winner moved first after the opening, else 2.
static int result_code(const Record *record) {
    if (record->result == RESULT_DRAW) {
        return 0;
    }
    return record->result == result_win_for((Colour)(record->opening_length % 2)) ? 1 : 2;
}

void psq_write(const Record *record, Buffer *out) {
    buffer_print(out, "Piskvorky %dx%d, 11:11, 0\r\n", record->width, record->height);
    for (int i = 0; i < record->move_count; i++) {
        const RecordedMove *move = &record->moves[i];
        buffer_add_integer(out, point_x(move->point) + 1);
        buffer_add_char(out, ',');
        buffer_add_integer(out, point_y(move->point) + 1);
        buffer_add_char(out, ',');
        buffer_add_integer(out, move->time_ms);
        buffer_add(out, "\r\n");
    }
    add_name(record->names[BLACK], out);
    add_name(record->names[WHITE], out);
    buffer_add(out, "-1\r\n");
    if (record->result != RESULT_UNKNOWN) {
        buffer_print(out, "%d,%s\r\n", result_code(record), rule_name(record->rule));
    }
}
