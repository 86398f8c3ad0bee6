// `sente match`
#include "tools/commands.h"
#include "tools/match/results.h"
#include "tools/match/runner.h"
#include "tools/match/settings_parts.h"
#include "tools/match/supply.h"
#include "tools/match/trial.h"

// What is wrong with a folder is for archive_check to say.
static bool resume(MatchPlan *plan, Error *error) {
    MatchSettings *settings = plan->settings;
    MatchPlan saved = {0};
    Error ignored;
    bool found =
        settings->out && archive_exists(settings->out) && archive_read_plan(settings->out, &saved, &ignored);
    // A match on Sente's own openings keeps the ones it began with, even after an upgrade.
    if (found && !settings->openings && !saved.settings->openings) {
        plan->openings = saved.openings;
        saved.openings = (OpeningList){0};
    }
    bool ok = !found || match_settings_resume(settings, saved.settings, error);
    match_plan_free(&saved);
    return ok;
}

static bool try_engines(MatchPlan *plan, MatchShared *shared) {
    const MatchSettings *settings = plan->settings;
    bool ok = true;
    for (int i = 0; ok && i < settings->engine_count; i++) {
        ok = engine_try(shared, i, &settings->engines[i]);
    }
    // An interrupted trial has not seen all that there is to record.
    roster_make(&plan->roster, shared->identities, match_is_closing(shared) ? 0 : settings->engine_count);
    return ok;
}

static bool play(MatchPlan *plan, MatchShared *shared, Tally *tally, Error *error) {
    const char *folder = plan->settings->out;
    if (!folder) {
        return try_engines(plan, shared) && runner_play(shared, &plan->openings, tally, NULL);
    }
    // A command that does not work should leave no folder behind to refuse its corrected form.
    if (!archive_check(folder, plan, error) || !try_engines(plan, shared)) {
        return false;
    }
    Archive *archive = archive_open(folder, plan, tally, error);
    if (archive && tally->games > 0) {
        fprintf(stderr, "%s already holds %d of the games.\n", folder, (int)tally->games);
    }
    bool ok = archive && (tally_is_complete(tally) || runner_play(shared, &plan->openings, tally, archive));
    FILE *lock = ok ? archive_lock_reports(folder) : NULL;
    ok = ok && archive_write_reports(folder, tally, error);
    archive_unlock_reports(lock);
    archive_close(archive);
    return ok;
}

static Status conclude(const Tally *tally) {
    static const Status by_verdict[] = {
        [VERDICT_UNDECIDED] = STATUS_UNDECIDED, [VERDICT_ELO0] = STATUS_REJECTED, [VERDICT_ELO1] = STATUS_OK};
    results_print(tally, tally->settings->json);
    if (!tally_is_complete(tally)) {
        fprintf(stderr, "Interrupted.%s\n",
                tally->settings->out ? " The same command resumes the match." : "");
        return STATUS_INTERRUPTED;
    }
    return match_settings_have_sprt(tally->settings) ? by_verdict[tally->sprt.verdict] : STATUS_OK;
}

static Status hold(MatchPlan *plan, Error *error) {
    MatchShared shared;
    if (!match_shared_open(&shared, plan->settings, error)) {
        return STATUS_ERROR;
    }
    Tally *tally = tally_create(plan->settings);
    bool played = play(plan, &shared, tally, error);
    match_shared_close(&shared);
    Status status = played ? conclude(tally) : STATUS_ERROR;
    tally_destroy(tally);
    return status;
}

static Status run(int argc, char **argv, Error *error) {
    MatchPlan plan = {.settings = match_settings_parse(argc, argv, error)};
    bool ready = plan.settings && resume(&plan, error) &&
                 (plan.openings.count > 0 ? supply_check(plan.settings, &plan.openings, error)
                                          : supply_load(plan.settings, &plan.openings, error));
    Status status = ready ? hold(&plan, error) : STATUS_ERROR;
    match_plan_free(&plan);
    return status;
}

static void add_help(Buffer *out) {
    match_presets_add_help(out);
    buffer_add(out, "\nExit status: 0 finished (with --sprt: ELO1 accepted), 1 ELO0 accepted, 2 error,\n"
                    "3 --sprt undecided after all the pairs, 130 interrupted.\n");
}

// Only describes: the settings' reader takes these by their prefix.
static const Flag ENGINE_HELP[] = {
    {"engine", "COMMAND", .help = "a command line, split at blanks outside quotes; no shell runs it"},
    {"engine-name", "NAME", .help = "its name in the results (default: taken from the command)"},
    {"engine-folder", "FOLDER", .help = "its working folder (default: this one)"},
    {"engine-info", "KEY=VALUE", .help = "an INFO line for it alone; repeatable"},
    {"engine-swap2-fields", .help = "give SWAP2BOARD's stones a third field, as Rapfi needs"},
    {"engine-turn", "MS, ...", .help = "any of the limits, for it alone"},
    {0},
};

const Command MATCH_COMMAND = {
    .name = "match",
    .summary = "play a rated match between Gomocup brains",
    .usage = "--engine COMMAND --engine COMMAND [FLAG]...",
    .flags = MATCH_FLAGS,
    .groups = {{"Limits, for every engine", LIMIT_FLAGS},
               {"Engines. Each --engine-... flag is for the --engine before it", ENGINE_HELP}},
    .add_help = add_help,
    .examples = "  sente match --engine ./pbrain-sente --engine ./pbrain-other --rule renju \\\n"
                "              --pairs 200 --turn 200 --jobs 2 --out results\n"
                "  sente match --engine ./new --engine ./old --turn 50 --sprt 0,15\n"
                "  sente match --engine ./pbrain-sente --engine-name slow --engine-turn 400 \\\n"
                "              --engine 'wine pbrain-x.exe' --engine-folder x --turn 100\n"
                "  sente match --settings league.json --shard 3/8 --out part-3\n",
    .run = run,
};
