// The links in a pass: the products of close neighbours' signals, summed over the board and for two signals.
#include "tools/train/network/pass.h"

static const float LINK_SHRINK = (float)(ROW_SCALE * ROW_SCALE >> LINK_SHIFT) / HEAD_SCALE;

static int link_of(const Pass *pass, int map, Colour view, int lane) {
    const int role = (int)(view ^ pass->study->board->side);
    return ((role * pass->map_count + map) * SIGNAL_BLOCK + lane) / 2;
}

// What each point sends times what it receives counts a pair twice.
static void add_view_links(const Pass *pass, const PointList *empty, int map, Colour view, float *links) {
    Floats sum = {0};
    for (int i = 0; i < empty->count; i++) {
        const PointSignals *point = &pass->maps[map].points[empty->points[i]];
        for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
            const LineSignals *line = &point->lines[direction][view];
            sum += line->sent * line->received[CLOSE_RANGE];
        }
    }
    for (int lane = 0; lane < SIGNAL_BLOCK; lane++) {
        links[link_of(pass, map, view, lane)] += LINK_SHRINK / 2 * sum[lane];
    }
}

static void pass_back_view(Pass *pass, const PointList *empty, int map, Colour view, const float *errors) {
    Floats error = {0};
    for (int lane = 0; lane < SIGNAL_BLOCK; lane++) {
        error[lane] = LINK_SHRINK * errors[link_of(pass, map, view, lane)];
    }
    for (int i = 0; i < empty->count; i++) {
        PointSignals *point = &pass->maps[map].points[empty->points[i]];
        for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
            LineSignals *line = &point->lines[direction][view];
            line->error += error * line->received[CLOSE_RANGE];
        }
    }
}

static void list_empty(const Pass *pass, PointList *empty) {
    PointSet all = {0};
    set_invert(&all);
    list_from_set(empty, pass->study->board, &all);
}

void links_forward(const Pass *pass, float *links) {
    PointList empty;
    list_empty(pass, &empty);
    for (int map = 0; map < pass->map_count; map++) {
        add_view_links(pass, &empty, map, BLACK, links);
        add_view_links(pass, &empty, map, WHITE, links);
    }
}

void links_backward(Pass *pass, const float *errors) {
    PointList empty;
    list_empty(pass, &empty);
    for (int map = 0; map < pass->map_count; map++) {
        pass_back_view(pass, &empty, map, BLACK, errors);
        pass_back_view(pass, &empty, map, WHITE, errors);
    }
}
