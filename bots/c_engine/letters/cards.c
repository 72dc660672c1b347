// The Bonus cards of Letters & Seals. All of them are stand-ins. Those that are not named here have
// an effect in the tables, or repeat an action: see core/components.c.

#include "letters/letters.h"

bool ist_letters_allows_card(const ist_state *s, int card) {
    switch (card) {
    case IST_CARD_COMPANION_2:
    case IST_CARD_COMPANION_STAY: return has_companion_out(s);
    case IST_CARD_NO_FEES: return true;
    default: return ist_is_possible(s, &ist_cards[card].effect);
    }
}

void ist_letters_play_card(ist_state *s, int card) {
    switch (card) {
    case IST_CARD_COMPANION_2: push(s, IST_STEP_COMPANION_FAR_MOVE); break;
    case IST_CARD_COMPANION_STAY:
        ist_walk(s, me(s)->companion);
        s->flags &= ~IST_FLAG_PHASE_ONE; // the card goes straight to phase 2
        break;
    case IST_CARD_NO_FEES: ist_pass_merchants(s); break;
    default: ist_happen(s, &ist_cards[card].effect);
    }
}

static void offer_two_steps(const ist_state *s, action_list *legal) {
    ist_offer_walks(s, legal, 2);
}

const rule ist_rule_companion_far_move = {.offer = offer_two_steps};
