#include "tools/statistics/evidence.h"

#include <math.h>

static const double NORMAL_5_PERCENT = -1.6448536269514722;

void evidence_free(Evidence *evidence) {
    key_table_free(&evidence->seen);
    key_table_free(&evidence->openings);
}

// The share of its true value that an estimated variance falls below one time in twenty (Wilson and
// Hilferty).
static double low_variance_share(double degrees_of_freedom) {
    double spread = 2 / (9 * degrees_of_freedom);
    return pow(1 - spread + NORMAL_5_PERCENT * sqrt(spread), 3);
}

// How many times the variance of the mean exceeds that of as many independent pairs. It is measured between
// the openings, and taken high, since few openings measure it poorly. At worst, all the pairs of an opening
// are worth one.
static double design_effect(const Evidence *evidence) {
    double pairs = (double)pentanomial_pairs(&evidence->pairs);
    double openings = (double)evidence->openings.size;
    double worst = evidence->count_squares / pairs;
    double mean = (PAIR_OUTCOMES - 1) * pentanomial_score(&evidence->pairs);
    double among_pairs = 0;
    for (int outcome = 0; outcome < PAIR_OUTCOMES; outcome++) {
        among_pairs += (double)evidence->pairs.counts[outcome] * (outcome - mean) * (outcome - mean);
    }
    if (openings < 2 || among_pairs <= 0) {
        return worst;
    }
    double among_openings =
        evidence->sum_squares - 2 * mean * evidence->products + mean * mean * evidence->count_squares;
    double measured = (among_openings * openings / (openings - 1)) / (among_pairs * pairs / (pairs - 1));
    // Openings that happen to agree say no more than that the pairs may be independent.
    return fmin(fmax(measured, 1) / low_variance_share(openings - 1), worst);
}

static void weigh_opening(Evidence *evidence, double count, double sum, int sign) {
    evidence->count_squares += sign * count * count;
    evidence->sum_squares += sign * sum * sum;
    evidence->products += sign * count * sum;
}

bool evidence_add(Evidence *evidence, Pair pair) {
    if (!key_table_add(&evidence->seen, pair.games)) {
        evidence->repeats++;
        return false;
    }
    KeyEntry *opening = key_table_count(&evidence->openings, pair.opening);
    weigh_opening(evidence, opening->count - 1, opening->sum, -1);
    opening->sum += pair.outcome;
    weigh_opening(evidence, opening->count, opening->sum, 1);
    evidence->pairs.counts[pair.outcome]++;
    evidence->pairs.excess_variance = design_effect(evidence) - 1;
    return true;
}
