// `sente report`
#include "tools/commands.h"
#include "tools/match/archive.h"
#include "tools/match/journal.h"
#include "tools/match/results.h"

typedef struct {
    const char *out;
    bool json;
    bool allow_changed;
} ReportSettings;

static const Flag FLAGS[] = {
    {"out", "FOLDER", &FLAG_TEXT, offsetof(ReportSettings, out),
     .help = "merge the games into this folder, with records and reports"},
    {"json", NULL, &FLAG_SWITCH, offsetof(ReportSettings, json), "false",
     .help = "print the results as JSON"},
    {"allow-changed", NULL, &FLAG_SWITCH, offsetof(ReportSettings, allow_changed), "false",
     .help = "merge although the folders were played by different programs"},
    {0},
};

static const Shard WHOLE = {1, 1};

typedef struct {
    Tally *tally;
    Archive *archive; // or NULL
    int repeats;
} Merger;

static bool read_plan(const char *folder, MatchPlan *plan, Error *error) {
    if (!archive_exists(folder)) {
        return error_set(error, "%s is not the --out folder of a match", folder);
    }
    return archive_read_plan(folder, plan, error);
}

static bool check_part(const MatchPlan *whole, const char *first_folder, const char *folder, Error *error) {
    MatchPlan part = {0};
    bool ok = read_plan(folder, &part, error);
    if (ok && part.settings) {
        Error difference;
        part.settings->shard = WHOLE;
        ok =
            match_plans_agree(&part, whole, &difference) ||
            error_set(error, "%s holds a different match than %s: %s", folder, first_folder, difference.text);
        ok = ok &&
             (whole->settings->allow_changed ||
              rosters_agree(&part.roster, &whole->roster, whole->settings, &difference) ||
              error_set(error, "%s holds games of another program than %s: %s; --allow-changed pools them",
                        folder, first_folder, difference.text));
    }
    match_plan_free(&part);
    return ok;
}

static bool merge_game(void *context, const Game *game, Error *error) {
    Merger *merger = context;
    if (tally_has(merger->tally, game->index)) {
        merger->repeats++;
        return true;
    }
    tally_add(merger->tally, game);
    return !merger->archive || archive_add(merger->archive, game, NULL, error);
}

static bool merge(const MatchPlan *plan, const TextList *folders, const char *out, Tally *tally,
                  Error *error) {
    Merger merger = {.tally = tally, .archive = out ? archive_open(out, plan, tally, error) : NULL};
    bool ok = !out || merger.archive;
    const char *report_folder = out || folders->count > 1 ? out : folders->items[0];
    FILE *lock = ok && report_folder ? archive_lock_reports(report_folder) : NULL;
    for (int i = 0; ok && i < folders->count; i++) {
        ok = journal_read(folders->items[i], plan->settings, merge_game, &merger, error) >= 0;
    }
    if (merger.repeats > 0) {
        fprintf(stderr, "%d games were there more than once; the first of each counts.\n", merger.repeats);
    }
    ok = ok && (!report_folder || archive_write_reports(report_folder, tally, error));
    archive_unlock_reports(lock);
    archive_close(merger.archive);
    return ok;
}

static bool report(const MatchPlan *plan, const TextList *folders, const ReportSettings *settings,
                   Error *error) {
    if (settings->out || folders->count > 1) {
        plan->settings->shard = WHOLE;
    }
    plan->settings->allow_changed = settings->allow_changed;
    for (int i = 1; i < folders->count; i++) {
        if (!check_part(plan, folders->items[0], folders->items[i], error)) {
            return false;
        }
    }
    Tally *tally = tally_create(plan->settings);
    bool ok = merge(plan, folders, settings->out, tally, error);
    if (ok) {
        results_print(tally, settings->json);
    }
    tally_destroy(tally);
    return ok;
}

static Status run(int argc, char **argv, Error *error) {
    ReportSettings settings = {0};
    TextList folders = {0};
    MatchPlan plan = {0};
    bool ok = flags_parse(FLAGS, &settings, argc, argv, &folders, error) &&
              (folders.count > 0 || error_set(error, "name at least one folder of a match")) &&
              read_plan(folders.items[0], &plan, error) && plan.settings &&
              report(&plan, &folders, &settings, error);
    match_plan_free(&plan);
    return ok ? STATUS_OK : STATUS_ERROR;
}

static void add_help(Buffer *out) {
    buffer_add(out,
               "\nGiven one folder and no --out, it brings that folder's results.json and report.html up\n"
               "to date, even while the match is running.\n");
}

const Command REPORT_COMMAND = {
    .name = "report",
    .summary = "show the results of a match, or merge its shards",
    .usage = "FOLDER... [FLAG]...",
    .flags = FLAGS,
    .add_help = add_help,
    .examples = "  sente report results\n"
                "  sente report part-* --out results\n",
    .run = run,
};
