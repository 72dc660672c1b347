// The 18 Bonus cards of Mocha & Baksheesh. Two kinds repeat an action: see core/components.c.

#include "mocha/mocha.h"

bool ist_mocha_allows_card(const ist_state *s, int card) {
    switch (card) {
    case IST_CARD_GUILD_DRAW:
        return me(s)->coffee >= IST_GUILD_DRAW_PRICE && available(s, IST_GUILD_PILE);
    case IST_CARD_SELL_COFFEE: return me(s)->coffee >= 1;
    case IST_CARD_SWAP_3: return ist_offers_any(s, IST_STEP_SWAP);
    case IST_CARD_SIX: return ist_offers_any(s, IST_STEP_TURN_TO_6);
    default: return true;
    }
}

void ist_mocha_play_card(ist_state *s, int card) {
    switch (card) {
    case IST_CARD_COFFEE_2: me(s)->coffee += IST_CARD_COFFEE; break;
    case IST_CARD_GUILD_DRAW:
        me(s)->coffee -= IST_GUILD_DRAW_PRICE;
        ist_draw_guild_cards(s, 1);
        break;
    case IST_CARD_SELL_COFFEE:
        me(s)->coffee -= 1;
        me(s)->lira += IST_SOLD_COFFEE_LIRA;
        break;
    case IST_CARD_DICE_GIFT:
        ist_roll(s);
        receive(me(s), &ist_dice_gifts[s->dice[0] - 1]);
        receive(me(s), &ist_dice_gifts[s->dice[1] - 1]);
        break;
    case IST_CARD_SWAP_3:
        push_times(s, IST_STEP_SWAP_MORE, IST_MOST_SWAPS - 1);
        push(s, IST_STEP_SWAP);
        break;
    case IST_CARD_SIX:
        push(s, IST_STEP_CHANGE_ROLL);
        push(s, IST_STEP_TURN_TO_6);
        break;
    case IST_CARD_CORNER: push(s, IST_STEP_CORNER_MOVE); break;
    }
}

// SWAP_3

static void offer_swaps(const ist_state *s, action_list *legal) {
    const ist_player *me = me(s);
    for (int option = 0; option < LENGTH(ist_swaps); option++) {
        int given = ist_swaps[option][0], taken = ist_swaps[option][1];
        int held = given == COFFEE ? me->coffee : me->goods[given];
        add_if(legal, held && (taken == COFFEE || has_room(me, taken)),
               IST_ACTION_SWAP_RED_FOR_GREEN + option);
    }
}

static void change(ist_player *player, int kind, int amount) {
    if (kind == COFFEE)
        player->coffee += amount;
    else
        player->goods[kind] += amount;
}

static void swap(ist_state *s, int option) {
    change(me(s), ist_swaps[option][0], -1);
    change(me(s), ist_swaps[option][1], 1);
}

static void offer_more_swaps(const ist_state *s, action_list *legal) {
    offer_swaps(s, legal);
    add(legal, IST_ACTION_STOP_SWAPPING);
}

static void stop_swapping(ist_state *s) {
    while (current_step(s) == IST_STEP_SWAP_MORE)
        s->pending_count--;
}

const rule ist_rule_swap = {offer_swaps, .perform = swap};
const rule ist_rule_swap_more = {offer_more_swaps, .run = stop_swapping};

// SIX

static void offer_turns_to_6(const ist_state *s, action_list *legal) {
    ist_offer_turns(s, legal, 6, IST_ACTION_TURN_1_TO_6);
}

static void turn_to_6(ist_state *s, int option) { ist_turn_die(s, 6, option); }

// Follows every such roll, whatever the hand, so that it gives no card away.
static void offer_roll_changes(const ist_state *s, action_list *legal) {
    add(legal, IST_ACTION_KEEP_ROLL);
    offer_cards(s, legal, ist_cards_by_moment[AFTER_A_ROLL]);
}

const rule ist_rule_turn_to_6 = {offer_turns_to_6, .perform = turn_to_6};
const rule ist_rule_change_roll = {.offer = offer_roll_changes};

// CORNER

static void offer_corners(const ist_state *s, action_list *legal) {
    add_each(legal, IST_ACTION_MOVE_1, ist_corners(&s->board) & ~only(me(s)->merchant));
}

const rule ist_rule_corner_move = {.offer = offer_corners};
