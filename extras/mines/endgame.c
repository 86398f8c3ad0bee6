#include "extras/mines/endgame.h"

#include "base/heap.h"
#include "base/random.h"

#include <stdlib.h>
#include <string.h>

// What a cell shows when it is opened: a number, or this.
enum { SHOWS_MINE = MAX_NEIGHBOURS + 1, SHOW_COUNT };

enum { TABLE_SIZE = 1 << 16 };

typedef uint16_t LayoutId;

typedef struct {
    LayoutId *ids;
    int count;
    double weight;
    uint64_t key;
} Set;

typedef struct {
    uint64_t key;
    double wins;
    unsigned generation;
    bool exact; // or else an upper bound
} Entry;

typedef struct {
    int cell;
    double safe_weight;
} Guess;

struct Endgame {
    const Layouts *layouts;
    int64_t budget;
    unsigned generation; // marks the table's entries as this search's, which saves clearing it
    double weights[MAX_LAYOUTS];
    uint64_t keys[MAX_LAYOUTS];
    uint16_t shows[MAX_LAYOUTS][MAX_LAYOUT_CELLS];   // as a single bit, so that sets combine by OR
    LayoutId ids[MAX_LAYOUT_CELLS + 2][MAX_LAYOUTS]; // the sets at each depth
    Entry table[TABLE_SIZE];
};

Endgame *endgame_create(void) {
    return heap_allocate(1, sizeof(Endgame));
}

void endgame_destroy(Endgame *endgame) {
    free(endgame);
}

// Sorts a set by what the cell shows.
static void split(Endgame *endgame, const Set *set, int cell, int depth, Set parts[SHOW_COUNT]) {
    memset(parts, 0, SHOW_COUNT * sizeof *parts);
    for (int i = 0; i < set->count; i++) {
        parts[__builtin_ctz(endgame->shows[set->ids[i]][cell])].count++;
    }
    LayoutId *ids = endgame->ids[depth + 1];
    for (int show = 0; show < SHOW_COUNT; show++) {
        parts[show].ids = ids;
        ids += parts[show].count;
        parts[show].count = 0;
    }
    for (int i = 0; i < set->count; i++) {
        LayoutId id = set->ids[i];
        Set *part = &parts[__builtin_ctz(endgame->shows[id][cell])];
        part->ids[part->count++] = id;
        part->weight += endgame->weights[id];
        part->key ^= endgame->keys[id];
    }
    endgame->budget -= set->count;
}

// Lists the cells worth opening, safest first, or just one if it is free. A cell that can show only one
// number is never worth it: the player might as well suppose it safe and go on.
static int list_guesses(const Endgame *endgame, const Set *set, Guess *guesses) {
    uint16_t shows[MAX_LAYOUT_CELLS] = {0};
    for (int i = 0; i < set->count; i++) {
        for (int cell = 0; cell < MAX_LAYOUT_CELLS; cell++) {
            shows[cell] |= endgame->shows[set->ids[i]][cell];
        }
    }
    uint64_t telling = 0;
    for (int cell = 0; cell < endgame->layouts->cell_count; cell++) {
        unsigned numbers = shows[cell] & ~(1U << SHOWS_MINE);
        if (numbers & (numbers - 1)) {
            if (numbers == shows[cell]) {
                guesses[0] = (Guess){cell, set->weight};
                return 1;
            }
            telling |= (uint64_t)1 << cell;
        }
    }

    double mine_weights[MAX_LAYOUT_CELLS] = {0};
    for (int i = 0; i < set->count; i++) {
        for (uint64_t rest = endgame->layouts->mines[set->ids[i]] & telling; rest; rest &= rest - 1) {
            mine_weights[__builtin_ctzll(rest)] += endgame->weights[set->ids[i]];
        }
    }
    int count = 0;
    for (; telling; telling &= telling - 1) {
        int cell = __builtin_ctzll(telling);
        Guess guess = {cell, set->weight - mine_weights[cell]};
        int place = count++;
        for (; place > 0 && guesses[place - 1].safe_weight < guess.safe_weight; place--) {
            guesses[place] = guesses[place - 1];
        }
        guesses[place] = guess;
    }
    return count;
}

static LayoutId heaviest(const Endgame *endgame, const Set *set) {
    LayoutId best = set->ids[0];
    for (int i = 1; i < set->count; i++) {
        best = endgame->weights[set->ids[i]] > endgame->weights[best] ? set->ids[i] : best;
    }
    return best;
}

static double search(Endgame *endgame, const Set *set, double alpha, int depth, int *best_cell);

// The weight of the layouts won after a guess; or, if that is at most `alpha`, a bound that shows it.
static double try_guess(Endgame *endgame, const Set *set, Guess guess, double alpha, int depth) {
    Set parts[SHOW_COUNT];
    split(endgame, set, guess.cell, depth, parts);
    double bound = guess.safe_weight;
    for (int number = 0; number < SHOWS_MINE && bound > alpha; number++) {
        if (parts[number].count > 1) {
            double others = bound - parts[number].weight;
            int reply;
            double wins = search(endgame, &parts[number], alpha - others, depth + 1, &reply);
            // Rounding must not lift a bound over alpha, where it would pass for an exact value.
            bound = wins <= alpha - others ? fmin(others + wins, alpha) : others + wins;
        }
    }
    return bound;
}

// The weight of the layouts won by best play; or, if that is at most `alpha`, a bound that shows it.
static double search(Endgame *endgame, const Set *set, double alpha, int depth, int *best_cell) {
    *best_cell = NO_CELL;
    Entry *entry = &endgame->table[set->key % TABLE_SIZE];
    if (entry->key == set->key && entry->generation == endgame->generation &&
        (entry->exact || entry->wins <= alpha)) {
        return entry->wins;
    }

    Guess guesses[MAX_LAYOUT_CELLS];
    int count = list_guesses(endgame, set, guesses);
    // Where no cell tells anything, the best that can be done is to bet on one layout.
    double best = count ? 0 : endgame->weights[heaviest(endgame, set)];
    for (int i = 0; i < count && endgame->budget > 0; i++) {
        double to_beat = best > alpha ? best : alpha;
        if (guesses[i].safe_weight <= to_beat) {
            best = guesses[i].safe_weight > best ? guesses[i].safe_weight : best;
            break;
        }
        double wins = try_guess(endgame, set, guesses[i], to_beat, depth);
        if (wins > best) {
            best = wins;
            *best_cell = guesses[i].cell;
        }
    }
    *entry = (Entry){set->key, best, endgame->generation, best > alpha};
    return best;
}

// Returns the set of all the layouts.
static Set load(Endgame *endgame, const Shape *shape, const Layouts *layouts) {
    uint64_t around[MAX_LAYOUT_CELLS] = {0};
    for (int i = 0; i < layouts->cell_count; i++) {
        for (int j = 0; j < layouts->cell_count; j++) {
            int a = layouts->cells[i];
            int b = layouts->cells[j];
            if (abs(a % shape->width - b % shape->width) <= 1 &&
                abs(a / shape->width - b / shape->width) <= 1) {
                around[i] |= (uint64_t)1 << j;
            }
        }
    }

    double odds = shape->prior.kind == PRIOR_COUNT ? 1 : shape->prior.density / (1 - shape->prior.density);
    int first_mines = __builtin_popcountll(layouts->mines[0]);
    Set all = {.ids = endgame->ids[0], .count = layouts->count};
    endgame->layouts = layouts;
    for (int id = 0; id < layouts->count; id++) {
        uint64_t mines = layouts->mines[id];
        for (int i = 0; i < layouts->cell_count; i++) {
            endgame->shows[id][i] =
                1U << (mines >> i & 1 ? SHOWS_MINE : __builtin_popcountll(mines & around[i]));
        }
        endgame->weights[id] = pow(odds, __builtin_popcountll(mines) - first_mines);
        endgame->keys[id] = random_mix(id + 1);
        all.ids[id] = id;
        all.weight += endgame->weights[id];
        all.key ^= endgame->keys[id];
    }
    return all;
}

bool endgame_solve(Endgame *endgame, const Shape *shape, const Layouts *layouts, int64_t budget,
                   EndgamePlan *plan) {
    Set all = load(endgame, shape, layouts);
    endgame->budget = budget;
    endgame->generation++;
    int best = NO_CELL;
    double wins = search(endgame, &all, 0, 0, &best);
    if (endgame->budget <= 0) {
        return false;
    }
    if (best == NO_CELL) {
        uint64_t bet = layouts->mines[heaviest(endgame, &all)];
        best = 0;
        while (best < layouts->cell_count && bet >> best & 1) {
            best++;
        }
    }
    if (best == layouts->cell_count) {
        return false;
    }
    *plan = (EndgamePlan){layouts->cells[best], wins / all.weight};
    return true;
}
