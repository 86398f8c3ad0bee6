// A match's folder: its settings, openings and journal, and the records and reports made from them.
#pragma once

#include "tools/match/identity.h"
#include "tools/match/tally.h"

// What a folder says about its match.
typedef struct {
    MatchSettings *settings;
    OpeningList openings;
    Roster roster;
} MatchPlan;

bool archive_exists(const char *folder);

// Of all its games as SGF.
Path archive_collection_path(const char *folder);

// Free the plan even after a failure.
bool archive_read_plan(const char *folder, MatchPlan *plan, Error *error);
void match_plan_free(MatchPlan *plan);

// The error names a difference.
bool match_plans_agree(const MatchPlan *there, const MatchPlan *here, Error *error);

// Refuses a folder that holds a match which `plan` does not continue, or other files under the names that a
// match uses.
bool archive_check(const char *folder, const MatchPlan *plan, Error *error);

typedef struct Archive Archive;

// Creates the folder, or mends what a kill left behind, and adds its games to `tally`. It stays locked
// until it is closed. NULL on failure.
Archive *archive_open(const char *folder, const MatchPlan *plan, Tally *tally, Error *error);
void archive_close(Archive *archive);

// `log` is the conversation with the engines, or NULL.
bool archive_add(Archive *archive, const Game *game, const Buffer *log, Error *error);

// A match and `sente report` take turns at the reports, so that neither removes the other's drafts or
// replaces newer reports with older ones. This waits some seconds for its turn, and then goes on without.
FILE *archive_lock_reports(const char *folder);
void archive_unlock_reports(FILE *lock);

// Writes results.json and report.html. Hold the lock from before the tally could fall behind.
bool archive_write_reports(const char *folder, const Tally *tally, Error *error);
