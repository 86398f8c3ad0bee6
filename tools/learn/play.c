#include "tools/learn/play.h"

#include "base/heap.h"
#include "tools/cli/jobs.h"
#include "tools/cli/system.h"
#include "tools/selfplay/fill.h"

#include <stdlib.h>

enum {
    // Games come in blocks of one league, so that a thread seldom has to load other weights.
    BLOCK_GAMES = 32,
    BLOCK_PAIRS = 4,
    RATING_MARGIN = 60,
    // Games on smaller boards are nearly all drawn.
    LEAST_ANY_SIDE = 9,
};

typedef struct {
    const LearnSettings *settings;
    uint64_t seed;
    Options present[MAX_LEAGUES], start[MAX_LEAGUES];
    Arena *arenas;                  // by thread, for rating
    int (*outcomes)[PAIR_OUTCOMES]; // likewise
} Round;

static bool choose_weights(const LearnSettings *settings, const char *kind, Options *by_league,
                           Error *error) {
    Buffer assignment = {0};
    bool usable = true;
    for (int i = 0; i < settings->leagues.count && usable; i++) {
        Rule rule = settings->leagues.items[i].rule;
        buffer_clear(&assignment);
        buffer_print(&assignment, "weights=%s", learn_weights_path(settings->out, kind, rule).text);
        usable = selfplay_options(&by_league[i], rule, settings->nodes, &(TextList){{assignment.bytes}, 1},
                                  NULL, error);
    }
    buffer_free(&assignment);
    return usable;
}

static Round *round_create(const LearnSettings *settings, int stream) {
    Round *round = heap_allocate(1, sizeof *round);
    round->settings = settings;
    round->seed =
        random_mix(random_mix((uint64_t)settings->seed) + (uint64_t)settings->round) + (uint64_t)stream;
    return round;
}

// Steps of the golden ratio give any run of blocks nearly the leagues' shares.
static Fixture block_fixture(const Round *round, int64_t block, const Options *opponents, int margin) {
    const Leagues *leagues = &round->settings->leagues;
    int total = 0;
    for (int i = 0; i < leagues->count; i++) {
        total += leagues->items[i].share;
    }
    uint64_t turn = random_mix(round->seed) + (uint64_t)block * 0x9E3779B97F4A7C15U;
    int ticket = (int)((turn >> 32) * (uint64_t)total >> 32);
    int index = 0;
    while ((ticket -= leagues->items[index].share) >= 0) {
        index++;
    }
    int size = leagues->items[index].size;
    return (Fixture){{&round->present[index], &opponents[index]},
                     size == ANY_SIZE ? random_between(&(Random){turn}, LEAST_ANY_SIDE, MAX_SIDE) : size,
                     margin};
}

static Fixture game_fixture(const void *context, int64_t number) {
    const Round *round = context;
    return block_fixture(round, number / BLOCK_GAMES, round->present, TRAINING_MARGIN);
}

Status learn_play(const LearnSettings *settings, int64_t games, Error *error) {
    Round *round = round_create(settings, settings->shard.part);
    const Path path = learn_games_path(settings, settings->round, settings->shard.part);
    const Plan plan = {game_fixture,
                       round,
                       games,
                       (int64_t)round->seed,
                       {1, 1},
                       settings->explore,
                       settings->varied,
                       jobs_count(settings->jobs)};
    GameFile file = {0};
    bool ready =
        choose_weights(settings, learn_is_afresh(settings) ? "start" : "network", round->present, error) &&
        (file_exists(path.text) || game_file_create(path.text, RULE_FREESTYLE, ANY_SIZE, "{}", error)) &&
        game_file_open(&file, path.text, true, error);
    Status status = ready ? selfplay_fill(&file, &plan, &(GameCount){0}, error) : STATUS_ERROR;
    game_file_close(&file);
    free(round);
    return status;
}

static void play_pair(void *context, int worker, int pair) {
    Round *round = context;
    if (system_interrupted()) {
        return;
    }
    Random random = game_random((int64_t)round->seed, pair);
    arena_deal(&round->arenas[worker], block_fixture(round, pair / BLOCK_PAIRS, round->start, RATING_MARGIN),
               0, &random);
    int half_points = 0;
    for (Colour colour = BLACK; colour <= WHITE; colour++) {
        Colour winner = arena_play(&round->arenas[worker], colour, 0, &random).winner;
        half_points += winner == EMPTY ? 1 : 2 * (winner == colour);
    }
    round->outcomes[worker][half_points]++;
}

Status learn_rate(const LearnSettings *settings, int64_t outcomes[PAIR_OUTCOMES], Error *error) {
    const int jobs = jobs_count(settings->jobs);
    Round *round = round_create(settings, 0);
    round->arenas = heap_allocate(jobs, sizeof *round->arenas);
    round->outcomes = heap_allocate(jobs, sizeof *round->outcomes);
    bool ready = choose_weights(settings, "network", round->present, error) &&
                 choose_weights(settings, "start", round->start, error);
    if (ready) {
        jobs_share((int)settings->pairs, jobs, play_pair, round);
    }
    for (int worker = 0; worker < jobs; worker++) {
        arena_free(&round->arenas[worker]);
        for (int i = 0; i < PAIR_OUTCOMES; i++) {
            outcomes[i] += round->outcomes[worker][i];
        }
    }
    free(round->arenas);
    free(round->outcomes);
    free(round);
    return !ready ? STATUS_ERROR : system_interrupted() ? STATUS_INTERRUPTED : STATUS_OK;
}
