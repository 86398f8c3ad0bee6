#include "tools/cli/shard.h"

#include <stdlib.h>

enum { MAX_PARTS = 100000 };

static bool parse_shard(const Flag *flag, const char *text, void *field, Error *error) {
    (void)flag;
    char *slash = NULL;
    long part = strtol(text, &slash, 10);
    int64_t parts = 0;
    if (*slash != '/' || !text_to_integer(slash + 1, &parts) || part < 1 || part > parts ||
        parts > MAX_PARTS) {
        return error_set(error, "K/N with 1 <= K <= N <= %d", MAX_PARTS);
    }
    *(Shard *)field = (Shard){(int)part, (int)parts};
    return true;
}

static void format_shard(const void *field, Buffer *text) {
    const Shard *shard = field;
    buffer_print(text, "%d/%d", shard->part, shard->parts);
}

const FlagType FLAG_SHARD = {parse_shard, format_shard, .json = JSON_STRING};
