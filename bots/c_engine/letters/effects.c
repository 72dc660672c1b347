// Carries out the effects that the tables describe, for Kiosk tiles and Bonus cards.

#include "letters/letters.h"

bool ist_is_possible(const ist_state *s, const effect *does) {
    const ist_player *me = me(s);
    return me->lira >= does->pay_lira && total(me->goods) >= does->pay_goods &&
           available(s, IST_BONUS_PILE) >= does->cards &&
           available(s, IST_LETTER_PILE) >= does->letters &&
           set_size(me->assistants) >= does->assistants &&
           hand_size(&me->letters) >= does->deliveries &&
           hand_size(&me->letters) + hand_size(&me->delivered) >= does->pay_letters;
}

void ist_happen(ist_state *s, const effect *does) {
    me(s)->lira += does->lira - does->pay_lira;
    gain_goods(me(s), does->goods);
    draw_cards(s, does->cards);
    draw_letters(s, does->letters);
    push_times(s, IST_STEP_GAIN_GOOD, does->any_goods);
    push_times(s, IST_STEP_GAIN_PLAIN_GOOD, does->plain_goods);
    push_times(s, IST_STEP_GAIN_PAIR, does->mixed_pairs);
    push_times(s, IST_STEP_RETURN_ASSISTANT, does->assistants);
    push_times(s, IST_STEP_SPEND_LETTER, does->pay_letters);
    push_times(s, IST_STEP_DELIVER, does->deliveries);
    push_times(s, IST_STEP_PAY_GOOD, does->pay_goods);
}

static void gain_pair(ist_state *s, int option) {
    gain(me(s), ist_mixed_pairs[option][0], 1);
    gain(me(s), ist_mixed_pairs[option][1], 1);
}

const rule ist_rule_gain_pair = {.perform = gain_pair};
