#include "tools/tune/spsa.h"

#include <math.h>

static double within_range(const Option *option, double value) {
    return fmax((double)option->minimum, fmin(value, (double)option->maximum));
}

static double shift(const Spsa *spsa, Nudge nudge, int index) {
    return (nudge >> index & 1 ? 1 : -1) * spsa->spread * (double)spsa->options[index]->step;
}

Nudge spsa_nudge(const Spsa *spsa, Random *random, Options *first, Options *second) {
    Nudge nudge = random_next(random);
    for (int i = 0; i < spsa->count; i++) {
        const Option *option = spsa->options[i];
        *option_number(option, first) =
            llround(within_range(option, spsa->values[i] + shift(spsa, nudge, i)));
        *option_number(option, second) =
            llround(within_range(option, spsa->values[i] - shift(spsa, nudge, i)));
    }
    return nudge;
}

void spsa_learn(Spsa *spsa, Nudge nudge, int lead) {
    // The rate falls to a fifth, so that the end averages out the noise of single games.
    double rate = spsa->rate * (1 - 0.8 * (double)spsa->pairs_done / (double)spsa->pairs_planned);
    for (int i = 0; i < spsa->count; i++) {
        spsa->values[i] =
            within_range(spsa->options[i], spsa->values[i] + rate * lead * shift(spsa, nudge, i));
    }
    spsa->pairs_done++;
}
