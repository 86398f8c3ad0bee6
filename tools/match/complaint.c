#include "tools/match/complaint.h"

#include <ctype.h>
#include <string.h>

static bool is_in_word(char character) {
    return isalnum((unsigned char)character) || character == '_';
}

// Whether the first `length` bytes of `word` stand alone in `text`, in either letter case.
static bool mentions(const char *text, const char *word, size_t length) {
    for (const char *at = text; *at; at++) {
        size_t same = 0;
        while (same < length && tolower((unsigned char)at[same]) == tolower((unsigned char)word[same])) {
            same++;
        }
        if (same == length && !is_in_word(at[same]) && (at == text || !is_in_word(at[-1]))) {
            return true;
        }
    }
    return false;
}

static bool says(const char *text, const char *word) {
    return mentions(text, word, strlen(word));
}

static bool sounds_wrong(const char *text) {
    static const char *const words[] = {"ignored", "ignoring",  "unknown",     "unrecognized", "unrecognised",
                                        "invalid", "error",     "failed",      "cannot",       "could not",
                                        "unable",  "not found", "unsupported", "no such"};
    bool wrong = false;
    for (size_t i = 0; !wrong && i < sizeof words / sizeof *words; i++) {
        wrong = says(text, words[i]);
    }
    return wrong;
}

static bool names_key(const char *text, const TextList *info) {
    bool named = false;
    for (int i = 0; !named && i < info->count; i++) {
        named = mentions(text, info->items[i], strcspn(info->items[i], "="));
    }
    return named;
}

// Those that every match sends, whatever it is to test.
static bool names_routine_key(const char *text) {
    static const char *const keys[] = {"timeout_turn", "timeout_match", "time_left", "max_memory",
                                       "game_type"};
    bool named = false;
    for (size_t i = 0; !named && i < sizeof keys / sizeof *keys; i++) {
        named = says(text, keys[i]);
    }
    return named;
}

Complaint complaint_in(const Reply *reply, const MatchSettings *settings, const EngineSettings *engine) {
    const char *text = reply->text;
    bool is_refusal = reply->kind == REPLY_ERROR || reply->kind == REPLY_UNKNOWN;
    if (!is_refusal && (reply->evaluation.kind != ASSESSMENT_NONE || !sounds_wrong(text))) {
        return COMPLAINT_NONE;
    }
    // A key that goes to every engine need not be known to each. Rapfi takes such a key's value for a
    // command.
    bool names_shared_key = names_key(text, &settings->info);
    bool harmless = (names_shared_key && says(text, "unknown")) || names_routine_key(text) ||
                    (settings->info.count > 0 && !engine->info.count && says(text, "unknown command"));
    bool concerns_user = reply->kind == REPLY_ERROR ||
                         (reply->kind == REPLY_UNKNOWN && engine->info.count > 0) || names_shared_key ||
                         text_begins_with(text, "ignored ");
    return names_key(text, &engine->info) || (concerns_user && !harmless) ? COMPLAINT_REJECTION
                                                                          : COMPLAINT_MINOR;
}
