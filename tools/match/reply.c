#include "tools/match/reply.h"

#include "base/text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

// What follows the word at the start of `text`, or NULL if it starts otherwise.
static const char *after_word(const char *text, const char *word) {
    if (!text_begins_with(text, word)) {
        return NULL;
    }
    text += strlen(word);
    return isalnum((unsigned char)*text) ? NULL : text + strspn(text, " :=");
}

static bool parse_stones(const char *text, int most, ReplyStones *stones) {
    for (stones->count = 0; *text && stones->count < most; stones->count++) {
        char *end = NULL;
        stones->at[stones->count].x = strtol(text, &end, 10);
        const char *comma = end + strspn(end, " ");
        if (end == text || *comma != ',') {
            return false;
        }
        stones->at[stones->count].y = strtol(comma + 1, &end, 10);
        if (end == comma + 1 || (*end && *end != ' ')) {
            return false;
        }
        text = end;
    }
    return stones->count > 0 && !*text;
}

static Assessment find_evaluation(const char *text) {
    static const char *const labels[] = {"eval", "ev", "evaluation", "score"};
    for (const char *at = text; *at; at++) {
        bool starts_word = at == text || !isalnum((unsigned char)at[-1]);
        for (size_t i = 0; starts_word && i < sizeof labels / sizeof *labels; i++) {
            const char *value = after_word(at, labels[i]);
            if (value) {
                return assessment_parse(value);
            }
        }
    }
    return (Assessment){ASSESSMENT_NONE, 0};
}

Reply reply_parse(char *line) {
    Reply reply = {.kind = REPLY_STRAY, .text = text_trim(line)};
    const char *message = after_word(reply.text, "message");
    const char *suggestion = after_word(reply.text, "suggest");
    if (!*reply.text) {
        reply.kind = REPLY_BLANK;
    } else if (text_equals(reply.text, "swap") || parse_stones(reply.text, MAX_REPLY_STONES, &reply.stones)) {
        reply.kind = reply.stones.count == 1 ? REPLY_MOVE : REPLY_SWAP2;
    } else if (message) {
        reply = (Reply){.kind = REPLY_MESSAGE, .text = message, .evaluation = find_evaluation(message)};
    } else if (after_word(reply.text, "info")) {
        reply.kind = REPLY_CHATTER;
        reply.evaluation = find_evaluation(reply.text);
    } else if (after_word(reply.text, "debug")) {
        reply.kind = REPLY_CHATTER;
    } else if (suggestion && parse_stones(suggestion, 1, &reply.stones)) {
        reply.kind = REPLY_SUGGESTION;
    } else if (after_word(reply.text, "ok")) {
        reply.kind = REPLY_OK;
    } else if (after_word(reply.text, "error")) {
        reply.kind = REPLY_ERROR;
    } else if (after_word(reply.text, "unknown")) {
        reply.kind = REPLY_UNKNOWN;
    }
    return reply;
}
