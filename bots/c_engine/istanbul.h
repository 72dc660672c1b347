// The rules of Istanbul and its expansions, for bots that search. This is the one header to
// include.
//
// Build every .c file in and below this folder with `cc -std=c11 -O2 -I THIS_FOLDER`. The engine
// allocates nothing, does no I/O and has no mutable global, so threads can share it.
//
//     ist_state s;
//     uint16_t legal[IST_MAX_LEGAL];
//     ist_new(&s, 2, IST_MOCHA | IST_LETTERS, 7);
//     while (!ist_is_over(&s))
//         ist_apply(&s, legal[rand() % ist_legal(&s, legal)]);

#ifndef ISTANBUL_H
#define ISTANBUL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "constants.h" // IST_RULES_VERSION; the numbers of Places, cards and actions; the prices

#ifdef __cplusplus
extern "C" {
#endif

enum {
    IST_MAX_LEGAL = 128,
    IST_MAX_PENDING = 24,
    IST_MAX_SCRIPT = 12,
    IST_MAX_SIDE = 5, // of the board
};

enum { IST_BONUS_PILE, IST_GUILD_PILE, IST_LETTER_PILE, IST_KIOSK_PILE, IST_PILES };
enum { IST_GOVERNOR, IST_SMUGGLER, IST_COFFEE_TRADER, IST_COURIER, IST_TRADERS };
enum { IST_SULTAN_TRACK, IST_DEALER_TRACK, IST_COFFEE_TRACK, IST_TRACKS };
enum { IST_MOVEMENT_TILE, IST_ENCOUNTER_TILE, IST_TAVERN_TILES };
enum { IST_ASIDE = 0, IST_IN_SUPPLY = -1 }; // a Companion that is not on a Place

// The state. Read any field. To change one is to set up a position that nothing checks.

// A set of numbers below 32, such as Places: `set >> n & 1` says whether it holds n.
typedef uint32_t ist_set;

// Some cards, Letters or tiles. Read them with ist_count, ist_size and ist_kinds.
typedef struct {
    ist_set ones, twos, fours; // the binary digits of each kind's count
} ist_hand;

typedef struct {
    int32_t lira;
    int32_t coffee;
    ist_set assistants; // the Places where one lies
    ist_set guild_cards;
    ist_hand cards;     // Bonus cards, by IST_CARD_...
    ist_hand known;     // those of them that everyone saw taken
    ist_hand letters;   // undelivered, by the Place that each names
    ist_hand delivered; // likewise
    uint8_t goods[IST_COLOURS];
    uint8_t merchant; // a Place
    uint8_t family;   // a Place
    int8_t companion; // a Place, IST_ASIDE or IST_IN_SUPPLY
    uint8_t stack;    // assistants under the merchant
    uint8_t capacity;
    uint8_t rubies;
    uint8_t mosque_tiles; // a set of colours
    uint8_t tavern_tiles; // a set of IST_MOVEMENT_TILE and IST_ENCOUNTER_TILE
    bool society_paid;    // has collected the Secret Society's Lira
} ist_player;

typedef struct {
    ist_set places;
    uint8_t rows, columns;
    uint8_t cells[IST_MAX_PLACES];                               // the Places, row by row
    uint8_t row[IST_MAX_PLACES + 1], column[IST_MAX_PLACES + 1]; // by Place
    ist_set before_diagonal[2][2 * IST_MAX_SIDE];                // see core/board.h
} ist_board;

// A face-down pile has no order: a draw picks from it at random. See also ist_discard.
typedef struct {
    uint8_t size;
    uint8_t discards;
} ist_pile;

// A Market's stack. The top tile has been seen, and so have `seen - 1` at the bottom.
typedef struct {
    uint8_t tiles[IST_DEMAND_TILES]; // top first, as indexes of the Market's ist_demand_goods
    uint8_t seen;
} ist_demand;

// Each pile, each Market and the dice have a stream of their own.
enum { IST_DEMAND_STREAM = IST_PILES, IST_DICE_STREAM = IST_DEMAND_STREAM + 2, IST_STREAMS };

typedef struct {
    uint64_t seed;
    uint32_t used[IST_STREAMS]; // outcomes so far: compare two states to see what an action needed
    uint8_t scripted;
    struct {
        uint8_t stream, outcome;
    } script[IST_MAX_SCRIPT];
} ist_chance;

// It holds no pointer, so `=` copies it. A copy has the same dice and draws to come.
typedef struct ist_state {
    ist_player players[IST_MAX_PLAYERS];
    uint8_t player_count;
    uint8_t expansions;
    uint8_t ruby_target;
    bool letters_only; // the Bonus cards are only those of Letters & Seals
    int32_t round;
    int32_t max_rounds;
    // The turn
    uint32_t flags;  // a sum of IST_FLAG_...
    uint8_t active;  // whose turn it is
    uint8_t to_move; // who decides now; another seat in a Kiosk pick or an auction
    uint8_t phase;   // IST_PHASE_...
    uint8_t site;    // the Place whose action is on offer or may be repeated, or 0
    uint8_t actor;   // who takes that action: IST_ACTOR_...
    uint8_t dice[2]; // the turn's latest roll, or zeros
    uint8_t call;    // at the Tea House, or 0
    bool capped;     // the game is over because it ran out of rounds
    uint8_t pending_count;
    uint8_t pending[IST_MAX_PENDING]; // the IST_STEP_... still to come; the last is the current one
    // The board
    uint8_t traders[IST_TRADERS];       // their Places, or 0
    uint8_t prices[IST_TRACKS];         // the next price on each; past the last if it is empty
    uint8_t neutrals[IST_MAX_NEUTRALS]; // their Places, ascending, or zeros
    uint8_t post_office;                // which of its lots is next
    uint8_t depot;                      // the set of covered faces
    ist_demand demand[2];               // the Large Market's, and the Small Market's
    ist_pile piles[IST_PILES];
    uint8_t pile_cards[IST_PILE_CARDS]; // see core/piles.h
    ist_board board;
    // Mocha & Baksheesh
    ist_set barrier; // the two Places beside it
    uint8_t barrier_holder;
    uint8_t guild_card; // the one being carried out, or 0
    uint8_t baksheesh;  // an index of ist_baksheesh_goods
    // Letters & Seals
    uint8_t bid, bidder;
    uint8_t spare_rubies_taken;
    ist_hand kiosk_offer; // by IST_TILE_...
    // The Kebab Shop
    uint8_t errand_from; // where this turn's errand to the Police Station began, or 0
    ist_chance chance;
} ist_state;

// A shared library that is built with -fvisibility=hidden exports only the functions below.
#ifdef __GNUC__
#pragma GCC visibility push(default)
#endif

// Making a state. Both return IST_OK, or an error code and leave `s` as it was.

enum {
    IST_OK,
    IST_BAD_ARGUMENT,
    IST_BAD_JSON,
    IST_BAD_START,
    IST_BAD_VIEW,
    IST_BAD_POSITION,
};

// A game of up to 100 rounds on a random layout. `expansions` is a sum of IST_MOCHA, IST_LETTERS,
// IST_PEGASUS and IST_KEBAB. A seed does not give the deal that it gives in the Python engine.
int ist_new(ist_state *s, int players, unsigned expansions, uint64_t seed);

// The position of an `act` request, in the game that the `start` message began. Both are the
// protocol's lines of JSON. All that the view hides is dealt from `seed`.
int ist_from_request(ist_state *s, const char *start_line, const char *act_line, uint64_t seed);

const char *ist_error_text(int error);

// Whether a `start` message names IST_RULES_VERSION. If not, trust only the request's `legal`.
bool ist_same_rules(const char *start_line);

// Playing

// Returns the count. The order is the protocol's. There are none only when the game is over.
int ist_legal(const ist_state *s, uint16_t out[IST_MAX_LEGAL]);
void ist_apply(ist_state *s, int action); // the action must be legal
bool ist_is_over(const ist_state *s);
int ist_to_move(const ist_state *s);
void ist_ranks(const ist_state *s, int out[IST_MAX_PLAYERS]); // 1 plus the seats ahead; no seat: 0

const char *ist_action_name(int action);    // NULL if there is no such action
int ist_action_from_name(const char *name); // -1 if there is no such action

// Searching

// Deals anew, from `seed`, all that a seat cannot see: hands, piles, Demand tiles and the dice.
void ist_redeal(ist_state *s, int seat, uint64_t seed);

// Drops what is left of the current turn. The rules have no such move.
void ist_skip_turn(ist_state *s);

// Each queues one outcome, which is used in place of the next random one of its kind. A card or
// tile that is not face down by then is passed over. They return false, and queue nothing, if an
// argument is out of range or IST_MAX_SCRIPT outcomes are waiting.
bool ist_script_roll(ist_state *s, int first, int second);
bool ist_script_draw(ist_state *s, int pile, int card);
bool ist_script_demand(ist_state *s, int market,
                       int tile); // the next tile that is first seen there
void ist_clear_script(ist_state *s);

// Reading. `place` and `market` are Places' numbers.

int ist_count(const ist_hand *hand, int kind);
int ist_size(const ist_hand *hand);
ist_set ist_kinds(const ist_hand *hand);

int ist_distance(const ist_state *s, int one, int other); // ignores the Barrier; -1 off the board
int ist_discard(const ist_state *s, int pile, int depth); // from 0, the top; -1 past the last

// In goods, Lira or coffee, at Place 13, 16 or 20. It is 0 where no Ruby is for sale.
int ist_ruby_price(const ist_state *s, int place);
int ist_rubies_left(const ist_state *s, int place);

// The goods of a colour that a Place shows: a Market, a Mosque, the Sultan or the Tavern.
int ist_wanted(const ist_state *s, int place, int colour);

int ist_tavern_tile_price(const ist_state *s, int tile); // in coffee; 0 if none is left
int ist_society_lira(const ist_state *s);                // for the next first-time buyer

size_t ist_state_size(void); // for bindings, which cannot ask sizeof

#ifdef __GNUC__
#pragma GCC visibility pop
#endif

#ifdef __cplusplus
}
#endif

#endif
