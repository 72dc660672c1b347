// How Letters & Seals joins the game: its setup, and its part of a view.

#include "letters/letters.h"

void ist_letters_set_up(ist_state *s) { s->traders[IST_COURIER] = ist_roll(s); }

static int read_companion(reader *r, json where) {
    if (ist_json_is(where, "aside"))
        return IST_ASIDE;
    return ist_json_is(where, "supply") ? IST_IN_SUPPLY : ist_read_place(r, where);
}

void ist_letters_restore(reader *r, json view) {
    ist_state *s = r->s;
    json seen = ist_json_first(get(view, "players"));
    for (int seat = 0; seat < s->player_count; seat++, seen = ist_json_next(seen)) {
        ist_player *player = &s->players[seat];
        ist_read_hand(r, get(seen, "letters"), IST_LETTER_PILE, &player->letters);
        ist_read_hand(r, get(seen, "delivered"), IST_LETTER_PILE, &player->delivered);
        player->companion = read_companion(r, get(seen, "companion"));
        player->society_paid = ist_read_bool(r, get(seen, "society_paid"));
    }
    json turn = get(view, "turn"), part = get(view, "letters");
    if (get(turn, "bid")) {
        s->bid = ist_read_int(r, get(turn, "bid"), IST_LOWEST_BID, IST_HIGHEST_BID);
        s->bidder = ist_read_seat(r, get(turn, "bidder"));
        expect(r, s->players[s->bidder].lira >= s->bid, IST_BAD_POSITION);
    }
    ist_read_pile(r, get(part, "letter_pile"), IST_LETTER_PILE, 0);
    ist_read_hand(r, get(part, "kiosk_offer"), IST_KIOSK_PILE, &s->kiosk_offer);
    ist_read_pile(r, get(part, "kiosk_pile"), IST_KIOSK_PILE, 0);
    s->traders[IST_COURIER] = ist_read_trader(r, get(part, "courier"));
    s->spare_rubies_taken = ist_read_int(r, get(part, "spare_rubies_taken"), 0, UINT8_MAX);
}
