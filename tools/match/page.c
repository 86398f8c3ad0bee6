#include "tools/match/page.h"

#include "base/file.h"
#include "study/html_page.h"
#include "tools/match/journal.h"
#include "tools/match/results.h"

// Messages are most of a game's size, and would make a long match's page slow to open.
enum { GAMES_WITH_MESSAGES = 2000 };

extern const char asset_report_html[];
extern const char asset_report_js[];

typedef struct {
    const Tally *tally;
    FILE *file;
    Buffer text;
    int64_t games;
} Page;

static bool add_game(void *context, const Game *game, Error *error) {
    (void)error;
    Page *page = context;
    // A match that is still running may have more games by now.
    if (tally_has(page->tally, game->index)) {
        buffer_clear(&page->text);
        buffer_add(&page->text, page->games++ ? ",\n" : "\n");
        game_write(game, page->games <= GAMES_WITH_MESSAGES, &(JsonWriter){.out = &page->text});
        fputs(page->text.bytes, page->file);
    }
    return true;
}

// What engines and users wrote reaches the page only as JSON, which the script shows only as text.
static bool add_data(Page *page, const char *folder, Error *error) {
    buffer_add(&page->text, "{\"results\":");
    results_write(page->tally, &page->text);
    buffer_add(&page->text, ",\"history\":");
    results_write_history(page->tally, &page->text);
    buffer_add(&page->text, ",\"games\":[");
    fputs(page->text.bytes, page->file);
    bool ok = journal_read(folder, page->tally->settings, add_game, page, error) >= 0;
    fputs("]}", page->file);
    return ok;
}

bool page_write(const char *path, const char *folder, const Tally *tally, Error *error) {
    Draft draft;
    if (!draft_open(&draft, path, error)) {
        return false;
    }
    Page page = {.tally = tally, .file = draft.file};
    html_page_begin(&page.text, "Match report", "", asset_report_html);
    bool ok = add_data(&page, folder, error);
    buffer_clear(&page.text);
    html_page_end(&page.text, asset_report_js);
    fputs(page.text.bytes, page.file);
    buffer_free(&page.text);
    if (!ok) {
        draft_discard(&draft);
    }
    return ok && draft_commit(&draft, true, error);
}
