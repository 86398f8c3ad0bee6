#include "tools/match/tally.h"

#include "base/heap.h"

#include <stdlib.h>

Tally *tally_create(const MatchSettings *settings) {
    Tally *tally = heap_allocate(1, sizeof *tally);
    tally->settings = settings;
    tally->outcomes = heap_allocate((size_t)schedule_game_count(settings), 1);
    tally->pairing_count = schedule_pairing_count(settings);
    for (int i = 0; i < tally->pairing_count; i++) {
        tally->pairings[i] = schedule_pairing(settings, i);
    }
    return tally;
}

void tally_destroy(Tally *tally) {
    if (tally) {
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

static void add_side(EngineTally *engine, const Game *game, Colour colour) {
    const Record *record = &game->record;
    const Conduct *conduct = &game->conduct[colour];
    score_add(&engine->by_colour[colour], record->result, colour);
    engine->faults[game->ending] += game->ending >= FIRST_FAULT && half_points(record->result, colour) == 0;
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

int tally_pair_outcome(const Tally *tally, int64_t pair) {
    const uint8_t *games = &tally->outcomes[2 * pair];
    return games[0] && games[1] ? games[0] + games[1] - 2 : -1;
}

static void advance_sprt(Tally *tally) {
    SprtTally *test = &tally->sprt;
    for (int64_t pair = pentanomial_pairs(&test->pairs);
         test->verdict == VERDICT_UNDECIDED && pair < tally->settings->pairs; pair++) {
        int outcome = tally_pair_outcome(tally, pair);
        if (outcome < 0) {
            break;
        }
        test->pairs.counts[outcome]++;
        test->log_likelihood_ratio = sprt_log_likelihood_ratio(&tally->settings->sprt, &test->pairs);
        test->verdict = sprt_verdict(&tally->settings->sprt, test->log_likelihood_ratio);
    }
}

void tally_add(Tally *tally, const Game *game) {
    Fixture fixture = game_fixture(game, tally->settings);
    Result result = game->record.result;
    tally->games++;
    tally->outcomes[game->index] = (uint8_t)(1 + half_points(result, fixture.first_colour));
    score_add(&tally->black, result, BLACK);
    score_add(&tally->pairing_scores[fixture.pairing], result, fixture.first_colour);
    add_side(&tally->engines[fixture.engines[BLACK]], game, BLACK);
    add_side(&tally->engines[fixture.engines[WHITE]], game, WHITE);

    int outcome = tally_pair_outcome(tally, game->index / 2);
    if (outcome >= 0) {
        tally->pairings[fixture.pairing].pairs.counts[outcome]++;
        if (match_settings_have_sprt(tally->settings)) {
            advance_sprt(tally);
        }
    }
}

bool tally_is_complete(const Tally *tally) {
    return tally->games >= schedule_shard_game_count(tally->settings) ||
           tally->sprt.verdict != VERDICT_UNDECIDED;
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
