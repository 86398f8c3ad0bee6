#include "extras/mines/player.h"

#include "base/heap.h"
#include "extras/mines/endgame.h"
#include "extras/mines/fifty.h"
#include "extras/mines/lookahead.h"

#include <stdlib.h>

// Layouts that the endgame search may look at for one move: some tens of milliseconds.
enum { ENDGAME_BUDGET = 1000000 };

struct Player {
    Evidence *evidence;
    Posterior *posterior;
    Lookahead *lookahead;
    Endgame *endgame;
    Layouts layouts;
    Analysis analysis;
    int next_settled; // the settled cells before this one are mines or open
};

Player *player_create(const Shape *shape, const Inference *inference) {
    Player *player = heap_allocate(1, sizeof *player);
    player->evidence = evidence_create(shape);
    player->posterior = posterior_create(player->evidence, inference);
    player->lookahead = lookahead_create(player->evidence, player->posterior);
    player->endgame = endgame_create();
    player->analysis.probabilities = heap_allocate(shape_area(shape), sizeof(double));
    return player;
}

void player_destroy(Player *player) {
    free(player->analysis.probabilities);
    endgame_destroy(player->endgame);
    lookahead_destroy(player->lookahead);
    posterior_destroy(player->posterior);
    evidence_destroy(player->evidence);
    free(player);
}

void player_new_game(Player *player) {
    evidence_undo(player->evidence, (EvidenceMark){0});
    player->next_settled = 0;
}

const Analysis *player_analysis(const Player *player) {
    return &player->analysis;
}

static bool read_board(Player *player, const Board *board, Error *error) {
    if (evidence_read(player->evidence, board)) {
        return true;
    }
    int cell = player->evidence->conflict;
    const CellEvidence *known = &player->evidence->cells[cell];
    return error_set(error, "the %d at %s cannot be met: the cells and numbers around it %s",
                     board->cells[cell], cell_name(&board->shape, cell).text,
                     known->mines_around > known->number ? "force more mines" : "leave room for fewer mines");
}

// Updates the analysis, and settles the cells that it proves, which splits the groups further.
static bool infer(Player *player, Error *error) {
    Evidence *evidence = player->evidence;
    Posterior *posterior = player->posterior;
    if (!posterior_update(posterior, error)) {
        return false;
    }
    int area = shape_area(&evidence->shape);
    double *probabilities = player->analysis.probabilities;
    player->analysis.exact = posterior->exact;
    player->analysis.standard_error = posterior->standard_error;
    for (int cell = 0; cell < area; cell++) {
        probabilities[cell] = posterior_probability(posterior, cell);
    }
    for (int cell = 0; cell < area; cell++) {
        if (evidence_is_unknown(evidence, cell) && (probabilities[cell] == 0 || probabilities[cell] == 1)) {
            evidence_add_fact(evidence, cell, probabilities[cell] == 1 ? FACT_MINE : FACT_SAFE);
        }
    }
    return true;
}

static bool find_safe_move(Player *player, const Board *board, Move *move) {
    const Evidence *evidence = player->evidence;
    for (; player->next_settled < evidence->settled_count; player->next_settled++) {
        int cell = evidence->settled[player->next_settled];
        if (evidence->cells[cell].fact == FACT_SAFE && board->cells[cell] == CELL_HIDDEN) {
            *move = (Move){.cell = cell, .reason = REASON_SAFE};
            return true;
        }
    }
    return false;
}

// Whether a group is a game of its own: it borders no other unknown cell, and the mine count says nothing of
// it.
static bool is_pocket(const Player *player, int index) {
    const Network *network = player->posterior->network;
    const Group *group = &network->groups[index];
    if (player->evidence->shape.prior.kind == PRIOR_COUNT &&
        player->posterior->eliminations[index].final_count > 1) {
        return false;
    }
    for (int i = 0; i < group->cluster_count; i++) {
        const Cluster *cluster = &network->clusters[group->clusters[i]];
        for (int j = 0; j < cluster->size; j++) {
            int neighbours[MAX_NEIGHBOURS];
            int count = evidence_unknown_neighbours(player->evidence, cluster->cells[j], neighbours);
            for (int k = 0; k < count; k++) {
                if (network_group_of(network, neighbours[k]) != group) {
                    return false;
                }
            }
        }
    }
    return true;
}

static int safest_cell(const Player *player) {
    const double *probabilities = player->analysis.probabilities;
    int best = NO_CELL;
    for (int cell = 0; cell < shape_area(&player->evidence->shape); cell++) {
        if (evidence_is_unknown(player->evidence, cell) &&
            (best == NO_CELL || probabilities[cell] < probabilities[best])) {
            best = cell;
        }
    }
    return best;
}

// Tries the kinds of guess from the best founded to the least. Returns NO_CELL if none applies.
static Move plan_guess(Player *player) {
    Evidence *evidence = player->evidence;
    Posterior *posterior = player->posterior;
    Layouts *layouts = &player->layouts;
    const double *probabilities = player->analysis.probabilities;

    EndgamePlan plan;
    if (layouts_of_board(layouts, posterior) &&
        endgame_solve(player->endgame, &evidence->shape, layouts, ENDGAME_BUDGET, &plan)) {
        return (Move){.cell = plan.cell, .reason = REASON_ENDGAME, .win_chance = plan.win_chance};
    }
    for (int group = 0; group < posterior->network->group_count; group++) {
        if (is_pocket(player, group) && layouts_of_group(layouts, posterior, group, MAX_LAYOUTS) &&
            layouts->count > 2 &&
            endgame_solve(player->endgame, &evidence->shape, layouts, ENDGAME_BUDGET, &plan)) {
            return (Move){.cell = plan.cell, .reason = REASON_POCKET};
        }
    }
    Weight weight = posterior->weight;
    int forced = fifty_find_forced(evidence, posterior, probabilities, layouts);
    if (forced != NO_CELL) {
        return (Move){.cell = forced, .reason = REASON_FIFTY_FIFTY};
    }
    return (Move){.cell = lookahead_choose(player->lookahead, probabilities, weight),
                  .reason = REASON_LOOKAHEAD};
}

static Move guess(Player *player) {
    if (evidence_unknown_count(player->evidence) == 0) {
        return (Move){.cell = NO_CELL, .reason = REASON_NONE};
    }
    Move move = {.cell = NO_CELL};
    // Rebuilds the groups without the mines just settled.
    if (player->analysis.exact && posterior_likelihood(player->posterior, player->posterior->weight) > 0) {
        move = plan_guess(player);
    }
    if (move.cell == NO_CELL) {
        move = (Move){.cell = safest_cell(player), .reason = REASON_SAFEST};
    }
    move.risk = player->analysis.probabilities[move.cell];
    return move;
}

bool player_analyse(Player *player, const Board *board, Move *move, Error *error) {
    if (!read_board(player, board, error) || !infer(player, error)) {
        return false;
    }
    if (player->evidence->settled_count == 0) {
        *move = (Move){.cell = 0, .reason = REASON_OPENING, .risk = player->analysis.probabilities[0]};
    } else if (!find_safe_move(player, board, move)) {
        *move = guess(player);
    }
    return true;
}

bool player_choose(Player *player, const Board *board, Move *move, Error *error) {
    if (find_safe_move(player, board, move)) {
        return true;
    }
    return read_board(player, board, error) &&
           (find_safe_move(player, board, move) || player_analyse(player, board, move, error));
}
