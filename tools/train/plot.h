// A picture of a training run's losses.
#pragma once

#include "tools/train/trainer.h"

// An SVG document with the value's losses on the left and the policy's on the right.
void plot_losses(const EpochReport *reports, int count, Buffer *svg);
