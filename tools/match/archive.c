#include "tools/match/archive.h"

#include "base/file.h"
#include "base/heap.h"
#include "record/formats/psq.h"
#include "record/formats/sgf.h"
#include "tools/cli/system.h"
#include "tools/match/journal.h"
#include "tools/match/page.h"
#include "tools/match/results.h"

#include <stdlib.h>

enum { LOCK_POLL_MS = 2, LOCK_WAIT_MS = 10000 };

static const char SETTINGS_NAME[] = "settings.json";
static const char OPENINGS_NAME[] = "openings.txt";
static const char COLLECTION_NAME[] = "games.sgf";
static const char RESULTS_NAME[] = "results.json";
static const char PAGE_NAME[] = "report.html";
static const char PSQ_FOLDER[] = "psq";
static const char LOG_FOLDER[] = "logs";

struct Archive {
    const char *folder;
    Tally *tally;
    Path journal_path;
    Path collection_path;
    FILE *journal;
    FILE *collection;
    Buffer text;
};

static bool holds(const char *folder, const char *name) {
    return file_exists(path_join(folder, name).text);
}

bool archive_exists(const char *folder) {
    return holds(folder, SETTINGS_NAME) && holds(folder, OPENINGS_NAME) && holds(folder, JOURNAL_NAME);
}

Path archive_collection_path(const char *folder) {
    return path_join(folder, COLLECTION_NAME);
}

static bool read_openings(const char *folder, const MatchSettings *settings, OpeningList *list,
                          Error *error) {
    Path path = path_join(folder, OPENINGS_NAME);
    return opening_list_read(list, path.text, settings->rule, (int)settings->size, error);
}

bool archive_read_plan(const char *folder, MatchPlan *plan, Error *error) {
    *plan = (MatchPlan){.settings = match_settings_load(path_join(folder, SETTINGS_NAME).text, error)};
    return plan->settings && read_openings(folder, plan->settings, &plan->openings, error) &&
           roster_read(&plan->roster, folder, error);
}

void match_plan_free(MatchPlan *plan) {
    match_settings_destroy(plan->settings);
    opening_list_free(&plan->openings);
}

static bool openings_agree(const OpeningList *there, const OpeningList *here, Error *error) {
    return opening_list_equals(there, here) ||
           error_set(error, "the openings differ (%d there and %d here)", there->count, here->count);
}

bool match_plans_agree(const MatchPlan *there, const MatchPlan *here, Error *error) {
    return match_settings_agree(there->settings, here->settings, error) &&
           openings_agree(&there->openings, &here->openings, error);
}

static bool check_unused(const char *folder, Error *error) {
    const char *const names[] = {JOURNAL_NAME, COLLECTION_NAME, RESULTS_NAME,
                                 PAGE_NAME,    PSQ_FOLDER,      ROSTER_NAME};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        if (holds(folder, names[i])) {
            return error_set(error,
                             "%s has a %s but no %s, so it is not a match's folder; choose another --out",
                             folder, names[i], SETTINGS_NAME);
        }
    }
    return true;
}

static bool check_programs(const char *folder, const MatchPlan *plan, Error *error) {
    Roster saved;
    Error difference;
    return plan->settings->allow_changed ||
           (roster_read(&saved, folder, error) &&
            (rosters_agree(&saved, &plan->roster, plan->settings, &difference) ||
             error_set(error,
                       "%s holds games of another program: %s; put the old one back, choose another --out, "
                       "or pool the two with --allow-changed",
                       folder, difference.text)));
}

// Either file may be missing: a kill can come between the two, and people keep their own openings.txt there.
bool archive_check(const char *folder, const MatchPlan *plan, Error *error) {
    MatchPlan saved = {0};
    Error difference = {""};
    bool ok = true;
    if (holds(folder, SETTINGS_NAME)) {
        saved.settings = match_settings_load(path_join(folder, SETTINGS_NAME).text, error);
        ok = saved.settings && match_settings_extend(saved.settings, plan->settings, &difference);
    } else {
        ok = check_unused(folder, error);
    }
    if (ok && holds(folder, OPENINGS_NAME)) {
        ok = read_openings(folder, plan->settings, &saved.openings, error) &&
             openings_agree(&saved.openings, &plan->openings, &difference);
    }
    match_plan_free(&saved);
    if (*difference.text) {
        error_set(error, "%s holds a different match: %s; choose another --out", folder, difference.text);
    }
    return ok && check_programs(folder, plan, error);
}

static bool write_settings(const char *folder, const MatchSettings *settings, Error *error) {
    Buffer text = {0};
    match_settings_write(settings, &(JsonWriter){.out = &text, .indented_depth = 3}, NULL);
    buffer_add_char(&text, '\n');
    bool ok = file_write(path_join(folder, SETTINGS_NAME).text, &text, error);
    buffer_free(&text);
    return ok;
}

static bool write_openings(const char *folder, const MatchPlan *plan, Error *error) {
    Buffer text = {0};
    opening_list_format(&plan->openings, NOTATION_LETTERS, (int)plan->settings->size, &text);
    bool ok = file_write(path_join(folder, OPENINGS_NAME).text, &text, error);
    buffer_free(&text);
    return ok;
}

static bool create_folder(const char *folder, const MatchPlan *plan, Error *error) {
    return folder_create(folder, error) &&
           (holds(folder, SETTINGS_NAME) || write_settings(folder, plan->settings, error)) &&
           (holds(folder, OPENINGS_NAME) || write_openings(folder, plan, error)) &&
           folder_create(path_join(folder, PSQ_FOLDER).text, error) &&
           (!plan->settings->log || folder_create(path_join(folder, LOG_FOLDER).text, error));
}

// Only under the lock, since a match that is running must not be given more games behind its back.
static bool update_plan(const char *folder, const MatchPlan *plan, Error *error) {
    Error difference;
    MatchSettings *saved = match_settings_load(path_join(folder, SETTINGS_NAME).text, error);
    bool ok = saved &&
              (match_settings_agree(saved, plan->settings, &difference) ||
               write_settings(folder, plan->settings, error)) &&
              (!plan->roster.count || roster_write(&plan->roster, plan->settings, folder, error));
    match_settings_destroy(saved);
    return ok;
}

static Path game_path(const Archive *archive, const char *subfolder, const Game *game,
                      const char *extension) {
    char name[64];
    snprintf(name, sizeof name, "%s/%06d.%s", subfolder, (int)game->index + 1, extension);
    return path_join(archive->folder, name);
}

static bool write_psq(Archive *archive, const Game *game, Error *error) {
    buffer_clear(&archive->text);
    psq_write(&game->record, &archive->text);
    return file_write(game_path(archive, PSQ_FOLDER, game, "psq").text, &archive->text, error);
}

static bool append_sgf(Archive *archive, const Game *game, Error *error) {
    char title[32];
    snprintf(title, sizeof title, "Game %d", (int)game->index + 1);
    buffer_clear(&archive->text);
    sgf_write(&game->record, title, &archive->text);
    return file_append(archive->collection, archive->collection_path.text, &archive->text, error);
}

static bool restore_game(void *context, const Game *game, Error *error) {
    Archive *archive = context;
    tally_add(archive->tally, game);
    return append_sgf(archive, game, error) &&
           (file_exists(game_path(archive, PSQ_FOLDER, game, "psq").text) || write_psq(archive, game, error));
}

// The lock is on the one file that is never rewritten.
FILE *archive_lock_reports(const char *folder) {
    Error ignored;
    FILE *lock = file_open(path_join(folder, OPENINGS_NAME).text, "rb", &ignored);
    for (int waited = 0; lock && !file_lock(lock) && waited < LOCK_WAIT_MS; waited += LOCK_POLL_MS) {
        system_sleep_ms(LOCK_POLL_MS);
    }
    return lock;
}

void archive_unlock_reports(FILE *lock) {
    if (lock) {
        fclose(lock);
    }
}

// The collection may end in the middle of a game, so it is always made anew from the journal.
static bool restore(Archive *archive, Error *error) {
    const char *collection_path = archive->collection_path.text;
    FILE *lock = archive_lock_reports(archive->folder);
    folder_remove_drafts(archive->folder);
    archive_unlock_reports(lock);
    folder_remove_drafts(path_join(archive->folder, PSQ_FOLDER).text);
    folder_remove_drafts(path_join(archive->folder, LOG_FOLDER).text);
    Draft draft;
    if (!draft_open(&draft, collection_path, error)) {
        return false;
    }
    archive->collection = draft.file;
    int64_t length = journal_read(archive->folder, archive->tally->settings, restore_game, archive, error);
    if (length < 0) {
        draft_discard(&draft);
    }
    bool ok = length >= 0 && draft_commit(&draft, true, error);
    archive->collection = ok ? file_open(collection_path, "ab", error) : NULL;
    return archive->collection && file_truncate(archive->journal, archive->journal_path.text, length, error);
}

static bool lock_journal(Archive *archive, Error *error) {
    archive->journal = file_open(archive->journal_path.text, "ab", error);
    return archive->journal && (file_lock(archive->journal) ||
                                error_set(error, "%s is in use by another match", archive->folder));
}

Archive *archive_open(const char *folder, const MatchPlan *plan, Tally *tally, Error *error) {
    Archive *archive = heap_allocate(1, sizeof *archive);
    *archive = (Archive){.folder = folder,
                         .tally = tally,
                         .journal_path = path_join(folder, JOURNAL_NAME),
                         .collection_path = archive_collection_path(folder)};
    if (archive_check(folder, plan, error) && create_folder(folder, plan, error) &&
        lock_journal(archive, error) && update_plan(folder, plan, error) && restore(archive, error)) {
        return archive;
    }
    archive_close(archive);
    return NULL;
}

void archive_close(Archive *archive) {
    if (!archive) {
        return;
    }
    if (archive->collection) {
        fclose(archive->collection);
    }
    if (archive->journal) {
        fclose(archive->journal);
    }
    buffer_free(&archive->text);
    free(archive);
}

bool archive_add(Archive *archive, const Game *game, const Buffer *log, Error *error) {
    return journal_append(archive->journal, archive->journal_path.text, game, error) &&
           write_psq(archive, game, error) && append_sgf(archive, game, error) &&
           (!log || file_write(game_path(archive, LOG_FOLDER, game, "txt").text, log, error));
}

bool archive_write_reports(const char *folder, const Tally *tally, Error *error) {
    Buffer results = {0};
    results_write(tally, &results);
    bool ok = file_write(path_join(folder, RESULTS_NAME).text, &results, error) &&
              page_write(path_join(folder, PAGE_NAME).text, folder, tally, error);
    buffer_free(&results);
    return ok;
}
