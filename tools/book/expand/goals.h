// The open part of a proof: an AND/OR tree whose proof numbers estimate the work that is left, in solver
// calls. It is only a plan. What is proven lives on as lemmas, and leaves the tree. Callers share their own
// lock.
#pragma once

#include "tools/book/expand/builder.h"

typedef enum { GOAL_OPEN, GOAL_PROVEN, GOAL_FAILED } GoalState;

typedef struct {
    Point move;
    float share; // of the work on all defences, at a guess
} Defence;

typedef struct Goal Goal;

// A position that the attacker is to win.
struct Goal {
    Goal *parent, *first_child, *next_sibling;
    Point move; // that leads to it
    bool attacker_moves;
    GoalState state;
    bool claimed; // by a thread
    int claims;   // of it and the goals below
    double cost;
    double guess; // at the cost of the defences, or of an attack that is yet to be chosen

    // The attacker's turn. Each attempt asks the solver, and then the search for one more move.
    int attempts;
    PointSet tried;

    // The defender's turn
    PointSet open;     // the moves that no lemma beats yet
    Defence *defences; // in the order in which to try them
    int defence_count, next_defence;
    double pass_cost; // no other defence is likely to cost less
    Refutation *refutations;
    int refutation_count;
};

// The work that a position is likely to take, by its score for the attacker.
double goal_cost_of_score(int score);

Goal *goal_create_attack(void);

// With the defender to move on the board. `policy` orders its moves.
Goal *goal_create_defence(const Board *board, const Policy *policy, int score);

void goal_destroy(Goal *goal);

// The next goal to work on: an attack to attempt, or a defender's turn with nothing open, to conclude.
// NULL if all such goals are claimed.
Goal *goal_claim(Goal *root);

// What may be done to a claimed goal, or to one above it. `cover` is the defences that the lemma beats.
void goal_prove(Goal *attack, Reference win, const PointSet *cover);
void goal_add_move(Goal *attack, Point move, Goal *defence);
void goal_run_out_of_moves(Goal *attack);

// Backs the costs up. This may free the goal, and any above it but the root.
void goal_release(Goal *goal);

// The goal that goal_claim would go on to if no thread were at work, or NULL.
const Goal *goal_main_child(const Goal *goal);
