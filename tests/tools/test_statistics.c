// Known values, and seeded simulations of the promised error rates. SHOW_RATES=1 prints the rates.
#include "base/random.h"
#include "tests/support/suite.h"
#include "tools/statistics/evidence.h"
#include "tools/statistics/ratings.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

// Each opening gives one colour `bias` Elo, and `draws` is the share of draws between equals.
typedef struct {
    double bias;
    double draws;
} Conditions;

static const Conditions CONDITIONS[] = {{0, 0}, {200, 0.05}, {80, 0.5}};
enum { CONDITION_COUNT = sizeof CONDITIONS / sizeof *CONDITIONS };

// The chances of a loss, a draw and a win.
typedef struct {
    double of[3];
} Chances;

static Chances game_chances(double elo, double draws) {
    double score = elo_to_score(elo);
    double draw = 4 * draws * score * (1 - score);
    return (Chances){{1 - score - draw / 2, draw, score - draw / 2}};
}

typedef struct {
    Chances games[2];
} Matchup;

// The bias shrinks a lead, so this searches for the strength that truly scores `elo`.
static Matchup matchup(Conditions conditions, double elo) {
    double low = -1000;
    double high = 1000;
    while (high - low > 1e-9) {
        double middle = (low + high) / 2;
        double score = (elo_to_score(middle + conditions.bias) + elo_to_score(middle - conditions.bias)) / 2;
        *(score < elo_to_score(elo) ? &low : &high) = middle;
    }
    return (Matchup){{game_chances(low + conditions.bias, conditions.draws),
                      game_chances(low - conditions.bias, conditions.draws)}};
}

static void play_pairs(const Matchup *matchup, int count, Random *random, Pentanomial *pairs) {
    for (int pair = 0; pair < count; pair++) {
        int half_points = 0;
        for (int game = 0; game < 2; game++) {
            double luck = random_unit(random);
            half_points += (luck >= matchup->games[game].of[0]) + (luck >= 1 - matchup->games[game].of[2]);
        }
        pairs->counts[half_points]++;
    }
}

static void assert_rate(const char *what, int hits, int trials, double low, double high) {
    double rate = (double)hits / trials;
    if (getenv("SHOW_RATES")) {
        printf("%s: %.2f%% of %d\n", what, 100 * rate, trials);
    }
    ck_assert_msg(rate >= low && rate <= high, "%s: %.4f", what, rate);
}

START_TEST(a_large_sample_agrees_with_the_normal_approximation) {
    // Mean 0.55 and variance 0.06 over 10000 pairs give 0.55 +- 0.0048.
    Pentanomial pairs = {.counts = {500, 1500, 4500, 2500, 1000}};
    Estimate estimate = pentanomial_estimate(&pairs);
    ck_assert_double_eq_tol(estimate.elo, 34.86, 0.01);
    ck_assert_double_eq_tol(estimate.low, 31.49, 0.02);
    ck_assert_double_eq_tol(estimate.high, 38.23, 0.02);
    // (s1 - s0) (2 mean - s0 - s1) n / (2 variance), for 32 and 36 Elo.
    ck_assert_double_eq_tol(sprt_log_likelihood_ratio(&(Sprt){32, 36, 0.05, 0.05}, &pairs), 1.164, 0.01);
}
END_TEST

START_TEST(a_clean_sweep_gets_a_finite_bound) {
    Estimate won = pentanomial_estimate(&(Pentanomial){.counts = {0, 0, 0, 0, 50}});
    Estimate lost = pentanomial_estimate(&(Pentanomial){.counts = {50}});
    ck_assert_double_eq_tol(won.elo, elo_from_score(0.995), 1e-6);
    ck_assert_double_eq_tol(won.low, elo_from_score(exp(-3.8414588 * 52 / 50 / 100)), 0.01);
    ck_assert(isinf(won.high) && won.high > 0);
    ck_assert_double_eq_tol(lost.high, -won.low, 0.01);
    ck_assert(isinf(lost.low) && lost.low < 0);
}
END_TEST

START_TEST(no_spread_and_no_games_give_numbers) {
    Pentanomial level = {.counts = {0, 0, 30, 0, 0}};
    Estimate estimate = pentanomial_estimate(&level);
    ck_assert(estimate.elo == 0 && estimate.low < -10 && estimate.high > 10 && estimate.high < 100);
    ck_assert_double_eq_tol(pentanomial_p_value(&level), 1, 1e-6);
    ck_assert(pentanomial_estimate(&(Pentanomial){0}).elo == 0);
    ck_assert(pentanomial_p_value(&(Pentanomial){0}) == 1);
}
END_TEST

START_TEST(the_interval_and_the_p_value_agree) {
    Random random = {1};
    for (int trial = 0; trial < 500; trial++) {
        Pentanomial pairs;
        for (int i = 0; i < PAIR_OUTCOMES; i++) {
            pairs.counts[i] = random_below(&random, 2) * random_below(&random, 20);
        }
        Estimate estimate = pentanomial_estimate(&pairs);
        ck_assert(estimate.low <= estimate.elo && estimate.elo <= estimate.high);
        ck_assert((estimate.low > 0 || estimate.high < 0) == (pentanomial_p_value(&pairs) < 0.05));
    }
}
END_TEST

START_TEST(the_interval_covers_the_true_elo) {
    Random random = {2};
    for (int count = 20; count <= 500; count *= 5) {
        int covered = 0;
        int trials = 0;
        for (int i = 0; i < 4 * CONDITION_COUNT; i++) {
            double elo = 70 * (i % 4);
            Matchup players = matchup(CONDITIONS[i / 4], elo);
            for (int repeat = 0; repeat < 500; repeat++, trials++) {
                Pentanomial pairs = {0};
                play_pairs(&players, count, &random, &pairs);
                Estimate estimate = pentanomial_estimate(&pairs);
                covered += estimate.low <= elo && elo <= estimate.high;
            }
        }
        char what[64];
        snprintf(what, sizeof what, "coverage with %d pairs", count);
        assert_rate(what, covered, trials, 0.94, 0.97);
    }
}
END_TEST

START_TEST(the_sprt_errs_as_promised) {
    const Sprt sprt = {0, 30, 0.05, 0.05};
    Random random = {3};
    for (SprtVerdict truth = VERDICT_ELO0; truth <= VERDICT_ELO1; truth++) {
        int wrong = 0;
        int trials = 0;
        for (int i = 0; i < CONDITION_COUNT; i++) {
            Matchup players = matchup(CONDITIONS[i], truth == VERDICT_ELO0 ? sprt.elo0 : sprt.elo1);
            for (int repeat = 0; repeat < 700; repeat++, trials++) {
                Pentanomial pairs = {0};
                SprtVerdict verdict = VERDICT_UNDECIDED;
                while (verdict == VERDICT_UNDECIDED) {
                    play_pairs(&players, 1, &random, &pairs);
                    verdict = sprt_verdict(&sprt, sprt_log_likelihood_ratio(&sprt, &pairs));
                }
                wrong += verdict != truth;
            }
        }
        // Three standard errors around 5%, and some room below, since the last step overshoots the bound.
        assert_rate(truth == VERDICT_ELO0 ? "false passes" : "false failures", wrong, trials, 0.03, 0.064);
    }
}
END_TEST

// Two engines that are equal over all openings, though each opening may suit one of them.
typedef struct {
    const char *name;
    int openings;
    int suit;     // the most Elo by which one does
    int variants; // different pairs that an opening can give; 0 for no end of them
} Field;

static Pair play_from_field(const Field *field, uint64_t match, int round, Random *random) {
    uint64_t opening = random_mix(match + (uint64_t)(round % field->openings));
    double score = elo_to_score(field->suit * (2 * random_unit(&(Random){opening}) - 1));
    uint64_t games =
        field->variants ? opening + 1 + (uint64_t)random_below(random, field->variants) : random_next(random);
    Random luck = {games};
    return (Pair){opening, games, 2 * (random_unit(&luck) < score) + 2 * (random_unit(&luck) < score)};
}

static const Field FIELDS[] = {
    {"1 opening, fixed play", 1, 0, 1},        {"12 openings, fixed play", 12, 0, 1},
    {"12 openings, 8 pairs each", 12, 300, 8}, {"3 openings that suit", 3, 300, 0},
    {"12 openings that suit", 12, 300, 0},     {"64 openings that suit a little", 64, 100, 0},
    {"64 neutral openings", 64, 0, 0},         {"2000 openings", 2000, 300, 0},
};

START_TEST(repeated_openings_do_not_let_equal_engines_pass) {
    enum { TRIALS = 300, ROUNDS = 1000, LOOK_EVERY = 10 };
    const Sprt sprt = {0, 30, 0.05, 0.05};
    const int trials = getenv("SHOW_RATES") ? 10 * TRIALS : TRIALS;
    Random random = {5};
    for (const Field *field = FIELDS; field < FIELDS + sizeof FIELDS / sizeof *FIELDS; field++) {
        int passed = 0;
        int significant = 0;
        for (int trial = 0; trial < trials; trial++) {
            Evidence evidence = {0};
            uint64_t match = random_next(&random);
            SprtVerdict verdict = VERDICT_UNDECIDED;
            for (int round = 0; round < ROUNDS; round++) {
                if (evidence_add(&evidence, play_from_field(field, match, round, &random)) &&
                    verdict == VERDICT_UNDECIDED && (trials > TRIALS || round % LOOK_EVERY == 0)) {
                    verdict = sprt_verdict(&sprt, sprt_log_likelihood_ratio(&sprt, &evidence.pairs));
                }
            }
            passed += verdict == VERDICT_ELO1;
            significant += pentanomial_p_value(&evidence.pairs) < 0.05;
            evidence_free(&evidence);
        }
        // 5%, and two standard errors.
        double most = 0.05 + 2 * sqrt(0.05 * 0.95 / trials);
        assert_rate(field->name, passed, trials, 0, most);
        assert_rate("  p < 0.05", significant, trials, 0, most);
    }
}
END_TEST

START_TEST(shared_openings_cost_little_where_they_do_not_matter) {
    Random random = {6};
    Evidence few = {0};
    Evidence many = {0};
    for (int round = 0; round < 2000; round++) {
        evidence_add(&few, play_from_field(&(Field){"", 64, 0, 0}, 1, round, &random));
        evidence_add(&many, play_from_field(&(Field){"", 2000, 300, 0}, 1, round, &random));
    }
    ck_assert_double_gt(pentanomial_effective_pairs(&few.pairs), 1000);
    ck_assert_double_eq(pentanomial_effective_pairs(&many.pairs), 2000);
    evidence_free(&few);
    evidence_free(&many);
}
END_TEST

START_TEST(ratings_cover_the_true_ones) {
    const double truth[] = {150, 30, -60, -120};
    Random random = {4};
    int covered = 0;
    int trials = 0;
    for (int repeat = 0; repeat < 600; repeat++) {
        Pairing pairings[6];
        int count = 0;
        // Gauntlets and round robins in turn.
        for (int first = 0; first < (repeat % 2 ? 4 : 1); first++) {
            for (int second = first + 1; second < 4; second++) {
                Matchup players = matchup(CONDITIONS[repeat % CONDITION_COUNT], truth[first] - truth[second]);
                pairings[count] = (Pairing){.first = first, .second = second};
                play_pairs(&players, 100, &random, &pairings[count++].pairs);
            }
        }
        Estimate ratings[4];
        ratings_fit(pairings, count, 4, ratings);
        ck_assert_double_eq_tol(ratings[0].elo + ratings[1].elo + ratings[2].elo + ratings[3].elo, 0, 1e-6);
        for (int i = 0; i < 4; i++, trials++) {
            covered += ratings[i].low <= truth[i] && truth[i] <= ratings[i].high;
        }
    }
    assert_rate("coverage of ratings", covered, trials, 0.93, 0.97);
}
END_TEST

START_TEST(ratings_stay_finite_after_sweeps_and_without_games) {
    const Pairing pairings[] = {{0, 1, {.counts = {0, 0, 0, 0, 100000}}},
                                {1, 2, {.counts = {0, 0, 0, 0, 10}}},
                                {2, 3, {.counts = {0}}}};
    Estimate ratings[4];
    ratings_fit(pairings, 3, 4, ratings);
    ck_assert_double_eq_tol(ratings[1].elo - ratings[2].elo, elo_from_score(20.5 / 21), 0.01);
    ck_assert_double_eq_tol(ratings[2].elo, ratings[3].elo, 0.01);
    ck_assert(ratings[0].elo > ratings[1].elo + 2000 && isfinite(ratings[0].high) &&
              isfinite(ratings[3].low));
}
END_TEST

Suite *test_suite(void) {
    const TTest *const tests[] = {
        a_large_sample_agrees_with_the_normal_approximation,
        a_clean_sweep_gets_a_finite_bound,
        no_spread_and_no_games_give_numbers,
        the_interval_and_the_p_value_agree,
        the_interval_covers_the_true_elo,
        the_sprt_errs_as_promised,
        repeated_openings_do_not_let_equal_engines_pass,
        shared_openings_cost_little_where_they_do_not_matter,
        ratings_cover_the_true_ones,
        ratings_stay_finite_after_sweeps_and_without_games,
        NULL,
    };
    return suite_of("statistics", tests);
}
