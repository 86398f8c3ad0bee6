#include "tools/openings/generate_set.h"

#include "base/heap.h"
#include "base/random.h"
#include "engine/symmetry.h"
#include "tools/cli/jobs.h"
#include "tools/cli/progress.h"
#include "tools/cli/system.h"
#include "tools/statistics/key_table.h"

#include <stdlib.h>

enum { BATCH_PER_JOB = 8, MAX_DUPLICATES_IN_A_ROW = 200 };

typedef struct {
    OpeningGenerator *generator;
    uint64_t first_seed;
    int wanted;
    int made;
    Opening openings[BATCH_PER_JOB];
} Job;

typedef struct {
    const OpeningRecipe *recipe;
    int count;
    OpeningList *list;
    KeyTable seen;
    int duplicates_in_a_row;
} SetGenerator;

static void run_job(void *jobs, int worker) {
    Job *job = (Job *)jobs + worker;
    job->made = 0;
    while (job->made < job->wanted && !system_interrupted() &&
           opening_generator_make(job->generator, job->first_seed + (uint64_t)job->made,
                                  &job->openings[job->made])) {
        job->made++;
    }
}

static void run_jobs(Job *jobs, int job_count, int wanted_by_each, uint64_t *next_seed) {
    for (Job *job = jobs; job < jobs + job_count; job++) {
        job->first_seed = *next_seed;
        job->wanted = wanted_by_each;
        *next_seed += (uint64_t)wanted_by_each;
    }
    jobs_run(job_count, run_job, jobs);
}

// Takes a job's openings in the order of their seeds. False when no more are to be had.
static bool gather(SetGenerator *set, const Job *job) {
    for (int i = 0; i < job->wanted && set->list->count < set->count; i++) {
        if (i == job->made) {
            return false;
        }
        const Opening *opening = &job->openings[i];
        int size = (int)set->recipe->size;
        if (key_table_add(&set->seen,
                          symmetry_canonical_moves(opening->moves, opening->length, size, size).key)) {
            opening_list_add(set->list, opening);
            set->duplicates_in_a_row = 0;
        } else if (++set->duplicates_in_a_row == MAX_DUPLICATES_IN_A_ROW) {
            return false;
        }
    }
    return true;
}

static bool fill_set(SetGenerator *set, Job *jobs, int job_count, uint64_t seed, Error *error) {
    Progress progress = progress_start("openings", 0, set->count);
    uint64_t next_seed = random_mix(seed);
    bool has_more = true;
    while (has_more && set->list->count < set->count) {
        int share = (set->count - set->list->count + job_count - 1) / job_count;
        run_jobs(jobs, job_count, share < BATCH_PER_JOB ? share : BATCH_PER_JOB, &next_seed);
        for (int i = 0; has_more && i < job_count; i++) {
            has_more = gather(set, &jobs[i]);
        }
        if (progress_due(&progress)) {
            progress_show(&progress, set->list->count, "");
        }
    }
    progress_clear(&progress);
    return has_more || system_interrupted() ||
           error_set(error, "found only %d of %d level openings; allow more stones or a wider margin",
                     set->list->count, set->count);
}

bool openings_generate_set(const OpeningRecipe *recipe, uint64_t seed, int count, int job_count,
                           OpeningList *list, Error *error) {
    SetGenerator set = {.recipe = recipe, .count = count, .list = list};
    Job *jobs = heap_allocate((size_t)job_count, sizeof *jobs);
    bool ok = true;
    for (int i = 0; ok && i < job_count; i++) {
        jobs[i].generator = opening_generator_create(recipe, error);
        ok = jobs[i].generator != NULL;
    }
    ok = ok && fill_set(&set, jobs, job_count, seed, error);
    for (int i = 0; i < job_count; i++) {
        opening_generator_destroy(jobs[i].generator);
    }
    free(jobs);
    key_table_free(&set.seen);
    return ok;
}
