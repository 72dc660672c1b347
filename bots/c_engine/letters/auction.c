// The Auction House: one round of bids for two Bonus cards.

#include "letters/letters.h"

static void hold_auction(ist_state *s) {
    if (me(s)->lira) {
        push(s, IST_STEP_NEXT_BIDDER);
        push(s, IST_STEP_OPENING_BID);
    }
    push(s, IST_STEP_GAIN_GOOD);
}

const rule ist_rule_auction_house = {.run = hold_auction};

static void offer_bids(const ist_state *s, action_list *legal) {
    for (int lira = s->bid + 1; lira <= min(me(s)->lira, IST_HIGHEST_BID); lira++)
        add(legal, IST_ACTION_BID_1 + lira - IST_LOWEST_BID);
}

static void bid(ist_state *s, int option) {
    s->bid = IST_LOWEST_BID + option;
    s->bidder = s->to_move;
}

static void offer_pass_or_bid(const ist_state *s, action_list *legal) {
    add(legal, IST_ACTION_PASS);
    offer_bids(s, legal);
}

const rule ist_rule_opening_bid = {offer_bids, .perform = bid};
const rule ist_rule_pass = {0};
const rule ist_rule_bid = {.offer = offer_pass_or_bid};

static void next_bidder(ist_state *s) {
    s->to_move = next_seat(s);
    push(s, s->to_move == s->active ? IST_STEP_CLOSE_AUCTION : IST_STEP_NEXT_BIDDER);
    if (s->bidder != s->to_move) // the seller bids again only if outbid
        push(s, IST_STEP_BID);
}

static void close_auction(ist_state *s) {
    ist_player *seller = me(s), *winner = &s->players[s->bidder];
    winner->lira -= s->bid;
    if (winner != seller)
        seller->lira += s->bid;
    s->bid = s->bidder = 0;
    ist_draw_into(s, IST_BONUS_PILE, IST_AUCTION_CARDS, &winner->cards);
}

const rule ist_rule_next_bidder = {.run = next_bidder};
const rule ist_rule_close_auction = {.run = close_auction};
