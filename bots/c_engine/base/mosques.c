// The two Mosques, and the yellow tile. The green and red tiles sit beside the Places they aid.

#include "base/base.h"

int ist_top_tile(const ist_state *s, int colour) {
    int taken = 0;
    for (int seat = 0; seat < s->player_count; seat++)
        taken += has_tile(&s->players[seat], colour);
    return ist_mosque_stacks[s->player_count][taken];
}

// A Mosque has this colour, and the next.
static int first_colour(int mosque) { return mosque == IST_SMALL_MOSQUE ? IST_RED : IST_YELLOW; }

void ist_offer_tiles(const ist_state *s, action_list *legal, int mosque, bool must_hold_shown) {
    for (int option = 0; option < 2; option++) {
        int colour = first_colour(mosque) + option, held = me(s)->goods[colour];
        if (held && !has_tile(me(s), colour)) {
            int shown = ist_top_tile(s, colour);
            add_if(legal, shown && (held >= shown || !must_hold_shown),
                   ist_steps[place_step(s, mosque)].first + option);
        }
    }
}

static void take_tile(ist_state *s, int mosque, int option) {
    ist_player *me = me(s);
    int first = first_colour(mosque), colour = first + option;
    me->goods[colour]--;
    me->mosque_tiles |= only(colour);
    if (colour == IST_BLUE)
        me->stack++;
    if (has_tile(me, first) && has_tile(me, first + 1))
        me->rubies++;
}

static void offer_small(const ist_state *s, action_list *legal) {
    ist_offer_tiles(s, legal, IST_SMALL_MOSQUE, true);
}

static void offer_great(const ist_state *s, action_list *legal) {
    ist_offer_tiles(s, legal, IST_GREAT_MOSQUE, true);
}

static void take_small(ist_state *s, int option) { take_tile(s, IST_SMALL_MOSQUE, option); }
static void take_great(ist_state *s, int option) { take_tile(s, IST_GREAT_MOSQUE, option); }

const rule ist_rule_small_mosque = {offer_small, .perform = take_small};
const rule ist_rule_great_mosque = {offer_great, .perform = take_great};

static void use_yellow_tile(ist_state *s) {
    me(s)->lira -= IST_SMALL_PRICE;
    s->flags |= IST_FLAG_USED_YELLOW_TILE;
    push(s, IST_STEP_RETURN_ASSISTANT);
}

const rule ist_rule_yellow_tile = {offer_yellow_tile, .run = use_yellow_tile};
