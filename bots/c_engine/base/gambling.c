// The Black Market and the Tea House, and the red Mosque tile that changes their rolls.

#include "expansions.h"

// Rolls, lets the player change the dice if they can, and then pays out.
static void gamble(ist_state *s, int payout) {
    ist_roll(s);
    push(s, payout);
    if (has_flag(s, IST_FLAG_UNAIDED))
        return;
    after_roll(s);
    if (has_tile(me(s), IST_RED))
        push(s, IST_STEP_RED_TILE);
}

// The Black Market

int ist_blue_for(int roll, const uint8_t lowest_rolls[3]) {
    return (roll >= lowest_rolls[0]) + (roll >= lowest_rolls[1]) + (roll >= lowest_rolls[2]);
}

static void roll_for_blue(ist_state *s) {
    push(s, IST_STEP_GAIN_PLAIN_GOOD);
    gamble(s, IST_STEP_BLUE_PAYOUT);
}

static void pay_out_blue(ist_state *s) {
    gain(me(s), IST_BLUE, ist_blue_for(rolled(s), ist_black_market_rolls));
}

const rule ist_rule_black_market = {.run = roll_for_blue};
const rule ist_rule_blue_payout = {.run = pay_out_blue};

// The Tea House

static void call(ist_state *s, int option) {
    s->call = IST_LOWEST_CALL + option;
    gamble(s, IST_STEP_TEA_PAYOUT);
}

static void pay_out_lira(ist_state *s) {
    me(s)->lira += rolled(s) >= s->call ? s->call : IST_MISSED_CALL_LIRA;
}

const rule ist_rule_tea_house = {.perform = call};
const rule ist_rule_tea_payout = {.run = pay_out_lira};

// Turning a die to a fixed face. The options are the five other faces that it may show.

static int shown_face(int face, int option) { return option + 1 < face ? option + 1 : option + 2; }

void ist_offer_turns(const ist_state *s, action_list *legal, int face, int first_action) {
    for (int option = 0; option < 5; option++) {
        int shown = shown_face(face, option);
        add_if(legal, shown == s->dice[0] || shown == s->dice[1], first_action + option);
    }
}

void ist_turn_die(ist_state *s, int face, int option) {
    s->dice[s->dice[0] == shown_face(face, option) ? 0 : 1] = face;
}

// The red tile

static void offer_turns_to_4(const ist_state *s, action_list *legal) {
    ist_offer_turns(s, legal, 4, IST_ACTION_TURN_1_TO_4);
}

static void turn_to_4(ist_state *s, int option) { ist_turn_die(s, 4, option); }

static void reroll(ist_state *s) { ist_roll(s); }

static void offer_red_tile(const ist_state *s, action_list *legal) {
    add(legal, IST_ACTION_KEEP_ROLL);
    offer_turns_to_4(s, legal);
    add(legal, IST_ACTION_REROLL);
}

const rule ist_rule_keep_roll = {0};
const rule ist_rule_turn_to_4 = {offer_turns_to_4, .perform = turn_to_4};
const rule ist_rule_reroll = {.run = reroll};
const rule ist_rule_red_tile = {.offer = offer_red_tile};
