#include "core/piles.h"

#include "core/chance.h"
#include "core/packed.h"

static uint8_t *face_down(ist_state *s, int pile) { return &s->pile_cards[ist_deck_starts[pile]]; }

static int take_at(ist_state *s, int pile, int at) {
    uint8_t *cards = face_down(s, pile);
    int card = cards[at];
    cards[at] = cards[--s->piles[pile].size];
    return card;
}

static void shuffle_discards(ist_state *s, int pile) {
    while (s->piles[pile].discards)
        put_face_down(s, pile, pop_discard(s, pile));
}

void ist_new_pile(ist_state *s, int pile, ist_set in_play) {
    for (int at = ist_deck_starts[pile]; at < ist_deck_starts[pile + 1]; at++)
        if (has(in_play, ist_deck_cards[at]))
            put_face_down(s, pile, ist_deck_cards[at]);
}

int ist_deal(ist_state *s, int pile) {
    return take_at(s, pile, ist_pick(&s->chance, pile, face_down(s, pile), s->piles[pile].size));
}

int ist_draw(ist_state *s, int pile) {
    if (!s->piles[pile].size)
        shuffle_discards(s, pile);
    int card = ist_deal(s, pile);
    if (pile == IST_BONUS_PILE && !s->piles[pile].size) // this one is shuffled as it runs out
        shuffle_discards(s, pile);
    return card;
}

void ist_draw_into(ist_state *s, int pile, int cards, ist_hand *hand) {
    for (; cards > 0 && available(s, pile); cards--)
        add_card(hand, ist_draw(s, pile));
}

bool ist_take_out(ist_state *s, int pile, int card) {
    for (int at = 0; at < s->piles[pile].size; at++) {
        if (face_down(s, pile)[at] == card) {
            take_at(s, pile, at);
            return true;
        }
    }
    return false;
}

void ist_sort_pile(ist_state *s, int pile) {
    ist_hand cards = {0};
    while (s->piles[pile].size)
        add_card(&cards, face_down(s, pile)[--s->piles[pile].size]);
    while (kinds(&cards)) {
        int card = lowest(kinds(&cards));
        remove_card(&cards, card);
        put_face_down(s, pile, card);
    }
}
