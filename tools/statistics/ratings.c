#include "tools/statistics/ratings.h"

#include <math.h>

enum { MAX_STEPS = 200 };

static const double NORMAL_95 = 1.959963984540054;
static const double LARGEST_STEP_ELO = 200;
static const double CONVERGED_ELO = 1e-6;
static const double LOGIT_PER_ELO = 0.005756462732485115; // ln(10) / 400

typedef struct {
    double at[MAX_PLAYERS][MAX_PLAYERS];
} Matrix;

// The log-likelihood around the present ratings.
typedef struct {
    double slope[MAX_PLAYERS];
    Matrix curvature;
    Matrix scatter; // the variance of the slope, taken over pairs
} Likelihood;

static void link_players(Matrix *matrix, const Pairing *pairing, double weight) {
    matrix->at[pairing->first][pairing->first] += weight;
    matrix->at[pairing->second][pairing->second] += weight;
    matrix->at[pairing->first][pairing->second] -= weight;
    matrix->at[pairing->second][pairing->first] -= weight;
}

static void add_pairing(Likelihood *likelihood, const Pairing *pairing, const Estimate *ratings) {
    double expected = elo_to_score(ratings[pairing->first].elo - ratings[pairing->second].elo);
    double games = 1;
    double surplus = 0.5 - expected;
    double scatter = 0.25;
    for (int half_points = 0; half_points < PAIR_OUTCOMES; half_points++) {
        double count = (double)pairing->pairs.counts[half_points];
        double excess = half_points / 2.0 - 2 * expected;
        games += 2 * count;
        surplus += count * excess;
        scatter += count * excess * excess * (1 + pairing->pairs.excess_variance);
    }
    likelihood->slope[pairing->first] += surplus;
    likelihood->slope[pairing->second] -= surplus;
    link_players(&likelihood->curvature, pairing, games * expected * (1 - expected) * LOGIT_PER_ELO);
    link_players(&likelihood->scatter, pairing, scatter);
}

// Gauss-Jordan elimination in place; a positive definite matrix needs no pivoting.
static void invert(Matrix *matrix, int size) {
    for (int pivot = 0; pivot < size; pivot++) {
        double scale = 1 / matrix->at[pivot][pivot];
        matrix->at[pivot][pivot] = 1;
        for (int column = 0; column < size; column++) {
            matrix->at[pivot][column] *= scale;
        }
        for (int row = 0; row < size; row++) {
            if (row == pivot) {
                continue;
            }
            double factor = matrix->at[row][pivot];
            matrix->at[row][pivot] = 0;
            for (int column = 0; column < size; column++) {
                matrix->at[row][column] -= factor * matrix->at[pivot][column];
            }
        }
    }
}

// Only differences of ratings matter, so the curvature is singular. A constant in every entry fixes the mean.
static Matrix inverse_curvature(const Likelihood *likelihood, int size) {
    Matrix inverse = likelihood->curvature;
    for (int row = 0; row < size; row++) {
        for (int column = 0; column < size; column++) {
            inverse.at[row][column] += LOGIT_PER_ELO;
        }
    }
    invert(&inverse, size);
    return inverse;
}

static double dot(const double *a, const double *b, int size) {
    double sum = 0;
    for (int i = 0; i < size; i++) {
        sum += a[i] * b[i];
    }
    return sum;
}

// One step of Newton's method. Returns the largest change that it asked for.
static double improve(const Likelihood *likelihood, int size, Estimate *ratings) {
    Matrix inverse = inverse_curvature(likelihood, size);
    double steps[MAX_PLAYERS];
    double largest = 0;
    for (int player = 0; player < size; player++) {
        steps[player] = dot(inverse.at[player], likelihood->slope, size);
        largest = fmax(largest, fabs(steps[player]));
    }
    for (int player = 0; player < size; player++) {
        ratings[player].elo += steps[player] * LARGEST_STEP_ELO / fmax(largest, LARGEST_STEP_ELO);
    }
    return largest;
}

// The sandwich estimate of variance, which stays right with draws and with lopsided openings.
static void set_intervals(const Likelihood *likelihood, int size, Estimate *ratings) {
    Matrix inverse = inverse_curvature(likelihood, size);
    for (int player = 0; player < size; player++) {
        double variance = 0;
        for (int i = 0; i < size; i++) {
            variance += inverse.at[player][i] * dot(likelihood->scatter.at[i], inverse.at[player], size);
        }
        ratings[player].low = ratings[player].elo - NORMAL_95 * sqrt(variance);
        ratings[player].high = ratings[player].elo + NORMAL_95 * sqrt(variance);
    }
}

void ratings_fit(const Pairing *pairings, int pairing_count, int player_count, Estimate *ratings) {
    for (int player = 0; player < player_count; player++) {
        ratings[player] = (Estimate){0};
    }
    Likelihood likelihood;
    int steps = 0;
    do {
        likelihood = (Likelihood){0};
        for (int i = 0; i < pairing_count; i++) {
            add_pairing(&likelihood, &pairings[i], ratings);
        }
    } while (improve(&likelihood, player_count, ratings) > CONVERGED_ELO && ++steps < MAX_STEPS);
    set_intervals(&likelihood, player_count, ratings);
}
