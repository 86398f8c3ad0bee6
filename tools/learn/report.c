#include "tools/learn/report.h"

#include "tools/train/plot.h"

#include <inttypes.h>

// One round's pairs say little, so a rating takes in those of the rounds before.
enum { RATED_ROUNDS = 10 };

static Pentanomial recent_pairs(const RoundReport *reports, int round) {
    Pentanomial pairs = {0};
    for (int earlier = round; earlier >= 0 && earlier > round - RATED_ROUNDS; earlier--) {
        for (int i = 0; i < PAIR_OUTCOMES; i++) {
            pairs.counts[i] += reports[earlier].outcomes[i];
        }
    }
    return pairs;
}

static double plotted_value(const void *context, int panel, int curve, int round) {
    const RoundReport *reports = context;
    if (panel == 2) {
        Pentanomial pairs = recent_pairs(reports, round);
        return pentanomial_estimate(&pairs).elo;
    }
    return (panel == 0 ? losses_value : losses_policy)(curve ? &reports[round].fresh
                                                             : &reports[round].training);
}

bool report_rounds(const RoundReport *reports, int count, const char *folder, Error *error) {
    static const Panel panels[] = {{"Value loss", {"training", "new games"}, 4},
                                   {"Policy loss", {"training", "new games"}, 3},
                                   {"Elo against the start", {"at equal nodes"}, 0}};
    const RoundReport *last = &reports[count - 1];
    const Pentanomial pairs = recent_pairs(reports, count - 1);
    printf("round %d: %" PRId64
           " positions; value %.5f, new games %.5f; policy %.4f, new games %.4f; %d of %d units were dead",
           count, last->positions, losses_value(&last->training), losses_value(&last->fresh),
           losses_policy(&last->training), losses_policy(&last->fresh), last->units.dead, last->units.count);
    if (pentanomial_pairs(&pairs)) {
        const Estimate rating = pentanomial_estimate(&pairs);
        printf("; Elo %+.0f [%+.0f, %+.0f] in the last %" PRId64 " pairs", rating.elo, rating.low,
               rating.high, pentanomial_pairs(&pairs));
    }
    putchar('\n');
    Buffer svg = {0};
    plot_draw(&(Plot){panels, 3, "round", count, plotted_value, reports}, &svg);
    bool written = file_write(path_join(folder, "progress.svg").text, &svg, error);
    buffer_free(&svg);
    return written;
}
