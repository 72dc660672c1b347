// The hooks by which the base turn calls the expansions in play.

#ifndef IST_EXPANSIONS_H
#define IST_EXPANSIONS_H

#include "base/base.h"
#include "letters/letters.h"
#include "mocha/mocha.h"

// As each turn begins, an extra one too.
static inline void on_turn_start(ist_state *s) {
    if (in_play(s, IST_LETTERS))
        letters_on_turn_start(s);
}

// Adds what may be done in place of the usual move.
static inline void offer_other_moves(const ist_state *s, action_list *legal) {
    if (in_play(s, IST_MOCHA))
        ist_mocha_offer_moves(s, legal);
    if (in_play(s, IST_LETTERS))
        letters_offer_moves(s, legal);
}

// Just before any Place's action.
static inline void on_action(ist_state *s, int place) {
    if (in_play(s, IST_MOCHA))
        mocha_on_action(s, place);
    if (in_play(s, IST_LETTERS))
        letters_on_action(s, place);
}

// At the Black Market and the Tea House.
static inline void after_roll(ist_state *s) {
    if (in_play(s, IST_MOCHA))
        push(s, IST_STEP_CHANGE_ROLL);
}

// Before the turn passes on.
static inline void on_turn_end(ist_state *s) {
    if (in_play(s, IST_LETTERS))
        letters_on_turn_end(s);
}

// For the player who decides, after every action and automatic step. A rule that changes another
// player's figures or Letters calls it for that player.
static inline void after_step(const ist_state *s, ist_player *player) {
    if (in_play(s, IST_LETTERS))
        ist_deliver_where_figures_stand(player);
}

// After the last round. It weighs the cards of all boxes together, so it has a file of its own.
void ist_cash_leftover_cards(ist_state *s);

static inline bool box_allows_card(const ist_state *s, int card) {
    switch (ist_cards[card].expansion) {
    case IST_MOCHA: return ist_mocha_allows_card(s, card);
    case IST_LETTERS: return ist_letters_allows_card(s, card);
    default: return ist_base_allows_card(s, card);
    }
}

static inline void play_box_card(ist_state *s, int card) {
    switch (ist_cards[card].expansion) {
    case IST_MOCHA: ist_mocha_play_card(s, card); break;
    case IST_LETTERS: ist_letters_play_card(s, card); break;
    default: ist_base_play_card(s, card);
    }
}

#endif
