#include "threat/vcf.h"

#include "engine/replies.h"
#include "threat/attack.h"
#include "threat/zone.h"

#include <string.h>

typedef struct {
    Prover *prover;
    FoursGoal goal;
    uint64_t last_node;
} VcfSearch;

static bool is_over(const VcfSearch *vcf) {
    return vcf->prover->stopped || vcf->prover->nodes >= vcf->last_node;
}

// The threes that a four would make possible.
static void note_threes(Leads *leads, const Board *board, Point four) {
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
        Shape shape = board_shape(board, four, board->side, direction);
        if (shape < SHAPE_SLEEPING_TWO || shape > SHAPE_WIDE_TWO) {
            continue;
        }
        uint64_t window = board_window(board, four, direction);
        for (int offset = -4; offset <= 4; offset++) {
            if (offset == 0 || window_at(window, offset) != EMPTY) {
                continue;
            }
            Shape made =
                patterns_shape(board->patterns, window_with(window, offset, board->side), board->side);
            if (made >= SHAPE_SLEEPING_THREE) {
                set_add(shape_is_open_three(made) ? &leads->threes : &leads->others,
                        four + offset * direction_step(direction));
            }
        }
    }
}

// Where a four would threaten five.
static Point five_after(const Board *board, Point four) {
    int direction = 0;
    while (board_shape(board, four, board->side, direction) < SHAPE_FOUR) {
        direction++;
    }
    uint64_t window = board_window(board, four, direction);
    for (int sign = -1; sign <= 1; sign += 2) {
        int offset = sign;
        while (window_at(window, offset) == board->side) {
            offset += sign;
        }
        if (window_at(window, offset) == EMPTY &&
            patterns_shape(board->patterns, window_with(window, offset, board->side), board->side) ==
                SHAPE_FIVE) {
            return four + offset * direction_step(direction);
        }
    }
    return NO_POINT;
}

// The side to move's stones within four points along a line.
static int count_neighbours(const Board *board, Point point, int direction) {
    uint64_t window = board_window(board, point, direction);
    int count = 0;
    for (int offset = -4; offset <= 4; offset++) {
        count += window_at(window, offset) == board->side;
    }
    return count;
}

// Whether a four helps no other four, and its block no foul.
static bool is_barren(const Board *board, Point four, Point block, const int16_t *fours, int count) {
    Colour us = board->side;
    if (board_threatens(board, four, us, THREAT_BUILDS) || board_count(board, opponent(us), THREAT_FIVE)) {
        return false;
    }
    if (rule_has_fouls(board->rule, opponent(us)) &&
        board_threatens(board, block, BLACK, THREAT_FOUL_RISK | THREAT_BUILDS)) {
        return false;
    }
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
        // A spare stone may serve a second four on the same line.
        if (board_shape(board, four, us, direction) >= SHAPE_FOUR &&
            count_neighbours(board, four, direction) > 3) {
            return false;
        }
    }
    return !attack_has_partners(board, four, fours, count);
}

// Playing a four and its block costs far more than foreseeing that they lead nowhere.
static bool is_futile(const VcfSearch *vcf, Point four, Scope scope, const int16_t *fours, int count) {
    const Board *board = vcf->prover->board;
    Colour us = board->side;
    Point block = five_after(board, four);
    if (!scope.complete && is_barren(board, four, block, fours, count)) {
        return true;
    }
    // Another order of moves may have allowed a block that is forbidden in this one.
    if (us == WHITE && board_threatens(board, block, BLACK, THREAT_FOUL_RISK)) {
        return false;
    }
    uint64_t hash = board->hash ^ board_move_key(four, us) ^ board_move_key(block, opponent(us));
    const FoursEntry *entry = solver_table_find_fours(&vcf->prover->table, hash);
    scope.room -= 2;
    return entry && !entry->plies && scope_covers(entry->scope, scope);
}

// Kept out of line, so that its list is off the stack before the search goes deeper.
__attribute__((noinline)) static int list_fours(const Board *board, int16_t *fours) {
    PointList list;
    attack_list_fours(&list, board);
    memcpy(fours, list.points, list.count * sizeof *fours);
    return list.count;
}

static Win attack(VcfSearch *vcf, int room, int16_t *fours);

// The defender faces a four. Returns the plies it lasts, or 0 if it escapes.
static int defend(VcfSearch *vcf, int room, int16_t *fours) {
    Board *board = vcf->prover->board;
    Leads *leads = vcf->goal.leads;
    Point blocks[MAX_BLOCKS];
    int longest = 2;
    for (int i = 0, count = replies_to_five(board, blocks); i < count; i++) {
        if (vcf->prover->stopped) {
            return 0;
        }
        prover_play(vcf->prover, blocks[i]);
        if (leads && board_count(board, opponent(board->side), THREAT_FIVE)) {
            set_add_threats(&leads->others, board, opponent(board->side), THREAT_FIVE);
        }
        int plies = attack(vcf, room - 1, fours).plies;
        board_undo(board);
        if (!plies) {
            return 0;
        }
        longest = plies + 1 > longest ? plies + 1 : longest;
    }
    return longest;
}

static Win attack(VcfSearch *vcf, int room, int16_t *fours) {
    Prover *prover = vcf->prover;
    Board *board = prover->board;
    // The longer short wins rest on threes.
    int short_win = board_short_win(board);
    if (short_win && short_win <= 3) {
        return short_win <= room ? (Win){short_win, board_short_win_move(board)} : (Win){0};
    }
    if (room < 3 || !board_count(board, board->side, THREAT_FOUR)) {
        return (Win){0};
    }
    Scope scope = prover_scope(prover, room, vcf->goal.complete);
    const FoursEntry *entry = solver_table_find_fours(&prover->table, board->hash);
    // A failure from the table would leave no leads.
    if (entry &&
        (entry->plies ? entry->plies <= room : !vcf->goal.leads && scope_covers(entry->scope, scope))) {
        return (Win){entry->plies, entry->move};
    }

    int count = list_fours(board, fours);
    Win win = {0};
    for (int i = 0; i < count && !win.plies && !is_over(vcf); i++) {
        if (vcf->goal.leads) {
            note_threes(vcf->goal.leads, board, fours[i]);
        }
        if (is_futile(vcf, fours[i], scope, fours, count)) {
            continue;
        }
        prover_play(prover, fours[i]);
        int plies = defend(vcf, room - 1, fours + count);
        board_undo(board);
        win = plies ? (Win){plies + 1, fours[i]} : win;
    }
    if (win.plies || !is_over(vcf)) {
        solver_table_keep_fours(&prover->table,
                                (FoursEntry){board->hash, (int16_t)win.plies, (int16_t)win.move, scope});
    }
    return win;
}

Win vcf_find(Prover *prover, FoursGoal goal) {
    VcfSearch vcf = {prover, goal, goal.max_nodes ? prover->nodes + goal.max_nodes : UINT64_MAX};
    return attack(&vcf, goal.room, prover->fours);
}

void vcf_add_zone(Prover *prover, Win win, PointSet *zone) {
    Board *board = prover->board;
    zone_add_attack(zone, board, win.move);
    if (win.plies == 1 || prover->stopped) {
        return;
    }
    prover_play(prover, win.move);
    zone_add_fives(zone, board);
    Point blocks[MAX_BLOCKS];
    for (int i = 0, count = replies_to_five(board, blocks); i < count && !prover->stopped; i++) {
        zone_add_block(zone, board, blocks[i]);
        prover_play(prover, blocks[i]);
        Win rest = vcf_find(prover, (FoursGoal){.room = win.plies - 2, .complete = true});
        if (rest.plies) {
            vcf_add_zone(prover, rest, zone);
        }
        board_undo(board);
    }
    board_undo(board);
}
