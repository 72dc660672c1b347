// The value network. Its first part, the pace network, is run for each player with the same weights
// and says how soon that player will reach the target. Its second, the race network, compares the
// players and gives each one's chance of first place.

#ifndef EXPERT_NETWORK_H
#define EXPERT_NETWORK_H

#include "inputs.h"

enum {
    WIDE = 128,
    NARROW = 32,
    PACE_OUTPUTS = 4,
    RACE_INPUTS = 24,
    FIXED_ONE = 2048, // 1.0 in the first layer
    CACHED_PACES = 1 << 12,
};

// After its header (see ../weights_file.py), the weights file is this, byte for byte. The first
// layer is in fixed point, so that updating it for the inputs that changed gives exactly what
// computing it anew would.
typedef struct {
    int16_t first[INPUTS][WIDE], first_bias[WIDE];
    float second[WIDE][NARROW], second_bias[NARROW];
    float pace[NARROW][PACE_OUTPUTS], pace_bias[PACE_OUTPUTS];
    float race[RACE_INPUTS][NARROW], race_bias[NARROW];
    float strength[NARROW];
} weights;

typedef struct {
    float turns;                    // the rounds in which the player must still play
    float within[PACE_OUTPUTS - 1]; // the chance that 1, 2 or 3 are enough
} pace;

// The weights, and what is kept between evaluations to save work. That never changes a result.
typedef struct {
    weights weights;
    struct {
        int16_t sums[WIDE];
        uint8_t inputs[INPUTS];
    } latest[IST_MAX_PLAYERS];
    struct {
        uint64_t key;
        pace pace;
    } cache[CACHED_PACES];
    map map;
} network;

// Call it after writing the weights.
void reset_network(network *net);

// Call it before evaluating positions of another game.
void use_board(network *net, const ist_board *board);

// The number of the round in which a seat is expected to reach the target, by its own view.
float finishing_round(network *net, const ist_state *s, int seat);

// Returns the viewer's finishing round, and gives each seat's chance of first place.
float evaluate(network *net, const ist_state *s, int viewer, float win[IST_MAX_PLAYERS]);

// The inputs of the race network, for training it.
void encode_race(network *net, const ist_state *s, int viewer, float (*inputs)[RACE_INPUTS]);

// Shares first place among those who hold it.
void find_winners(const ist_state *s, float win[IST_MAX_PLAYERS]);

static inline uint64_t scramble(uint64_t word) {
    word = (word ^ word >> 32) * 0x9e3779b97f4a7c15;
    word = (word ^ word >> 29) * 0xbf58476d1ce4e5b9;
    return word ^ word >> 32;
}

#endif
