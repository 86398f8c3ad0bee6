#include "record/formats/yixin.h"

#include "record/formats/main_line.h"

#include <ctype.h>
#include <string.h>

enum { SAV_HEADER_NUMBERS = 3, POS_SIDE = 15, POS_PASS = 240 };

bool sav_resembles(const char *text) {
    return isdigit((unsigned char)*text) && !text[strspn(text, "0123456789- \t\n")];
}

bool sav_read(char *text, Reading *reading, Error *error) {
    int64_t header[SAV_HEADER_NUMBERS] = {0}; // the height, the width and the number of moves
    int filled = 0;
    MainLine line = main_line_start(reading);
    for (int number = 1; *text; number++) {
        const char *row = text_trim(take_line(&text));
        int64_t fields[MAX_ROW_NUMBERS] = {0};
        int count = read_numbers(row, " ,;\t", fields);
        if (!*row) {
            continue;
        }
        if (filled == 0 && count == 0) {
            reading_note_line(reading, number, row);
        } else if (filled < SAV_HEADER_NUMBERS) {
            if (count == 0 || filled + count > SAV_HEADER_NUMBERS) {
                break;
            }
            memcpy(header + filled, fields, (size_t)count * sizeof *fields);
            filled += count;
            if (filled == SAV_HEADER_NUMBERS && !reading_set_size(reading, header[1], header[0], error)) {
                return false;
            }
        } else if (count != 2) {
            main_line_cut(&line, "'%.20s' is not a row and a column", row);
        } else if (!main_line_add_at(&line, fields[1], header[0] - 1 - fields[0], row, error)) {
            return false;
        }
    }
    if (filled < SAV_HEADER_NUMBERS) {
        return error_set(error, "a .sav file starts with the board's two sides and the number of moves");
    }
    if (line.moves != header[2] && !line.cut) {
        reading_note(reading, "it announces %.0f moves, but has %d", (double)header[2], line.moves);
    }
    return true;
}

bool pos_is_binary(const Buffer *content) {
    const unsigned char *bytes = (const unsigned char *)content->bytes;
    if (content->length == 0 || (isalpha(bytes[0]) && isdigit(bytes[1]))) {
        return false;
    }
    return content->length == bytes[0] + 1U || (bytes[0] < ' ' && !isspace(bytes[0]));
}

bool pos_read(const Buffer *content, Reading *reading, Error *error) {
    const unsigned char *bytes = (const unsigned char *)content->bytes;
    MainLine line = main_line_start(reading);
    bool ok = reading_set_size(reading, POS_SIDE, POS_SIDE, error);
    if (content->length != bytes[0] + 1U) {
        reading_note(reading, "it announces %d moves, but has %d", bytes[0], (int)content->length - 1);
    }
    for (size_t i = 1; ok && i < content->length && i <= bytes[0]; i++) {
        if (bytes[i] >= POS_SIDE * POS_SIDE && bytes[i] != POS_PASS) {
            main_line_cut(&line, "the byte %d is no point", bytes[i]);
        }
        Point point = point_at(bytes[i] % POS_SIDE, POS_SIDE - 1 - bytes[i] / POS_SIDE);
        ok = main_line_add(&line, bytes[i] == POS_PASS ? PASS : point, error);
    }
    return ok;
}
