#include "extras/mines/posterior.h"

#include "base/heap.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

Posterior *posterior_create(const Evidence *evidence, const Inference *inference) {
    int area = shape_area(&evidence->shape);
    Posterior *posterior = heap_allocate(1, sizeof *posterior);
    posterior->evidence = evidence;
    posterior->inference = *inference;
    posterior->network = network_create(&evidence->shape);
    posterior->trellis = trellis_create(area);
    posterior->tally = tally_create(&evidence->shape);
    posterior->eliminations = heap_allocate(area, sizeof *posterior->eliminations);
    posterior->masses = heap_allocate(area, sizeof *posterior->masses);
    posterior->sampled_clusters = heap_allocate(area, sizeof *posterior->sampled_clusters);
    posterior->count_shares = heap_allocate(area + 1, sizeof *posterior->count_shares);
    return posterior;
}

void posterior_destroy(Posterior *posterior) {
    network_destroy(posterior->network);
    trellis_destroy(posterior->trellis);
    tally_destroy(posterior->tally);
    free(posterior->eliminations);
    free(posterior->masses);
    free(posterior->sampled_clusters);
    free(posterior->count_shares);
    free(posterior);
}

// Eliminates the groups that it can, and gathers the others in `wide`. False if one has no layout.
static bool eliminate_groups(Posterior *posterior, Group *wide) {
    Network *network = posterior->network;
    Trellis *trellis = posterior->trellis;
    network_build(network, posterior->evidence);
    trellis_clear(trellis);
    tally_begin(posterior->tally, posterior->evidence, network->interior_count);
    memset(posterior->masses, 0, network->cluster_count * sizeof *posterior->masses);
    *wide = (Group){.clusters = posterior->sampled_clusters};

    int budget = posterior->inference.method == METHOD_GIBBS ? 0 : posterior->inference.budget;
    for (int i = 0; i < network->group_count; i++) {
        const Group *group = &network->groups[i];
        Elimination *elimination = &posterior->eliminations[i];
        switch (trellis_eliminate(trellis, network, group, network->needs, budget, elimination)) {
        case ELIMINATION_DONE:
            tally_add_group(posterior->tally, trellis, elimination);
            break;
        case ELIMINATION_TOO_WIDE:
            *elimination = (Elimination){0};
            memcpy(posterior->sampled_clusters + wide->cluster_count, group->clusters,
                   group->cluster_count * sizeof *group->clusters);
            wide->cluster_count += group->cluster_count;
            wide->cell_count += group->cell_count;
            posterior->work += budget;
            break;
        case ELIMINATION_IMPOSSIBLE:
            return false;
        }
    }
    posterior->work += trellis->state_count;
    posterior->exact = wide->cell_count == 0;
    posterior->standard_error = 0;
    posterior->count_shares[0] = 1;
    return true;
}

static bool any_weight(const Weight *weights, int count) {
    for (int i = 0; i < count; i++) {
        if (!weight_is_zero(weights[i])) {
            return true;
        }
    }
    return false;
}

static bool sample(Posterior *posterior, const Group *wide, const Weight *count_weights, Error *error) {
    const Shape *shape = &posterior->evidence->shape;
    if (posterior->inference.method == METHOD_EXACT) {
        return error_set(error, "the group at %s is too wide to solve exactly within the budget",
                         cell_name(shape, posterior->network->clusters[wide->clusters[0]].cells[0]).text);
    }
    GibbsProblem problem = {shape, posterior->network, *wide, count_weights};
    GibbsEstimate estimate = {posterior->masses, posterior->count_shares, 0};
    bool sampled = gibbs_sample(&problem, &posterior->inference.gibbs, &estimate, error);
    posterior->standard_error = estimate.standard_error;
    return sampled;
}

bool posterior_update(Posterior *posterior, Error *error) {
    const Shape *shape = &posterior->evidence->shape;
    Group wide;
    if (!eliminate_groups(posterior, &wide)) {
        return error_set(error, "the numbers around %s contradict each other",
                         cell_name(shape, posterior->trellis->conflict).text);
    }
    const Weight *count_weights = tally_backward(posterior->tally, posterior->trellis, wide.cell_count);
    if (!any_weight(count_weights, wide.cell_count + 1)) {
        return error_set(error, "the numbers and flags cannot be met with a mine count of %d",
                         shape->prior.mines);
    }
    posterior->weight = count_weights[0];
    if (!posterior->exact && !sample(posterior, &wide, count_weights, error)) {
        return false;
    }
    posterior_finish(posterior);
    return true;
}

double posterior_likelihood(Posterior *posterior, Weight given) {
    Group wide;
    if (!eliminate_groups(posterior, &wide) || !posterior->exact) {
        return 0;
    }
    posterior->weight = *tally_backward(posterior->tally, posterior->trellis, 0);
    posterior->work += tally_size(posterior->tally);
    return weight_ratio(posterior->weight, given);
}

void posterior_finish(Posterior *posterior) {
    posterior->interior = tally_forward(posterior->tally, posterior->trellis, posterior->count_shares);
    for (int i = 0; i < posterior->network->group_count; i++) {
        trellis_add_masses(posterior->trellis, posterior->network, &posterior->eliminations[i],
                           posterior->masses);
    }
}

double mass_probability(Mass mass) {
    if (mass.safe == 0) {
        return 1;
    }
    double probability = mass.mines / (mass.mines + mass.safe);
    return probability < 1 ? probability : 1 - DBL_EPSILON;
}

double posterior_probability(const Posterior *posterior, int cell) {
    if (!evidence_is_unknown(posterior->evidence, cell)) {
        return posterior->evidence->cells[cell].fact == FACT_MINE;
    }
    int cluster = posterior->network->cluster_of[cell];
    return mass_probability(cluster == NO_CLUSTER ? posterior->interior : posterior->masses[cluster]);
}
