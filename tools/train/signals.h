// The network's signals between neighbouring points, in floats, and the gradients by them.
#pragma once

#include "eval/network/network.h"

// Starts as all zero. Arrays of SIGNALS or LINKS hold Black's view, then White's.
typedef struct {
    bool rounded; // as the engine rounds
    float sent[POINT_COUNT][SIGNALS];
    float received[POINT_COUNT][SIGNALS];
    float gradient[POINT_COUNT][SIGNALS]; // by `sent`, since the point began to send
    PointList senders;
    int16_t places[POINT_COUNT]; // in `senders`
} SignalMap;

// A point sends from its features until it withdraws, which adds to the gradient by those features.
void signals_send(SignalMap *map, Point point, const float features[CHANNELS]);
void signals_withdraw(SignalMap *map, Point point, float feature_gradient[CHANNELS]);

void signals_link(SignalMap *map, float links[LINKS]);

// The signals' share of a move's logit. `policy` weighs those that it receives, then those that it echoes.
float signals_logit(SignalMap *map, Point point, const float policy[2 * SIGNALS]);

// These pass back the errors in the links and in a logit. The signals must not have changed since.
void signals_backward_links(SignalMap *map, const float link_error[LINKS]);
void signals_backward_policy(SignalMap *map, Point point, const float policy[2 * SIGNALS], float error,
                             float policy_error[2 * SIGNALS]);
