#include "core/reader.h"

int ist_read_int(reader *r, json value, int least, int most) {
    int number = 0;
    bool fits = ist_json_int(value, &number) && least <= number && number <= most;
    expect(r, fits, IST_BAD_VIEW);
    return fits ? number : least;
}

bool ist_read_bool(reader *r, json value) {
    expect(r, value && (*value == 't' || *value == 'f'), IST_BAD_VIEW);
    return value && *value == 't';
}

int ist_read_seat(reader *r, json value) {
    return ist_read_int(r, value, 0, r->s->player_count - 1);
}

int ist_read_place(reader *r, json value) {
    int place = ist_read_int(r, value, 1, IST_MAX_PLACES);
    expect(r, has(variant(r->s)->places, place), IST_BAD_VIEW);
    return place;
}

// A trader stands where two dice sent him.
int ist_read_trader(reader *r, json value) { return ist_read_int(r, value, 2, 12); }

int ist_read_name(reader *r, json value, const char *const *names, int count) {
    for (int index = 0; index < count; index++)
        if (ist_json_is(value, names[index]))
            return index;
    expect(r, false, IST_BAD_VIEW);
    return 0;
}

json ist_read_array(reader *r, json value) {
    expect(r, value && *value == '[', IST_BAD_VIEW);
    return r->error ? NULL : ist_json_first(value);
}

ist_set ist_read_names(reader *r, json array, const char *const *names, int count) {
    ist_set found = 0;
    for (json item = ist_read_array(r, array); item; item = ist_json_next(item))
        found |= only(ist_read_name(r, item, names, count));
    return found;
}

ist_set ist_read_numbers(reader *r, json array, ist_set allowed) {
    ist_set found = 0;
    for (json item = ist_read_array(r, array); item; item = ist_json_next(item)) {
        int number = ist_read_int(r, item, 0, 31);
        expect(r, has(allowed & ~found, number), IST_BAD_VIEW);
        found |= only(number);
    }
    return found;
}

int ist_read_card(reader *r, json value, int pile) {
    switch (pile) {
    case IST_BONUS_PILE: return ist_read_name(r, value, ist_card_names, IST_CARD_KINDS);
    case IST_KIOSK_PILE: return ist_read_name(r, value, ist_tile_names, IST_TILE_KINDS);
    default: return ist_read_int(r, value, 1, IST_MAX_PLACES);
    }
}

static int take_card(reader *r, json value, int pile) {
    int card = ist_read_card(r, value, pile);
    expect(r, ist_take_out(r->s, pile, card), IST_BAD_POSITION);
    return card;
}

void ist_read_hand(reader *r, json array, int pile, ist_hand *hand) {
    for (json item = ist_read_array(r, array); item && !r->error; item = ist_json_next(item))
        add_card(hand, take_card(r, item, pile));
}

void ist_read_pile(reader *r, json view, int pile, int hidden_in_hands) {
    uint8_t discards[IST_PILE_CARDS];
    int count = 0;
    json item = ist_read_array(r, get(view, "discards"));
    for (; item && !r->error; item = ist_json_next(item))
        discards[count++] = take_card(r, item, pile);
    while (count && !r->error)
        discard(r->s, pile, discards[--count]);
    int size = ist_read_int(r, get(view, "size"), 0, IST_PILE_CARDS);
    expect(r, size + hidden_in_hands == r->s->piles[pile].size, IST_BAD_POSITION);
}

void ist_read_track(reader *r, json view, int track) {
    int last = ist_tracks[track].last_price;
    int most = last + 1 - ist_tracks[track].first_prices[r->s->player_count];
    r->s->prices[track] = last + 1 - ist_read_int(r, get(view, "rubies"), 0, most);
    int price = ist_read_int(r, get(view, "price"), 0, last);
    expect(r, price == min(r->s->prices[track], last), IST_BAD_POSITION);
}
