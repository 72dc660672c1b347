// Sets and hands, held in machine words.

#ifndef IST_CORE_PACKED_H
#define IST_CORE_PACKED_H

#include "istanbul.h"

static inline int min(int one, int other) { return one < other ? one : other; }
static inline int max(int one, int other) { return one > other ? one : other; }

// The set that holds just this number.
static inline ist_set only(int member) { return (ist_set)1 << member; }

static inline bool has(ist_set members, int member) { return members >> member & 1; }

static inline int set_size(ist_set members) {
    members -= members >> 1 & 0x55555555;
    members = (members & 0x33333333) + (members >> 2 & 0x33333333);
    return (int)((ist_set)(((members + (members >> 4)) & 0x0f0f0f0f) * 0x01010101) >> 24);
}

// The lowest member of a set that is not empty.
static inline int lowest(ist_set members) {
#ifdef __GNUC__
    return __builtin_ctz(members);
#else
    return set_size(~members & (members - 1));
#endif
}

// Removes the lowest member, and returns it.
static inline int pop_lowest(ist_set *members) {
    int member = lowest(*members);
    *members &= *members - 1;
    return member;
}

static inline ist_set kinds(const ist_hand *hand) { return hand->ones | hand->twos | hand->fours; }

static inline int copies(const ist_hand *hand, int kind) {
    return has(hand->ones, kind) + 2 * has(hand->twos, kind) + 4 * has(hand->fours, kind);
}

static inline int hand_size(const ist_hand *hand) {
    if (!(hand->twos | hand->fours)) // as most hands are
        return set_size(hand->ones);
    return set_size(hand->ones) + 2 * set_size(hand->twos) + 4 * set_size(hand->fours);
}

// Binary addition: a digit flips if all below it were 1.
static inline void add_card(ist_hand *hand, int kind) {
    hand->fours ^= only(kind) & hand->ones & hand->twos;
    hand->twos ^= only(kind) & hand->ones;
    hand->ones ^= only(kind);
}

// The hand must hold one.
static inline void remove_card(ist_hand *hand, int kind) {
    hand->ones ^= only(kind);
    hand->twos ^= only(kind) & hand->ones;
    hand->fours ^= only(kind) & hand->ones & hand->twos;
}

#endif
