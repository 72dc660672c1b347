// What a searching bot needs beyond the rules: to read a state, and to steer it.

#include <string.h>

#include "expansions.h"

const char *ist_action_name(int action) {
    return 0 <= action && action < IST_ACTION_COUNT ? ist_action_names[action] : NULL;
}

int ist_action_from_name(const char *name) {
    for (int action = 0; name && action < IST_ACTION_COUNT; action++)
        if (strcmp(name, ist_action_names[action]) == 0)
            return action;
    return -1;
}

size_t ist_state_size(void) { return sizeof(ist_state); }

int ist_count(const ist_hand *hand, int kind) {
    return 0 <= kind && kind < 32 ? copies(hand, kind) : 0;
}

int ist_size(const ist_hand *hand) { return hand_size(hand); }

ist_set ist_kinds(const ist_hand *hand) { return kinds(hand); }

static bool has_place(const ist_state *s, int place) {
    return 0 < place && place <= IST_MAX_PLACES && has(s->board.places, place);
}

int ist_distance(const ist_state *s, int one, int other) {
    return has_place(s, one) && has_place(s, other) ? distance(&s->board, one, other) : -1;
}

int ist_discard(const ist_state *s, int pile, int depth) {
    if (pile < 0 || pile >= IST_PILES || depth < 0 || depth >= s->piles[pile].discards)
        return -1;
    return s->pile_cards[top_discard_at(s, pile) + depth];
}

int ist_ruby_price(const ist_state *s, int place) {
    for (int track = 0; track < variant(s)->tracks; track++)
        if (ist_tracks[track].place == place && has_ruby(s, track))
            return track_price(s, track);
    return 0;
}

int ist_rubies_left(const ist_state *s, int place) {
    for (int track = 0; track < variant(s)->tracks; track++)
        if (ist_tracks[track].place == place)
            return track_rubies(s, track);
    return 0;
}

int ist_wanted(const ist_state *s, int place, int colour) {
    if (colour < 0 || colour >= IST_COLOURS || !has_place(s, place))
        return 0;
    switch (place) {
    case IST_LARGE_MARKET: return demanded(s, LARGE)[colour];
    case IST_SMALL_MARKET: return demanded(s, SMALL)[colour];
    case IST_SULTANS_PALACE: return ist_sultan_goods[ist_ruby_price(s, place)][colour];
    case IST_SMALL_MOSQUE: return colour < IST_YELLOW ? ist_top_tile(s, colour) : 0;
    case IST_GREAT_MOSQUE: return colour < IST_YELLOW ? 0 : ist_top_tile(s, colour);
    case IST_TAVERN: return ist_baksheesh_goods[s->baksheesh][colour];
    default: return 0;
    }
}

void ist_skip_turn(ist_state *s) {
    if (ist_is_over(s))
        return;
    if (s->guild_card)
        discard(s, IST_GUILD_PILE, s->guild_card);
    while (kinds(&s->kiosk_offer)) {
        int tile = lowest(kinds(&s->kiosk_offer));
        remove_card(&s->kiosk_offer, tile);
        discard(s, IST_KIOSK_PILE, tile);
    }
    s->guild_card = s->bid = s->bidder = 0;
    s->to_move = s->active;
    ist_pass_turn(s);
}

// Puts back the cards of a hand that others cannot see.
static void return_hidden_cards(ist_state *s, ist_player *player) {
    for (ist_set held = kinds(&player->cards); held;) {
        int card = pop_lowest(&held);
        for (int hidden = copies(&player->cards, card) - copies(&player->known, card); hidden--;)
            put_face_down(s, IST_BONUS_PILE, card);
    }
    player->cards = player->known;
    while (player->guild_cards)
        put_face_down(s, IST_GUILD_PILE, pop_lowest(&player->guild_cards));
}

// The other piles and the unseen Demand tiles have no order, so a new seed is all that they need.
void ist_redeal(ist_state *s, int seat, uint64_t seed) {
    int cards[IST_MAX_PLAYERS], guild_cards[IST_MAX_PLAYERS];
    for (int other = 0; other < s->player_count; other++) {
        cards[other] = hand_size(&s->players[other].cards);
        guild_cards[other] = set_size(s->players[other].guild_cards);
        if (other != seat)
            return_hidden_cards(s, &s->players[other]);
    }
    ist_sort_pile(s, IST_BONUS_PILE);
    ist_sort_pile(s, IST_GUILD_PILE);
    ist_seed(&s->chance, seed);
    for (int other = 0; other < s->player_count; other++) {
        ist_fill_hand(s, &s->players[other], cards[other]);
        ist_fill_guild_hand(s, &s->players[other], guild_cards[other]);
    }
}
