// Expectimax over the rest of one turn, with the network at the leaves.

#ifndef EXPERT_TURN_H
#define EXPERT_TURN_H

#include "network.h"

// Marks what ../library.py calls. The library hides all else but the functions of istanbul.h.
#define EXPORTED __attribute__((visibility("default")))

typedef struct {
    float score; // what the searching seat maximises
    float win[IST_MAX_PLAYERS];
} value;

typedef struct {
    int draws;      // samples of a draw
    bool is_racing; // it plays to come first; otherwise only to finish soon, which costs less
} style;

// The value of a position as it stands.
value static_value(network *net, const ist_state *s, int seat, style how);

// Values these actions of the seat to move. Chance comes from `seed`, never from the state.
void value_actions(network *net, const ist_state *s, style how, uint64_t seed,
                   const uint16_t *actions, int count, value *values);

// The best sensible action. If there was a choice, `expected` is set to its value.
int best_action(network *net, const ist_state *s, style how, uint64_t seed, value *expected);

// Takes an action, and returns whether that ended a turn. A double move is another turn.
EXPORTED bool take_action(ist_state *s, int action);

#endif
