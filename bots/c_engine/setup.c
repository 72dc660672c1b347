// Deals a new game, or builds a state from a view.

#include "setup.h"

#include "expansions.h"
#include "pegasus/pegasus.h"

_Static_assert(sizeof(ist_state) <= 1024, "bindings reserve 1 KB for a state");

enum { USUAL_ROUNDS = 100, MOST_ROUNDS = 100000, LONGEST_VIEWED_STACK = IST_MAX_PENDING - 8 };

// The parts that follow from the settings: full piles, and an empty board.
static void open_boxes(ist_state *s, uint64_t seed) {
    ist_seed(&s->chance, seed);
    s->ruby_target = variant(s)->ruby_targets[s->player_count];
    s->board.rows = variant(s)->rows;
    s->board.columns = variant(s)->columns;
    ist_new_pile(s, IST_BONUS_PILE, s->letters_only ? ist_letters_only_cards : variant(s)->cards);
    if (in_play(s, IST_MOCHA))
        ist_new_pile(s, IST_GUILD_PILE, UINT32_MAX);
    if (in_play(s, IST_LETTERS)) {
        ist_new_pile(s, IST_LETTER_PILE, UINT32_MAX);
        ist_new_pile(s, IST_KIOSK_PILE, UINT32_MAX);
    }
}

int ist_new(ist_state *s, int players, unsigned expansions, uint64_t seed) {
    if (!s || players < IST_MIN_PLAYERS || players > IST_MAX_PLAYERS ||
        expansions >= (unsigned)LENGTH(ist_variants))
        return IST_BAD_ARGUMENT;
    *s = (ist_state){
        .player_count = players, .expansions = expansions, .round = 1, .max_rounds = USUAL_ROUNDS};
    open_boxes(s, seed);
    ist_lay_out(s);
    ist_base_set_up(s);
    if (in_play(s, IST_MOCHA))
        ist_mocha_set_up(s);
    if (in_play(s, IST_LETTERS))
        ist_letters_set_up(s);
    if (in_play(s, IST_PEGASUS))
        ist_pegasus_set_up(s);
    ist_begin_turn(s);
    return IST_OK;
}

static bool read_settings(ist_state *s, json game) {
    reader r = {.s = s};
    json cards = get(game, "bonus_cards");
    s->player_count = ist_read_int(&r, get(game, "players"), IST_MIN_PLAYERS, IST_MAX_PLAYERS);
    s->expansions = ist_read_names(&r, get(game, "expansions"), ist_expansion_names,
                                   LENGTH(ist_expansion_names));
    s->max_rounds = ist_read_int(&r, get(game, "max_rounds"), 1, MOST_ROUNDS);
    s->letters_only = ist_json_is(cards, "letters-only");
    if (s->letters_only)
        return !r.error && in_play(s, IST_LETTERS) && !in_play(s, IST_MOCHA);
    return !r.error && (!cards || ist_json_is(cards, "mixed"));
}

// Whether the unfinished action can be finished. A view could list steps that make no sense.
static bool can_go_on(const ist_state *s) {
    if (ist_is_over(s))
        return !s->pending_count;
    ist_state trial = *s;
    uint16_t legal[IST_MAX_LEGAL];
    while (trial.pending_count && ist_offers_any(&trial, current_step(&trial))) {
        ist_legal(&trial, legal);
        ist_apply(&trial, legal[0]);
    }
    return s->pending_count <= LONGEST_VIEWED_STACK &&
           (ist_is_over(&trial) || ist_offers_any(&trial, current_step(&trial)));
}

static int restore(ist_state *out, json game, json view, uint64_t seed, bool shows_hands) {
    ist_state s = {0};
    if (!read_settings(&s, game))
        return IST_BAD_START;
    open_boxes(&s, seed);
    reader r = {.s = &s, .shows_hands = shows_hands};
    ist_base_restore(&r, view);
    expect(&r, in_play(&s, IST_MOCHA) == !!get(view, "mocha"), IST_BAD_VIEW);
    expect(&r, in_play(&s, IST_LETTERS) == !!get(view, "letters"), IST_BAD_VIEW);
    if (!r.error && in_play(&s, IST_MOCHA))
        ist_mocha_restore(&r, view);
    if (!r.error && in_play(&s, IST_LETTERS))
        ist_letters_restore(&r, view);
    if (!r.error && in_play(&s, IST_PEGASUS))
        ist_pegasus_restore(&r, view);
    if (r.error)
        return r.error;
    if (!can_go_on(&s))
        return IST_BAD_POSITION;
    *out = s;
    return IST_OK;
}

int ist_from_position(ist_state *s, json game, json position, uint64_t seed) {
    return restore(s, game, position, seed, true);
}

int ist_from_request(ist_state *s, const char *start_line, const char *act_line, uint64_t seed) {
    if (!s || !start_line || !act_line)
        return IST_BAD_ARGUMENT;
    json start = ist_json_parse(start_line), act = ist_json_parse(act_line);
    if (!start || !act)
        return IST_BAD_JSON;
    return restore(s, get(start, "game"), get(act, "view"), seed, false);
}

bool ist_same_rules(const char *start_line) {
    return start_line && ist_json_is(get(ist_json_parse(start_line), "rules"), IST_RULES_VERSION);
}

const char *ist_error_text(int error) {
    switch (error) {
    case IST_OK: return "no error";
    case IST_BAD_ARGUMENT: return "an argument is NULL or out of range";
    case IST_BAD_JSON: return "a line is not a JSON object";
    case IST_BAD_START: return "the start message's `game` is missing, or is no game of Istanbul";
    case IST_BAD_VIEW: return "a field of the view is missing, of the wrong type or out of range";
    case IST_BAD_POSITION: return "the view's fields contradict each other";
    default: return "no such error code";
    }
}
