// The Roasting Plant, the Guild Hall, the Coffee House and the Coffee trader.

#include "mocha/mocha.h"

// The Roasting Plant takes up to three payments, each of another kind.

enum { ROAST_LIRA, ROAST_GOOD, ROAST_CARD };

static void offer_roasts(const ist_state *s, action_list *legal) {
    const ist_player *me = me(s);
    if (me->lira >= IST_SMALL_PRICE && !has_flag(s, IST_FLAG_ROASTED_LIRA))
        add(legal, IST_ACTION_ROAST_LIRA);
    if (total(me->goods) && !has_flag(s, IST_FLAG_ROASTED_GOOD))
        add(legal, IST_ACTION_ROAST_GOOD);
    if ((kinds(&me->cards) || me->guild_cards) && !has_flag(s, IST_FLAG_ROASTED_CARD))
        add(legal, IST_ACTION_ROAST_CARD);
}

static void roast(ist_state *s, int option) {
    me(s)->coffee += IST_COFFEE_PER_ROAST;
    push(s, IST_STEP_ROAST_MORE);
    if (option == ROAST_LIRA) {
        s->flags |= IST_FLAG_ROASTED_LIRA;
        me(s)->lira -= IST_SMALL_PRICE;
    } else if (option == ROAST_GOOD) {
        s->flags |= IST_FLAG_ROASTED_GOOD;
        push(s, IST_STEP_PAY_GOOD);
    } else {
        s->flags |= IST_FLAG_ROASTED_CARD;
        push(s, IST_STEP_DISCARD_ANY_CARD);
    }
}

static void offer_more_roasts(const ist_state *s, action_list *legal) {
    offer_roasts(s, legal);
    add(legal, IST_ACTION_DONE);
}

static void offer_any_discard(const ist_state *s, action_list *legal) {
    offer(s, IST_STEP_DISCARD_CARD, legal);
    offer(s, IST_STEP_DISCARD_GUILD_CARD, legal);
}

const rule ist_rule_roasting_plant = {offer_roasts, .perform = roast};
const rule ist_rule_roast_more = {.offer = offer_more_roasts};
const rule ist_rule_discard_any_card = {.offer = offer_any_discard};

// The Guild Hall

void ist_draw_guild_cards(ist_state *s, int cards) {
    for (; cards > 0 && available(s, IST_GUILD_PILE); cards--)
        me(s)->guild_cards |= only(ist_draw(s, IST_GUILD_PILE));
}

static void visit_guild(ist_state *s) {
    me(s)->coffee++;
    ist_draw_guild_cards(s, 2);
    if (me(s)->guild_cards)
        push(s, IST_STEP_DISCARD_GUILD_CARD);
}

static void offer_guild_discards(const ist_state *s, action_list *legal) {
    add_each(legal, IST_ACTION_DISCARD_GUILD_1, me(s)->guild_cards);
}

static void discard_guild_card(ist_state *s, int option) {
    int card = IST_FIRST_GUILD_CARD + option;
    me(s)->guild_cards &= ~only(card);
    discard(s, IST_GUILD_PILE, card);
}

const rule ist_rule_guild_hall = {.run = visit_guild};
const rule ist_rule_discard_guild_card = {offer_guild_discards, .perform = discard_guild_card};

// The Coffee House

static void offer_coffee_house(const ist_state *s, action_list *legal) {
    if (me(s)->coffee >= track_price(s, IST_COFFEE_TRACK) && has_ruby(s, IST_COFFEE_TRACK))
        add(legal, IST_ACTION_SUPPLY_COFFEE);
}

static void supply_coffee(ist_state *s) {
    me(s)->coffee -= track_price(s, IST_COFFEE_TRACK);
    take_ruby(s, IST_COFFEE_TRACK);
}

const rule ist_rule_coffee_house = {offer_coffee_house, .run = supply_coffee};

// The Coffee trader

static void offer_coffee_trader(const ist_state *s, action_list *legal) {
    bool can_trade = !pays_traders(s) || ist_offers_any(s, IST_STEP_PAY_LIRA_OR_GOOD);
    if (!has_flag(s, IST_FLAG_MET_COFFEE_TRADER) && can_trade)
        add(legal, IST_ACTION_MEET_COFFEE_TRADER);
}

static void meet_coffee_trader(ist_state *s) {
    ist_meet(s, IST_FLAG_MET_COFFEE_TRADER, IST_STEP_MOVE_COFFEE_TRADER, IST_STEP_PAY_LIRA_OR_GOOD,
             pays_traders(s));
    me(s)->coffee++;
}

static void move_coffee_trader(ist_state *s) { s->traders[IST_COFFEE_TRADER] = ist_roll(s); }

const rule ist_rule_coffee_trader = {offer_coffee_trader, .run = meet_coffee_trader};
const rule ist_rule_move_coffee_trader = {.run = move_coffee_trader};

// For other expansions' Places, where coffee is one of the choices.

static void offer_coffee(const ist_state *s, action_list *legal) {
    add_if(legal, in_play(s, IST_MOCHA), IST_ACTION_GAIN_COFFEE);
}

static void gain_coffee(ist_state *s) { me(s)->coffee++; }

const rule ist_rule_gain_coffee = {offer_coffee, .run = gain_coffee};
