// Letters: getting them at the Embassy and from the Courier, and delivering them.

#include "letters/letters.h"

static void deliver(ist_player *player, int letter) {
    remove_card(&player->letters, letter);
    add_card(&player->delivered, letter);
}

void ist_deliver_where_figures_stand(ist_player *player) {
    ist_set figures =
        only(player->merchant) | only(player->family) | only(max(player->companion, 0));
    while (kinds(&player->letters) & figures)
        deliver(player, lowest(kinds(&player->letters) & figures));
}

// A Letter of the player's choice, wherever the figures are.

static void offer_deliveries(const ist_state *s, action_list *legal) {
    add_each(legal, IST_ACTION_DELIVER_1, kinds(&me(s)->letters));
}

static void deliver_chosen(ist_state *s, int letter) { deliver(me(s), letter); }

const rule ist_rule_deliver = {offer_deliveries, .perform = deliver_chosen};

// Spending Letters

static void offer_undelivered(const ist_state *s, action_list *legal) {
    add_each(legal, IST_ACTION_SPEND_LETTER_1, kinds(&me(s)->letters));
}

static void spend_undelivered(ist_state *s, int letter) {
    remove_card(&me(s)->letters, letter);
    discard(s, IST_LETTER_PILE, letter);
}

static void offer_delivered(const ist_state *s, action_list *legal) {
    add_each(legal, IST_ACTION_SPEND_DELIVERED_1, kinds(&me(s)->delivered));
}

static void spend_delivered(ist_state *s, int letter) {
    remove_card(&me(s)->delivered, letter);
    discard(s, IST_LETTER_PILE, letter);
}

static void offer_any_letter(const ist_state *s, action_list *legal) {
    offer_undelivered(s, legal);
    offer_delivered(s, legal);
}

const rule ist_rule_spend_undelivered = {offer_undelivered, .perform = spend_undelivered};
const rule ist_rule_spend_delivered = {offer_delivered, .perform = spend_delivered};
const rule ist_rule_spend_letter = {.offer = offer_any_letter};

// For other expansions' Places, where a Letter is one of the choices.

static void offer_letter(const ist_state *s, action_list *legal) {
    add_if(legal, in_play(s, IST_LETTERS), IST_ACTION_GAIN_LETTER);
}

static void gain_letter(ist_state *s) { draw_letters(s, 1); }

const rule ist_rule_gain_letter = {offer_letter, .run = gain_letter};

// The Embassy

static void take_letters(ist_state *s) { draw_letters(s, 2); }

const rule ist_rule_embassy = {.run = take_letters};

// The Courier

static void offer_courier(const ist_state *s, action_list *legal) {
    if (!has_flag(s, IST_FLAG_MET_COURIER) && available(s, IST_LETTER_PILE))
        add(legal, IST_ACTION_MEET_COURIER);
}

static void meet_courier(ist_state *s) {
    bool charges = true; // the Encounter tile does not name him
    ist_meet(s, IST_FLAG_MET_COURIER, IST_STEP_MOVE_COURIER, IST_STEP_PAY_LIRA_OR_LETTER, charges);
    draw_letters(s, 1);
}

static void offer_lira_or_letter(const ist_state *s, action_list *legal) {
    offer(s, IST_STEP_PAY_LIRA, legal);
    offer_any_letter(s, legal);
}

static void move_courier(ist_state *s) { s->traders[IST_COURIER] = ist_roll(s); }

const rule ist_rule_courier = {offer_courier, .run = meet_courier};
const rule ist_rule_pay_lira_or_letter = {.offer = offer_lira_or_letter};
const rule ist_rule_move_courier = {.run = move_courier};
