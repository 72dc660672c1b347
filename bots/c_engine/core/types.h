// The shapes that the rules are written in, and the rows of the generated tables.

#ifndef IST_CORE_TYPES_H
#define IST_CORE_TYPES_H

#include "istanbul.h"

#define LENGTH(array) ((int)(sizeof(array) / sizeof *(array)))

typedef struct {
    uint16_t *actions;
    int count;
} action_list;

// A step is one point of an unfinished action: it offers actions, or runs by itself. It may also
// own a run of actions, and say what they do. Its rule is `ist_rule_` and the step's name.
typedef struct {
    void (*offer)(const ist_state *s, action_list *legal); // if NULL, all of its own are legal
    void (*run)(ist_state *s);                             // its one action, or an automatic step
    void (*perform)(ist_state *s, int option);             // one of several actions
} rule;

typedef struct {
    const char *name;
    const rule *rule;
    uint16_t first, options; // its actions
    uint8_t first_option;    // what `perform` gets for the first: 0, or 1 if options are Places
    bool automatic;
    // If its actions are a Place's:
    uint8_t place;
    bool is_free;  // it needs no assistant and has no fee
    uint8_t entry; // a step that replaces the assistant step, or 0
} step_info;

// What a set of expansions fixes.
typedef struct {
    uint8_t rows, columns;
    ist_set places;
    uint8_t place_steps[IST_MAX_PLACES + 1];
    ist_set cards;
    uint8_t tracks;
    uint8_t ruby_targets[IST_MAX_PLAYERS + 1];
    bool spare_rubies; // an empty track still sells
} variant_info;

// A row of Rubies whose price rises by one with each that is taken.
typedef struct {
    uint8_t place;
    uint8_t last_price;
    uint8_t first_prices[IST_MAX_PLAYERS + 1];
} track_info;

// What a Kiosk tile or a Bonus card of Letters & Seals does. Costs come first.
typedef struct {
    uint8_t pay_lira, pay_goods, pay_letters;
    uint8_t lira, goods[IST_COLOURS];
    uint8_t any_goods, plain_goods, mixed_pairs; // of the player's choice; a plain one is not blue
    uint8_t cards, letters;                      // drawn
    uint8_t deliveries, assistants;              // own Letters delivered, and assistants returned
} effect;

typedef struct {
    uint8_t expansion; // 0 for the base game
    uint8_t repeats;   // the Place whose action it takes again, or 0
    effect effect;
} card_info;

typedef struct {
    uint8_t goods[IST_COLOURS];
    uint8_t lira, coffee;
} gift;

typedef struct {
    uint8_t pay[IST_COLOURS];
    gift gain;
} exchange;

typedef struct {
    uint8_t delivered, undelivered;
} seal_payment;

#endif
