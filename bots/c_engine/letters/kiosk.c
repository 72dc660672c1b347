// The Kiosk: tiles are turned up, and every player picks one.

#include "letters/letters.h"

static void open_kiosk(ist_state *s) {
    draw_letters(s, 1);
    // One tile more than there are players, so the last pick comes round to the visitor.
    ist_draw_into(s, IST_KIOSK_PILE, s->player_count + 1, &s->kiosk_offer);
    push(s, IST_STEP_KIOSK_PICK);
}

const rule ist_rule_kiosk = {.run = open_kiosk};

// Each tile has two actions: to take and use it, or to take it unused.

enum { USE, WASTE, CHOICES };

static void offer_picks(const ist_state *s, action_list *legal) {
    for (ist_set tiles = kinds(&s->kiosk_offer); tiles;) {
        int tile = pop_lowest(&tiles);
        int first = ist_steps[IST_STEP_KIOSK_PICK].first + CHOICES * tile;
        add_if(legal, ist_is_possible(s, &ist_kiosk_effects[tile]), first + USE);
        add(legal, first + WASTE);
    }
}

static void pick(ist_state *s, int option) {
    int tile = option / CHOICES;
    remove_card(&s->kiosk_offer, tile);
    discard(s, IST_KIOSK_PILE, tile);
    if (kinds(&s->kiosk_offer))
        push(s, IST_STEP_NEXT_PICK);
    if (option % CHOICES == USE)
        ist_happen(s, &ist_kiosk_effects[tile]);
}

static void next_pick(ist_state *s) {
    s->to_move = next_seat(s);
    push(s, IST_STEP_KIOSK_PICK);
}

const rule ist_rule_kiosk_pick = {offer_picks, .perform = pick};
const rule ist_rule_next_pick = {.run = next_pick};
