#include "extras/mines/lookahead.h"

#include "base/heap.h"

#include <stdlib.h>

// What positions are worth, on a scale where a forced guess is worth its safety.
static const double ONE_SAFE_CELL = 1;
static const double MANY_SAFE_CELLS = 1.04;
static const double DEAD_END = 0.97; // a factor, where the best clicks would reveal nothing

static const double FINAL_MARGIN = 0.03; // how far a finalist may trail the best guess

enum {
    FINALISTS = 5,         // guesses that are searched a click deeper
    REPLIES = 6,           // clicks that are tried after one of those
    ENOUGH_SAFE_CELLS = 3, // with so many in hand, the next click is not searched
};

// In table entries. Keeps a decision on a huge or tangled board to about a second.
static const int64_t MAX_WORK = 20000000;
static const double ROUNDING = 1e-9;

typedef struct {
    int cell;
    double safety;
    double worth;
} Candidate;

struct Lookahead {
    Evidence *evidence;
    Posterior *posterior;
    Candidate *candidates;
    int root_settled; // cells settled before the search began
    int64_t deadline;
};

// The safest cells of a position.
typedef struct {
    Candidate best[REPLIES];
    int count;
    int safe_cells;
} Replies;

Lookahead *lookahead_create(Evidence *evidence, Posterior *posterior) {
    Lookahead *lookahead = heap_allocate(1, sizeof *lookahead);
    lookahead->evidence = evidence;
    lookahead->posterior = posterior;
    lookahead->candidates = heap_allocate(shape_area(&evidence->shape), sizeof(Candidate));
    return lookahead;
}

void lookahead_destroy(Lookahead *lookahead) {
    free(lookahead->candidates);
    free(lookahead);
}

// Keeps a list of at most `capacity` in falling order of worth, with ties in order of arrival.
static void shortlist(Candidate *list, int *count, int capacity, Candidate candidate) {
    int place = *count < capacity ? (*count)++ : capacity;
    for (; place > 0 && list[place - 1].worth < candidate.worth - ROUNDING; place--) {
        if (place < capacity) {
            list[place] = list[place - 1];
        }
    }
    if (place < capacity) {
        list[place] = candidate;
    }
}

static void add_reply(Replies *replies, int cell, double risk) {
    replies->safe_cells += risk == 0;
    if (risk < 1) {
        shortlist(replies->best, &replies->count, REPLIES, (Candidate){cell, 1 - risk, 1 - risk});
    }
}

// Of the cells that touch no number, a corner is the likeliest to open an area.
static int interior_corner(const Evidence *evidence, const Network *network) {
    int area = shape_area(&evidence->shape);
    int corners[] = {0, evidence->shape.width - 1, area - evidence->shape.width, area - 1};
    for (int i = 0; i < 4; i++) {
        if (evidence_is_unknown(evidence, corners[i]) && network->cluster_of[corners[i]] == NO_CLUSTER) {
            return corners[i];
        }
    }
    return NO_CELL;
}

static void find_replies(const Lookahead *lookahead, Replies *replies) {
    const Evidence *evidence = lookahead->evidence;
    const Network *network = lookahead->posterior->network;
    replies->count = replies->safe_cells = 0;
    for (int i = lookahead->root_settled; i < evidence->settled_count; i++) {
        const CellEvidence *known = &evidence->cells[evidence->settled[i]];
        if (known->fact == FACT_SAFE && known->number == NO_NUMBER) {
            add_reply(replies, evidence->settled[i], 0);
        }
    }
    for (int i = 0; i < network->cluster_count; i++) {
        double risk = mass_probability(lookahead->posterior->masses[i]);
        for (int j = 0; j < network->clusters[i].size; j++) {
            add_reply(replies, network->clusters[i].cells[j], risk);
        }
    }
    if (network->interior_count) {
        double risk = mass_probability(lookahead->posterior->interior);
        add_reply(replies, interior_corner(evidence, network), risk);
        replies->safe_cells += risk == 0 ? network->interior_count - 1 : 0;
    }
}

// Without a safe cell a position is worth the safety of its best guess. Each safe cell in hand adds half of
// what is left to gain, as it is one more chance to go on without guessing.
static double static_worth(const Replies *replies) {
    if (replies->safe_cells) {
        return MANY_SAFE_CELLS - ldexp(MANY_SAFE_CELLS - ONE_SAFE_CELL, 1 - replies->safe_cells);
    }
    return replies->count ? replies->best[0].safety : MANY_SAFE_CELLS; // or only mines are left
}

static double click_worth(Lookahead *lookahead, const Candidate *click, Weight weight, double to_beat,
                          int depth);

// The worth of the position that the posterior has just weighed, looking `depth` clicks further.
static double position_worth(Lookahead *lookahead, int depth) {
    Replies replies;
    posterior_finish(lookahead->posterior);
    find_replies(lookahead, &replies);
    if (depth == 0 || replies.safe_cells >= ENOUGH_SAFE_CELLS) {
        return static_worth(&replies);
    }

    Weight weight = lookahead->posterior->weight;
    double best = 0;
    for (int i = 0; i < (replies.safe_cells ? replies.safe_cells : replies.count); i++) {
        if (replies.best[i].cell != NO_CELL) {
            best = fmax(best, click_worth(lookahead, &replies.best[i], weight, best, depth - 1));
        }
        if (replies.safe_cells && best > 0) {
            break; // the order of safe clicks hardly matters
        }
    }
    return best > 0 ? best : DEAD_END * static_worth(&replies);
}

// The expected worth of opening a cell; 0 if it cannot beat `to_beat`, or can show only one number.
static double click_worth(Lookahead *lookahead, const Candidate *click, Weight weight, double to_beat,
                          int depth) {
    Evidence *evidence = lookahead->evidence;
    const CellEvidence *known = &evidence->cells[click->cell];
    int least = (int)known->mines_around;
    int most = least + __builtin_popcount(known->unknown_around);
    double unseen = click->safety;
    double worth = 0;
    int outcomes = 0;
    for (int number = least; number <= most && unseen > ROUNDING; number++) {
        if (worth + unseen * MANY_SAFE_CELLS <= to_beat || lookahead->posterior->work > lookahead->deadline) {
            return 0;
        }
        EvidenceMark mark = evidence_mark(evidence);
        bool possible = evidence_add_number(evidence, click->cell, number);
        double probability = possible ? posterior_likelihood(lookahead->posterior, weight) : 0;
        if (probability > 0) {
            worth += probability * position_worth(lookahead, depth);
            unseen -= probability;
            outcomes++;
        }
        evidence_undo(evidence, mark);
    }
    return outcomes > 1 ? worth : 0;
}

// Whether neither the cell nor its neighbours touch anything known.
static bool is_remote(const Evidence *evidence, int cell) {
    int neighbours[MAX_NEIGHBOURS];
    int count = evidence_unknown_neighbours(evidence, cell, neighbours);
    for (int i = 0; i < count; i++) {
        if (evidence->cells[neighbours[i]].unknown_around != evidence->cells[neighbours[i]].around) {
            return false;
        }
    }
    return evidence->cells[cell].unknown_around == evidence->cells[cell].around;
}

static int compare_safety(const void *left, const void *right) {
    const Candidate *a = left;
    const Candidate *b = right;
    return a->safety != b->safety ? (a->safety < b->safety) - (a->safety > b->safety) : a->cell - b->cell;
}

// Safest first. Remote cells differ only in how many neighbours they have, so one of each kind will do.
static int list_candidates(Lookahead *lookahead, const double *probabilities) {
    const Evidence *evidence = lookahead->evidence;
    bool listed_remote[MAX_NEIGHBOURS + 1] = {false};
    int count = 0;
    for (int cell = 0; cell < shape_area(&evidence->shape); cell++) {
        if (!evidence_is_unknown(evidence, cell)) {
            continue;
        }
        if (is_remote(evidence, cell)) {
            bool *listed = &listed_remote[__builtin_popcount(evidence->cells[cell].around)];
            if (*listed) {
                continue;
            }
            *listed = true;
        }
        lookahead->candidates[count++] = (Candidate){cell, 1 - probabilities[cell], 0};
    }
    qsort(lookahead->candidates, count, sizeof(Candidate), compare_safety);
    return count;
}

int lookahead_choose(Lookahead *lookahead, const double *probabilities, Weight weight) {
    lookahead->root_settled = lookahead->evidence->settled_count;
    lookahead->deadline = lookahead->posterior->work + MAX_WORK;

    // Every guess is tried one click deep.
    Candidate finalists[FINALISTS];
    int finalist_count = 0;
    double threshold = 0;
    int count = list_candidates(lookahead, probabilities);
    for (int i = 0; i < count; i++) {
        Candidate candidate = lookahead->candidates[i];
        candidate.worth = click_worth(lookahead, &candidate, weight, threshold, 0);
        if (candidate.worth > threshold) {
            shortlist(finalists, &finalist_count, FINALISTS, candidate);
            threshold = finalists[0].worth * (1 - FINAL_MARGIN);
        }
    }
    while (finalist_count && finalists[finalist_count - 1].worth <= threshold) {
        finalist_count--;
    }

    // Those that come close to the best are tried two deep, which wins 0.3% more of all expert games.
    int best_cell = finalist_count ? finalists[0].cell : NO_CELL;
    double best = 0;
    for (int i = 0; i < finalist_count && finalist_count > 1; i++) {
        double worth = click_worth(lookahead, &finalists[i], weight, best, 1);
        if (worth > best + ROUNDING) {
            best = worth;
            best_cell = finalists[i].cell;
        }
    }
    return best_cell;
}
