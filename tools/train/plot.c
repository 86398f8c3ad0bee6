#include "tools/train/plot.h"

#include <math.h>

enum {
    PANEL_WIDTH = 400,
    HEIGHT = 300,
    LEFT = 60,
    RIGHT = 380,
    TOP = 40,
    BOTTOM = 250,
    GRID_LINES = 4,
    MAX_DOTS = 50
};

static const char *const COLOURS[] = {"#8a8f98", "#1f6fd0"};

typedef struct {
    const Plot *plot;
    int index;
    int curves;
    double low, high;
} Frame;

static double value_at(const Frame *frame, int curve, int index) {
    return frame->plot->value(frame->plot->context, frame->index, curve, index);
}

static double x_of(const Frame *frame, int index) {
    return LEFT + (RIGHT - LEFT) * (index + 0.5) / frame->plot->count;
}

static double y_of(const Frame *frame, double value) {
    return BOTTOM - (BOTTOM - TOP) * (value - frame->low) / (frame->high - frame->low);
}

static Frame frame_of(const Plot *plot, int index) {
    Frame frame = {plot, index, plot->panels[index].names[1] ? 2 : 1, INFINITY, -INFINITY};
    for (int i = 0; i < frame.curves * plot->count; i++) {
        double value = value_at(&frame, i % frame.curves, i / frame.curves);
        frame.low = fmin(frame.low, value);
        frame.high = fmax(frame.high, value);
    }
    double margin = 0.05 * (frame.high - frame.low) + pow(10, -plot->panels[index].decimals);
    frame.low -= margin;
    frame.high += margin;
    return frame;
}

static void draw_axes(const Frame *frame, Buffer *svg) {
    const Plot *plot = frame->plot;
    for (int line = 0; line <= GRID_LINES; line++) {
        double value = frame->low + (frame->high - frame->low) * line / GRID_LINES;
        buffer_print(
            svg,
            "<path d='M%d %.1fH%d' stroke='#e2e4e8'/><text x='%d' y='%.1f' text-anchor='end'>%.*f</text>\n",
            LEFT, y_of(frame, value), RIGHT, LEFT - 6, y_of(frame, value) + 4,
            plot->panels[frame->index].decimals, value);
    }
    for (int i = 0; i < plot->count; i += (plot->count + 9) / 10) {
        buffer_print(svg, "<text x='%.1f' y='%d' text-anchor='middle'>%d</text>\n", x_of(frame, i),
                     BOTTOM + 18, i + 1);
    }
    buffer_print(svg, "<text x='%d' y='%d' text-anchor='middle'>%s</text>\n", (LEFT + RIGHT) / 2, BOTTOM + 38,
                 plot->unit);
}

static void draw_curve(const Frame *frame, int curve, Buffer *svg) {
    const int count = frame->plot->count;
    buffer_print(svg, "<g fill='%s'><text x='%d' y='24'>%s</text>", COLOURS[curve], RIGHT - 130 + 65 * curve,
                 frame->plot->panels[frame->index].names[curve]);
    for (int i = 0; i < count && count <= MAX_DOTS; i++) {
        buffer_print(svg, "<circle cx='%.1f' cy='%.1f' r='2.5'/>", x_of(frame, i),
                     y_of(frame, value_at(frame, curve, i)));
    }
    buffer_print(svg, "</g>\n<polyline fill='none' stroke='%s' stroke-width='2' points='", COLOURS[curve]);
    for (int i = 0; i < count; i++) {
        buffer_print(svg, "%.1f,%.1f ", x_of(frame, i), y_of(frame, value_at(frame, curve, i)));
    }
    buffer_add(svg, "'/>\n");
}

void plot_draw(const Plot *plot, Buffer *svg) {
    buffer_print(
        svg,
        "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' font-family='sans-serif' font-size='12'>\n"
        "<rect width='100%%' height='100%%' fill='white'/>\n",
        plot->panel_count * PANEL_WIDTH, HEIGHT);
    for (int i = 0; i < plot->panel_count; i++) {
        const Frame frame = frame_of(plot, i);
        buffer_print(svg, "<g transform='translate(%d)'><text x='%d' y='24' font-weight='bold'>%s</text>\n",
                     i * PANEL_WIDTH, LEFT, plot->panels[i].title);
        draw_axes(&frame, svg);
        for (int curve = 0; curve < frame.curves; curve++) {
            draw_curve(&frame, curve, svg);
        }
        buffer_add(svg, "</g>\n");
    }
    buffer_add(svg, "</svg>\n");
}
