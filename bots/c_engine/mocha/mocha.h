// What the files of Mocha & Baksheesh offer each other and the rest of the engine.

#ifndef IST_MOCHA_H
#define IST_MOCHA_H

#include "base/base.h"

// cards.c
bool ist_mocha_allows_card(const ist_state *s, int card);
void ist_mocha_play_card(ist_state *s, int card);

enum { COFFEE = IST_COLOURS }; // in a swap it is like a fifth colour, with no limit

// Each kind can be given for each of the four others.
static inline int swap_action(int given, int taken) {
    return IST_ACTION_SWAP_RED_FOR_GREEN + IST_COLOURS * given + taken - (taken > given);
}

// coffee.c
void ist_draw_guild_cards(ist_state *s, int cards);

// expansion.c
void ist_mocha_set_up(ist_state *s);
void ist_mocha_offer_moves(const ist_state *s, action_list *legal);
void ist_mocha_restore(reader *r, json view);

// Deals hidden Guild cards until the player holds that many.
void ist_fill_guild_hand(ist_state *s, ist_player *player, int cards);

static inline void mocha_on_action(ist_state *s, int place) {
    if (place == IST_CARAVANSARY)
        me(s)->coffee++;
}

// guild.c
void ist_offer_guild_cards(const ist_state *s, action_list *legal);

// tavern.c
enum { BARRIER, MOVEMENT_TILE, ENCOUNTER_TILE, RUBY, TAVERN_CHOICES };

bool ist_can_choose(const ist_state *s, int choice, int discount);

// The flag which says that this choice had Guild card 19's discount.
static inline uint32_t discounted(int choice) { return IST_FLAG_DISCOUNTED_BARRIER << choice; }

// What the Movement tile adds to the usual move.
void ist_offer_straight_moves(const ist_state *s, action_list *legal);

#endif
