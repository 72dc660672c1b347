// The Sultan's Palace and the Gemstone Dealer.

#include "base/base.h"

// The Sultan names some goods. The rest of his price is the player's choice.

static void offer_sultan(const ist_state *s, action_list *legal) {
    int price = track_price(s, IST_SULTAN_TRACK);
    bool can_pay = has_goods(me(s), ist_sultan_goods[price]) && total(me(s)->goods) >= price;
    if (can_pay && has_ruby(s, IST_SULTAN_TRACK))
        add(legal, IST_ACTION_SUPPLY_SULTAN);
}

static void supply_sultan(ist_state *s) {
    int price = track_price(s, IST_SULTAN_TRACK);
    pay_goods(me(s), ist_sultan_goods[price]);
    push_times(s, IST_STEP_PAY_GOOD, price - total(ist_sultan_goods[price]));
    take_ruby(s, IST_SULTAN_TRACK);
}

const rule ist_rule_sultans_palace = {offer_sultan, .run = supply_sultan};

static void offer_dealer(const ist_state *s, action_list *legal) {
    if (me(s)->lira >= track_price(s, IST_DEALER_TRACK) && has_ruby(s, IST_DEALER_TRACK))
        add(legal, IST_ACTION_BUY_RUBY);
}

static void buy_ruby(ist_state *s) {
    me(s)->lira -= track_price(s, IST_DEALER_TRACK);
    take_ruby(s, IST_DEALER_TRACK);
}

const rule ist_rule_gemstone_dealer = {offer_dealer, .run = buy_ruby};

void ist_offer_any_track(const ist_state *s, action_list *legal, int first_action) {
    for (int track = 0; track < variant(s)->tracks; track++)
        add_if(legal, has_ruby(s, track), first_action + track);
}
