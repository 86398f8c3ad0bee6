#include "threat/probe.h"

#include "engine/replies.h"
#include "threat/attack.h"

#include <stdlib.h>

static bool in_line(Point a, Point b) {
    int across = abs(point_x(a) - point_x(b));
    int up = abs(point_y(a) - point_y(b));
    return across < 5 && up < 5 && (across == 0 || up == 0 || across == up);
}

// A four is worth trying if it is forced, or continues the last one and prepares another or a foul.
static bool leads_on(const Board *board, Point four, Point previous, const int16_t *untried, int count) {
    Colour them = opponent(board->side);
    if (board_count(board, them, THREAT_FIVE)) {
        return true;
    }
    return (previous == NO_POINT || in_line(four, previous)) &&
           (board_threatens(board, four, board->side, THREAT_BUILDS) ||
            board_count(board, them, THREAT_FOUL_RISK) || attack_has_partners(board, four, untried, count));
}

static int attack(Probe *probe, Board *board, Point previous);

static int defend(Probe *probe, Board *board, Point four) {
    Point blocks[MAX_BLOCKS];
    int longest = 2;
    for (int i = 0, count = replies_to_five(board, blocks); i < count; i++) {
        probe->played++;
        board_play(board, blocks[i]);
        int plies = board_short_win(board);
        plies = plies ? plies : attack(probe, board, four);
        board_undo(board);
        if (!plies) {
            return 0;
        }
        longest = plies + 1 > longest ? plies + 1 : longest;
    }
    return longest;
}

static int attack(Probe *probe, Board *board, Point previous) {
    if (!board_count(board, board->side, THREAT_FOUR)) {
        return 0;
    }
    PointList fours;
    attack_list_fours(&fours, board);
    for (int i = 0, tried = 0; i < fours.count && probe->played < probe->budget; i++) {
        Point four = fours.points[i];
        if (!leads_on(board, four, previous, fours.points + tried, fours.count - tried)) {
            continue;
        }
        // It is no partner to later fours, which would only repeat its lines in another order.
        fours.points[i] = fours.points[tried++];
        probe->played++;
        board_play(board, four);
        int plies = defend(probe, board, four);
        board_undo(board);
        if (plies) {
            probe->move = four;
            return plies + 1;
        }
    }
    return 0;
}

int probe_vcf(Probe *probe, Board *board) {
    return attack(probe, board, NO_POINT);
}
