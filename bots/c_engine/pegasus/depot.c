// The Pegasus Depot: cover the faces that you roll, and gain what the other three show.

#include "pegasus/pegasus.h"

enum { FACES = 6, INDICATORS = 3 };

static void roll_at_depot(ist_state *s) {
    ist_roll(s);
    push(s, IST_STEP_COVER);
}

const rule ist_rule_pegasus_depot = {.run = roll_at_depot};

// An action names the faces that end up covered. An indicator moves only onto a rolled face.
static void offer_coverings(const ist_state *s, action_list *legal) {
    ist_set faces = only(s->dice[0]) | only(s->dice[1]);
    for (int option = 0; option < LENGTH(ist_depot_coverings); option++) {
        ist_set covered = ist_depot_coverings[option];
        add_if(legal, (covered & faces) == faces && !(covered & ~(s->depot | faces)),
               IST_ACTION_COVER_1_2_3 + option);
    }
}

static void cover(ist_state *s, int option) {
    s->depot = ist_depot_coverings[option];
    for (int face = 1; face <= FACES; face++)
        if (!has(s->depot, face))
            receive(me(s), &ist_depot_faces[face - 1]);
    if (!has(s->depot, IST_DEPOT_CHOICE_FACE))
        push(s, IST_STEP_DEPOT_CHOICE);
}

const rule ist_rule_cover = {offer_coverings, .perform = cover};

static void offer_depot_choice(const ist_state *s, action_list *legal) {
    add(legal, IST_ACTION_GAIN_BLUE);
    offer(s, IST_STEP_GAIN_COFFEE, legal);
    offer(s, IST_STEP_GAIN_LETTER, legal);
}

const rule ist_rule_depot_choice = {.offer = offer_depot_choice};

void ist_pegasus_set_up(ist_state *s) { s->depot = IST_DEPOT_AT_START; }

void ist_pegasus_restore(reader *r, json view) {
    r->s->depot = ist_read_numbers(r, get(view, "depot"), only(FACES + 1) - only(1));
    expect(r, set_size(r->s->depot) == INDICATORS, IST_BAD_POSITION);
}
