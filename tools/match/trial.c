#include "tools/match/trial.h"

#include "base/heap.h"
#include "tools/match/entrant.h"

#include <stdlib.h>

// `used` is 0 where the system does not tell. That matters only under a limit that is meant to bite.
static bool check_memory(MatchShared *shared, const EngineSettings *engine, int64_t used, Error *error) {
    if (used || !engine->limits.memory_mib || match_is_closing(shared)) {
        return true;
    }
    if (engine->limits.memory_tolerance_mib >= engine->limits.memory_mib) {
        match_notify(shared, "This system does not show the memory of %s, so no limit is enforced.",
                     engine->name);
        return true;
    }
    return error_set(error,
                     "this system does not show the memory of %s, so its limit cannot be enforced; "
                     "--memory 0 --info max_memory=%.0f only asks for it",
                     engine->name, (double)(engine->limits.memory_mib << 20));
}

// Black has four in a row, so that no engine needs to think.
static void set_up_easy_win(Record *record, const MatchSettings *settings) {
    record_reset(record, settings->rule, (int)settings->size, (int)settings->size);
    for (int i = 0; i < 4; i++) {
        record->moves[record->move_count++].point = point_at(i, 0);
        record->moves[record->move_count++].point = point_at(i, 2 + 2 * (i % 2));
    }
}

static bool examine(MatchShared *shared, Entrant *entrant, const EngineSettings *engine, Identity *identity,
                    Error *error) {
    Conduct conduct = {0};
    Failure failure;
    if (!entrant_begin_game(entrant, &conduct, NULL, &failure)) {
        return failure.kind == FAILURE_ABANDONED ||
               error_set(error, "engine %s does not start: %s%s", engine->name,
                         failure.kind == FAILURE_FAULT ? "it " : "", failure.reason);
    }
    if (!check_memory(shared, engine, entrant_memory(entrant), error)) {
        return false;
    }
    Record *record = heap_allocate(1, sizeof *record);
    set_up_easy_win(record, shared->settings);
    bool passed = entrant_interview(entrant, record, identity->about, &failure);
    free(record);
    // Other faults are for the games to judge.
    return passed || failure.kind != FAILURE_FATAL ||
           error_set(error, "engine %s rejected its settings: %s; mend them, or give --ignore-complaints",
                     engine->name, failure.reason);
}

bool engine_try(MatchShared *shared, int index, const EngineSettings *engine) {
    Identity identity = {0};
    Error error;
    identity_take_files(&identity, engine);
    Entrant *entrant = entrant_create(shared, index, engine);
    bool ok = examine(shared, entrant, engine, &identity, &error);
    entrant_destroy(entrant);
    identity_drop_written_files(&identity, engine);
    shared->identities[index] = identity;
    if (!ok) {
        match_fail(shared, &error);
    }
    return ok;
}
