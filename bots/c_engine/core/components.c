// What all Bonus cards share. Each box has its own in its cards.c.

#include "core/components.h"

#include "expansions.h"

// A card that takes the action of one Place again, straight after it was taken, needs no more code.
bool ist_is_playable(const ist_state *s, int card) {
    if (ist_cards[card].repeats)
        return s->site == ist_cards[card].repeats && ist_offers_any(s, IST_STEP_ACTION);
    return box_allows_card(s, card);
}

static void play_or_discard(ist_state *s, int option) {
    int card = option / CARD_CHOICES;
    give_up_card(me(s), card);
    discard(s, IST_BONUS_PILE, card);
    if (option % CARD_CHOICES == DISCARD)
        return;
    if (ist_cards[card].repeats)
        push(s, IST_STEP_ACTION);
    else
        play_box_card(s, card);
}

const rule ist_rule_card = {.perform = play_or_discard};
