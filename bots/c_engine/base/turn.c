// The four phases of a turn: move, pay, act and meet.

#include "expansions.h"

// Moving

static void offer_moves(const ist_state *s, action_list *legal) {
    add_each(legal, IST_ACTION_MOVE_1, reach(s, me(s)->merchant, 1, 2));
}

static void move(ist_state *s, int place) {
    me(s)->merchant = place;
    ist_arrive(s);
}

const rule ist_rule_move = {offer_moves, .perform = move};

// Goes on to the first phase that has something in it.
void ist_arrive(ist_state *s) {
    s->site = here(s);
    const step_info *place = &ist_steps[place_step(s, s->site)];
    if (!place->is_free && !place->entry && has_flag(s, IST_FLAG_COMPANION_TURN))
        s->phase = ist_phase_after_entry(s);
    else
        s->phase = place->is_free ? IST_PHASE_ACT : IST_PHASE_ASSISTANT;
}

// The assistant

static void offer_assistant(const ist_state *s, action_list *legal) {
    bool lies_here = has(me(s)->assistants, s->site);
    add_if(legal, lies_here | (me(s)->stack > 0),
           lies_here ? IST_ACTION_PICK_UP_ASSISTANT : IST_ACTION_LEAVE_ASSISTANT);
    add(legal, IST_ACTION_END_TURN);
}

void ist_pick_up_or_leave(ist_state *s) {
    me(s)->stack += has(me(s)->assistants, s->site) ? 1 : -1;
    me(s)->assistants ^= only(s->site);
}

static void use_assistant(ist_state *s) {
    ist_pick_up_or_leave(s);
    enter(s, ist_phase_after_entry(s));
}

const rule ist_rule_assistant = {offer_assistant, .run = use_assistant};

// The fee

static int fee_due(const ist_state *s) {
    int figures = -figures_on(me(s), s->site);
    for (int seat = 0; seat < s->player_count; seat++)
        figures += figures_on(&s->players[seat], s->site);
    for (int neutral = 0; neutral < IST_MAX_NEUTRALS; neutral++)
        figures += s->neutrals[neutral] == s->site;
    return IST_FEE * figures;
}

int ist_phase_after_entry(const ist_state *s) { return fee_due(s) ? IST_PHASE_FEE : IST_PHASE_ACT; }

static void offer_fee(const ist_state *s, action_list *legal) {
    add_if(legal, me(s)->lira >= fee_due(s), IST_ACTION_PAY_FEE);
    add(legal, IST_ACTION_END_TURN);
}

static void pay_fee(ist_state *s) {
    me(s)->lira -= fee_due(s);
    for (int seat = 0; seat < s->player_count; seat++)
        if (seat != s->to_move)
            s->players[seat].lira += IST_FEE * figures_on(&s->players[seat], s->site);
    ist_pass_merchants(s);
}

const rule ist_rule_fee = {offer_fee, .run = pay_fee};

static void sort_neutrals(uint8_t *places) {
    for (int next = 1; next < IST_MAX_NEUTRALS; next++) {
        for (int at = next; at > 0 && places[at - 1] > places[at]; at--) {
            int higher = places[at - 1];
            places[at - 1] = places[at];
            places[at] = higher;
        }
    }
}

// The fee is settled: neutral merchants move on, and the action is open.
void ist_pass_merchants(ist_state *s) {
    for (int neutral = 0; neutral < IST_MAX_NEUTRALS; neutral++)
        if (s->neutrals[neutral] == s->site)
            s->neutrals[neutral] = ist_roll(s);
    sort_neutrals(s->neutrals);
    enter(s, IST_PHASE_ACT);
}

// What a player may do at a free moment, when no action is under way.
static void offer_turn(const ist_state *s, action_list *legal) {
    ist_set timely = ist_cards_by_moment[FREE];
    switch (s->phase) {
    case IST_PHASE_MOVE:
        offer_moves(s, legal);
        offer_other_moves(s, legal);
        timely |= ist_cards_by_moment[FOR_THE_MOVE];
        break;
    case IST_PHASE_ASSISTANT: {
        int entry = ist_steps[place_step(s, s->site)].entry;
        if (entry)
            offer(s, entry, legal);
        else
            offer_assistant(s, legal);
        break;
    }
    case IST_PHASE_FEE:
        offer_fee(s, legal);
        timely |= ist_cards_by_moment[FOR_THE_FEE];
        break;
    case IST_PHASE_ACT: // to meet someone or to end the turn is to skip the action
        offer(s, place_step(s, s->site), legal);
        ist_offer_encounters(s, legal);
        timely |= ist_cards_by_moment[FOR_THE_ACTION];
        break;
    case IST_PHASE_MEET:
        ist_offer_encounters(s, legal);
        timely |= ist_cards_by_moment[AFTER_THE_ACTION];
        break;
    case IST_PHASE_FINISH: add(legal, IST_ACTION_END_TURN); break;
    default: return;
    }
    offer_cards(s, legal, timely);
    offer_yellow_tile(s, legal);
}

const rule ist_rule_turn = {.offer = offer_turn};
