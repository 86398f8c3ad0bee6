// What a match reads: engines' output, and its folder. Form feeds cut the input into the folder's files.
#include "tests/fuzz/support.h"
#include "tools/match/archive.h"
#include "tools/match/journal.h"
#include "tools/match/line_reader.h"
#include "tools/match/reply.h"
#include "tools/match/results.h"
#include "tools/match/summary.h"

#include <string.h>

// Larger matches are legal, but their empty tables would take all the fuzzer's time.
enum { MAX_GAMES = 2000 };

static void try_replies(const uint8_t *data, size_t size) {
    LineReader reader = {0};
    int64_t control_bytes = 0;
    for (size_t done = 0; done < size; done += (size_t)reader.filled) {
        reader.taken = 0;
        reader.filled = (int)(size - done < sizeof reader.input ? size - done : sizeof reader.input);
        memcpy(reader.input, data + done, (size_t)reader.filled);
        for (char *line = NULL; (line = line_reader_next(&reader, &control_bytes));) {
            Reply reply = reply_parse(line);
            require(strlen(reply.text) <= MAX_LINE_BYTES);
            require(reply.kind != REPLY_MOVE || strchr(reply.text, ','));
        }
    }
}

static void write_folder(const uint8_t *data, size_t size) {
    const char *const names[] = {"settings.json", "openings.txt", JOURNAL_NAME};
    const uint8_t *end = data + size;
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        const uint8_t *cut = memchr(data, '\f', (size_t)(end - data));
        fuzz_file(names[i], data, (size_t)((cut ? cut : end) - data));
        data = cut ? cut + 1 : end;
    }
}

static bool add_game(void *tally, const Game *game, Error *error) {
    (void)error;
    require(!tally_has(tally, game->index));
    tally_add(tally, game);
    return true;
}

static void try_report(const MatchSettings *settings) {
    Tally *tally = tally_create(settings);
    Error error = {""};
    if (fuzz_verdict(journal_read(fuzz_folder(), settings, add_game, tally, &error) >= 0, &error)) {
        Buffer text = {0};
        results_write(tally, &text);
        Json *results = json_parse(buffer_text(&text), &error);
        require(results);
        json_free(results);
        summary_write(tally, &text);
        buffer_free(&text);
        require(archive_write_reports(fuzz_folder(), tally, &error));
    }
    tally_destroy(tally);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    try_replies(data, size);
    write_folder(data, size);
    MatchPlan plan;
    Error error = {""};
    if (fuzz_verdict(archive_read_plan(fuzz_folder(), &plan, &error), &error) &&
        schedule_game_count(plan.settings) <= MAX_GAMES) {
        try_report(plan.settings);
    }
    match_plan_free(&plan);
    return 0;
}
