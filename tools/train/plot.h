// A picture of a training run.
#pragma once

#include "base/buffer.h"

typedef struct {
    const char *title;
    const char *names[2]; // of its curves; the second may be NULL
    int decimals;
} Panel;

typedef struct {
    const Panel *panels;
    int panel_count;
    const char *unit; // along the bottom, such as "epoch"
    int count;
    double (*value)(const void *context, int panel, int curve, int index);
    const void *context;
} Plot;

// An SVG document with the panels side by side.
void plot_draw(const Plot *plot, Buffer *svg);
