#include "tools/match/tally.h"

#include "base/heap.h"
#include "base/random.h"
#include "engine/symmetry.h"
#include "player/swap2.h"

#include <stdlib.h>

enum { LEAST_FRUITLESS_PAIRS = 50 };

Tally *tally_create(const MatchSettings *settings) {
    Tally *tally = heap_allocate(1, sizeof *tally);
    tally->settings = settings;
    tally->outcomes = heap_allocate((size_t)schedule_game_count(settings), 1);
    tally->pairs = heap_allocate((size_t)schedule_game_count(settings) / 2, sizeof *tally->pairs);
    tally->pairing_count = schedule_pairing_count(settings);
    for (int i = 0; i < tally->pairing_count; i++) {
        tally->pairings[i] = schedule_pairing(settings, i);
    }
    return tally;
}

void tally_destroy(Tally *tally) {
    if (tally) {
        for (int i = 0; i < tally->pairing_count; i++) {
            evidence_free(&tally->details[i].evidence);
        }
        evidence_free(&tally->sprt.evidence);
        key_table_free(&tally->distinct_games);
        free(tally->pairs);
        free(tally->outcomes);
        free(tally);
    }
}

static int half_points(Result result, Colour colour) {
    return result == RESULT_DRAW ? 1 : 2 * (result == result_win_for(colour));
}

static void score_add(Score *score, Result result, Colour colour) {
    int points = half_points(result, colour);
    score->wins += points == 2;
    score->draws += points == 1;
    score->losses += points == 0;
}

static void add_side(Tally *tally, const Fixture *fixture, const Game *game, Colour colour) {
    EngineTally *engine = &tally->engines[fixture->engines[colour]];
    int64_t memory_mib = tally->settings->engines[fixture->engines[colour]].limits.memory_mib;
    const Record *record = &game->record;
    const Conduct *conduct = &game->conduct[colour];
    score_add(&engine->by_colour[colour], record->result, colour);
    bool forfeited = game->ending >= FIRST_FAULT && half_points(record->result, colour) == 0;
    engine->faults[game->ending] += forfeited;
    tally->details[fixture->pairing].forfeits[colour != fixture->first_colour][game->ending] += forfeited;
    engine->games_over_memory += memory_mib && conduct->peak_memory > memory_mib << 20 &&
                                 !(forfeited && game->ending == ENDING_MEMORY);
    engine->conduct.complaints += conduct->complaints;
    engine->conduct.late_moves += conduct->late_moves;
    engine->conduct.stray_lines += conduct->stray_lines;
    engine->conduct.control_bytes += conduct->control_bytes;
    if (conduct->peak_memory > engine->conduct.peak_memory) {
        engine->conduct.peak_memory = conduct->peak_memory;
    }
    for (int i = record->opening_length; i < record->move_count; i++) {
        if (i % 2 == (int)colour) {
            int ms = record->moves[i].time_ms;
            engine->moves++;
            engine->total_ms += ms;
            engine->longest_ms = ms > engine->longest_ms ? ms : engine->longest_ms;
        }
    }
}

const Pair *tally_pair(const Tally *tally, int64_t index) {
    return tally_has(tally, 2 * index) && tally_has(tally, 2 * index + 1) ? &tally->pairs[index] : NULL;
}

static bool sprt_is_over(const SprtTally *test) {
    return test->verdict != VERDICT_UNDECIDED || test->exhausted;
}

static void advance_sprt(Tally *tally) {
    SprtTally *test = &tally->sprt;
    Evidence *evidence = &test->evidence;
    for (int64_t next = pentanomial_pairs(&evidence->pairs) + evidence->repeats;
         !sprt_is_over(test) && next < tally->settings->pairs && tally_pair(tally, next); next++) {
        test->repeats_in_a_row =
            evidence_add(evidence, *tally_pair(tally, next)) ? 0 : test->repeats_in_a_row + 1;
        // Every opening has then come again in every mirror image.
        test->exhausted = test->repeats_in_a_row >= LEAST_FRUITLESS_PAIRS &&
                          test->repeats_in_a_row >= SYMMETRY_COUNT * (int64_t)evidence->openings.size;
        test->log_likelihood_ratio = sprt_log_likelihood_ratio(&tally->settings->sprt, &evidence->pairs);
        test->verdict = sprt_verdict(&tally->settings->sprt, test->log_likelihood_ratio);
    }
}

static void add_to_pair(Tally *tally, const Fixture *fixture, const Game *game) {
    PairingTally *details = &tally->details[fixture->pairing];
    Pair *pair = &tally->pairs[game->index / 2];
    uint64_t key = game_key(game);
    uint64_t place = (uint64_t)game->index % 2;
    int points = half_points(game->record.result, fixture->first_colour);
    details->distinct_games += key_table_add(&tally->distinct_games, key + (uint64_t)fixture->pairing);
    tally->outcomes[game->index] = (uint8_t)(1 + points);
    pair->outcome += points;
    pair->games += random_mix(key + place);
    pair->opening +=
        random_mix(game_opening_key(game, tally->settings->swap2 ? SWAP2_PROPOSAL : MAX_STONES) + place);
    if (tally_pair(tally, game->index / 2)) {
        evidence_add(&details->evidence, *pair);
        tally->pairings[fixture->pairing].pairs = details->evidence.pairs;
    }
}

void tally_add(Tally *tally, const Game *game) {
    Fixture fixture = game_fixture(game, tally->settings);
    tally->games++;
    score_add(&tally->black, game->record.result, BLACK);
    score_add(&tally->details[fixture.pairing].score, game->record.result, fixture.first_colour);
    add_side(tally, &fixture, game, BLACK);
    add_side(tally, &fixture, game, WHITE);
    add_to_pair(tally, &fixture, game);
    if (match_settings_have_sprt(tally->settings)) {
        advance_sprt(tally);
    }
}

bool tally_is_complete(const Tally *tally) {
    return tally->games >= schedule_shard_game_count(tally->settings) || sprt_is_over(&tally->sprt);
}

Score score_sum(Score a, Score b) {
    return (Score){a.wins + b.wins, a.draws + b.draws, a.losses + b.losses};
}

int64_t score_games(Score score) {
    return score.wins + score.draws + score.losses;
}

double score_rate(Score score) {
    int64_t games = score_games(score);
    return games ? ((double)score.wins + (double)score.draws / 2) / (double)games : 0.5;
}
