#include "tools/match/line_reader.h"

enum { DELETE = 0x7F };

bool line_reader_fill(LineReader *reader, Process *process, int timeout_ms) {
    int count = process_read(process, reader->input, sizeof reader->input, timeout_ms);
    reader->taken = 0;
    reader->filled = count > 0 ? count : 0;
    return count != PROCESS_ENDED;
}

char *line_reader_next(LineReader *reader, int64_t *control_bytes) {
    while (reader->taken < reader->filled) {
        char byte = reader->input[reader->taken++];
        if (byte == '\n' || byte == '\r') {
            reader->line[reader->length] = '\0';
            reader->cut_short = reader->overflowing;
            reader->overflowing = false;
            reader->length = 0;
            return reader->line;
        }
        if (byte != '\t' && ((unsigned char)byte < ' ' || byte == DELETE)) {
            ++*control_bytes;
        } else if (reader->length < MAX_LINE_BYTES) {
            reader->line[reader->length++] = byte == '\t' ? ' ' : byte;
        } else {
            reader->overflowing = true;
        }
    }
    return NULL;
}
