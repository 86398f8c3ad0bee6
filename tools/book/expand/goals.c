#include "tools/book/expand/goals.h"

#include "base/heap.h"

#include <math.h>
#include <stdlib.h>

enum {
    // So many defences that the solver fails on are enough to show how good the attacker's move is.
    // Others wait, since the lemmas for these may beat them.
    MAX_OPEN_DEFENCES = 4,
    // The search likes each of the attacker's moves less than the one before.
    NEXT_MOVE_FACTOR = 4,
};

// Fitted to the positions of a freestyle proof.
double goal_cost_of_score(int score) {
    return score_is_win(score) ? 10 + score_plies(score) : 30 + exp((2300 - score) / 160.0);
}

Goal *goal_create_attack(void) {
    Goal *goal = heap_allocate(1, sizeof *goal);
    *goal = (Goal){.attacker_moves = true, .cost = 1, .guess = 1};
    return goal;
}

static void add_defence(Goal *goal, Point move, double share) {
    if (!set_contains(&goal->open, move)) {
        set_add(&goal->open, move);
        goal->defences[goal->defence_count++] = (Defence){move, (float)share};
    }
}

// The pass comes first, as its lemma beats most moves. The others follow from the strongest down.
Goal *goal_create_defence(const Board *board, const Policy *policy, int score) {
    Goal *goal = heap_allocate(1, sizeof *goal);
    goal->cost = goal->guess = goal_cost_of_score(score);
    goal->pass_cost = 1;
    goal->state = board_count(board, board->side, THREAT_FIVE) ? GOAL_FAILED : GOAL_OPEN;
    goal->defences = heap_allocate((size_t)board->empty_count + 1, sizeof *goal->defences);
    add_defence(goal, PASS, 0);
    for (int i = 0; i < policy->moves.count; i++) {
        add_defence(goal, policy->moves.points[i], policy->chances[i]);
    }
    PointList moves;
    list_allowed(&moves, board, &goal->open);
    for (int i = 0; i < moves.count; i++) {
        add_defence(goal, moves.points[i], 0);
    }
    return goal;
}

void goal_destroy(Goal *goal) {
    while (goal->first_child) {
        Goal *child = goal->first_child;
        goal->first_child = child->next_sibling;
        goal_destroy(child);
    }
    free(goal->defences);
    free(goal->refutations);
    free(goal);
}

static void adopt(Goal *parent, Point move, Goal *child) {
    child->parent = parent;
    child->move = move;
    child->next_sibling = parent->first_child;
    parent->first_child = child;
}

static bool matters(const Goal *goal) {
    return goal->state == GOAL_OPEN &&
           (goal->parent->attacker_moves || set_contains(&goal->parent->open, goal->move));
}

// The attacker's cheapest move, or the defender's dearest; the first after `previous` in that order.
static Goal *next_child(const Goal *goal, const Goal *previous) {
    double sign = goal->attacker_moves ? 1 : -1;
    Goal *best = NULL;
    bool past_previous = false;
    for (Goal *child = goal->first_child; child; child = child->next_sibling) {
        bool is_later = !previous || sign * child->cost > sign * previous->cost ||
                        (child->cost == previous->cost && past_previous);
        if (is_later && matters(child) && (!best || sign * child->cost < sign * best->cost)) {
            best = child;
        }
        past_previous |= child == previous;
    }
    return best;
}

const Goal *goal_main_child(const Goal *goal) {
    return next_child(goal, NULL);
}

static Goal *start_next_defence(Goal *goal) {
    while (goal->next_defence < goal->defence_count) {
        Point move = goal->defences[goal->next_defence++].move;
        if (set_contains(&goal->open, move)) {
            adopt(goal, move, goal_create_attack());
            return goal->first_child;
        }
    }
    return NULL;
}

static Goal *find_work(Goal *goal);

static Goal *find_defence_work(Goal *goal) {
    if (set_next(&goal->open, NO_POINT) == NO_POINT) {
        return goal->claimed ? NULL : goal;
    }
    int open_count = 0;
    for (const Goal *child = goal->first_child; child; child = child->next_sibling) {
        open_count += matters(child);
    }
    bool waits = set_contains(&goal->open, PASS) ? goal->next_defence >= MAX_OPEN_DEFENCES
                                                 : open_count >= MAX_OPEN_DEFENCES;
    Goal *work = waits ? NULL : start_next_defence(goal);
    for (Goal *child = NULL; !work && (child = next_child(goal, child));) {
        work = find_work(child);
    }
    return work ? work : start_next_defence(goal);
}

static Goal *find_work(Goal *goal) {
    if (!goal->attacker_moves) {
        return find_defence_work(goal);
    }
    Goal *best = next_child(goal, NULL);
    return best && best->cost <= goal->guess ? find_work(best) : goal->claimed ? NULL : goal;
}

Goal *goal_claim(Goal *root) {
    Goal *goal = find_work(root);
    if (goal) {
        goal->claimed = true;
    }
    for (Goal *above = goal; above; above = above->parent) {
        above->claims++;
    }
    return goal;
}

void goal_prove(Goal *attack, Reference win, const PointSet *cover) {
    attack->state = GOAL_PROVEN;
    Goal *turn = attack->parent;
    if (turn && set_contains(&turn->open, attack->move)) {
        set_subtract(&turn->open, cover);
        turn->refutations =
            heap_make_room(turn->refutations, turn->refutation_count, sizeof *turn->refutations);
        turn->refutations[turn->refutation_count++] = (Refutation){attack->move, win};
    }
}

void goal_add_move(Goal *attack, Point move, Goal *defence) {
    adopt(attack, move, defence);
    set_add(&attack->tried, move);
    attack->attempts++;
    attack->guess = fmax(attack->attempts > 1 ? attack->guess : 0, defence->guess) * NEXT_MOVE_FACTOR;
    if (attack->move == PASS && attack->attempts == 1) {
        attack->parent->pass_cost = defence->guess;
    }
}

void goal_run_out_of_moves(Goal *attack) {
    attack->guess = INFINITY;
}

static void update_attack(Goal *goal) {
    const Goal *best = next_child(goal, NULL);
    goal->cost = best ? fmin(best->cost, goal->guess) : goal->guess;
    goal->state = isinf(goal->cost) ? GOAL_FAILED : GOAL_OPEN;
}

static void update_defence(Goal *goal) {
    goal->cost = 0;
    for (const Goal *child = goal->first_child; child; child = child->next_sibling) {
        goal->cost += matters(child) ? child->cost : 0;
        if (child->state == GOAL_FAILED && set_contains(&goal->open, child->move)) {
            goal->state = GOAL_FAILED;
        }
    }
    // The pass's lemma usually beats two moves in three.
    double least = goal->pass_cost / (set_contains(&goal->open, PASS) ? 3 : 1);
    for (int i = goal->next_defence; i < goal->defence_count; i++) {
        if (set_contains(&goal->open, goal->defences[i].move)) {
            goal->cost += least + goal->guess * goal->defences[i].share;
        }
    }
}

static void drop_settled_children(Goal *goal) {
    for (Goal **link = &goal->first_child; *link;) {
        Goal *child = *link;
        if (child->claims || matters(child)) {
            link = &child->next_sibling;
        } else {
            *link = child->next_sibling;
            goal_destroy(child);
        }
    }
}

void goal_release(Goal *goal) {
    goal->claimed = false;
    for (; goal; goal = goal->parent) {
        goal->claims--;
        if (goal->state == GOAL_OPEN) {
            (goal->attacker_moves ? update_attack : update_defence)(goal);
        }
        drop_settled_children(goal);
    }
}
