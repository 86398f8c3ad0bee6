#include "tools/match/results.h"

#include "tools/match/summary.h"

#include <stdio.h>

enum { HISTORY_POINTS = 100 };

static void write_score(const char *key, Score score, JsonWriter *writer) {
    json_begin_object(writer, key);
    json_write_integer(writer, "wins", score.wins);
    json_write_integer(writer, "draws", score.draws);
    json_write_integer(writer, "losses", score.losses);
    json_write_real(writer, "rate", score_rate(score));
    json_end_object(writer);
}

static void write_estimate(const char *key, Estimate estimate, JsonWriter *writer) {
    json_begin_object(writer, key);
    json_write_real(writer, "elo", estimate.elo);
    json_write_real(writer, "low", estimate.low);
    json_write_real(writer, "high", estimate.high);
    json_end_object(writer);
}

static void write_engine(const Tally *tally, int index, Estimate rating, JsonWriter *writer) {
    const EngineTally *engine = &tally->engines[index];
    json_begin_object(writer, NULL);
    json_write_string(writer, "name", tally->settings->engines[index].name);
    write_estimate("rating", rating, writer);
    write_score("score", score_sum(engine->by_colour[BLACK], engine->by_colour[WHITE]), writer);
    write_score("as_black", engine->by_colour[BLACK], writer);
    write_score("as_white", engine->by_colour[WHITE], writer);
    json_begin_object(writer, "faults");
    for (Ending fault = FIRST_FAULT; fault < ENDING_COUNT; fault++) {
        json_write_integer(writer, ending_name(fault), engine->faults[fault]);
    }
    json_end_object(writer);
    json_write_integer(writer, "moves", engine->moves);
    json_write_real(writer, "mean_ms", engine->moves ? (double)engine->total_ms / (double)engine->moves : 0);
    json_write_integer(writer, "longest_ms", engine->longest_ms);
    json_write_integer(writer, "games_over_memory", engine->games_over_memory);
    conduct_write(&engine->conduct, writer);
    json_end_object(writer);
}

static void write_forfeits(const Tally *tally, int index, JsonWriter *writer) {
    const int engines[] = {tally->pairings[index].first, tally->pairings[index].second};
    json_begin_array(writer, "forfeits");
    for (int side = 0; side < 2; side++) {
        for (Ending fault = FIRST_FAULT; fault < ENDING_COUNT; fault++) {
            if (tally->details[index].forfeits[side][fault]) {
                json_begin_object(writer, NULL);
                json_write_string(writer, "engine", tally->settings->engines[engines[side]].name);
                json_write_string(writer, "ending", ending_name(fault));
                json_write_integer(writer, "games", tally->details[index].forfeits[side][fault]);
                json_write_string(writer, "flag", ending_flag(fault));
                json_end_object(writer);
            }
        }
    }
    json_end_array(writer);
}

static void write_pairing(const Tally *tally, int index, JsonWriter *writer) {
    const PairingTally *details = &tally->details[index];
    const Pairing *pairing = &tally->pairings[index];
    json_begin_object(writer, NULL);
    json_write_string(writer, "first", tally->settings->engines[pairing->first].name);
    json_write_string(writer, "second", tally->settings->engines[pairing->second].name);
    write_score("score", details->score, writer);
    json_write_integer(writer, "distinct_games", details->distinct_games);
    json_write_integer(writer, "repeated_pairs", details->evidence.repeats);
    json_write_integer(writer, "openings", (int64_t)details->evidence.openings.size);
    json_write_real(writer, "effective_pairs", pentanomial_effective_pairs(&pairing->pairs));
    write_forfeits(tally, index, writer);
    json_begin_array(writer, "pentanomial");
    for (int i = 0; i < PAIR_OUTCOMES; i++) {
        json_write_integer(writer, NULL, pairing->pairs.counts[i]);
    }
    json_end_array(writer);
    write_estimate("lead", pentanomial_estimate(&pairing->pairs), writer);
    json_write_real(writer, "p_value", pentanomial_p_value(&pairing->pairs));
    json_end_object(writer);
}

static void write_sprt(const Tally *tally, JsonWriter *writer) {
    static const char *const verdicts[] = {
        [VERDICT_UNDECIDED] = "undecided", [VERDICT_ELO0] = "elo0", [VERDICT_ELO1] = "elo1"};
    const Sprt *sprt = &tally->settings->sprt;
    json_begin_object(writer, "sprt");
    json_write_real(writer, "elo0", sprt->elo0);
    json_write_real(writer, "elo1", sprt->elo1);
    json_write_integer(writer, "pairs", pentanomial_pairs(&tally->sprt.evidence.pairs));
    json_write_boolean(writer, "exhausted", tally->sprt.exhausted);
    json_write_real(writer, "llr", tally->sprt.log_likelihood_ratio);
    json_write_real(writer, "lower", sprt_lower_bound(sprt));
    json_write_real(writer, "upper", sprt_upper_bound(sprt));
    json_write_string(writer, "verdict", verdicts[tally->sprt.verdict]);
    json_end_object(writer);
}

void results_write(const Tally *tally, Buffer *out) {
    const MatchSettings *settings = tally->settings;
    Estimate ratings[MAX_PLAYERS];
    ratings_fit(tally->pairings, tally->pairing_count, settings->engine_count, ratings);

    JsonWriter writer = {.out = out, .indented_depth = 3};
    json_begin_format(&writer, NULL, "sente-results", MATCH_FORMAT_VERSION);
    json_write_integer(&writer, "games", tally->games);
    json_write_integer(&writer, "distinct_games", (int64_t)tally->distinct_games.size);
    json_write_integer(&writer, "planned_games", schedule_shard_game_count(settings));
    json_write_boolean(&writer, "complete", tally_is_complete(tally));
    write_score("black", tally->black, &writer);
    json_begin_array(&writer, "pairings");
    for (int i = 0; i < tally->pairing_count; i++) {
        write_pairing(tally, i, &writer);
    }
    json_end_array(&writer);
    if (match_settings_have_sprt(settings)) {
        write_sprt(tally, &writer);
    }
    json_begin_array(&writer, "engines");
    for (int i = 0; i < settings->engine_count; i++) {
        write_engine(tally, i, ratings[i], &writer);
    }
    json_end_array(&writer);
    match_settings_write(settings, &writer, "settings");
    json_end_object(&writer);
    buffer_add_char(out, '\n');
}

static void write_history_point(const Tally *so_far, JsonWriter *writer) {
    Estimate ratings[MAX_PLAYERS];
    int count = so_far->settings->engine_count;
    if (count == 2) {
        ratings[0] = pentanomial_estimate(&so_far->pairings[0].pairs);
        count = 1;
    } else {
        ratings_fit(so_far->pairings, so_far->pairing_count, count, ratings);
    }
    json_begin_object(writer, NULL);
    json_write_integer(writer, "games", so_far->games);
    json_begin_array(writer, "ratings");
    for (int i = 0; i < count; i++) {
        write_estimate(NULL, ratings[i], writer);
    }
    json_end_array(writer);
    json_end_object(writer);
}

void results_write_history(const Tally *tally, Buffer *out) {
    Tally *so_far = tally_create(tally->settings);
    JsonWriter writer = {.out = out};
    json_begin_array(&writer, NULL);
    int64_t shown = 0;
    int64_t pairs = schedule_game_count(tally->settings) / 2;
    for (int64_t i = 0; i < pairs; i++) {
        if (tally_pair(tally, i)) {
            int pairing = schedule_fixture(tally->settings, 2 * i).pairing;
            evidence_add(&so_far->details[pairing].evidence, *tally_pair(tally, i));
            so_far->pairings[pairing].pairs = so_far->details[pairing].evidence.pairs;
            so_far->games += 2;
        }
        if ((i + 1) % tally->pairing_count == 0 &&
            so_far->games > shown + (i == pairs - 1 ? 0 : tally->games / HISTORY_POINTS)) {
            write_history_point(so_far, &writer);
            shown = so_far->games;
        }
    }
    json_end_array(&writer);
    tally_destroy(so_far);
}

void results_print(const Tally *tally, bool as_json) {
    Buffer text = {0};
    (as_json ? results_write : summary_write)(tally, &text);
    fputs(buffer_text(&text), stdout);
    buffer_free(&text);
}
