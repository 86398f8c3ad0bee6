#include "tools/train/signals.h"

#include "tools/train/vectors.h"

#include <string.h>

static const float RECEIVED_SHRINK = 1.0F / (1 << RECEIVED_SHIFT);
static const float RECEIVED_CEILING = (float)MAX_ROW_SUM / ROW_SCALE;

enum { NEIGHBOURS = DIRECTION_COUNT * 2 * SIGNAL_REACH };

static inline int neighbour_step(int neighbour) {
    int distance = neighbour / (2 * DIRECTION_COUNT) + 1;
    return direction_step(neighbour % DIRECTION_COUNT) *
           (neighbour / DIRECTION_COUNT % 2 ? -distance : distance);
}

void signals_send(SignalMap *map, Point point, const float features[CHANNELS]) {
    for (Colour view = BLACK; view <= WHITE; view++) {
        memcpy(map->sent[point] + view * VIEW_SIGNALS, features + view * VIEW_CHANNELS,
               VIEW_SIGNALS * sizeof(float));
    }
    memset(map->gradient[point], 0, sizeof map->gradient[point]);
    map->places[point] = (int16_t)map->senders.count;
    list_add(&map->senders, point);
}

void signals_withdraw(SignalMap *map, Point point, float feature_gradient[CHANNELS]) {
    for (Colour view = BLACK; view <= WHITE; view++) {
        vector_add(feature_gradient + view * VIEW_CHANNELS, map->gradient[point] + view * VIEW_SIGNALS,
                   VIEW_SIGNALS);
    }
    memset(map->sent[point], 0, sizeof map->sent[point]);
    int16_t last = map->senders.points[--map->senders.count];
    map->senders.points[map->places[point]] = last;
    map->places[last] = map->places[point];
}

static inline void receive(SignalMap *map, Point point) {
    float sum[SIGNALS] = {0};
#pragma GCC unroll 16
    for (int i = 0; i < NEIGHBOURS; i++) {
        vector_add(sum, map->sent[point + neighbour_step(i)], SIGNALS);
    }
    memcpy(map->received[point], sum, sizeof sum);
}

void signals_link(SignalMap *map, float links[LINKS]) {
    float products[SIGNALS] = {0};
    for (int n = 0; n < map->senders.count; n++) {
        Point point = map->senders.points[n];
        receive(map, point);
        for (int i = 0; i < SIGNALS; i++) {
            products[i] += map->sent[point][i] * map->received[point][i];
        }
    }
    // Each pair of points was met from both ends.
    for (int i = 0; i < LINKS; i++) {
        links[i] = (products[2 * i] + products[2 * i + 1]) / 2;
    }
}

void signals_backward_links(SignalMap *map, const float link_error[LINKS]) {
    float errors[SIGNALS];
    for (int i = 0; i < SIGNALS; i++) {
        errors[i] = link_error[i / 2];
    }
    for (int n = 0; n < map->senders.count; n++) {
        Point point = map->senders.points[n];
        for (int i = 0; i < SIGNALS; i++) {
            map->gradient[point][i] += errors[i] * map->received[point][i];
        }
    }
}

static inline float round_down(float value, bool rounded) {
    return rounded ? (float)(int)(value * ROW_SCALE) / ROW_SCALE : value;
}

// What a policy weighs.
static inline void list_terms(const SignalMap *map, Point point, float terms[restrict 2 * SIGNALS]) {
    const bool rounded = map->rounded;
    for (int i = 0; i < SIGNALS; i++) {
        float received = round_down(map->received[point][i] * RECEIVED_SHRINK, rounded);
        terms[i] = received < RECEIVED_CEILING ? received : RECEIVED_CEILING;
        terms[SIGNALS + i] = round_down(terms[i] * map->sent[point][i], rounded);
    }
}

float signals_logit(SignalMap *map, Point point, const float policy[2 * SIGNALS]) {
    float terms[2 * SIGNALS];
    receive(map, point);
    list_terms(map, point, terms);
    return vector_dot(terms, policy, 2 * SIGNALS);
}

void signals_backward_policy(SignalMap *map, Point point, const float policy[2 * SIGNALS], float error,
                             float policy_error[2 * SIGNALS]) {
    float terms[2 * SIGNALS];
    float sent_error[SIGNALS];
    float received_error[SIGNALS];
    list_terms(map, point, terms);
    vector_add_scaled(policy_error, terms, error, 2 * SIGNALS);
    for (int i = 0; i < SIGNALS; i++) {
        float slope = RECEIVED_SHRINK * (policy[i] + policy[SIGNALS + i] * map->sent[point][i]);
        received_error[i] = terms[i] < RECEIVED_CEILING ? error * slope : 0;
        sent_error[i] = error * policy[SIGNALS + i] * terms[i];
    }
    vector_add(map->gradient[point], sent_error, SIGNALS);
#pragma GCC unroll 16
    for (int i = 0; i < NEIGHBOURS; i++) {
        vector_add(map->gradient[point + neighbour_step(i)], received_error, SIGNALS);
    }
}
