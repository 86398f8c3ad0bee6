// The brain's protocol loop, in both dialects.
#include "protocol/script.h"
#include "tests/fuzz/support.h"

#include <string.h>

enum { MAX_NODES = 60 };

static bool is_moves(const char *line) {
    return *line && !line[strspn(line, "0123456789, ")];
}

// Anything else would end a game in Piskvork.
static bool is_reply(const char *line) {
    static const char *const starts[] = {"MESSAGE ", "DEBUG ", "ERROR ", "UNKNOWN ",
                                         "FORBID ",  "INFO ",  "name="};
    for (size_t i = 0; i < sizeof starts / sizeof *starts; i++) {
        if (strncmp(line, starts[i], strlen(starts[i])) == 0) {
            return true;
        }
    }
    return strcmp(line, "OK") == 0 || strcmp(line, "SWAP") == 0 || is_moves(line);
}

// A database's comment may span lines, up to the quote that closes it.
static char *skip_comment(char *line) {
    static const char START[] = "MESSAGE DATABASE TEXT \"";
    if (strncmp(line, START, strlen(START)) != 0) {
        return line;
    }
    char *byte = line + strlen(START);
    for (; *byte != '"'; byte++) {
        byte += *byte == '\\';
        require(*byte == '\n' || (unsigned char)*byte >= ' ');
    }
    require(byte[1] == '\n');
    return byte + 1;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Options options;
    Buffer replies = {0};
    Error error;
    options_init(&options);
    require(script_run(&options, (const char *)data, size, MAX_NODES, &replies, &error));

    char *line = buffer_text(&replies);
    for (char *byte = line; byte < buffer_text(&replies) + replies.length; byte++) {
        byte = byte == line ? skip_comment(line) : byte;
        require(*byte == '\n' || (unsigned char)*byte >= ' ');
        if (*byte == '\n') {
            *byte = '\0';
            require(is_reply(line));
            line = byte + 1;
        }
    }
    require(!*line);
    buffer_free(&replies);
    return 0;
}
