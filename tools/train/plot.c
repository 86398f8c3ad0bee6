#include "tools/train/plot.h"

#include <math.h>

enum { PANEL_WIDTH = 400, HEIGHT = 300, LEFT = 60, RIGHT = 380, TOP = 40, BOTTOM = 250, GRID_LINES = 4 };

static const char *const COLOURS[] = {"#8a8f98", "#1f6fd0"};
static const char *const NAMES[] = {"training", "held out"};

typedef struct {
    const EpochReport *reports;
    int count;
    double (*measure)(const Losses *losses);
    double low, high;
} Panel;

static double loss_at(const Panel *panel, int epoch, int curve) {
    return panel->measure(curve ? &panel->reports[epoch].held_out : &panel->reports[epoch].training);
}

static double x_of(const Panel *panel, int epoch) {
    return LEFT + (RIGHT - LEFT) * (epoch + 0.5) / panel->count;
}

static double y_of(const Panel *panel, double loss) {
    return BOTTOM - (BOTTOM - TOP) * (loss - panel->low) / (panel->high - panel->low);
}

static void draw_axes(Panel *panel, Buffer *svg) {
    panel->low = panel->high = loss_at(panel, 0, 0);
    for (int i = 0; i < 2 * panel->count; i++) {
        panel->low = fmin(panel->low, loss_at(panel, i / 2, i % 2));
        panel->high = fmax(panel->high, loss_at(panel, i / 2, i % 2));
    }
    double margin = 0.05 * (panel->high - panel->low) + 1e-4;
    panel->low -= margin;
    panel->high += margin;
    for (int line = 0; line <= GRID_LINES; line++) {
        double loss = panel->low + (panel->high - panel->low) * line / GRID_LINES;
        buffer_print(
            svg,
            "<path d='M%d %.1fH%d' stroke='#e2e4e8'/><text x='%d' y='%.1f' text-anchor='end'>%.4f</text>\n",
            LEFT, y_of(panel, loss), RIGHT, LEFT - 6, y_of(panel, loss) + 4, loss);
    }
    for (int epoch = 0; epoch < panel->count; epoch += (panel->count + 9) / 10) {
        buffer_print(svg, "<text x='%.1f' y='%d' text-anchor='middle'>%d</text>\n", x_of(panel, epoch),
                     BOTTOM + 18, epoch + 1);
    }
    buffer_print(svg, "<text x='%d' y='%d' text-anchor='middle'>epoch</text>\n", (LEFT + RIGHT) / 2,
                 BOTTOM + 38);
}

static void draw_panel(Panel panel, int left, const char *title, Buffer *svg) {
    buffer_print(svg, "<g transform='translate(%d)'><text x='%d' y='24' font-weight='bold'>%s</text>\n", left,
                 LEFT, title);
    draw_axes(&panel, svg);
    for (int curve = 0; curve < 2; curve++) {
        buffer_print(svg, "<g fill='%s'><text x='%d' y='24'>%s</text>", COLOURS[curve],
                     RIGHT - 120 + 65 * curve, NAMES[curve]);
        for (int epoch = 0; epoch < panel.count; epoch++) {
            buffer_print(svg, "<circle cx='%.1f' cy='%.1f' r='2.5'/>", x_of(&panel, epoch),
                         y_of(&panel, loss_at(&panel, epoch, curve)));
        }
        buffer_print(svg, "</g>\n<polyline fill='none' stroke='%s' stroke-width='2' points='",
                     COLOURS[curve]);
        for (int epoch = 0; epoch < panel.count; epoch++) {
            buffer_print(svg, "%.1f,%.1f ", x_of(&panel, epoch), y_of(&panel, loss_at(&panel, epoch, curve)));
        }
        buffer_add(svg, "'/>\n");
    }
    buffer_add(svg, "</g>\n");
}

void plot_losses(const EpochReport *reports, int count, Buffer *svg) {
    bool has_risk = reports[0].training.risk > 0;
    buffer_print(
        svg,
        "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' font-family='sans-serif' font-size='12'>\n"
        "<rect width='100%%' height='100%%' fill='white'/>\n",
        (2 + has_risk) * PANEL_WIDTH, HEIGHT);
    draw_panel((Panel){reports, count, losses_value, 0, 0}, 0, "Value loss", svg);
    draw_panel((Panel){reports, count, losses_policy, 0, 0}, PANEL_WIDTH, "Policy loss", svg);
    if (has_risk) {
        draw_panel((Panel){reports, count, losses_risk, 0, 0}, 2 * PANEL_WIDTH, "Risk loss", svg);
    }
    buffer_add(svg, "</svg>\n");
}
