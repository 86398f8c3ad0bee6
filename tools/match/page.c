#include "tools/match/page.h"

#include "base/file.h"
#include "tools/match/journal.h"
#include "tools/match/results.h"

// Messages are most of a game's size, and would make a long match's page slow to open.
enum { GAMES_WITH_MESSAGES = 2000 };

extern const char asset_report_html[];
extern const char asset_report_css[];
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
    buffer_add(&page->text, "<script id=\"data\" type=\"application/json\">{\"results\":");
    results_write(page->tally, &page->text);
    buffer_add(&page->text, ",\"history\":");
    results_write_history(page->tally, &page->text);
    buffer_add(&page->text, ",\"games\":[");
    fputs(page->text.bytes, page->file);
    bool ok = journal_read(folder, page->tally->settings, add_game, page, error) >= 0;
    fputs("]}</script>\n", page->file);
    return ok;
}

bool page_write(const char *path, const char *folder, const Tally *tally, Error *error) {
    Page page = {.tally = tally, .file = file_draft(path, error)};
    if (!page.file) {
        return false;
    }
    fprintf(page.file,
            "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
            "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
            "<title>Match report</title>\n<style>\n%s</style>\n</head>\n<body>\n%s",
            asset_report_css, asset_report_html);
    bool ok = add_data(&page, folder, error);
    fprintf(page.file, "<script type=\"module\">\n%s</script>\n</body>\n</html>\n", asset_report_js);
    buffer_free(&page.text);
    if (!ok) {
        file_discard(page.file, path);
    }
    return ok && file_commit(page.file, path, error);
}
