// The Companion: a second figure that moves one step and needs no assistants.

#include "letters/letters.h"

void ist_on_fountain_action(ist_state *s) {
    if (me(s)->companion == IST_ASIDE)
        me(s)->companion = IST_IN_SUPPLY;
    else if (has_companion_out(s))
        push(s, IST_STEP_RECALL_COMPANION);
}

static void offer_set_down(const ist_state *s, action_list *legal) {
    add(legal, IST_ACTION_PLACE_COMPANION);
    offer(s, IST_STEP_SKIP, legal);
}

static void set_down(ist_state *s) { me(s)->companion = me(s)->merchant; }

const rule ist_rule_place_companion = {.offer = offer_set_down};
const rule ist_rule_set_down = {.run = set_down};

static void offer_take_back(const ist_state *s, action_list *legal) {
    add(legal, IST_ACTION_RECALL_COMPANION);
    offer(s, IST_STEP_SKIP, legal);
}

static void take_back(ist_state *s) {
    me(s)->companion = IST_IN_SUPPLY;
    if (has_flag(s, IST_FLAG_COMPANION_TURN))
        enter(s, IST_PHASE_FINISH);
}

const rule ist_rule_recall_companion = {.offer = offer_take_back};
const rule ist_rule_take_back = {.run = take_back};

void ist_offer_walks(const ist_state *s, action_list *legal, int steps) {
    if (has_companion_out(s))
        add_each(legal, IST_ACTION_COMPANION_1, reach(s, me(s)->companion, steps, steps));
}

void ist_walk(ist_state *s, int place) {
    s->flags |= IST_FLAG_COMPANION_TURN;
    me(s)->companion = place;
    ist_arrive(s);
}

const rule ist_rule_companion_move = {letters_offer_moves, .perform = ist_walk};
