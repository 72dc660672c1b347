// What the base game's files offer each other and the expansions. Start reading at turn.c.

#ifndef IST_BASE_H
#define IST_BASE_H

#include "core/components.h"
#include "core/reader.h"

// cards.c
bool ist_base_allows_card(const ist_state *s, int card);
void ist_base_play_card(ist_state *s, int card);

// encounters.c
void ist_offer_encounters(const ist_state *s, action_list *legal);

// Begins a trade: the trader will take that payment, if he `charges`, and then move on.
void ist_meet(ist_state *s, uint32_t met, int relocation, int payment, bool charges);

// The Encounter tile spares its owner the payment.
static inline bool pays_traders(const ist_state *s) {
    return !has(me(s)->tavern_tiles, IST_ENCOUNTER_TILE);
}

// gambling.c
int ist_blue_for(int roll, const uint8_t lowest_rolls[3]);
void ist_offer_turns(const ist_state *s, action_list *legal, int face, int first_action);
void ist_turn_die(ist_state *s, int face, int option);

// markets.c
enum { LARGE, SMALL, MARKETS };

static inline const uint8_t *demanded(const ist_state *s, int market) {
    return ist_demand_goods[market][s->demand[market].tiles[0]];
}

void ist_set_up_markets(ist_state *s);

// mosques.c

// The goods that the top tile of that colour shows, or 0 if its stack is empty.
int ist_top_tile(const ist_state *s, int colour);
void ist_offer_tiles(const ist_state *s, action_list *legal, int mosque, bool must_hold_shown);

static inline void offer_yellow_tile(const ist_state *s, action_list *legal) {
    const ist_player *me = me(s);
    if (has_tile(me, IST_YELLOW) && me->lira >= IST_SMALL_PRICE && me->assistants)
        add_if(legal, !has_flag(s, IST_FLAG_USED_YELLOW_TILE), IST_ACTION_USE_YELLOW_TILE);
}

// places.c
void ist_extend_wheelbarrow(ist_state *s);
void ist_gather_all(ist_state *s);
void ist_send_family(ist_state *s, int place);

// rounds.c
void ist_begin_turn(ist_state *s);
void ist_pass_turn(ist_state *s);

// ruby_tracks.c: a Ruby that is paid for elsewhere, from a track of the player's choice.
void ist_offer_any_track(const ist_state *s, action_list *legal, int first_action);

// setup.c
void ist_base_set_up(ist_state *s);

// turn.c
void ist_arrive(ist_state *s);
int ist_phase_after_entry(const ist_state *s);
void ist_pick_up_or_leave(ist_state *s);
void ist_pass_merchants(ist_state *s);

// views.c
void ist_base_restore(reader *r, json view);

// Deals hidden cards until the player holds that many.
void ist_fill_hand(ist_state *s, ist_player *player, int cards);

#endif
