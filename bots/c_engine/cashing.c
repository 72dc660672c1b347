// After the last round the engine plays each player's leftover cards, for the best tie-break.

#include "expansions.h"

enum { NONE = -1 };

static bool holds(const ist_state *s, int card) { return has(kinds(&me(s)->cards), card); }

// The first of that many colours whose track is not full.
static int first_with_room(const ist_state *s, int colours) {
    for (int colour = 0; colour < colours; colour++)
        if (has_room(me(s), colour))
            return colour;
    return NONE;
}

static int first_held(const ist_state *s) {
    for (int colour = 0; colour < IST_COLOURS; colour++)
        if (me(s)->goods[colour])
            return colour;
    return NONE;
}

// For all goods but blue.
static int plain_room(const ist_player *player) {
    return IST_BLUE * player->capacity - total(player->goods) + player->goods[IST_BLUE];
}

static int plain_goods_to_come(const ist_state *s) {
    int goods = 0;
    for (int card = 0; card < IST_CARD_KINDS; card++)
        goods += copies(&me(s)->cards, card) * ist_cards[card].effect.plain_goods;
    return goods;
}

// What the player's SELL_COFFEE cards need, less what the player has.
static int coffee_lacking(const ist_state *s) {
    return copies(&me(s)->cards, IST_CARD_SELL_COFFEE) - me(s)->coffee;
}

// What a leftover SWAP_3 does next. Lira counts before goods.
static int useful_swap(const ist_state *s) {
    int held = first_held(s), with_room = first_with_room(s, IST_COLOURS);
    if (coffee_lacking(s) > 0 && held != NONE)
        return swap_action(held, COFFEE);
    if (coffee_lacking(s) < 0 && with_room != NONE)
        return swap_action(COFFEE, with_room);
    bool lacks_room = plain_goods_to_come(s) > plain_room(me(s));
    if (lacks_room && has_room(me(s), IST_BLUE) && held != NONE && held != IST_BLUE)
        return swap_action(held, IST_BLUE);
    return IST_ACTION_STOP_SWAPPING;
}

static bool is_worth_cashing(const ist_state *s, int card) {
    if (!holds(s, card))
        return false;
    if (card == IST_CARD_GOOD)
        return first_with_room(s, IST_COLOURS) != NONE;
    if (card == IST_CARD_SWAP_3) {
        if (coffee_lacking(s) > total(me(s)->goods) && holds(s, IST_CARD_GOOD))
            return false; // that card first, so that there is more to swap
        return useful_swap(s) != IST_ACTION_STOP_SWAPPING;
    }
    bool lacks_room = ist_cards[card].effect.plain_goods > plain_room(me(s));
    if (lacks_room && is_worth_cashing(s, IST_CARD_SWAP_3))
        return false; // that card may make room
    return ist_is_playable(s, card);
}

// A card may wait for a later one, so the search starts from the first each time.
static int next_to_cash(const ist_state *s) {
    for (int rank = 0; rank < LENGTH(ist_cashed_cards); rank++)
        if (is_worth_cashing(s, ist_cashed_cards[rank]))
            return ist_cashed_cards[rank];
    return NONE;
}

static int obvious_action(const ist_state *s) {
    uint16_t legal[IST_MAX_LEGAL];
    switch (current_step(s)) {
    case IST_STEP_GAIN_GOOD: return IST_ACTION_GAIN_RED + max(first_with_room(s, IST_COLOURS), 0);
    case IST_STEP_GAIN_PLAIN_GOOD:
        return IST_ACTION_GAIN_RED + max(first_with_room(s, IST_BLUE), 0);
    case IST_STEP_SWAP:
    case IST_STEP_SWAP_MORE: return useful_swap(s);
    default: ist_legal(s, legal); return legal[0];
    }
}

void ist_cash_leftover_cards(ist_state *s) {
    for (int seat = 0; seat < s->player_count; seat++) {
        s->to_move = seat;
        for (int card = next_to_cash(s); card != NONE; card = next_to_cash(s)) {
            ist_perform(s, card_action(card, PLAY));
            while (s->pending_count)
                ist_perform(s, obvious_action(s));
        }
        after_step(s, me(s));
    }
}
