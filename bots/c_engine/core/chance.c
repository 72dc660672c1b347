#include "core/chance.h"

#include "core/types.h"

enum { FACES = 6, UNSCRIPTED = -1 };

// The output function of SplitMix64.
static uint64_t mix(uint64_t word) {
    word = (word ^ word >> 30) * 0xbf58476d1ce4e5b9;
    word = (word ^ word >> 27) * 0x94d049bb133111eb;
    return word ^ word >> 31;
}

void ist_seed(ist_chance *chance, uint64_t seed) { *chance = (ist_chance){.seed = mix(seed)}; }

int ist_below(ist_chance *chance, int stream, int limit) {
    uint64_t counter = (uint64_t)++chance->used[stream] * IST_STREAMS + stream;
    return (int)((mix(chance->seed + counter * 0x9e3779b97f4a7c15) >> 32) * limit >> 32);
}

// Takes that stream's first outcome out of the script.
static int next_scripted(ist_chance *chance, int stream) {
    for (int at = 0; at < chance->scripted; at++) {
        if (chance->script[at].stream == stream) {
            int outcome = chance->script[at].outcome;
            for (chance->scripted--; at < chance->scripted; at++)
                chance->script[at] = chance->script[at + 1];
            return outcome;
        }
    }
    return UNSCRIPTED;
}

int ist_pick(ist_chance *chance, int stream, const uint8_t *items, int count) {
    int random = ist_below(chance, stream, count), wanted = next_scripted(chance, stream);
    for (int at = 0; wanted != UNSCRIPTED && at < count; at++)
        if (items[at] == wanted)
            return at;
    return random;
}

int ist_roll(ist_state *s) {
    int random = ist_below(&s->chance, IST_DICE_STREAM, FACES * FACES);
    int wanted = next_scripted(&s->chance, IST_DICE_STREAM);
    int outcome = wanted == UNSCRIPTED ? random : wanted;
    s->dice[0] = 1 + outcome / FACES;
    s->dice[1] = 1 + outcome % FACES;
    return s->dice[0] + s->dice[1];
}

static bool script(ist_chance *chance, int stream, int outcome) {
    if (chance->scripted == IST_MAX_SCRIPT)
        return false;
    chance->script[chance->scripted].stream = stream;
    chance->script[chance->scripted++].outcome = outcome;
    return true;
}

static bool is_below(int number, int limit) { return 0 <= number && number < limit; }

bool ist_script_roll(ist_state *s, int first, int second) {
    return 1 <= first && first <= FACES && 1 <= second && second <= FACES &&
           script(&s->chance, IST_DICE_STREAM, FACES * (first - 1) + second - 1);
}

bool ist_script_draw(ist_state *s, int pile, int card) {
    return is_below(pile, IST_PILES) && is_below(card, 32) && script(&s->chance, pile, card);
}

bool ist_script_demand(ist_state *s, int market, int tile) {
    return (market == IST_LARGE_MARKET || market == IST_SMALL_MARKET) &&
           is_below(tile, IST_DEMAND_TILES) &&
           script(&s->chance, IST_DEMAND_STREAM + (market == IST_SMALL_MARKET), tile);
}

void ist_clear_script(ist_state *s) { s->chance.scripted = 0; }
