// The Wainwright, the Warehouses, the Post Office, the Caravansary, Fountain and Police Station.

#include "base/base.h"

// The Wainwright

static void offer_extension(const ist_state *s, action_list *legal) {
    if (me(s)->lira >= IST_EXTENSION_PRICE && me(s)->capacity < IST_MAX_CAPACITY)
        add(legal, IST_ACTION_BUY_EXTENSION);
}

static void buy_extension(ist_state *s) {
    me(s)->lira -= IST_EXTENSION_PRICE;
    ist_extend_wheelbarrow(s);
}

void ist_extend_wheelbarrow(ist_state *s) {
    me(s)->capacity++;
    if (me(s)->capacity == IST_MAX_CAPACITY)
        me(s)->rubies++;
}

const rule ist_rule_wainwright = {offer_extension, .run = buy_extension};

// The Warehouses

static void fill_up(ist_state *s, int colour) {
    ist_player *me = me(s);
    fill(me, colour);
    if (has_tile(me, IST_GREEN) && me->lira >= IST_SMALL_PRICE && !has_flag(s, IST_FLAG_UNAIDED))
        push(s, IST_STEP_GREEN_TILE);
}

static void fill_red(ist_state *s) { fill_up(s, IST_RED); }
static void fill_green(ist_state *s) { fill_up(s, IST_GREEN); }
static void fill_yellow(ist_state *s) { fill_up(s, IST_YELLOW); }

const rule ist_rule_fabric_warehouse = {.run = fill_red};
const rule ist_rule_spice_warehouse = {.run = fill_green};
const rule ist_rule_fruit_warehouse = {.run = fill_yellow};

static void offer_green_tile(const ist_state *s, action_list *legal) {
    add_run(legal, IST_ACTION_BUY_RED, IST_COLOURS);
    offer(s, IST_STEP_SKIP, legal);
}

static void buy_good(ist_state *s, int colour) {
    me(s)->lira -= IST_SMALL_PRICE;
    gain(me(s), colour, 1);
}

const rule ist_rule_green_tile = {offer_green_tile, .perform = buy_good};

// The Post Office

static void collect_mail(ist_state *s) {
    receive(me(s), &ist_mail[s->post_office]);
    s->post_office = (s->post_office + 1) % LENGTH(ist_mail);
}

const rule ist_rule_post_office = {.run = collect_mail};

// The Caravansary

enum { FROM_DECK, FROM_DISCARDS };

static void offer_caravansary(const ist_state *s, action_list *legal) {
    add_if(legal, available(s, IST_BONUS_PILE) >= 2, IST_ACTION_TAKE_CARDS);
}

static void take_cards(ist_state *s) {
    push(s, IST_STEP_DISCARD_CARD);
    push_times(s, IST_STEP_TAKE_CARD, 2);
}

static void offer_piles(const ist_state *s, action_list *legal) {
    add(legal, IST_ACTION_FROM_DECK);
    add_if(legal, s->piles[IST_BONUS_PILE].discards, IST_ACTION_FROM_DISCARDS);
}

static void take_card(ist_state *s, int option) {
    if (option == FROM_DECK) {
        draw_cards(s, 1);
    } else {
        int card = pop_discard(s, IST_BONUS_PILE);
        add_card(&me(s)->cards, card);
        add_card(&me(s)->known, card);
    }
}

const rule ist_rule_caravansary = {offer_caravansary, .run = take_cards};
const rule ist_rule_take_card = {offer_piles, .perform = take_card};

// The Fountain gathers all of the player's assistants, or some of them.

enum { GATHER_ALL, GATHER_SOME };

static void offer_fountain(const ist_state *s, action_list *legal) {
    add(legal, IST_ACTION_GATHER_ALL);
    add_if(legal, me(s)->assistants, IST_ACTION_GATHER_SOME);
}

static void use_fountain(ist_state *s, int option) {
    if (option == GATHER_ALL)
        ist_gather_all(s);
    else
        push(s, IST_STEP_GATHER);
}

void ist_gather_all(ist_state *s) {
    me(s)->stack += set_size(me(s)->assistants);
    me(s)->assistants = 0;
}

static void offer_gather(const ist_state *s, action_list *legal) {
    add_each(legal, IST_ACTION_GATHER_1, me(s)->assistants);
    add(legal, IST_ACTION_DONE);
}

static void gather(ist_state *s, int place) {
    recall(me(s), place);
    push(s, IST_STEP_GATHER);
}

const rule ist_rule_fountain = {offer_fountain, .perform = use_fountain};
const rule ist_rule_gather = {offer_gather, .perform = gather};

// The Police Station

static void offer_sends(const ist_state *s, action_list *legal) {
    ist_set barred = only(IST_POLICE_STATION);
    if (s->errand_from)
        barred |= only(IST_FOUNTAIN) | only(s->errand_from);
    if (me(s)->family == IST_POLICE_STATION)
        add_each(legal, IST_ACTION_SEND_1, s->board.places & ~barred);
}

static void send(ist_state *s, int place) {
    ist_begin_action(s, IST_POLICE_STATION);
    ist_send_family(s, place);
}

void ist_send_family(ist_state *s, int place) {
    me(s)->family = s->site = place;
    s->actor = IST_ACTOR_FAMILY;
    push(s, IST_STEP_REMOTE_ACTION);
}

const rule ist_rule_police_station = {.offer = offer_sends};
const rule ist_rule_send = {offer_sends, .perform = send};
