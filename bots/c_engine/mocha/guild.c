// The 20 Guild cards. One of them replaces all four phases of a turn.

#include "mocha/mocha.h"

// Cards 5, 10, 11 and 17 are plain exchanges, which a table describes.
enum {
    FREE_EXTENSION = 1,
    RED_STOCK = 2,
    GREEN_STOCK = 3,
    YELLOW_STOCK = 4,
    THREE_BONUS_CARDS = 6,
    REGROUP = 7,
    CONTRABAND = 8,
    DOUBLE_TEA = 9,
    ANY_ACTION = 12,
    SULTANS_RUBY = 13,
    SMALL_MOSQUE_TILE = 14,
    GREAT_MOSQUE_TILE = 15,
    DEALERS_RUBY = 16,
    TWO_GUILD_CARDS = 18,
    TAVERN_NIGHT = 19,
    HALF_PRICE_COFFEE_RUBY = 20,
};

static const exchange *exchange_of(int card) {
    return &ist_guild_exchanges[card - IST_FIRST_GUILD_CARD];
}

static int half_price(const ist_state *s) { return (track_price(s, IST_COFFEE_TRACK) + 1) / 2; }

static void offer_cheap_tiles(const ist_state *s, action_list *legal, int card) {
    ist_offer_tiles(s, legal, card == SMALL_MOSQUE_TILE ? IST_SMALL_MOSQUE : IST_GREAT_MOSQUE,
                    false);
}

static bool has_cheap_tile(const ist_state *s, int card) {
    uint16_t actions[IST_MAX_LEGAL];
    action_list tiles = {actions, 0};
    offer_cheap_tiles(s, &tiles, card);
    return tiles.count > 0;
}

static bool has_tavern_choice(const ist_state *s) {
    for (int choice = 0; choice < TAVERN_CHOICES; choice++)
        if (ist_can_choose(s, choice, 1))
            return true;
    return false;
}

static bool is_playable(const ist_state *s, int card) {
    const ist_player *me = me(s);
    switch (card) {
    case FREE_EXTENSION: return me->capacity < IST_MAX_CAPACITY;
    case THREE_BONUS_CARDS: return available(s, IST_BONUS_PILE) >= 3;
    case SULTANS_RUBY:
        return total(me->goods) >= IST_GUILD_RUBY_GOODS && has_ruby(s, IST_SULTAN_TRACK);
    case SMALL_MOSQUE_TILE:
    case GREAT_MOSQUE_TILE: return has_cheap_tile(s, card);
    case DEALERS_RUBY: return me->lira >= IST_GUILD_RUBY_LIRA && has_ruby(s, IST_DEALER_TRACK);
    case TWO_GUILD_CARDS: return available(s, IST_GUILD_PILE) >= 2;
    case TAVERN_NIGHT: return has_tavern_choice(s);
    case HALF_PRICE_COFFEE_RUBY:
        return me->coffee >= half_price(s) && has_ruby(s, IST_COFFEE_TRACK);
    default: return has_goods(me, exchange_of(card)->pay); // for most, nothing
    }
}

void ist_offer_guild_cards(const ist_state *s, action_list *legal) {
    for (ist_set held = me(s)->guild_cards; held;) {
        int card = pop_lowest(&held);
        add_if(legal, is_playable(s, card), IST_ACTION_GUILD_1 + card - IST_FIRST_GUILD_CARD);
    }
}

// Fills one colour, and gives one of each other.
static void stock_up(ist_player *player, int colour) {
    fill(player, colour);
    for (int other = 0; other < IST_COLOURS; other++)
        gain(player, other, 1);
}

static void take_effect(ist_state *s, int card) {
    ist_player *me = me(s);
    switch (card) {
    case FREE_EXTENSION: ist_extend_wheelbarrow(s); break;
    case RED_STOCK: stock_up(me, IST_RED); break;
    case GREEN_STOCK: stock_up(me, IST_GREEN); break;
    case YELLOW_STOCK: stock_up(me, IST_YELLOW); break;
    case THREE_BONUS_CARDS: draw_cards(s, 3); break;
    case REGROUP:
        me->merchant = IST_FOUNTAIN;
        ist_gather_all(s);
        break;
    case CONTRABAND: push(s, IST_STEP_GAIN_TWO_ALIKE); break;
    case DOUBLE_TEA:
        push(s, IST_STEP_TEA_PAYOUT); // on top of the Tea House's own
        push(s, IST_STEP_TEA_HOUSE);
        break;
    case ANY_ACTION:
        push(s, IST_STEP_ACTION);
        push(s, IST_STEP_ANY_PLACE);
        break;
    case SULTANS_RUBY:
        push_times(s, IST_STEP_PAY_GOOD, IST_GUILD_RUBY_GOODS);
        take_ruby(s, IST_SULTAN_TRACK);
        break;
    case SMALL_MOSQUE_TILE:
    case GREAT_MOSQUE_TILE: // the card is also the step at which the tile is picked
        push(s, IST_STEP_GUILD_1 + card - IST_FIRST_GUILD_CARD);
        break;
    case DEALERS_RUBY:
        me->lira -= IST_GUILD_RUBY_LIRA;
        take_ruby(s, IST_DEALER_TRACK);
        me->coffee += me->rubies;
        break;
    case TWO_GUILD_CARDS:
        me->coffee++;
        ist_draw_guild_cards(s, 2);
        break;
    case TAVERN_NIGHT:
        s->flags |= IST_FLAG_TAVERN_DISCOUNT;
        push(s, IST_STEP_SECOND_TAVERN_CHOICE);
        push(s, IST_STEP_TAVERN);
        break;
    case HALF_PRICE_COFFEE_RUBY:
        me->coffee -= half_price(s);
        take_ruby(s, IST_COFFEE_TRACK);
        break;
    default: pay_goods(me, exchange_of(card)->pay); receive(me, &exchange_of(card)->gain);
    }
}

static void play(ist_state *s, int card) {
    me(s)->guild_cards &= ~only(card);
    s->guild_card = card;
    enter(s, IST_PHASE_FINISH);
    s->flags |= IST_FLAG_UNAIDED;
    push(s, IST_STEP_CLOSE_GUILD_CARD);
    take_effect(s, card);
}

static void offer_card_step(const ist_state *s, action_list *legal) {
    offer_cheap_tiles(s, legal, s->guild_card);
}

// Once the card's other steps are done.
static void close_card(ist_state *s) {
    int card = s->guild_card;
    if (card)
        discard(s, IST_GUILD_PILE, card);
    s->guild_card = 0;
    if (card == REGROUP)
        ist_begin_turn(s);
    if (card == ANY_ACTION)
        me(s)->family = IST_POLICE_STATION;
}

const rule ist_rule_guild_card = {offer_card_step, .perform = play};
const rule ist_rule_close_guild_card = {.run = close_card};

// The steps that only Guild cards have

static void pick_contraband(ist_state *s, int colour) {
    gain(me(s), colour, 2);
    gain(me(s), IST_BLUE, ist_blue_for(ist_roll(s), ist_contraband_rolls));
}

const rule ist_rule_gain_two_alike = {.perform = pick_contraband};

static void offer_usable_places(const ist_state *s, action_list *legal) {
    for (ist_set places = s->board.places & ~only(IST_POLICE_STATION); places;) {
        int place = pop_lowest(&places);
        add_if(legal, ist_offers_any(s, place_step(s, place)), IST_ACTION_USE_1 + place - 1);
    }
}

const rule ist_rule_any_place = {.offer = offer_usable_places};

static void offer_second_choice(const ist_state *s, action_list *legal) {
    for (int choice = 0; choice < TAVERN_CHOICES; choice++)
        if (!has_flag(s, discounted(choice)) && ist_can_choose(s, choice, 0))
            add(legal, IST_ACTION_TAVERN_BARRIER + choice);
    add(legal, IST_ACTION_DONE);
}

const rule ist_rule_second_tavern_choice = {.offer = offer_second_choice};
