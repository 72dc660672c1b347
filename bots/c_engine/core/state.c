// The loop that advances a game.

#include "core/state.h"

#include "expansions.h"

int ist_legal(const ist_state *s, uint16_t out[IST_MAX_LEGAL]) {
    action_list legal = {out, 0};
    offer(s, current_step(s), &legal);
    if (!legal.count && !ist_is_over(s)) // a made-up position may lead to a step with no way out
        add(&legal, s->pending_count ? IST_ACTION_SKIP : IST_ACTION_END_TURN);
    return legal.count;
}

bool ist_offers_any(const ist_state *s, int step) {
    uint16_t actions[IST_MAX_LEGAL];
    action_list legal = {actions, 0};
    offer(s, step, &legal);
    return legal.count > 0;
}

void ist_begin_action(ist_state *s, int place) {
    if (s->phase == IST_PHASE_ACT)
        enter(s, IST_PHASE_MEET);
    on_action(s, place);
}

void ist_perform(ist_state *s, int action) {
    const step_info *step = &ist_steps[ist_action_steps[action]];
    s->pending_count -= s->pending_count > 0;
    if (step->place)
        ist_begin_action(s, step->place);
    if (step->rule->perform)
        step->rule->perform(s, step->first_option + action - step->first);
    else if (step->rule->run)
        step->rule->run(s);
}

// Runs the automatic steps, up to the next decision.
static void settle(ist_state *s) {
    after_step(s, me(s));
    while (s->pending_count && ist_steps[current_step(s)].automatic) {
        ist_steps[s->pending[--s->pending_count]].rule->run(s);
        after_step(s, me(s));
    }
}

void ist_apply(ist_state *s, int action) {
    ist_perform(s, action);
    settle(s);
}

bool ist_is_over(const ist_state *s) { return s->phase == IST_PHASE_OVER; }

int ist_to_move(const ist_state *s) { return s->to_move; }

// Above 0 if the first player ranks ahead, and 0 in a tie.
static int compare_standings(const ist_player *one, const ist_player *other) {
    if (one->rubies != other->rubies)
        return one->rubies - other->rubies;
    if (one->lira != other->lira)
        return one->lira - other->lira;
    if (total(one->goods) != total(other->goods))
        return total(one->goods) - total(other->goods);
    return hand_size(&one->cards) - hand_size(&other->cards);
}

void ist_ranks(const ist_state *s, int out[IST_MAX_PLAYERS]) {
    for (int seat = 0; seat < IST_MAX_PLAYERS; seat++)
        out[seat] = seat < s->player_count;
    for (int seat = 0; seat < s->player_count; seat++)
        for (int other = 0; other < s->player_count; other++)
            out[seat] += compare_standings(&s->players[other], &s->players[seat]) > 0;
}
