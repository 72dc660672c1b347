// What the files of Letters & Seals offer each other and the rest of the engine.

#ifndef IST_LETTERS_H
#define IST_LETTERS_H

#include "base/base.h"

// cards.c
bool ist_letters_allows_card(const ist_state *s, int card);
void ist_letters_play_card(ist_state *s, int card);

// companion.c
static inline bool has_companion_out(const ist_state *s) { return me(s)->companion > 0; }

void ist_offer_walks(const ist_state *s, action_list *legal, int steps);
void ist_walk(ist_state *s, int place);
void ist_on_fountain_action(ist_state *s);

// delivery.c
static inline void draw_letters(ist_state *s, int letters) {
    ist_draw_into(s, IST_LETTER_PILE, letters, &me(s)->letters);
}

void ist_deliver_where_figures_stand(ist_player *player);

// effects.c
bool ist_is_possible(const ist_state *s, const effect *does);
void ist_happen(ist_state *s, const effect *does);

// seals.c
bool ist_can_double_move(const ist_state *s);

// expansion.c, and the hooks
void ist_letters_set_up(ist_state *s);
void ist_letters_restore(reader *r, json view);

static inline void letters_on_turn_start(ist_state *s) {
    if (me(s)->companion == IST_IN_SUPPLY)
        push(s, IST_STEP_PLACE_COMPANION);
}

static inline void letters_offer_moves(const ist_state *s, action_list *legal) {
    ist_offer_walks(s, legal, 1);
}

static inline void letters_on_action(ist_state *s, int place) {
    if (place == IST_FOUNTAIN)
        ist_on_fountain_action(s);
}

static inline void letters_on_turn_end(ist_state *s) {
    if (ist_can_double_move(s))
        push(s, IST_STEP_DOUBLE_MOVE);
}

#endif
