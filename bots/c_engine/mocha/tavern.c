// The Tavern: the Barrier, the two Tavern tiles, and a Ruby for Baksheesh.

#include "mocha/mocha.h"

static int tile_of(int choice) {
    return choice == MOVEMENT_TILE ? IST_MOVEMENT_TILE : IST_ENCOUNTER_TILE;
}

int ist_tavern_tile_price(const ist_state *s, int tile) {
    if (!in_play(s, IST_MOCHA) || tile < 0 || tile >= IST_TAVERN_TILES)
        return 0;
    int taken = 0;
    for (int seat = 0; seat < s->player_count; seat++)
        taken += has(s->players[seat].tavern_tiles, tile);
    return ist_tavern_tile_prices[taken];
}

static int price(const ist_state *s, int choice) {
    if (choice == BARRIER)
        return IST_BARRIER_PRICE;
    return choice == RUBY ? IST_TAVERN_RUBY_PRICE : ist_tavern_tile_price(s, tile_of(choice));
}

bool ist_can_choose(const ist_state *s, int choice, int discount) {
    int coffee = price(s, choice);
    if (me(s)->coffee < coffee - discount)
        return false;
    if (choice == RUBY)
        return has_goods(me(s), ist_baksheesh_goods[s->baksheesh]) &&
               ist_offers_any(s, IST_STEP_BAKSHEESH_RUBY);
    return choice == BARRIER || (coffee > 0 && !has(me(s)->tavern_tiles, tile_of(choice)));
}

static void offer_tavern(const ist_state *s, action_list *legal) {
    for (int choice = 0; choice < TAVERN_CHOICES; choice++)
        if (ist_can_choose(s, choice, has_flag(s, IST_FLAG_TAVERN_DISCOUNT)))
            add(legal, IST_ACTION_TAVERN_BARRIER + choice);
}

static void use_tavern(ist_state *s, int choice) {
    ist_player *me = me(s);
    me->coffee -= price(s, choice);
    if (has_flag(s, IST_FLAG_TAVERN_DISCOUNT)) {
        me->coffee++;
        s->flags = (s->flags & ~IST_FLAG_TAVERN_DISCOUNT) | discounted(choice);
    }
    if (choice == BARRIER) {
        push(s, IST_STEP_PLACE_BARRIER);
    } else if (choice == RUBY) {
        pay_goods(me, ist_baksheesh_goods[s->baksheesh]);
        s->baksheesh = 1 - s->baksheesh;
        push(s, IST_STEP_BAKSHEESH_RUBY);
    } else {
        me->tavern_tiles |= only(tile_of(choice));
    }
}

const rule ist_rule_tavern = {offer_tavern, .perform = use_tavern};

static void offer_rubies(const ist_state *s, action_list *legal) {
    ist_offer_any_track(s, legal, IST_ACTION_BAKSHEESH_RUBY_FROM_SULTAN);
}

const rule ist_rule_baksheesh_ruby = {offer_rubies, .perform = take_ruby};

// The Barrier. Any two Places can be neighbours in some layout, so every pair has an action.

static int pair_option(int low, int high) {
    int earlier_pairs = (low - 1) * IST_MAX_PLACES - (low - 1) * low / 2;
    return earlier_pairs + high - low - 1;
}

static void offer_edges(const ist_state *s, action_list *legal) {
    for (ist_set higher = s->board.places; higher;) {
        int low = pop_lowest(&higher);
        for (ist_set next_to = ring(&s->board, low, 1, 1) & higher; next_to;)
            add(legal, IST_ACTION_BLOCK_1_2 + pair_option(low, pop_lowest(&next_to)));
    }
}

static void place_barrier(ist_state *s, int option) {
    s->barrier = only(ist_barrier_pairs[option][0]) | only(ist_barrier_pairs[option][1]);
    s->barrier_holder = s->to_move;
    push(s, IST_STEP_REMOTE_ACTION);
    push(s, IST_STEP_BARRIER_SIDE);
}

static void offer_sides(const ist_state *s, action_list *legal) {
    add_each(legal, IST_ACTION_USE_1, s->barrier);
}

// Picks the Place for an action that no figure goes to.
static void use_place(ist_state *s, int place) {
    s->site = place;
    s->actor = IST_ACTOR_NOBODY;
}

const rule ist_rule_place_barrier = {offer_edges, .perform = place_barrier};
const rule ist_rule_barrier_side = {offer_sides, .perform = use_place};

// The Movement tile

void ist_offer_straight_moves(const ist_state *s, action_list *legal) {
    int origin = me(s)->merchant;
    ist_set straight = ist_in_line(&s->board, origin) & ~blocked_from(s, origin);
    add_each(legal, IST_ACTION_MOVE_1, straight & ~reach(s, origin, 1, 2));
}
