#include "tools/match/summary.h"

#include <inttypes.h>
#include <math.h>

static void add_score(Score score, Buffer *out) {
    buffer_print(out, "+%" PRId64 " =%" PRId64 " -%" PRId64, score.wins, score.draws, score.losses);
}

static void add_rated_score(Score score, Buffer *out) {
    add_score(score, out);
    buffer_print(out, " (%.1f%%)", 100 * score_rate(score));
}

static void add_elo(double elo, Buffer *out) {
    if (isinf(elo)) {
        buffer_add(out, elo < 0 ? "-inf" : "+inf");
    } else {
        buffer_print(out, "%+ld", lround(elo));
    }
}

static void add_estimate(Estimate estimate, Buffer *out) {
    buffer_add(out, "Elo ");
    add_elo(estimate.elo, out);
    buffer_add(out, " [");
    add_elo(estimate.low, out);
    buffer_add(out, ", ");
    add_elo(estimate.high, out);
    buffer_add(out, "]");
}

static const char *name_of(const Tally *tally, int engine) {
    return tally->settings->engines[engine].name;
}

static Score total_score(const Tally *tally, int engine) {
    return score_sum(tally->engines[engine].by_colour[BLACK], tally->engines[engine].by_colour[WHITE]);
}

// Fills `order` with the engines, best first.
static void rank(const Tally *tally, Estimate *ratings, int *order) {
    ratings_fit(tally->pairings, tally->pairing_count, tally->settings->engine_count, ratings);
    for (int engine = 0; engine < tally->settings->engine_count; engine++) {
        int place = engine;
        for (; place > 0 && ratings[order[place - 1]].elo < ratings[engine].elo; place--) {
            order[place] = order[place - 1];
        }
        order[place] = engine;
    }
}

void summary_write_line(const Tally *tally, Buffer *out) {
    Estimate ratings[MAX_PLAYERS];
    int order[MAX_PLAYERS] = {0};
    if (tally->settings->engine_count == 2) {
        ratings[0] = pentanomial_estimate(&tally->pairings[0].pairs);
    } else {
        rank(tally, ratings, order);
        order[0] = tally->settings->gauntlet ? 0 : order[0];
        buffer_print(out, "%s ", name_of(tally, order[0]));
    }
    add_score(total_score(tally, order[0]), out);
    buffer_add(out, "  ");
    add_estimate(ratings[order[0]], out);
    if (match_settings_have_sprt(tally->settings)) {
        buffer_print(out, "  LLR %.2f", tally->sprt.log_likelihood_ratio);
    }
    buffer_print(out, "  %" PRId64 " distinct", (int64_t)tally->distinct_games.size);
    int64_t forfeits = 0;
    for (int i = 0; i < tally->settings->engine_count; i++) {
        for (Ending fault = FIRST_FAULT; fault < ENDING_COUNT; fault++) {
            forfeits += tally->engines[i].faults[fault];
        }
    }
    if (forfeits) {
        buffer_print(out, "  %" PRId64 " forfeited", forfeits);
    }
}

static void add_heading(const Tally *tally, Buffer *out) {
    const MatchSettings *settings = tally->settings;
    buffer_print(out, "%s %d x %d, %" PRId64, rule_name(settings->rule), (int)settings->size,
                 (int)settings->size, tally->games);
    if (!tally_is_complete(tally)) {
        buffer_print(out, " of %" PRId64, schedule_shard_game_count(settings));
    }
    buffer_add(out, " games");
    if (settings->shard.parts > 1) {
        buffer_print(out, " of shard %d/%d", settings->shard.part, settings->shard.parts);
    }
    buffer_print(out, ", %" PRId64 " distinct; Black ", (int64_t)tally->distinct_games.size);
    add_rated_score(tally->black, out);
    buffer_add(out, "\n\n");
}

static void add_forfeits(const Tally *tally, int index, Buffer *out) {
    const int engines[] = {tally->pairings[index].first, tally->pairings[index].second};
    int kinds = 0;
    for (int side = 0; side < 2; side++) {
        for (Ending fault = FIRST_FAULT; fault < ENDING_COUNT; fault++) {
            int64_t games = tally->details[index].forfeits[side][fault];
            if (games) {
                buffer_print(out, "%s %s %" PRId64 " by %s",
                             kinds++ ? "," : "  FORFEITS:", name_of(tally, engines[side]), games,
                             ending_name(fault));
            }
            if (games && ending_flag(fault)) {
                buffer_print(out, " (see %s)", ending_flag(fault));
            }
        }
    }
}

static void add_discount(const Evidence *evidence, Buffer *out) {
    int64_t distinct = pentanomial_pairs(&evidence->pairs);
    if (evidence->repeats || (int64_t)evidence->openings.size < distinct) {
        buffer_print(out,
                     "  pairs: %" PRId64 " played, %" PRId64
                     " distinct, worth %.0f independent ones; openings: %" PRId64 "\n",
                     distinct + evidence->repeats, distinct, pentanomial_effective_pairs(&evidence->pairs),
                     (int64_t)evidence->openings.size);
    }
}

static void add_pairing(const Tally *tally, int index, Buffer *out) {
    const Pairing *pairing = &tally->pairings[index];
    double p_value = pentanomial_p_value(&pairing->pairs);
    buffer_print(out, "%s against %s: ", name_of(tally, pairing->first), name_of(tally, pairing->second));
    add_rated_score(tally->details[index].score, out);
    buffer_add(out, "  ");
    add_estimate(pentanomial_estimate(&pairing->pairs), out);
    if (p_value < 1e-4) {
        buffer_add(out, "  p < 0.0001");
    } else {
        buffer_print(out, "  p = %.2g", p_value);
    }
    add_forfeits(tally, index, out);
    buffer_add_char(out, '\n');
    add_discount(&tally->details[index].evidence, out);
}

static void add_pentanomial(const Pentanomial *pairs, Buffer *out) {
    buffer_add(out, "Pairs with 0, 0.5, 1, 1.5, 2 points:");
    for (int i = 0; i < PAIR_OUTCOMES; i++) {
        buffer_print(out, "%s %" PRId64, i ? "," : "", pairs->counts[i]);
    }
    buffer_add_char(out, '\n');
}

static void add_sprt(const Tally *tally, Buffer *out) {
    const Sprt *sprt = &tally->settings->sprt;
    buffer_print(out, "SPRT %g,%g: LLR %.2f [%.2f, %.2f] after %" PRId64 " pairs, ", sprt->elo0, sprt->elo1,
                 tally->sprt.log_likelihood_ratio, sprt_lower_bound(sprt), sprt_upper_bound(sprt),
                 pentanomial_pairs(&tally->sprt.evidence.pairs));
    if (tally->sprt.verdict == VERDICT_UNDECIDED) {
        buffer_add(out, tally->sprt.exhausted ? "undecided: the games only repeat; give more openings\n"
                                              : "undecided\n");
    } else if (tally->sprt.verdict == VERDICT_ELO1) {
        buffer_print(out, "passed: %+g Elo accepted\n", sprt->elo1);
    } else {
        buffer_print(out, "failed: %+g Elo accepted\n", sprt->elo0);
    }
}

static void add_ranking(const Tally *tally, Buffer *out) {
    Estimate ratings[MAX_PLAYERS];
    int order[MAX_PLAYERS];
    rank(tally, ratings, order);
    for (int place = 0; place < tally->settings->engine_count; place++) {
        buffer_print(out, "%d. %s: ", place + 1, name_of(tally, order[place]));
        add_rated_score(total_score(tally, order[place]), out);
        buffer_add(out, "  ");
        add_estimate(ratings[order[place]], out);
        buffer_add_char(out, '\n');
    }
    buffer_add_char(out, '\n');
}

static void add_engine(const Tally *tally, int index, Buffer *out) {
    const EngineTally *engine = &tally->engines[index];
    buffer_print(out, "\n%s\n  as Black ", name_of(tally, index));
    add_rated_score(engine->by_colour[BLACK], out);
    buffer_add(out, ", as White ");
    add_rated_score(engine->by_colour[WHITE], out);
    buffer_print(out, "\n  %.1f ms a move, longest %" PRId64 " ms, %" PRId64 " of %" PRId64 " moves late",
                 engine->moves ? (double)engine->total_ms / (double)engine->moves : 0, engine->longest_ms,
                 engine->conduct.late_moves, engine->moves);
    if (engine->conduct.peak_memory) {
        buffer_print(out, ", peak memory %.1f MiB", (double)engine->conduct.peak_memory / (1 << 20));
    }
    if (engine->games_over_memory) {
        buffer_print(out, "\n  over its %" PRId64 " MiB in %" PRId64 " games, within --memory-tolerance",
                     tally->settings->engines[index].limits.memory_mib, engine->games_over_memory);
    }
    buffer_add(out, "\n  faults:");
    int kinds = 0;
    for (Ending fault = FIRST_FAULT; fault < ENDING_COUNT; fault++) {
        if (engine->faults[fault]) {
            buffer_print(out, "%s %s %" PRId64, kinds++ ? "," : "", ending_name(fault),
                         engine->faults[fault]);
        }
    }
    buffer_add(out, kinds ? "\n" : " none\n");
    if (engine->conduct.complaints) {
        buffer_print(out, "  errors and complaints: %" PRId64 "\n", engine->conduct.complaints);
    }
    if (engine->conduct.stray_lines || engine->conduct.control_bytes) {
        buffer_print(out, "  dropped: stray lines %" PRId64 ", control bytes %" PRId64 "\n",
                     engine->conduct.stray_lines, engine->conduct.control_bytes);
    }
}

void summary_write(const Tally *tally, Buffer *out) {
    add_heading(tally, out);
    if (tally->settings->engine_count > 2) {
        add_ranking(tally, out);
    }
    for (int i = 0; i < tally->pairing_count; i++) {
        add_pairing(tally, i, out);
    }
    if (tally->pairing_count == 1) {
        add_pentanomial(&tally->pairings[0].pairs, out);
    }
    if (match_settings_have_sprt(tally->settings)) {
        add_sprt(tally, out);
    }
    for (int i = 0; i < tally->settings->engine_count; i++) {
        add_engine(tally, i, out);
    }
}
