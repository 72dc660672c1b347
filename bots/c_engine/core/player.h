// One player's pieces and possessions.

#ifndef IST_CORE_PLAYER_H
#define IST_CORE_PLAYER_H

#include "core/packed.h"
#include "core/types.h"

static inline int total(const uint8_t goods[IST_COLOURS]) {
    return goods[IST_RED] + goods[IST_GREEN] + goods[IST_YELLOW] + goods[IST_BLUE];
}

static inline bool has_goods(const ist_player *player, const uint8_t cost[IST_COLOURS]) {
    bool enough = true;
    for (int colour = 0; colour < IST_COLOURS; colour++)
        enough &= player->goods[colour] >= cost[colour];
    return enough;
}

static inline void pay_goods(ist_player *player, const uint8_t cost[IST_COLOURS]) {
    for (int colour = 0; colour < IST_COLOURS; colour++)
        player->goods[colour] -= cost[colour];
}

static inline bool has_room(const ist_player *player, int colour) {
    return player->goods[colour] < player->capacity;
}

// Goods above the wheelbarrow's capacity are lost.
static inline void gain(ist_player *player, int colour, int amount) {
    player->goods[colour] = min(player->goods[colour] + amount, player->capacity);
}

static inline void gain_goods(ist_player *player, const uint8_t goods[IST_COLOURS]) {
    for (int colour = 0; colour < IST_COLOURS; colour++)
        gain(player, colour, goods[colour]);
}

static inline void receive(ist_player *player, const gift *given) {
    gain_goods(player, given->goods);
    player->lira += given->lira;
    player->coffee += given->coffee;
}

static inline void fill(ist_player *player, int colour) {
    player->goods[colour] = player->capacity;
}

static inline bool has_tile(const ist_player *player, int colour) {
    return has(player->mosque_tiles, colour);
}

// Returns the assistant on that Place to the stack.
static inline void recall(ist_player *player, int place) {
    player->assistants &= ~only(place);
    player->stack++;
}

static inline void give_up_card(ist_player *player, int card) {
    remove_card(&player->cards, card);
    if (has(kinds(&player->known), card))
        remove_card(&player->known, card);
}

// How many of this player's figures there charge a fee.
static inline int figures_on(const ist_player *player, int place) {
    return (player->merchant == place) + (player->companion == place);
}

#endif
