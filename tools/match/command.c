// `sente match`
#include "player/swap2.h"
#include "tools/cli/system.h"
#include "tools/commands.h"
#include "tools/match/referee.h"
#include "tools/match/results.h"
#include "tools/match/runner.h"
#include "tools/match/settings_parts.h"
#include "tools/openings/built_in.h"

// A match on Sente's own openings resumes with the ones it began with, even after an upgrade.
static bool resume_built_in_openings(MatchPlan *plan) {
    const char *folder = plan->settings->out;
    MatchPlan saved = {0};
    Error ignored;
    if (folder && archive_exists(folder) && archive_read_plan(folder, &saved, &ignored) &&
        !saved.settings->openings) {
        plan->openings = saved.openings;
        saved.openings = (OpeningList){0};
    }
    match_plan_free(&saved);
    return plan->openings.count > 0;
}

static bool load_openings(MatchPlan *plan, Error *error) {
    const MatchSettings *settings = plan->settings;
    int size = (int)settings->size;
    if (settings->openings) {
        return opening_list_read(&plan->openings, settings->openings, settings->rule, size, error);
    }
    if (settings->swap2) {
        opening_list_add(&plan->openings, &(Opening){0});
        return true;
    }
    return resume_built_in_openings(plan) ||
           openings_built_in(&plan->openings, settings->rule, size, (int)settings->pairs, error);
}

static bool check_openings(const MatchPlan *plan, Error *error) {
    const MatchSettings *settings = plan->settings;
    if (settings->swap2 && referee_stone_limit(settings) <= SWAP2_COUNTER_PROPOSAL + 1) {
        return error_set(error, "--draw-after must leave room for the %d stones of Swap2",
                         SWAP2_COUNTER_PROPOSAL + 1);
    }
    for (int i = 0; i < plan->openings.count; i++) {
        Opening opening;
        opening_list_get(&plan->openings, i, &opening);
        if (settings->swap2 && !swap2_is_stage(opening.length)) {
            return error_set(error, "opening %d has %d stones, but Swap2 starts from 0, 3 or 5", i + 1,
                             opening.length);
        }
        if (opening.length >= referee_stone_limit(settings)) {
            return error_set(error, "opening %d has %d stones, but games are drawn at %d: see --draw-after",
                             i + 1, opening.length, referee_stone_limit(settings));
        }
    }
    return true;
}

// Engines that always play alike then repeat their games, and the interval becomes too narrow.
static void warn_of_repeats(const MatchPlan *plan, const Tally *tally) {
    int distinct = 8 * plan->openings.count;
    bool engines_open = plan->settings->swap2 && !plan->settings->openings;
    if (!engines_open &&
        pentanomial_pairs(&tally->pairings[0].pairs) * plan->settings->shard.parts > distinct &&
        plan->settings->pairs > distinct) {
        fprintf(stderr, "Note: the openings repeat after %d pairs; `sente openings` makes more.\n", distinct);
    }
}

static bool play(const MatchPlan *plan, MatchShared *shared, Tally *tally, Error *error) {
    const char *folder = plan->settings->out;
    if (!folder) {
        return runner_try_engines(shared, error) && runner_play(shared, &plan->openings, tally, NULL, error);
    }
    // A command that does not work should leave no folder behind to refuse its corrected form.
    if (!archive_check(folder, plan, error) || !runner_try_engines(shared, error)) {
        return false;
    }
    Archive *archive = archive_open(folder, plan, tally, error);
    if (archive && tally->games > 0) {
        fprintf(stderr, "%s already holds %d of the games.\n", folder, (int)tally->games);
    }
    bool ok = archive &&
              (tally_is_complete(tally) || runner_play(shared, &plan->openings, tally, archive, error)) &&
              archive_write_reports(folder, tally, error);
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

static Status hold(const MatchPlan *plan, Error *error) {
    MatchShared shared = {.settings = plan->settings, .group = process_group_create(error)};
    if (!shared.group) {
        return STATUS_ERROR;
    }
    system_catch_interrupts();
    Tally *tally = tally_create(plan->settings);
    bool played = play(plan, &shared, tally, error);
    process_group_destroy(shared.group);
    warn_of_repeats(plan, tally);
    Status status = played ? conclude(tally) : STATUS_ERROR;
    tally_destroy(tally);
    return status;
}

static Status run(int argc, char **argv, Error *error) {
    MatchPlan plan = {.settings = match_settings_parse(argc, argv, error)};
    bool ready = plan.settings && load_openings(&plan, error) && check_openings(&plan, error);
    Status status = ready ? hold(&plan, error) : STATUS_ERROR;
    match_plan_free(&plan);
    return status;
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
    .add_help = match_settings_add_help,
    .examples = "  sente match --engine ./pbrain-sente --engine ./pbrain-other --rule renju \\\n"
                "              --pairs 200 --turn 200 --jobs 2 --out results\n"
                "  sente match --engine ./new --engine ./old --turn 50 --sprt 0,15\n"
                "  sente match --engine ./pbrain-sente --engine-name slow --engine-turn 400 \\\n"
                "              --engine 'wine pbrain-x.exe' --engine-folder x --turn 100\n"
                "  sente match --settings league.json --shard 3/8 --out part-3\n",
    .run = run,
};
