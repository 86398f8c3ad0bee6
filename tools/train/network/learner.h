// The evaluation `network` in the trainer: its tensors, and what the files of this folder share.
#pragma once

#include "tools/train/learner.h"

typedef struct {
    const Tensor *weights;
    const Tensor *bias;
    // The row that centres the layer's inputs, whose last ties are to the rows of the weights: the bias
    // itself, or what all of its rows have in common.
    const Tensor *centring;
} Layer;

typedef struct {
    Layer narrow;
    const Tensor *output;
} Branch;

// As in ThreatLayout.
typedef struct {
    Layer context, layers[THREAT_LAYERS];
    const Tensor *gates[GATE_KINDS];
    Layer policy;
} Threats;

// As in SideLayout.
typedef struct {
    const Tensor *shapes[2];
    const Tensor *gates[GATE_KINDS];
    Layer hidden;
    Branch value, risk;
    Layer policy, signal_policy[RANGE_COUNT];
    const Tensor *class_policy;
    Threats threats; // NULLs with links
    const Tensor *nearness;
} Side;

// One for each rule with weights of its own, and a second for Renju.
enum { MAX_SIDES = RULE_COUNT };

// Sums over the positions of a survey, for one side.
typedef struct {
    int positions, forcing_points;
    float threat_inputs[THREAT_LAYERS][MAX_TERMS]; // these two are over the forcing points
    int threat_firings[THREAT_LAYERS][SECOND_THREAT_UNITS];
    float inputs[MAX_INPUTS];
    float hidden[MAX_BRANCH_INPUTS];
    int hidden_firings[MAX_UNITS];
    int narrow_firings[2][MAX_UNITS]; // the value's, then the risk's
} Activity;

typedef struct {
    Learner base;
    const InputTables *input_tables;
    NearnessTable nearness;
    const Tensor *windows[2];
    const Tensor *rings;
    int side_count;
    Side sides[MAX_SIDES];
    int side_of[RULE_CARO + 1][2]; // by weights_rule and colour
    bool by_channel[MAX_TENSORS];  // whether a tensor's columns are the channels
    Activity *survey;              // by side; NULL unless one is under way
} NetworkLearner;

static inline const Side *network_side(const NetworkLearner *learner, Rule rule, Colour colour) {
    return &learner->sides[learner->side_of[weights_rule(rule)][colour]];
}

static inline bool side_has_threats(const Side *side) {
    return side->threats.context.weights != NULL;
}

// The parts of a Learner.
size_t network_scratch_bytes(void);
void network_study(const Learner *base, const Study *study);
void network_transfer(const Learner *base, Rule rule, const Transfer *transfer);
UnitCount network_prepare(Learner *base, GameSpan games, Random *random);
void network_finish(Learner *base);
