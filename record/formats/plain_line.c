#include "record/formats/plain_line.h"

#include "record/stones.h"

static void add_move(PlainLine *line, Point point, int time_ms) {
    line->moves[line->count].point = point;
    line->moves[line->count++].time_ms = time_ms;
}

static bool add_set_up(PlainLine *line, const Node *start) {
    Stones stones;
    stones_at(&stones, start);
    int next[2] = {0, 0};
    for (int i = 0; i < stones.count; i++) {
        Colour colour = (Colour)(i % 2);
        while (next[colour] < stones.count && stones.list[next[colour]].colour != colour) {
            next[colour]++;
        }
        if (next[colour] == stones.count) {
            line->count = 0;
            return false;
        }
        add_move(line, stones.list[next[colour]++].point, NO_TIME);
    }
    line->set_up = line->count;
    return stones.side == (Colour)(line->count % 2);
}

void plain_line_from_tree(PlainLine *line, const GameTree *tree, bool with_passes) {
    line->count = line->set_up = 0;
    const Node *start = tree_after(tree, 0);
    line->complete = add_set_up(line, start);
    for (const Node *node = start->first_child; node && line->complete; node = node->first_child) {
        bool moves = node->move != NO_POINT;
        line->complete = !node_sets_up(node) &&
                         (!moves || (node->colour == (Colour)(line->count % 2) && line->count < MAX_STONES &&
                                     (with_passes || node->move != PASS)));
        if (line->complete && moves) {
            add_move(line, node->move, node->time_ms);
        }
    }
}
