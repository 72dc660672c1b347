// Phase 4: other players' family members, the Governor and the Smuggler.

#include "expansions.h"

static void begin_encounter(ist_state *s) {
    enter(s, IST_PHASE_MEET);
    s->site = 0; // too late to take the action, or to repeat it
}

// Family members

static void offer_catches(const ist_state *s, action_list *legal) {
    int place = here(s);
    for (int seat = 0; place != IST_POLICE_STATION && seat < s->player_count; seat++)
        add_if(legal, (s->players[seat].family == place) & (seat != s->to_move),
               IST_ACTION_CATCH_0 + seat);
}

static void catch_family(ist_state *s, int seat) {
    begin_encounter(s);
    s->players[seat].family = IST_POLICE_STATION;
    after_step(s, &s->players[seat]);
    push(s, IST_STEP_REWARD);
}

const rule ist_rule_catch = {offer_catches, .perform = catch_family};

// A trader gives something, takes a payment, and then moves on by a roll of the dice. His own rule
// says when he can trade.

void ist_offer_encounters(const ist_state *s, action_list *legal) {
    static const uint8_t steps[IST_TRADERS] = {IST_STEP_GOVERNOR, IST_STEP_SMUGGLER,
                                               IST_STEP_COFFEE_TRADER, IST_STEP_COURIER};
    int before = legal->count, place = here(s);
    offer_catches(s, legal);
    bool must_catch = legal->count > before;
    for (int trader = 0; trader < IST_TRADERS; trader++)
        if (s->traders[trader] == place)
            offer(s, steps[trader], legal);
    add_if(legal, !must_catch, IST_ACTION_END_TURN);
}

void ist_meet(ist_state *s, uint32_t met, int relocation, int payment, bool charges) {
    begin_encounter(s);
    s->flags |= met;
    push(s, relocation);
    if (charges)
        push(s, payment);
}

// The Governor

static void offer_governor(const ist_state *s, action_list *legal) {
    if (!has_flag(s, IST_FLAG_MET_GOVERNOR) && available(s, IST_BONUS_PILE))
        add(legal, IST_ACTION_MEET_GOVERNOR);
}

static void meet_governor(ist_state *s) {
    ist_meet(s, IST_FLAG_MET_GOVERNOR, IST_STEP_MOVE_GOVERNOR, IST_STEP_PAY_LIRA_OR_CARD,
             pays_traders(s));
    draw_cards(s, 1);
}

static void offer_lira_or_card(const ist_state *s, action_list *legal) {
    offer(s, IST_STEP_PAY_LIRA, legal);
    offer(s, IST_STEP_DISCARD_CARD, legal);
}

static void move_governor(ist_state *s) { s->traders[IST_GOVERNOR] = ist_roll(s); }

const rule ist_rule_governor = {offer_governor, .run = meet_governor};
const rule ist_rule_pay_lira_or_card = {.offer = offer_lira_or_card};
const rule ist_rule_move_governor = {.run = move_governor};

// The Smuggler

static void offer_smuggler(const ist_state *s, action_list *legal) {
    add_if(legal, !has_flag(s, IST_FLAG_MET_SMUGGLER), IST_ACTION_MEET_SMUGGLER);
}

static void meet_smuggler(ist_state *s) {
    ist_meet(s, IST_FLAG_MET_SMUGGLER, IST_STEP_MOVE_SMUGGLER, IST_STEP_PAY_LIRA_OR_GOOD,
             pays_traders(s));
    push(s, IST_STEP_GAIN_GOOD);
}

static void move_smuggler(ist_state *s) { s->traders[IST_SMUGGLER] = ist_roll(s); }

const rule ist_rule_smuggler = {offer_smuggler, .run = meet_smuggler};
const rule ist_rule_move_smuggler = {.run = move_smuggler};
