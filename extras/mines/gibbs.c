#include "extras/mines/gibbs.h"

#include "base/heap.h"
#include "base/random.h"
#include "extras/mines/chain.h"
#include "tools/cli/jobs.h"

#include <stdlib.h>
#include <string.h>

enum { CHAINS = 8, SWEEPS_PER_WARM_UP_SWEEP = 5 };

// Stands in for what was never seen, which may still be possible.
static const double UNSEEN = 1e-9;

typedef struct {
    bool started;
    Error error;
    Mass *masses;
    double *counts;
} Record;

typedef struct {
    const GibbsProblem *problem;
    const GibbsSettings *settings;
    Record records[CHAINS];
} Sampler;

static void run_chain(void *context, int worker, int index) {
    (void)worker;
    Sampler *sampler = context;
    Record *record = &sampler->records[index];
    int cluster_count = sampler->problem->network->cluster_count;
    int count_count = sampler->problem->sampled.cell_count + 1;
    record->masses = heap_allocate(cluster_count, sizeof *record->masses);
    record->counts = heap_allocate(count_count, sizeof *record->counts);

    Chain *chain = chain_create(sampler->problem, random_mix(random_mix(sampler->settings->seed) + index));
    record->started = chain_start(chain, &record->error);
    int sweeps = sampler->settings->sweeps;
    for (int sweep = -sweeps / SWEEPS_PER_WARM_UP_SWEEP; sweep < sweeps && record->started; sweep++) {
        if (sweep == 0) {
            memset(record->masses, 0, cluster_count * sizeof *record->masses);
            memset(record->counts, 0, count_count * sizeof *record->counts);
        }
        chain_sweep(chain, record->masses, record->counts);
    }
    chain_destroy(chain);
}

static void combine_cluster(const Sampler *sampler, int cluster, GibbsEstimate *estimate) {
    double sum = 0;
    double squares = 0;
    for (int i = 0; i < CHAINS; i++) {
        Mass mass = sampler->records[i].masses[cluster];
        double probability = mass.mines / (mass.mines + mass.safe);
        sum += probability;
        squares += probability * probability;
    }
    double mean = sum / CHAINS;
    double variance = fmax(squares - sum * mean, 0) / (CHAINS - 1);
    estimate->masses[cluster] = (Mass){fmax(mean, UNSEEN), fmax(1 - mean, UNSEEN)};
    estimate->standard_error = fmax(estimate->standard_error, sqrt(variance / CHAINS));
}

static void combine(const Sampler *sampler, GibbsEstimate *estimate) {
    const Group *sampled = &sampler->problem->sampled;
    estimate->standard_error = 0;
    for (int i = 0; i < sampled->cluster_count; i++) {
        combine_cluster(sampler, sampled->clusters[i], estimate);
    }
    double total = 0;
    for (int mines = 0; mines <= sampled->cell_count; mines++) {
        estimate->count_shares[mines] = UNSEEN;
        for (int i = 0; i < CHAINS; i++) {
            estimate->count_shares[mines] += sampler->records[i].counts[mines];
        }
        total += estimate->count_shares[mines];
    }
    for (int mines = 0; mines <= sampled->cell_count; mines++) {
        estimate->count_shares[mines] /= total;
    }
}

bool gibbs_sample(const GibbsProblem *problem, const GibbsSettings *settings, GibbsEstimate *estimate,
                  Error *error) {
    Sampler sampler = {.problem = problem, .settings = settings};
    jobs_share(CHAINS, settings->threads, run_chain, &sampler);
    bool started = true;
    for (int i = 0; i < CHAINS && started; i++) {
        started = sampler.records[i].started || error_set(error, "%s", sampler.records[i].error.text);
    }
    if (started) {
        combine(&sampler, estimate);
    }
    for (int i = 0; i < CHAINS; i++) {
        free(sampler.records[i].masses);
        free(sampler.records[i].counts);
    }
    return started;
}
