#include "record/proof/verify.h"

#include "base/heap.h"
#include "engine/notation.h"
#include "record/proof/index.h"
#include "record/proof/verify_rules.h"
#include "record/stones.h"

#include <stdarg.h>
#include <stdio.h>

// A proof whose passes all lose to a VCF plays each of its moves at most once for each point.
enum { BASE_WORK = 5000000, WORK_PER_MOVE = 4 * MAX_STONES };

typedef struct {
    Grid grid;
    Colour attacker;
    Colour defender;
    int point_count; // that were empty at the start
    Point points[MAX_STONES];
    // Every point where the defender can win is among these.
    int danger_count;
    Point dangers[(1 + 2 * DIRECTION_COUNT) * MAX_STONES];
    int length;
    Point line[2 * MAX_STONES + 1];
    int stone_count; // on the line
    uint64_t key;
    int replays; // under way
    const Node *start;
    ProofIndex proven;
    Verdict verdict;
} Checker;

__attribute__((format(printf, 2, 3))) static bool hole(Checker *checker, const char *format, ...) {
    Verdict *verdict = &checker->verdict;
    verdict->kind = VERDICT_HOLE;
    buffer_clear(&verdict->line);
    for (int i = 0; i < checker->length; i++) {
        buffer_print(&verdict->line, "%s%s", i ? " " : "", point_name(checker->line[i]).text);
    }
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(verdict->cause, sizeof verdict->cause, format, arguments);
    va_end(arguments);
    return false;
}

static void note_danger(Checker *checker, Point point) {
    if (checker->grid.at[point] == EMPTY && grid_winning_step(&checker->grid, point, checker->defender)) {
        checker->dangers[checker->danger_count++] = point;
    }
}

static void toggle(Checker *checker, Point move, Colour colour, int sign) {
    if (move != PASS) {
        checker->grid.at[move] = sign > 0 ? colour : EMPTY;
        checker->key ^= random_mix(2 * (uint64_t)move + colour);
        checker->stone_count += sign;
    }
}

typedef bool Check(Checker *checker, const Node *node);

// Plays a move, checks the node that is to follow it, and takes the move back.
static bool check_after(Checker *checker, Point move, Colour colour, Check *check, const Node *node) {
    int danger_count = checker->danger_count;
    checker->verdict.played++;
    checker->line[checker->length++] = move;
    toggle(checker, move, colour, 1);
    for (int i = 0; i < 2 * DIRECTION_COUNT && colour == checker->defender && move != PASS; i++) {
        note_danger(checker,
                    grid_row_end(&checker->grid, move, direction_step(i / 2) * (i % 2 ? 1 : -1), colour));
    }
    bool holds = check(checker, node);
    toggle(checker, move, colour, -1);
    checker->length--;
    checker->danger_count = danger_count;
    return holds;
}

// The key only finds the earlier node: the stones themselves must agree.
static bool was_proven(const Checker *checker) {
    const Node *node = proof_index_find(&checker->proven, checker->key);
    if (!node) {
        return false;
    }
    int stone_count = 0;
    for (; node != checker->start; node = node->parent) {
        if (node->move != PASS && checker->grid.at[node->move] != node->colour) {
            return false;
        }
        stone_count += node->move != PASS;
    }
    return stone_count == checker->stone_count;
}

static bool check_turn(Checker *checker, const Node *node, Colour colour) {
    if (node->move == NO_POINT || (node->properties && node_sets_up(node))) {
        return hole(checker, "a node %s", node_sets_up(node) ? "sets up stones" : "has no move");
    }
    return node->colour == colour ||
           hole(checker, "%s plays %s out of turn", side_name(node->colour), point_name(node->move).text);
}

static bool refuse_move(Checker *checker, const Node *node) {
    return hole(checker, "%s's %s is %s", side_name(node->colour), point_name(node->move).text,
                checker->grid.at[node->move] == EMPTY ? "forbidden" : "occupied");
}

static Check check_defences;

// The attacker is to move, after `node`. Each move that the file gives must win.
static bool check_attacks(Checker *checker, const Node *node) {
    Colour attacker = checker->attacker;
    if (!node->first_child) {
        return was_proven(checker) || hole(checker, "the proof gives %s no move", side_name(attacker));
    }
    for (const Node *attack = node->first_child; attack; attack = attack->next_sibling) {
        if (!check_turn(checker, attack, attacker)) {
            return false;
        }
        if (attack->move == PASS) {
            return hole(checker, "%s passes", side_name(attacker));
        }
        if (!grid_allows(&checker->grid, attack->move, attacker)) {
            return refuse_move(checker, attack);
        }
        if (!grid_winning_step(&checker->grid, attack->move, attacker) &&
            !check_after(checker, attack->move, attacker, check_defences, attack)) {
            return false;
        }
    }
    if (!checker->replays) {
        proof_index_add(&checker->proven, checker->key, node);
    }
    return true;
}

// A defence that the file leaves out must lose as the pass does.
static bool check_omitted(Checker *checker, const Node *node, const Node *pass, Point move) {
    if (checker->grid.at[move] != EMPTY || node_find_child(node, move) ||
        !grid_allows(&checker->grid, move, checker->defender)) {
        return true;
    }
    checker->replays++;
    bool holds = check_after(checker, move, checker->defender, check_attacks, pass);
    checker->replays--;
    if (holds || checker->verdict.kind != VERDICT_HOLE) {
        return holds;
    }
    return hole(checker, "the defence %s has no branch, and the branch of the pass does not beat it",
                point_name(move).text);
}

static bool check_all_omitted(Checker *checker, const Node *node, const Node *pass) {
    const Node *attack = pass->first_child;
    int step = attack && !attack->next_sibling
                   ? grid_winning_step(&checker->grid, attack->move, checker->attacker)
                   : 0;
    // Only a stone in a winning row, or at one of its ends, can make any difference to it.
    if (step) {
        return check_omitted(checker, node, pass, attack->move) &&
               check_omitted(checker, node, pass,
                             grid_row_end(&checker->grid, attack->move, step, checker->attacker)) &&
               check_omitted(checker, node, pass,
                             grid_row_end(&checker->grid, attack->move, -step, checker->attacker));
    }
    for (int i = 0; i < checker->point_count; i++) {
        if (!check_omitted(checker, node, pass, checker->points[i])) {
            return false;
        }
    }
    return true;
}

// The defender is to move, after `node`.
static bool check_defences(Checker *checker, const Node *node) {
    Colour defender = checker->defender;
    if (checker->verdict.played > BASE_WORK + WORK_PER_MOVE * checker->verdict.moves) {
        checker->verdict.kind = VERDICT_TOO_COSTLY;
        return false;
    }
    for (int i = 0; i < checker->danger_count; i++) {
        Point point = checker->dangers[i];
        if (checker->grid.at[point] == EMPTY && grid_winning_step(&checker->grid, point, defender)) {
            return hole(checker, "%s wins at %s", side_name(defender), point_name(point).text);
        }
    }
    if (checker->stone_count == checker->point_count) {
        return hole(checker, "the board is full");
    }
    const Node *pass = NULL;
    for (const Node *defence = node->first_child; defence; defence = defence->next_sibling) {
        if (!check_turn(checker, defence, defender)) {
            return false;
        }
        pass = defence->move == PASS ? defence : pass;
        // In a replay, the defender's extra stone may have put one of its moves out of reach.
        if (defence->move != PASS && !grid_allows(&checker->grid, defence->move, defender)) {
            if (!checker->replays) {
                return refuse_move(checker, defence);
            }
        } else if (!check_after(checker, defence->move, defender, check_attacks, defence)) {
            return false;
        }
    }
    return pass ? check_all_omitted(checker, node, pass)
           : node->first_child
               ? hole(checker, "%s has no branch for a pass", side_name(defender))
               : hole(checker, "the line ends before %s has won", side_name(checker->attacker));
}

static bool set_up(Checker *checker, const GameTree *tree) {
    Stones stones;
    checker->start = tree_after(tree, 0);
    stones_at(&stones, checker->start);
    checker->attacker = checker->verdict.attacker = stones.side;
    checker->defender = opponent(stones.side);
    grid_clear(&checker->grid, tree->rule, tree->width, tree->height);
    for (int i = 0; i < stones.count; i++) {
        checker->grid.at[stones.list[i].point] = stones.list[i].colour;
    }
    for (Point point = 0; point < POINT_COUNT; point++) {
        Colour content = checker->grid.at[point];
        if (content == EMPTY) {
            checker->points[checker->point_count++] = point;
            note_danger(checker, point);
        } else if (content != WALL && grid_winning_step(&checker->grid, point, content)) {
            return hole(checker, "the game is over before the proof starts");
        }
    }
    for (const Node *node = tree->root; node; node = node_next(node)) {
        checker->verdict.moves += node->move != NO_POINT;
    }
    Result claim = tree_result(tree);
    return claim == RESULT_UNKNOWN || claim == result_win_for(checker->attacker) ||
           hole(checker, "%s is to move, but the file's result is not a win for it",
                side_name(checker->attacker));
}

Verdict verify_proof(const GameTree *tree) {
    Checker *checker = heap_allocate(1, sizeof *checker);
    if (set_up(checker, tree)) {
        check_attacks(checker, checker->start);
    }
    Verdict verdict = checker->verdict;
    proof_index_free(&checker->proven);
    heap_free(checker);
    return verdict;
}
