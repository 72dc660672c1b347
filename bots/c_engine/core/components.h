// The kinds of component that the base game and the expansions both bring.

#ifndef IST_CORE_COMPONENTS_H
#define IST_CORE_COMPONENTS_H

#include "core/state.h"

// Bonus cards

enum { PLAY, DISCARD, CARD_CHOICES };

static inline int card_action(int card, int choice) { return ist_card_actions[card] + choice; }

bool ist_is_playable(const ist_state *s, int card);

// Offers those of these kinds that the player holds and can play.
static inline void offer_cards(const ist_state *s, action_list *legal, ist_set timely) {
    for (ist_set held = kinds(&me(s)->cards) & timely; held;) {
        int card = pop_lowest(&held);
        add_if(legal, ist_is_playable(s, card), card_action(card, PLAY));
    }
}

// Ruby tracks

static inline int track_price(const ist_state *s, int track) {
    return min(s->prices[track], ist_tracks[track].last_price);
}

static inline int track_rubies(const ist_state *s, int track) {
    return ist_tracks[track].last_price + 1 - s->prices[track];
}

static inline bool has_ruby(const ist_state *s, int track) {
    return track_rubies(s, track) > 0 || variant(s)->spare_rubies;
}

static inline void take_ruby(ist_state *s, int track) {
    if (track_rubies(s, track) > 0)
        s->prices[track]++;
    else
        s->spare_rubies_taken++;
    me(s)->rubies++;
}

#endif
