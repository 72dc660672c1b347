// Piles. Each has a stretch of `s->pile_cards` as long as its deck: the face-down cards are at its
// start, in no order, and the discards are at its end, top first.

#ifndef IST_CORE_PILES_H
#define IST_CORE_PILES_H

#include "tables.h"

static inline int available(const ist_state *s, int pile) {
    return s->piles[pile].size + s->piles[pile].discards;
}

static inline int top_discard_at(const ist_state *s, int pile) {
    return ist_deck_starts[pile + 1] - s->piles[pile].discards;
}

static inline void discard(ist_state *s, int pile, int card) {
    s->piles[pile].discards++;
    s->pile_cards[top_discard_at(s, pile)] = card;
}

static inline int pop_discard(ist_state *s, int pile) {
    int card = s->pile_cards[top_discard_at(s, pile)];
    s->piles[pile].discards--;
    return card;
}

static inline void put_face_down(ist_state *s, int pile, int card) {
    s->pile_cards[ist_deck_starts[pile] + s->piles[pile].size++] = card;
}

// Lays a deck face down, with only these kinds of card in it.
void ist_new_pile(ist_state *s, int pile, ist_set in_play);

// A card of a pile that has something `available`. An empty one takes its discards.
int ist_draw(ist_state *s, int pile);

// Draws that many, or as many as there are.
void ist_draw_into(ist_state *s, int pile, int cards, ist_hand *hand);

// To deal hidden hands, with no shuffle: a random face-down card, of which there must be one.
int ist_deal(ist_state *s, int pile);

// Takes that card from among the face-down ones. Returns whether it was there.
bool ist_take_out(ist_state *s, int pile, int card);

// Sorts the face-down cards, so that their order says nothing of what was drawn.
void ist_sort_pile(ist_state *s, int pile);

#endif
