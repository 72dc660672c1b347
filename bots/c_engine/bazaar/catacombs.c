// The Catacombs of The Great Bazaar: a good or a coffee, and then a jump to any Place.

#include "core/state.h"

static void enter_catacombs(ist_state *s) {
    push(s, IST_STEP_JUMP);
    push(s, IST_STEP_GAIN_GOOD_OR_COFFEE);
}

static void offer_good_or_coffee(const ist_state *s, action_list *legal) {
    offer(s, IST_STEP_GAIN_GOOD, legal);
    offer(s, IST_STEP_GAIN_COFFEE, legal);
}

const rule ist_rule_catacombs = {.run = enter_catacombs};
const rule ist_rule_gain_good_or_coffee = {.offer = offer_good_or_coffee};

static void offer_jumps(const ist_state *s, action_list *legal) {
    add_each(legal, IST_ACTION_JUMP_1, s->board.places);
}

// A Companion that came here jumps itself. In every other case the merchant does.
static void jump(ist_state *s, int place) {
    bool companion_turn = has_flag(s, IST_FLAG_COMPANION_TURN);
    bool companion_jumps = companion_turn && s->actor == IST_ACTOR_FIGURE;
    if (companion_jumps)
        me(s)->companion = place;
    else
        me(s)->merchant = place;
    if (companion_jumps || !companion_turn) // the turn's own figure has left
        enter(s, IST_PHASE_FINISH);
}

const rule ist_rule_jump = {offer_jumps, .perform = jump};
