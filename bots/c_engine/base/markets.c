// The Large and the Small Market.

#include "base/base.h"

enum { RADIX = IST_MOST_SOLD + 1 }; // ist_sale_options goes by a sale's counts, read as digits

static void offer_sales(action_list *legal, const uint8_t stock[IST_COLOURS]) {
    for (int blue = 0; blue <= stock[IST_BLUE]; blue++)
        for (int yellow = 0; yellow <= stock[IST_YELLOW]; yellow++)
            for (int green = 0; green <= stock[IST_GREEN]; green++)
                for (int red = 0; red <= stock[IST_RED]; red++) {
                    int sold = red + green + yellow + blue;
                    int digits = red + RADIX * (green + RADIX * (yellow + RADIX * blue));
                    add_if(legal, 0 < sold && sold <= IST_MOST_SOLD,
                           IST_ACTION_SELL_R + ist_sale_options[digits]);
                }
}

static void offer_demanded(const ist_state *s, action_list *legal, int market) {
    uint8_t stock[IST_COLOURS];
    for (int colour = 0; colour < IST_COLOURS; colour++)
        stock[colour] = min(me(s)->goods[colour], demanded(s, market)[colour]);
    offer_sales(legal, stock);
}

static void offer_large(const ist_state *s, action_list *legal) { offer_demanded(s, legal, LARGE); }
static void offer_small(const ist_state *s, action_list *legal) { offer_demanded(s, legal, SMALL); }

const rule ist_rule_large_market = {.offer = offer_large};
const rule ist_rule_small_market = {.offer = offer_small};

// Brings one of the unseen tiles, which lie uppermost, to the top.
static void reveal(ist_state *s, int market) {
    ist_demand *demand = &s->demand[market];
    int unseen = IST_DEMAND_TILES - demand->seen++;
    int depth = ist_pick(&s->chance, IST_DEMAND_STREAM + market, demand->tiles, unseen);
    int tile = demand->tiles[depth];
    demand->tiles[depth] = demand->tiles[0];
    demand->tiles[0] = tile;
}

static void turn_demand(ist_state *s, int market) {
    ist_demand *demand = &s->demand[market];
    int top = demand->tiles[0];
    for (int depth = 1; depth < IST_DEMAND_TILES; depth++)
        demand->tiles[depth - 1] = demand->tiles[depth];
    demand->tiles[IST_DEMAND_TILES - 1] = top;
    if (demand->seen < IST_DEMAND_TILES)
        reveal(s, market);
}

void ist_set_up_markets(ist_state *s) {
    for (int market = 0; market < MARKETS; market++) {
        for (int tile = 0; tile < IST_DEMAND_TILES; tile++)
            s->demand[market].tiles[tile] = tile;
        reveal(s, market);
    }
}

// Both Markets share these actions. As a step of its own it takes any goods.

static void offer_any_goods(const ist_state *s, action_list *legal) {
    offer_sales(legal, me(s)->goods);
}

static void sell(ist_state *s, int sale) {
    int market = s->site == IST_LARGE_MARKET ? LARGE : SMALL;
    ist_begin_action(s, s->site);
    pay_goods(me(s), ist_sales[sale]);
    me(s)->lira += ist_market_prices[market][total(ist_sales[sale])];
    turn_demand(s, market);
}

const rule ist_rule_sell_any_goods = {offer_any_goods, .perform = sell};
