// What Seals buy: a Ruby at the Secret Society, or a double move.

#include "letters/letters.h"

// The player picks a way to pay a price, and then the Letters one by one. There is no change.

static void offer_ways(const ist_state *s, action_list *legal, int step, const seal_payment *ways) {
    int delivered = hand_size(&me(s)->delivered), undelivered = hand_size(&me(s)->letters);
    for (int way = 0; way < ist_steps[step].options; way++)
        add_if(legal, delivered >= ways[way].delivered && undelivered >= ways[way].undelivered,
               ist_steps[step].first + way);
}

static void pay_seals(ist_state *s, seal_payment way) {
    push_times(s, IST_STEP_SPEND_UNDELIVERED, way.undelivered);
    push_times(s, IST_STEP_SPEND_DELIVERED, way.delivered);
}

// The Secret Society

int ist_society_lira(const ist_state *s) {
    int paid = 0;
    for (int seat = 0; seat < s->player_count; seat++)
        paid += s->players[seat].society_paid;
    return in_play(s, IST_LETTERS) ? ist_society_payments[paid] : 0;
}

static void offer_society(const ist_state *s, action_list *legal) {
    offer_ways(s, legal, IST_STEP_SECRET_SOCIETY, ist_society_ways);
}

static void visit_society(ist_state *s, int way) {
    int lira = ist_society_lira(s);
    if (lira && !me(s)->society_paid) {
        me(s)->lira += lira;
        me(s)->society_paid = true;
    }
    push(s, IST_STEP_SOCIETY_RUBY);
    pay_seals(s, ist_society_ways[way]);
}

static void offer_rubies(const ist_state *s, action_list *legal) {
    ist_offer_any_track(s, legal, IST_ACTION_SOCIETY_RUBY_FROM_SULTAN);
}

const rule ist_rule_secret_society = {offer_society, .perform = visit_society};
const rule ist_rule_society_ruby = {offer_rubies, .perform = take_ruby};

// The double move

bool ist_can_double_move(const ist_state *s) {
    int seals = hand_size(&me(s)->letters) + IST_DELIVERED_SEALS * hand_size(&me(s)->delivered);
    return seals >= IST_DOUBLE_MOVE_PRICE && !has_flag(s, IST_FLAG_DOUBLE_MOVE);
}

static void offer_double_move(const ist_state *s, action_list *legal) {
    offer_ways(s, legal, IST_STEP_DOUBLE_MOVE, ist_double_move_ways);
    add(legal, IST_ACTION_NO_DOUBLE_MOVE);
}

static void buy_double_move(ist_state *s, int way) {
    s->flags |= IST_FLAG_DOUBLE_MOVE;
    push(s, IST_STEP_EXTRA_TURN);
    pay_seals(s, ist_double_move_ways[way]);
}

const rule ist_rule_double_move = {offer_double_move, .perform = buy_double_move};
const rule ist_rule_no_double_move = {.run = ist_pass_turn};
const rule ist_rule_extra_turn = {.run = ist_begin_turn};
