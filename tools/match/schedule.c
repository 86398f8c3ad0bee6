#include "tools/match/schedule.h"

#include "base/heap.h"
#include "base/random.h"
#include "engine/symmetry.h"

int schedule_pairing_count(const MatchSettings *settings) {
    int engines = settings->engine_count;
    return settings->gauntlet ? engines - 1 : engines * (engines - 1) / 2;
}

// A gauntlet is the start of a round robin's list: 0-1, 0-2, ..., and then 1-2, 1-3, ...
Pairing schedule_pairing(const MatchSettings *settings, int index) {
    int first = 0;
    while (index >= settings->engine_count - 1 - first) {
        index -= settings->engine_count - 1 - first++;
    }
    return (Pairing){.first = first, .second = first + 1 + index};
}

int64_t schedule_game_count(const MatchSettings *settings) {
    return 2 * settings->pairs * schedule_pairing_count(settings);
}

int64_t schedule_shard_game_count(const MatchSettings *settings) {
    return 2 * shard_share(settings->shard, settings->pairs) * schedule_pairing_count(settings);
}

// An engine that joins a gauntlet first catches up, in games numbered after all that were planned before it.
static Fixture place_pair(const MatchSettings *settings, int64_t pair) {
    int count = schedule_pairing_count(settings);
    while (settings->gauntlet && pair < settings->engines[count].joined_after * count) {
        int64_t planned = settings->engines[count].joined_after * (count - 1);
        count--;
        if (pair >= planned) {
            return (Fixture){.round = pair - planned, .pairing = count};
        }
    }
    return (Fixture){.round = pair / count, .pairing = (int)(pair % count)};
}

Fixture schedule_fixture(const MatchSettings *settings, int64_t game) {
    Fixture fixture = place_pair(settings, game / 2);
    fixture.first_colour = game % 2 ? WHITE : BLACK;
    Pairing pairing = schedule_pairing(settings, fixture.pairing);
    fixture.engines[fixture.first_colour] = pairing.first;
    fixture.engines[opponent(fixture.first_colour)] = pairing.second;
    return fixture;
}

int *schedule_shuffle(const MatchSettings *settings, const OpeningList *list) {
    int *order = heap_allocate((size_t)list->count, sizeof *order);
    Random random = {(uint64_t)settings->seed};
    for (int i = 0; i < list->count; i++) {
        int place = settings->seed ? random_below(&random, i + 1) : i;
        order[i] = order[place];
        order[place] = i;
    }
    return order;
}

void schedule_opening(const MatchSettings *settings, const OpeningList *list, const int *order, int64_t round,
                      Opening *opening) {
    int size = (int)settings->size;
    opening_list_get(list, order[round % list->count], opening);
    for (int i = 0; i < opening->length; i++) {
        opening->moves[i] =
            symmetry_apply((Symmetry)(round / list->count % SYMMETRY_COUNT), opening->moves[i], size, size);
    }
}
