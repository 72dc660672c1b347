// How Mocha & Baksheesh joins the game: setup, hooks and its part of a view.

#include "mocha/mocha.h"

void ist_mocha_set_up(ist_state *s) { s->traders[IST_COFFEE_TRADER] = ist_roll(s); }

void ist_mocha_offer_moves(const ist_state *s, action_list *legal) {
    if (has(me(s)->tavern_tiles, IST_MOVEMENT_TILE))
        ist_offer_straight_moves(s, legal);
    ist_offer_guild_cards(s, legal);
}

void ist_fill_guild_hand(ist_state *s, ist_player *player, int cards) {
    while (set_size(player->guild_cards) < cards)
        player->guild_cards |= only(ist_deal(s, IST_GUILD_PILE));
}

static void restore_players(reader *r, json view, json mocha) {
    static const char *const tile_names[IST_TAVERN_TILES] = {"movement", "encounter"};
    ist_state *s = r->s;
    int cards[IST_MAX_PLAYERS], hidden = 0;
    json seen = ist_json_first(get(view, "players"));
    for (int seat = 0; seat < s->player_count; seat++, seen = ist_json_next(seen)) {
        ist_player *player = &s->players[seat];
        player->coffee = ist_read_int(r, get(seen, "coffee"), 0, MOST_HELD);
        player->tavern_tiles =
            ist_read_names(r, get(seen, "tavern_tiles"), tile_names, IST_TAVERN_TILES);
        cards[seat] = ist_read_int(r, get(seen, "guild_cards"), 0, IST_GUILD_CARDS);
        if (r->shows_hands || seat == r->seat) {
            ist_hand hand = {0};
            json shown = get(r->shows_hands ? seen : mocha, "guild_hand");
            ist_read_hand(r, shown, IST_GUILD_PILE, &hand);
            player->guild_cards = kinds(&hand);
            expect(r, hand_size(&hand) == cards[seat], IST_BAD_POSITION);
        } else {
            hidden += cards[seat];
        }
    }
    ist_read_pile(r, get(mocha, "guild_pile"), IST_GUILD_PILE, hidden);
    for (int seat = 0; !r->error && seat < s->player_count; seat++)
        ist_fill_guild_hand(s, &s->players[seat], cards[seat]);
}

static void restore_barrier(reader *r, json barrier) {
    ist_state *s = r->s;
    s->barrier_holder = ist_read_seat(r, get(barrier, "holder"));
    s->barrier = ist_read_numbers(r, get(barrier, "between"), s->board.places);
    bool is_edge =
        set_size(s->barrier) == 2 && !(s->barrier & ~within(&s->board, lowest(s->barrier), 1));
    expect(r, is_edge, IST_BAD_POSITION);
}

void ist_mocha_restore(reader *r, json view) {
    ist_state *s = r->s;
    json mocha = get(view, "mocha"), card = get(get(view, "turn"), "guild_card");
    if (card) {
        s->guild_card = ist_read_int(r, card, IST_FIRST_GUILD_CARD, IST_GUILD_CARDS);
        ist_take_out(s, IST_GUILD_PILE, s->guild_card);
    }
    restore_players(r, view, mocha);
    s->traders[IST_COFFEE_TRADER] = ist_read_trader(r, get(mocha, "coffee_trader"));
    ist_read_track(r, get(mocha, "coffee_house"), IST_COFFEE_TRACK);
    s->baksheesh =
        ist_read_name(r, get(mocha, "baksheesh"), ist_baksheesh_names, LENGTH(ist_baksheesh_names));
    if (!is_null(get(mocha, "barrier")))
        restore_barrier(r, get(mocha, "barrier"));
}
