// The ways to make a state, beyond those of istanbul.h.

#ifndef IST_SETUP_H
#define IST_SETUP_H

#include "core/json.h"

// layouts.c: a random board, within the rulebooks' limits.
void ist_lay_out(ist_state *s);

// As ist_from_request, but from the `game` and the `position` of a test vector.
int ist_from_position(ist_state *s, json game, json position, uint64_t seed);

#endif
