// Chance. An outcome is a hash of the seed, its stream and a counter, unless it was scripted.
// So one more roll never changes a draw.

#ifndef IST_CORE_CHANCE_H
#define IST_CORE_CHANCE_H

#include "istanbul.h"

// Starts all streams again, and drops the script.
void ist_seed(ist_chance *chance, uint64_t seed);

// A number from 0 up to `limit`.
int ist_below(ist_chance *chance, int stream, int limit);

// The index of one of these cards or tiles. There must be one.
int ist_pick(ist_chance *chance, int stream, const uint8_t *items, int count);

// Rolls both dice into `s->dice`, and returns their sum.
int ist_roll(ist_state *s);

#endif
