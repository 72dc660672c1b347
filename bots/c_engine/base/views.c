// The way from the base game's part of a view to a state.

#include "base/base.h"

enum { MOST_RUBIES = 99 };

static void restore_layout(reader *r, json layout) {
    ist_board *board = &r->s->board;
    ist_set missing = variant(r->s)->places;
    int cells = 0;
    for (json row = ist_read_array(r, layout); row; row = ist_json_next(row)) {
        int row_ends = cells + board->columns;
        for (json cell = ist_read_array(r, row); cell && !r->error; cell = ist_json_next(cell)) {
            int place = ist_read_place(r, cell);
            expect(r, has(missing, place), IST_BAD_VIEW);
            missing &= ~only(place);
            if (!r->error)
                board->cells[cells++] = place;
        }
        expect(r, cells == row_ends, IST_BAD_VIEW);
    }
    expect(r, !missing, IST_BAD_VIEW);
    ist_measure_board(board);
}

static int read_step(reader *r, json name) {
    for (int step = 0; step < IST_STEP_COUNT; step++)
        if (ist_json_is(name, ist_steps[step].name) && ist_steps[step].rule != &ist_rule_card)
            return step;
    expect(r, false, IST_BAD_VIEW);
    return 0;
}

// The view has the current step first, and the state has it last.
static void restore_pending(reader *r, json names) {
    uint8_t steps[IST_MAX_PENDING];
    int count = 0;
    json name = ist_read_array(r, names);
    for (; name && count < IST_MAX_PENDING; name = ist_json_next(name))
        steps[count++] = read_step(r, name);
    while (count)
        push(r->s, steps[--count]);
}

static void restore_dice(reader *r, json dice) {
    json die = ist_read_array(r, dice);
    for (int which = 0; which < 2; which++, die = die ? ist_json_next(die) : NULL)
        r->s->dice[which] = ist_read_int(r, die, 1, 6);
    expect(r, !die, IST_BAD_VIEW);
}

static void restore_turn(reader *r, json turn) {
    ist_state *s = r->s;
    json field;
    s->active = ist_read_seat(r, get(turn, "seat"));
    s->phase = ist_read_name(r, get(turn, "phase"), ist_phase_names, LENGTH(ist_phase_names));
    s->flags = ist_read_names(r, get(turn, "flags"), ist_flag_names, LENGTH(ist_flag_names));
    restore_pending(r, get(turn, "pending"));
    if ((field = get(turn, "site")))
        s->site = ist_read_place(r, field);
    if ((field = get(turn, "actor")))
        s->actor = ist_read_name(r, field, ist_actor_names, LENGTH(ist_actor_names));
    if ((field = get(turn, "dice")))
        restore_dice(r, field);
    if ((field = get(turn, "call")))
        s->call = ist_read_int(r, field, IST_LOWEST_CALL, IST_HIGHEST_CALL);
    if ((field = get(turn, "errand_from")))
        s->errand_from = ist_read_place(r, field);
    if ((field = get(turn, "capped")))
        s->capped = ist_read_bool(r, field);
    bool needs_site = IST_PHASE_ASSISTANT <= s->phase && s->phase <= IST_PHASE_ACT;
    expect(r, s->site || !needs_site || s->actor == IST_ACTOR_FAMILY, IST_BAD_POSITION);
    expect(r, in_play(s, IST_LETTERS) || !has_flag(s, IST_FLAG_COMPANION_TURN), IST_BAD_POSITION);
}

static void restore_player(reader *r, ist_player *player, json view) {
    player->merchant = ist_read_place(r, get(view, "merchant"));
    player->family = ist_read_place(r, get(view, "family"));
    player->stack = ist_read_int(r, get(view, "stack"), 0, IST_START_STACK + 1);
    player->assistants = ist_read_numbers(r, get(view, "assistants"), variant(r->s)->places);
    player->lira = ist_read_int(r, get(view, "lira"), 0, MOST_HELD);
    player->rubies = ist_read_int(r, get(view, "rubies"), 0, MOST_RUBIES);
    player->capacity = ist_read_int(r, get(view, "capacity"), IST_START_CAPACITY, IST_MAX_CAPACITY);
    json goods = get(view, "goods");
    for (int colour = 0; colour < IST_COLOURS; colour++)
        player->goods[colour] =
            ist_read_int(r, get(goods, ist_colour_names[colour]), 0, player->capacity);
    player->mosque_tiles =
        ist_read_names(r, get(view, "mosque_tiles"), ist_colour_names, IST_COLOURS);
    int assistants = player->stack + set_size(player->assistants);
    expect(r, assistants == IST_START_STACK + has_tile(player, IST_BLUE), IST_BAD_POSITION);
}

// Takes the cards that the view shows of a hand. `whole` is the hand, if it shows that.
static void restore_hand(reader *r, ist_player *player, json view, json whole) {
    json known = get(view, "known_cards");
    if (known)
        ist_read_hand(r, known, IST_BONUS_PILE, &player->known);
    if (!whole || r->error) {
        player->cards = player->known;
        return;
    }
    for (int card = 0; card < IST_CARD_KINDS; card++) // the known cards are listed twice
        for (int copy = 0; copy < copies(&player->known, card); copy++)
            put_face_down(r->s, IST_BONUS_PILE, card);
    ist_read_hand(r, whole, IST_BONUS_PILE, &player->cards);
    for (int card = 0; card < IST_CARD_KINDS; card++)
        expect(r, copies(&player->known, card) <= copies(&player->cards, card), IST_BAD_POSITION);
}

void ist_fill_hand(ist_state *s, ist_player *player, int cards) {
    for (int missing = cards - hand_size(&player->cards); missing > 0; missing--)
        add_card(&player->cards, ist_deal(s, IST_BONUS_PILE));
}

static void restore_players(reader *r, json view) {
    ist_state *s = r->s;
    int cards[IST_MAX_PLAYERS] = {0}, hidden = 0, seat = 0;
    json seen = ist_read_array(r, get(view, "players"));
    for (; seen && seat < s->player_count; seen = ist_json_next(seen), seat++) {
        ist_player *player = &s->players[seat];
        bool is_shown = r->shows_hands || seat == r->seat;
        json hand = is_shown ? get(r->shows_hands ? seen : view, "hand") : NULL;
        expect(r, hand || !is_shown, IST_BAD_VIEW);
        restore_player(r, player, seen);
        restore_hand(r, player, seen, hand);
        cards[seat] = ist_read_int(r, get(seen, "cards"), 0, IST_PILE_CARDS);
        int unseen = cards[seat] - hand_size(&player->cards);
        expect(r, is_shown ? unseen == 0 : unseen >= 0, IST_BAD_POSITION);
        hidden += unseen;
    }
    expect(r, !seen && seat == s->player_count, IST_BAD_VIEW);
    ist_read_pile(r, get(view, "bonus_pile"), IST_BONUS_PILE, hidden);
    for (seat = 0; !r->error && seat < s->player_count; seat++)
        ist_fill_hand(s, &s->players[seat], cards[seat]);
}

static void restore_neutrals(reader *r, json places) {
    int count = 0;
    json place = places ? ist_read_array(r, places) : NULL;
    for (; place && count < IST_MAX_NEUTRALS; place = ist_json_next(place))
        r->s->neutrals[count++] = ist_read_place(r, place);
    bool has_neutrals = ist_neutral_merchants[r->s->player_count][0];
    expect(r, !place && count == (has_neutrals ? IST_MAX_NEUTRALS : 0), IST_BAD_VIEW);
}

// The unseen tiles, which are null in the view, lie just below the top one.
static void restore_demand(reader *r, json tiles, int market) {
    ist_demand *demand = &r->s->demand[market];
    ist_set unseen = only(IST_DEMAND_TILES) - 1, blanks = 0;
    int depth = 0;
    json tile = ist_read_array(r, tiles);
    for (; tile && depth < IST_DEMAND_TILES; tile = ist_json_next(tile), depth++) {
        if (is_null(tile)) {
            blanks |= only(depth);
        } else {
            demand->tiles[depth] =
                ist_read_name(r, tile, ist_demand_names[market], IST_DEMAND_TILES);
            unseen &= ~only(demand->tiles[depth]);
        }
    }
    expect(r, !tile && depth == IST_DEMAND_TILES, IST_BAD_VIEW);
    expect(r, blanks == only(set_size(unseen) + 1) - 2, IST_BAD_POSITION);
    demand->seen = IST_DEMAND_TILES - set_size(unseen);
    while (unseen && !r->error)
        demand->tiles[pop_lowest(&blanks)] = pop_lowest(&unseen);
}

void ist_base_restore(reader *r, json view) {
    ist_state *s = r->s;
    r->seat = r->shows_hands ? 0 : ist_read_seat(r, get(view, "seat"));
    s->to_move = ist_read_seat(r, get(view, "to_move"));
    s->round = ist_read_int(r, get(view, "round"), 1, s->max_rounds);
    restore_layout(r, get(view, "layout"));
    restore_turn(r, get(view, "turn"));
    restore_players(r, view);
    s->traders[IST_GOVERNOR] = ist_read_trader(r, get(view, "governor"));
    s->traders[IST_SMUGGLER] = ist_read_trader(r, get(view, "smuggler"));
    restore_neutrals(r, get(view, "neutral_merchants"));
    if (!in_play(s, IST_PEGASUS))
        s->post_office = ist_read_int(r, get(view, "post_office"), 0, LENGTH(ist_mail) - 1);
    restore_demand(r, get(view, "large_market"), LARGE);
    restore_demand(r, get(view, "small_market"), SMALL);
    ist_read_track(r, get(view, "sultan"), IST_SULTAN_TRACK);
    ist_read_track(r, get(view, "dealer"), IST_DEALER_TRACK);
}
