// What the rules are written with.

#ifndef IST_CORE_STATE_H
#define IST_CORE_STATE_H

#include "core/board.h"
#include "core/chance.h"
#include "core/piles.h"
#include "core/player.h"
#include "tables.h"

// The player who decides now. As a macro it is const if the state is.
#define me(s) (&(s)->players[(s)->to_move])

static inline const variant_info *variant(const ist_state *s) {
    return &ist_variants[s->expansions];
}

static inline bool in_play(const ist_state *s, int expansion) { return s->expansions & expansion; }

static inline bool has_flag(const ist_state *s, uint32_t flag) { return s->flags & flag; }

static inline int next_seat(const ist_state *s) {
    return s->to_move + 1 == s->player_count ? 0 : s->to_move + 1;
}

static inline void enter(ist_state *s, int phase) {
    s->phase = phase;
    s->flags &= ~IST_FLAG_PHASE_ONE;
}

static inline int rolled(const ist_state *s) { return s->dice[0] + s->dice[1]; }

static inline void draw_cards(ist_state *s, int cards) {
    ist_draw_into(s, IST_BONUS_PILE, cards, &me(s)->cards);
}

// Steps

// Makes this the next step. So of several, the one pushed last comes first.
static inline void push(ist_state *s, int step) {
    if (s->pending_count < IST_MAX_PENDING) // only a forged view comes near that
        s->pending[s->pending_count++] = step;
}

static inline void push_times(ist_state *s, int step, int times) {
    while (times-- > 0)
        push(s, step);
}

static inline int current_step(const ist_state *s) {
    return s->pending_count ? s->pending[s->pending_count - 1] : IST_STEP_TURN;
}

// The step that is a Place's action.
static inline int place_step(const ist_state *s, int place) {
    return variant(s)->place_steps[place];
}

// Offers

// The same as an `if`, with no branch on `condition` for the processor to mispredict.
static inline void add_if(action_list *legal, bool condition, int action) {
    if (legal->count < IST_MAX_LEGAL) { // the size of every list
        legal->actions[legal->count] = action;
        legal->count += condition;
    }
}

static inline void add(action_list *legal, int action) { add_if(legal, true, action); }

static inline void add_run(action_list *legal, int first, int count) {
    for (int option = 0; option < count; option++)
        add(legal, first + option);
}

// For a run with an action for each Place or Guild card, given as the action for number 1.
static inline void add_each(action_list *legal, int first, ist_set numbers) {
    while (numbers)
        add(legal, first + pop_lowest(&numbers) - 1);
}

// Adds the actions that are legal at a step.
static inline void offer(const ist_state *s, int step, action_list *legal) {
    const step_info *info = &ist_steps[step];
    if (info->rule->offer)
        info->rule->offer(s, legal);
    else
        add_run(legal, info->first, info->options);
}

bool ist_offers_any(const ist_state *s, int step);

// Takes an action, but not the automatic steps that follow it.
void ist_perform(ist_state *s, int action);

// Comes before any Place's action.
void ist_begin_action(ist_state *s, int place);

// Moving

// The Place of the figure that the player uses in this turn.
static inline int here(const ist_state *s) {
    bool is_companion = has_flag(s, IST_FLAG_COMPANION_TURN) && me(s)->companion > 0;
    return is_companion ? me(s)->companion : me(s)->merchant;
}

// The Places in a straight line that the Barrier cuts off for the player.
static inline ist_set blocked_from(const ist_state *s, int origin) {
    if (!s->barrier || s->barrier_holder == s->to_move)
        return 0;
    return ist_behind(&s->board, origin, s->barrier);
}

// The Places whose shortest walk is that long. Only a straight one can be blocked.
static inline ist_set reach(const ist_state *s, int origin, int nearest, int farthest) {
    ist_set places = ring(&s->board, origin, nearest, farthest), blocked = blocked_from(s, origin);
    if (!blocked)
        return places;
    ist_set around = ring(&s->board, origin, nearest - IST_DETOUR, farthest - IST_DETOUR);
    return (places & ~blocked) | (around & blocked);
}

#endif
