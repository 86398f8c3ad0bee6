// What pairs of games say about two players. The games of a pair share an opening and are not
// independent, so everything here counts pairs.
#pragma once

#include <stdint.h>

enum { PAIR_OUTCOMES = 5 };

// How many pairs gave the first player 0, 1/2, 1, 3/2 and 2 points.
typedef struct {
    int64_t counts[PAIR_OUTCOMES];
    double excess_variance; // 0 for independent pairs; at 1, they are worth half as many
} Pentanomial;

// A rating with its 95% interval. A side that the games leave open is infinite.
typedef struct {
    double elo;
    double low;
    double high;
} Estimate;

int64_t pentanomial_pairs(const Pentanomial *pairs);

// The number of independent pairs that would say as much.
double pentanomial_effective_pairs(const Pentanomial *pairs);

// The first player's share of the points; 1/2 without pairs.
double pentanomial_score(const Pentanomial *pairs);

// Always a finite `elo`: a clean sweep counts as if one game had been drawn.
Estimate pentanomial_estimate(const Pentanomial *pairs);

// Two-sided, against the hypothesis that the players are equal.
double pentanomial_p_value(const Pentanomial *pairs);

double elo_to_score(double elo);
double elo_from_score(double score);

// The sequential probability ratio test of elo1 against elo0.
typedef struct {
    double elo0;
    double elo1;
    double alpha; // the chance of accepting elo1 when elo0 is true
    double beta;  // and the reverse
} Sprt;

typedef enum { VERDICT_UNDECIDED, VERDICT_ELO0, VERDICT_ELO1 } SprtVerdict;

double sprt_log_likelihood_ratio(const Sprt *sprt, const Pentanomial *pairs);
double sprt_lower_bound(const Sprt *sprt);
double sprt_upper_bound(const Sprt *sprt);
SprtVerdict sprt_verdict(const Sprt *sprt, double log_likelihood_ratio);
