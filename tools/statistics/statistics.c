#include "tools/statistics/statistics.h"

#include <math.h>

enum { BISECTIONS = 36 };

static const double CHI_SQUARE_95 = 3.841458820694124;

// Without this correction, of Bartlett's form, intervals from a few dozen pairs are too narrow.
static const double SMALL_SAMPLE_PAIRS = 2;

double elo_to_score(double elo) {
    return 1 / (1 + pow(10, -elo / 400));
}

double elo_from_score(double score) {
    return 400 * log10(score / (1 - score));
}

static double outcome_score(int outcome) {
    return outcome / (PAIR_OUTCOMES - 1.0);
}

int64_t pentanomial_pairs(const Pentanomial *pairs) {
    int64_t total = 0;
    for (int i = 0; i < PAIR_OUTCOMES; i++) {
        total += pairs->counts[i];
    }
    return total;
}

double pentanomial_effective_pairs(const Pentanomial *pairs) {
    return (double)pentanomial_pairs(pairs) / (1 + pairs->excess_variance);
}

double pentanomial_score(const Pentanomial *pairs) {
    double points = 0;
    for (int i = 0; i < PAIR_OUTCOMES; i++) {
        points += (double)pairs->counts[i] * outcome_score(i);
    }
    int64_t total = pentanomial_pairs(pairs);
    return total > 0 ? points / (double)total : 0.5;
}

// The log-likelihood lost by insisting that the true score is `score`. The likeliest distribution with
// that mean divides each frequency by 1 + t (outcome - score). Keeping t to where all five divisors are
// positive lets outcomes that were never seen take a share, so no count needs to be made up.
static double misfit(const Pentanomial *pairs, double score) {
    double low = -1 / (1 - score);
    double high = 1 / score;
    for (int step = 0; step < BISECTIONS; step++) {
        double t = (low + high) / 2;
        double slope = 0;
        for (int i = 0; i < PAIR_OUTCOMES; i++) {
            double excess = outcome_score(i) - score;
            slope += (double)pairs->counts[i] * excess / (1 + t * excess);
        }
        *(slope > 0 ? &low : &high) = t;
    }
    double loss = 0;
    for (int i = 0; i < PAIR_OUTCOMES; i++) {
        loss += (double)pairs->counts[i] * log1p((low + high) / 2 * (outcome_score(i) - score));
    }
    return fmax(loss, 0) / (1 + pairs->excess_variance);
}

// Has the chi-square distribution with one degree of freedom when `score` is the truth.
static double deviance(const Pentanomial *pairs, double score) {
    double total = pentanomial_effective_pairs(pairs);
    return 2 * misfit(pairs, score) * total / (total + SMALL_SAMPLE_PAIRS);
}

// The last score on the way from `inside` to `outside` that the pairs do not reject.
static double interval_end(const Pentanomial *pairs, double inside, double outside) {
    if (inside == outside) {
        return outside;
    }
    for (int step = 0; step < BISECTIONS; step++) {
        double middle = (inside + outside) / 2;
        *(deviance(pairs, middle) < CHI_SQUARE_95 ? &inside : &outside) = middle;
    }
    return inside;
}

Estimate pentanomial_estimate(const Pentanomial *pairs) {
    int64_t total = pentanomial_pairs(pairs);
    if (total == 0) {
        return (Estimate){0, -INFINITY, INFINITY};
    }
    double score = pentanomial_score(pairs);
    double one_draw = outcome_score(1) / (double)total;
    return (Estimate){.elo = elo_from_score(fmin(fmax(score, one_draw), 1 - one_draw)),
                      .low = elo_from_score(interval_end(pairs, score, 0)),
                      .high = elo_from_score(interval_end(pairs, score, 1))};
}

double pentanomial_p_value(const Pentanomial *pairs) {
    return erfc(sqrt(deviance(pairs, 0.5) / 2));
}

double sprt_log_likelihood_ratio(const Sprt *sprt, const Pentanomial *pairs) {
    return misfit(pairs, elo_to_score(sprt->elo0)) - misfit(pairs, elo_to_score(sprt->elo1));
}

double sprt_lower_bound(const Sprt *sprt) {
    return log(sprt->beta / (1 - sprt->alpha));
}

double sprt_upper_bound(const Sprt *sprt) {
    return log((1 - sprt->beta) / sprt->alpha);
}

SprtVerdict sprt_verdict(const Sprt *sprt, double log_likelihood_ratio) {
    if (log_likelihood_ratio >= sprt_upper_bound(sprt)) {
        return VERDICT_ELO1;
    }
    return log_likelihood_ratio <= sprt_lower_bound(sprt) ? VERDICT_ELO0 : VERDICT_UNDECIDED;
}
