// The Kebab Shop: the Fountain, or else a paid errand for the family member.

#include "base/base.h"

static bool is_family_out(const ist_state *s) { return me(s)->family != IST_POLICE_STATION; }

// The choice between the two options. The errand makes this a Place like any other.

enum { AS_FOUNTAIN, RUN_ERRAND };

static void offer_entry(const ist_state *s, action_list *legal) {
    add(legal, IST_ACTION_KEBAB_FOUNTAIN);
    bool has_assistant = me(s)->stack > 0 || has(me(s)->assistants, s->site);
    if (is_family_out(s) && (has_assistant || has_flag(s, IST_FLAG_COMPANION_TURN)))
        add(legal, IST_ACTION_KEBAB_ERRAND);
}

static void enter_shop(ist_state *s, int option) {
    if (option == AS_FOUNTAIN) {
        enter(s, IST_PHASE_ACT);
        return;
    }
    s->flags |= IST_FLAG_KEBAB_ERRAND;
    if (!has_flag(s, IST_FLAG_COMPANION_TURN))
        ist_pick_up_or_leave(s);
    enter(s, ist_phase_after_entry(s));
}

const rule ist_rule_kebab_entry = {offer_entry, .perform = enter_shop};

static void offer_shop(const ist_state *s, action_list *legal) {
    bool runs_errand = has_flag(s, IST_FLAG_KEBAB_ERRAND) && s->actor == IST_ACTOR_FIGURE;
    offer(s, runs_errand ? IST_STEP_ERRAND : IST_STEP_FOUNTAIN, legal);
}

const rule ist_rule_kebab_shop = {.offer = offer_shop};

static void offer_errands(const ist_state *s, action_list *legal) {
    ist_set barred = only(IST_FOUNTAIN) | only(me(s)->family);
    if (me(s)->lira >= IST_ERRAND_PRICE && is_family_out(s))
        add_each(legal, IST_ACTION_ERRAND_1, s->board.places & ~barred);
}

static void run_errand(ist_state *s, int place) {
    me(s)->lira -= IST_ERRAND_PRICE;
    enter(s, IST_PHASE_MEET);
    if (place == IST_POLICE_STATION)
        s->errand_from = me(s)->family;
    ist_send_family(s, place);
}

const rule ist_rule_errand = {offer_errands, .perform = run_errand};
