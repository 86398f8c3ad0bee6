#include "tools/match/supply.h"

#include "base/heap.h"
#include "base/platform.h"
#include "base/random.h"
#include "player/swap2.h"
#include "tools/match/referee.h"
#include "tools/openings/built_in.h"
#include "tools/openings/header.h"

#include <stdlib.h>

typedef struct {
    uint8_t length; // 0 until it is known
    int16_t moves[MAX_OPENING_STONES];
} Generated;

struct OpeningSupply {
    const MatchSettings *settings;
    const OpeningList *list;
    int *order;
    Monitor *monitor;     // guards what `generated` holds
    Generated *generated; // for each round beyond the list; NULL if the list comes again
};

bool supply_check(const MatchSettings *settings, const OpeningList *list, Error *error) {
    int limit = referee_stone_limit(settings);
    if (settings->swap2 && limit <= SWAP2_COUNTER_PROPOSAL + 1) {
        return error_set(error, "--draw-after must leave room for the %d stones of Swap2",
                         SWAP2_COUNTER_PROPOSAL + 1);
    }
    for (int i = 0; i < list->count; i++) {
        Opening opening;
        opening_list_get(list, i, &opening);
        if (settings->swap2 && !swap2_is_stage(opening.length)) {
            return error_set(error, "opening %d has %d stones, but Swap2 starts from 0, 3 or 5", i + 1,
                             opening.length);
        }
        if (opening.length >= limit) {
            return error_set(error, "opening %d has %d stones, but games are drawn at %d: see --draw-after",
                             i + 1, opening.length, limit);
        }
    }
    return true;
}

bool supply_load(const MatchSettings *settings, OpeningList *list, Error *error) {
    int size = (int)settings->size;
    bool ok = true;
    if (settings->openings) {
        ok = opening_header_check(settings->openings, settings->rule, size, error) &&
             opening_list_read(list, settings->openings, settings->rule, size, error);
    } else if (settings->swap2) {
        opening_list_add(list, &(Opening){0});
    } else {
        ok = openings_built_in(list, settings->rule, size, error);
    }
    return ok && supply_check(settings, list, error);
}

OpeningSupply *supply_create(const MatchSettings *settings, const OpeningList *list) {
    OpeningSupply *supply = heap_allocate(1, sizeof *supply);
    *supply = (OpeningSupply){settings, list, schedule_shuffle(settings, list),
                              .monitor = heap_require(monitor_create())};
    if (!settings->openings && !settings->swap2 && settings->pairs > list->count) {
        supply->generated = heap_allocate((size_t)(settings->pairs - list->count), sizeof *supply->generated);
    }
    return supply;
}

void supply_destroy(OpeningSupply *supply) {
    monitor_destroy(supply->monitor);
    free(supply->generated);
    free(supply->order);
    free(supply);
}

static Generated *slot_of(const OpeningSupply *supply, int64_t round) {
    return supply->generated && round >= supply->list->count ? &supply->generated[round - supply->list->count]
                                                             : NULL;
}

void supply_remember(OpeningSupply *supply, const Game *game) {
    Generated *slot = slot_of(supply, schedule_fixture(supply->settings, game->index).round);
    if (slot && game->record.opening_length <= MAX_OPENING_STONES) {
        slot->length = (uint8_t)game->record.opening_length;
        for (int i = 0; i < slot->length; i++) {
            slot->moves[i] = (int16_t)game->record.moves[i].point;
        }
    }
}

// A journal that was edited must not put a stone on another.
static bool is_playable(const MatchSettings *settings, const Generated *known) {
    bool distinct = known->length > 0 && known->length < referee_stone_limit(settings);
    for (int i = 0; i < known->length; i++) {
        for (int earlier = 0; earlier < i; earlier++) {
            distinct &= known->moves[earlier] != known->moves[i];
        }
    }
    return distinct;
}

void supply_get(OpeningSupply *supply, int64_t round, Opening *opening) {
    const MatchSettings *settings = supply->settings;
    Generated *slot = slot_of(supply, round);
    if (!slot) {
        schedule_opening(settings, supply->list, supply->order, round, opening);
        return;
    }
    monitor_enter(supply->monitor);
    Generated known = *slot;
    monitor_leave(supply->monitor);
    if (is_playable(settings, &known)) {
        opening->length = known.length;
        for (int i = 0; i < known.length; i++) {
            opening->moves[i] = known.moves[i];
        }
        return;
    }
    // Two threads may generate for one round, but from one seed they get the same.
    uint64_t seed = random_mix((uint64_t)settings->seed) + (uint64_t)round;
    if (!opening_generate_built_in(settings->rule, (int)settings->size, seed, opening) ||
        opening->length >= referee_stone_limit(settings)) {
        schedule_opening(settings, supply->list, supply->order, round, opening);
    }
    known.length = (uint8_t)(opening->length <= MAX_OPENING_STONES ? opening->length : 0);
    for (int i = 0; i < known.length; i++) {
        known.moves[i] = (int16_t)opening->moves[i];
    }
    monitor_enter(supply->monitor);
    *slot = known;
    monitor_leave(supply->monitor);
}
