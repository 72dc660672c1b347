// The base game's 26 Bonus cards. SULTAN, POST and DEALER repeat an action: see core/components.c.

#include "base/base.h"

bool ist_base_allows_card(const ist_state *s, int card) {
    switch (card) {
    case IST_CARD_RECALL: return has_flag(s, IST_FLAG_PHASE_ONE) && me(s)->assistants;
    case IST_CARD_FAMILY: return me(s)->family != IST_POLICE_STATION;
    case IST_CARD_MARKET: return s->site == IST_SMALL_MARKET && total(me(s)->goods);
    default: return true;
    }
}

static void call_family_home(ist_state *s) {
    me(s)->family = IST_POLICE_STATION;
    if (s->actor == IST_ACTOR_FAMILY)
        s->site = 0; // it is no longer there to repeat its action
    push(s, IST_STEP_REWARD);
}

void ist_base_play_card(ist_state *s, int card) {
    switch (card) {
    case IST_CARD_GOOD: push(s, IST_STEP_GAIN_GOOD); break;
    case IST_CARD_LIRA: me(s)->lira += IST_LIRA_FROM_CARD; break;
    case IST_CARD_FAR: push(s, IST_STEP_FAR_MOVE); break;
    case IST_CARD_STAY: ist_arrive(s); break;
    case IST_CARD_RECALL: push(s, IST_STEP_RETURN_ASSISTANT); break;
    case IST_CARD_FAMILY: call_family_home(s); break;
    case IST_CARD_MARKET: push(s, IST_STEP_SELL_ANY_GOODS); break;
    }
}

static void offer_far_moves(const ist_state *s, action_list *legal) {
    add_each(legal, IST_ACTION_MOVE_1,
             reach(s, me(s)->merchant, IST_FAR_STEPS, IST_FARTHEST_STEPS));
}

const rule ist_rule_far_move = {.offer = offer_far_moves};
