// How turns begin and end, and how the game does.

#include "expansions.h"

void ist_begin_turn(ist_state *s) {
    s->phase = IST_PHASE_MOVE;
    s->flags = (s->flags & IST_FLAG_DOUBLE_MOVE) | IST_FLAG_PHASE_ONE;
    s->site = s->errand_from = 0;
    s->actor = IST_ACTOR_FIGURE;
    s->dice[0] = s->dice[1] = s->call = 0;
    on_turn_start(s);
}

static void end_turn(ist_state *s) {
    enter(s, IST_PHASE_END);
    on_turn_end(s);
    if (!s->pending_count)
        ist_pass_turn(s);
}

const rule ist_rule_end_turn = {.run = end_turn};

static bool is_target_reached(const ist_state *s) {
    for (int seat = 0; seat < s->player_count; seat++)
        if (s->players[seat].rubies >= s->ruby_target)
            return true;
    return false;
}

void ist_pass_turn(ist_state *s) {
    s->flags = s->pending_count = 0;
    if (s->active == s->player_count - 1) {
        if (is_target_reached(s)) {
            ist_cash_leftover_cards(s);
            s->phase = IST_PHASE_OVER;
            return;
        }
        if (s->round >= s->max_rounds) {
            s->capped = true;
            s->phase = IST_PHASE_OVER;
            return;
        }
        s->round++;
    }
    s->active = s->to_move = next_seat(s);
    ist_begin_turn(s);
}
