#include "tools/openings/generate_set.h"

#include "base/heap.h"
#include "base/random.h"
#include "tools/cli/jobs.h"
#include "tools/cli/progress.h"
#include "tools/cli/system.h"

#include <stdlib.h>

enum { BATCH_PER_JOB = 8, MAX_DUPLICATES_IN_A_ROW = 200 };

typedef struct {
    OpeningGenerator *generator;
    uint64_t first_seed;
    int wanted;
    int made;
    Opening openings[BATCH_PER_JOB];
} Job;

// Open addressing; 0 marks a free slot.
typedef struct {
    uint64_t *keys;
    size_t capacity;
} KeySet;

typedef struct {
    const OpeningRecipe *recipe;
    int count;
    OpeningList *list;
    KeySet seen;
    int duplicates_in_a_row;
} Harvest;

static bool key_set_add(KeySet *set, uint64_t key) {
    key |= 1;
    size_t slot = (size_t)(key % set->capacity);
    while (set->keys[slot] && set->keys[slot] != key) {
        slot = (slot + 1) % set->capacity;
    }
    bool is_new = !set->keys[slot];
    set->keys[slot] = key;
    return is_new;
}

static void run_job(void *jobs, int member) {
    Job *job = (Job *)jobs + member;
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
    crew_run(job_count, run_job, jobs);
}

// Takes a job's openings in the order of their seeds. False when no more are to be had.
static bool gather(Harvest *harvest, const Job *job) {
    for (int i = 0; i < job->wanted && harvest->list->count < harvest->count; i++) {
        if (i == job->made) {
            return false;
        }
        if (key_set_add(&harvest->seen,
                        opening_symmetric_key(&job->openings[i], (int)harvest->recipe->size))) {
            opening_list_add(harvest->list, &job->openings[i]);
            harvest->duplicates_in_a_row = 0;
        } else if (++harvest->duplicates_in_a_row == MAX_DUPLICATES_IN_A_ROW) {
            return false;
        }
    }
    return true;
}

static bool reap(Harvest *harvest, Job *jobs, int job_count, uint64_t seed, Error *error) {
    Progress progress = progress_start("openings", 0, harvest->count);
    uint64_t next_seed = random_mix(seed);
    bool fertile = true;
    while (fertile && harvest->list->count < harvest->count) {
        int share = (harvest->count - harvest->list->count + job_count - 1) / job_count;
        run_jobs(jobs, job_count, share < BATCH_PER_JOB ? share : BATCH_PER_JOB, &next_seed);
        for (int i = 0; fertile && i < job_count; i++) {
            fertile = gather(harvest, &jobs[i]);
        }
        if (progress_due(&progress)) {
            progress_show(&progress, harvest->list->count, "");
        }
    }
    progress_clear(&progress);
    return fertile || system_interrupted() ||
           error_set(error, "found only %d of %d level openings; allow more stones or a wider margin",
                     harvest->list->count, harvest->count);
}

bool harvest_openings(const OpeningRecipe *recipe, uint64_t seed, int count, int jobs, OpeningList *list,
                      Error *error) {
    Harvest harvest = {recipe, count, list, .seen.capacity = 2 * (size_t)count + 1};
    harvest.seen.keys = heap_allocate(harvest.seen.capacity, sizeof *harvest.seen.keys);
    Job *crew = heap_allocate((size_t)jobs, sizeof *crew);
    bool ok = true;
    for (int i = 0; ok && i < jobs; i++) {
        crew[i].generator = opening_generator_create(recipe, error);
        ok = crew[i].generator != NULL;
    }
    ok = ok && reap(&harvest, crew, jobs, seed, error);
    for (int i = 0; i < jobs; i++) {
        opening_generator_destroy(crew[i].generator);
    }
    free(crew);
    free(harvest.seen.keys);
    return ok;
}
