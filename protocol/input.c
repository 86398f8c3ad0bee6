#include "protocol/input.h"

#include "base/platform.h"
#include "base/text.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

// Beyond this many bytes of waiting lines, the pipe holds the rest.
enum { QUEUE_BYTES = 1 << 20 };

typedef enum { KIND_ORDINARY, KIND_COMMENT, KIND_STOP, KIND_END } Kind;

static bool asks_to_stop(Kind kind) {
    return kind == KIND_STOP || kind == KIND_END;
}

// In the queue, the line's text follows.
typedef struct {
    int64_t arrival_us;
    uint16_t length;
    uint8_t kind;
    bool too_long;
} Header;

struct Input {
    Channel channel;
    Thread *reader;
    Monitor *monitor;
    size_t head;
    _Atomic size_t queued; // bytes
    atomic_int stop_requests;
    atomic_bool ended;
    atomic_bool full;
    char queue[QUEUE_BYTES];
};

static Kind kind_of(const char *text, size_t length) {
    char copy[MAX_LINE_LENGTH + 1];
    char *rest = memcpy(copy, text, length + 1);
    const char *command = text_take_word(&rest);
    if (text_equals(command, "END")) {
        return KIND_END;
    }
    int64_t time = 0;
    bool move_now = text_equals(command, "INFO") && text_equals(text_take_word(&rest), "timeout_turn") &&
                    text_to_integer(rest, &time) && time == 0;
    return move_now || text_equals(command, "YXSTOP") ? KIND_STOP : KIND_ORDINARY;
}

static void queue_put(Input *input, const void *bytes, size_t length) {
    size_t tail = (input->head + input->queued) % QUEUE_BYTES;
    size_t straight = length < QUEUE_BYTES - tail ? length : QUEUE_BYTES - tail;
    memcpy(input->queue + tail, bytes, straight);
    memcpy(input->queue, (const char *)bytes + straight, length - straight);
    input->queued += length;
}

static void queue_get(Input *input, void *bytes, size_t length) {
    size_t straight = length < QUEUE_BYTES - input->head ? length : QUEUE_BYTES - input->head;
    memcpy(bytes, input->queue + input->head, straight);
    memcpy((char *)bytes + straight, input->queue, length - straight);
    input->queued -= length;
    // Starting over when empty keeps an ordinary conversation within one page.
    input->head = input->queued ? (input->head + length) % QUEUE_BYTES : 0;
}

static void enqueue(Input *input, Kind kind, const char *text, size_t length, bool too_long) {
    Header header = {platform_now_us(), (uint16_t)length, kind, too_long};
    monitor_enter(input->monitor);
    while (input->queued + sizeof header + length > QUEUE_BYTES) {
        input->full = true;
        monitor_wake_all(input->monitor);
        monitor_wait(input->monitor);
    }
    input->full = false;
    queue_put(input, &header, sizeof header);
    queue_put(input, text, length);
    input->stop_requests += asks_to_stop(kind);
    monitor_wake_all(input->monitor);
    monitor_leave(input->monitor);
}

// Queues a finished line unless it is blank. Returns false for END, after which nothing more is read.
static bool submit(Input *input, Line *line, size_t length) {
    static const char BYTE_ORDER_MARK[] = "\xEF\xBB\xBF";
    line->text[length] = '\0';
    size_t mark = strncmp(line->text, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) ? 0 : strlen(BYTE_ORDER_MARK);
    const char *text = text_trim(line->text + mark);
    length = strlen(text);
    if (!length && !line->too_long) {
        return true;
    }
    Kind kind = line->too_long ? KIND_ORDINARY : kind_of(text, length);
    enqueue(input, kind, text, length, line->too_long);
    return kind != KIND_END;
}

// Turns bytes into lines.
typedef struct {
    Line line;
    size_t length;
    bool has_begun;
    bool utf16; // as PowerShell and Notepad write; commands are ASCII, so dropping the zeros decodes it
    enum { OUTSIDE_COMMENT, IN_COMMENT, AFTER_BACKSLASH } comment;
} Scanner;

// Yixin-Board sends a position's comment as the user typed it, in quotes, and any line of it may read like a
// command.
static bool opens_comment(Scanner *scanner, unsigned char byte) {
    scanner->line.text[scanner->length] = '\0';
    return byte == '"' && text_equals(scanner->line.text, "yxedittextdatabase ");
}

static void scan_comment(Scanner *scanner, Input *input, unsigned char byte) {
    bool is_escaped = scanner->comment == AFTER_BACKSLASH;
    scanner->comment = is_escaped     ? IN_COMMENT
                       : byte == '\\' ? AFTER_BACKSLASH
                       : byte == '"'  ? OUTSIDE_COMMENT
                                      : IN_COMMENT;
    if (scanner->comment == IN_COMMENT && byte && byte != '\r') {
        scanner->line.text[scanner->length++] = (char)byte;
    }
    if (scanner->comment == OUTSIDE_COMMENT || scanner->length == MAX_LINE_LENGTH) {
        enqueue(input, KIND_COMMENT, scanner->line.text, scanner->length, false);
        scanner->length = 0;
    }
}

// Returns false after END.
static bool scan(Scanner *scanner, Input *input, unsigned char byte) {
    scanner->has_begun = scanner->has_begun || byte < 0xFE;
    scanner->utf16 = scanner->utf16 || !scanner->has_begun;
    if (!scanner->has_begun || (scanner->utf16 && !byte)) {
        return true;
    }
    if (scanner->comment != OUTSIDE_COMMENT) {
        scan_comment(scanner, input, byte);
        return true;
    }
    scanner->comment = opens_comment(scanner, byte) ? IN_COMMENT : OUTSIDE_COMMENT;
    if (byte == '\n' || byte == '\r' || scanner->comment == IN_COMMENT) {
        bool goes_on = submit(input, &scanner->line, scanner->length);
        scanner->length = 0;
        scanner->line.too_long = false;
        return goes_on;
    }
    if (scanner->length == MAX_LINE_LENGTH) {
        scanner->line.too_long = true;
    } else {
        scanner->line.text[scanner->length++] = (char)(byte == '\t'                 ? ' '
                                                       : byte < ' ' || byte == 0x7F ? '?'
                                                                                    : byte);
    }
    return true;
}

static void read_lines(void *argument) {
    Input *input = argument;
    const Channel *channel = &input->channel;
    Scanner scanner = {0};
    char bytes[4096];
    bool reading = true;
    for (size_t count; reading && (count = channel->read(channel->context, bytes, sizeof bytes)) > 0;) {
        for (size_t i = 0; i < count && reading; i++) {
            reading = scan(&scanner, input, (unsigned char)bytes[i]);
        }
    }
    if (reading && scanner.comment == OUTSIDE_COMMENT) {
        submit(input, &scanner.line, scanner.length);
    }
    monitor_enter(input->monitor);
    input->ended = true;
    monitor_wake_all(input->monitor);
    monitor_leave(input->monitor);
}

Input *input_open(const Channel *channel) {
    Input *input = calloc(1, sizeof *input);
    if (!input) {
        return NULL;
    }
    input->channel = *channel;
    input->monitor = monitor_create();
    input->reader = input->monitor ? thread_start(read_lines, input) : NULL;
    if (!input->reader) {
        input_close(input);
        return NULL;
    }
    return input;
}

void input_close(Input *input) {
    if (input->reader) {
        thread_join(input->reader);
    }
    monitor_destroy(input->monitor);
    free(input);
}

bool input_take(Input *input, Line *line) {
    monitor_enter(input->monitor);
    while (!input_is_ready(input)) {
        monitor_wait(input->monitor);
    }
    bool taken = input->queued;
    if (taken) {
        Header header;
        queue_get(input, &header, sizeof header);
        queue_get(input, line->text, header.length);
        line->text[header.length] = '\0';
        line->is_comment = header.kind == KIND_COMMENT;
        line->too_long = header.too_long;
        line->arrival_us = header.arrival_us;
        taken = header.kind != KIND_END;
        input->stop_requests -= asks_to_stop((Kind)header.kind);
        monitor_wake_all(input->monitor);
    }
    monitor_leave(input->monitor);
    return taken;
}

void input_await_deafness(Input *input) {
    monitor_enter(input->monitor);
    while (!input_is_deaf(input)) {
        monitor_wait(input->monitor);
    }
    monitor_leave(input->monitor);
}

bool input_asks_to_stop(Input *input) {
    return input->stop_requests;
}

bool input_is_deaf(Input *input) {
    return input->ended || input->full;
}

bool input_is_ready(Input *input) {
    return input->queued || input->ended;
}
