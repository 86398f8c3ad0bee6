// Where the network's tensors lie in the model, and which rows learn from which.
#pragma once

#include "eval/network/network.h"
#include "tools/train/learner.h"

// Offsets into the model; the names are those of Branch and NetworkSide.
typedef struct {
    int narrow, narrow_bias;
    int output;
} BranchLayout;

typedef struct {
    int shapes[2];
    int hidden, hidden_bias;
    BranchLayout value, risk;
    int policy, policy_bias;
    int signal_policy, signal_policy_bias;
    int nearness;
} SideLayout;

typedef struct {
    Learner base;
    const InputTables *input_tables;
    NearnessTable nearness;
    int windows[2];
    int rings;
    SideLayout sides[2];
} NetworkLearner;

void network_lay_out(NetworkLearner *learner);
