// The smaller or the larger of two ints.
#pragma once

static inline int min_int(int a, int b) {
    return a < b ? a : b;
}

static inline int max_int(int a, int b) {
    return a > b ? a : b;
}

static inline int clamp_int(int value, int lowest, int highest) {
    return max_int(lowest, min_int(value, highest));
}
