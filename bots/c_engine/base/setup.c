// How the base box is set up.

#include "base/base.h"

void ist_base_set_up(ist_state *s) {
    for (int track = 0; track < variant(s)->tracks; track++)
        s->prices[track] = ist_tracks[track].first_prices[s->player_count];
    ist_set_up_markets(s);
    s->traders[IST_GOVERNOR] = ist_roll(s);
    s->traders[IST_SMUGGLER] = ist_roll(s);
    for (int neutral = 0; neutral < IST_MAX_NEUTRALS; neutral++)
        s->neutrals[neutral] = ist_neutral_merchants[s->player_count][neutral];
    for (int seat = 0; seat < s->player_count; seat++) {
        ist_player *player = &s->players[seat];
        player->merchant = IST_FOUNTAIN;
        player->stack = IST_START_STACK;
        player->family = IST_POLICE_STATION;
        player->capacity = IST_START_CAPACITY;
        player->lira = IST_START_LIRA + seat;
        ist_draw_into(s, IST_BONUS_PILE, 1, &player->cards);
    }
}
