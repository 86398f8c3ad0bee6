#include "tools/match/reply.h"

#include "engine/text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

// What follows the word at the start of `text`, or NULL if it starts otherwise. `word` is in lower case.
static const char *after_word(const char *text, const char *word) {
    while (*word && tolower((unsigned char)*text) == *word) {
        text++;
        word++;
    }
    return *word || isalnum((unsigned char)*text) ? NULL : text + strspn(text, " :=");
}

static bool parse_move(const char *text, Reply *reply) {
    char *end = NULL;
    reply->x = strtol(text, &end, 10);
    const char *comma = end + strspn(end, " ");
    if (end == text || *comma != ',') {
        return false;
    }
    reply->y = strtol(comma + 1, &end, 10);
    return end > comma + 1 && !*end;
}

static Evaluation find_evaluation(const char *text) {
    static const char *const labels[] = {"eval", "ev", "evaluation", "score"};
    for (const char *at = text; *at; at++) {
        bool starts_word = at == text || !isalnum((unsigned char)at[-1]);
        for (size_t i = 0; starts_word && i < sizeof labels / sizeof *labels; i++) {
            const char *value = after_word(at, labels[i]);
            if (value) {
                return evaluation_parse(value);
            }
        }
    }
    return (Evaluation){EVALUATION_NONE, 0};
}

Reply reply_parse(char *line) {
    Reply reply = {.kind = REPLY_STRAY, .text = text_trim(line)};
    const char *message = after_word(reply.text, "message");
    const char *suggestion = after_word(reply.text, "suggest");
    if (!*reply.text) {
        reply.kind = REPLY_BLANK;
    } else if (parse_move(reply.text, &reply)) {
        reply.kind = REPLY_MOVE;
    } else if (message) {
        reply = (Reply){.kind = REPLY_MESSAGE, .text = message, .evaluation = find_evaluation(message)};
    } else if (after_word(reply.text, "info")) {
        reply.kind = REPLY_CHATTER;
        reply.evaluation = find_evaluation(reply.text);
    } else if (after_word(reply.text, "debug")) {
        reply.kind = REPLY_CHATTER;
    } else if (suggestion && parse_move(suggestion, &reply)) {
        reply.kind = REPLY_SUGGESTION;
    } else if (text_equals(reply.text, "ok")) {
        reply.kind = REPLY_OK;
    } else if (after_word(reply.text, "error")) {
        reply.kind = REPLY_ERROR;
    }
    return reply;
}
