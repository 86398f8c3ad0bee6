#include "tools/tune/spsa.h"

#include <math.h>

static double shifted(const Spsa *spsa, Nudge nudge, int index, double share) {
    const Tuned *tuned = &spsa->tuned.items[index];
    double shift = (nudge >> index & 1 ? 1 : -1) * spsa->spread * tuned->step;
    return fmax(tuned->minimum, fmin(tuned->value + share * shift, tuned->maximum));
}

double spsa_nudged(const Spsa *spsa, Nudge nudge, int index) {
    return shifted(spsa, nudge, index, 1);
}

void spsa_learn(Spsa *spsa, Nudge nudge, int lead) {
    // The rate falls to a fifth, so that the end averages out the noise of single games.
    double rate = spsa->rate * (1 - 0.8 * (double)spsa->pairs_done / (double)spsa->pairs_planned);
    for (int i = 0; i < spsa->tuned.count; i++) {
        spsa->tuned.items[i].value = shifted(spsa, nudge, i, rate * lead);
    }
    spsa->pairs_done++;
}
