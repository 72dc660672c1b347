// The small decisions that many Places, cards and encounters share.

#include "base/base.h"

// These pass up whatever the current step offers.
const rule ist_rule_skip = {0};
const rule ist_rule_done = {0};

static void gain_good(ist_state *s, int colour) { gain(me(s), colour, 1); }

const rule ist_rule_gain_good = {.perform = gain_good};

// Any good but blue.
static void offer_plain_goods(const ist_state *s, action_list *legal) {
    (void)s;
    add_run(legal, IST_ACTION_GAIN_RED, IST_BLUE);
}

const rule ist_rule_gain_plain_good = {.offer = offer_plain_goods};

static void offer_pay_good(const ist_state *s, action_list *legal) {
    for (int colour = 0; colour < IST_COLOURS; colour++)
        add_if(legal, me(s)->goods[colour], IST_ACTION_PAY_RED + colour);
}

static void pay_good(ist_state *s, int colour) { me(s)->goods[colour]--; }

const rule ist_rule_pay_good = {offer_pay_good, .perform = pay_good};

static void offer_pay_lira(const ist_state *s, action_list *legal) {
    add_if(legal, me(s)->lira >= IST_SMALL_PRICE, IST_ACTION_PAY_LIRA);
}

static void pay_lira(ist_state *s) { me(s)->lira -= IST_SMALL_PRICE; }

const rule ist_rule_pay_lira = {offer_pay_lira, .run = pay_lira};

static void offer_lira_or_good(const ist_state *s, action_list *legal) {
    offer_pay_lira(s, legal);
    offer_pay_good(s, legal);
}

const rule ist_rule_pay_lira_or_good = {.offer = offer_lira_or_good};

static void offer_discards(const ist_state *s, action_list *legal) {
    for (ist_set held = kinds(&me(s)->cards); held;)
        add(legal, card_action(pop_lowest(&held), DISCARD));
}

const rule ist_rule_discard_card = {.offer = offer_discards};

static void offer_returns(const ist_state *s, action_list *legal) {
    add_each(legal, IST_ACTION_RETURN_1, me(s)->assistants);
}

static void return_assistant(ist_state *s, int place) { recall(me(s), place); }

const rule ist_rule_return_assistant = {offer_returns, .perform = return_assistant};

// For sending a family member to the Police Station: Lira or a card.

enum { REWARD_LIRA, REWARD_CARD };

static void offer_rewards(const ist_state *s, action_list *legal) {
    add(legal, IST_ACTION_REWARD_LIRA);
    add_if(legal, available(s, IST_BONUS_PILE), IST_ACTION_REWARD_CARD);
}

static void take_reward(ist_state *s, int option) {
    if (option == REWARD_LIRA)
        me(s)->lira += IST_FAMILY_REWARD;
    else
        draw_cards(s, 1);
}

const rule ist_rule_reward = {offer_rewards, .perform = take_reward};

static void offer_action(const ist_state *s, action_list *legal) {
    offer(s, place_step(s, s->site), legal);
}

const rule ist_rule_action = {.offer = offer_action};

// The action of a Place where the player's own figure is not. It may be skipped.

static void offer_remote_action(const ist_state *s, action_list *legal) {
    offer_action(s, legal);
    if (!has_flag(s, IST_FLAG_UNAIDED))
        offer_cards(s, legal, ist_cards_by_moment[FOR_THE_ACTION]);
    add(legal, IST_ACTION_SKIP_ACTION);
}

static void skip_action(ist_state *s) {
    s->site = 0; // an action that was not taken cannot be repeated
}

const rule ist_rule_remote_action = {offer_remote_action, .run = skip_action};
