// What Python calls, through ctypes. See ../library.py.

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "pruning.h"
#include "turn.h"

enum { CACHE_LINE = 64 };

// Returns NULL unless the bytes are as many as the weights have.
EXPORTED network *expert_new(const void *bytes, size_t size) {
    size_t room = (sizeof(network) / CACHE_LINE + 1) * CACHE_LINE;
    network *net = size == sizeof(weights) ? aligned_alloc(CACHE_LINE, room) : NULL;
    if (net) {
        memset(net, 0, sizeof *net);
        memcpy(&net->weights, bytes, size);
    }
    return net;
}

EXPORTED void expert_free(network *net) { free(net); }

EXPORTED void expert_evaluate(network *net, const ist_state *s, int viewer, value *out) {
    use_board(net, &s->board);
    *out = static_value(net, s, viewer, (style){.is_racing = true});
}

EXPORTED int expert_sensible_actions(const ist_state *s, uint16_t *actions) {
    return sensible_actions(s, true, actions);
}

EXPORTED void expert_value_actions(network *net, const ist_state *s, int draws, uint64_t seed,
                                   const uint16_t *actions, int count, value *values) {
    use_board(net, &s->board);
    value_actions(net, s, (style){draws, true}, seed, actions, count, values);
}

// Plays the rest of a turn. Returns what the seat expected at its first choice, or a score of NAN.
static value finish_turn(network *net, ist_state *s, int seat, uint64_t seed) {
    value expected = {.score = NAN};
    for (bool is_done = false; !is_done;) {
        value v = {.score = NAN};
        bool is_own = s->to_move == seat;
        int action = best_action(net, s, (style){is_own ? 2 : 1, is_own}, seed, &v);
        if (isnan(expected.score) && s->active == seat && is_own)
            expected = v;
        is_done = take_action(s, action);
    }
    return expected;
}

// Each turn has its own dice and draws, so that rollouts of two actions share their luck.
static uint64_t seed_turn(ist_state *s, uint64_t seed) {
    int is_double = (s->flags & IST_FLAG_DOUBLE_MOVE) != 0;
    uint64_t turn_seed = scramble(seed + 2 * (s->round * IST_MAX_PLAYERS + s->active) + is_double);
    s->chance = (ist_chance){.seed = turn_seed};
    return turn_seed + 1;
}

static float worth(value v, int seat, bool is_chance) { return is_chance ? v.win[seat] : v.score; }

// Takes an action and plays on for some rounds, with every seat choosing by a one-turn search.
// Returns by how much the score turned out better than it looked at the end of this turn. The luck
// of the seat's own rolls and draws is left out: each of its turns counts for what it expected.
// With `is_chance`, it is the seat's chance of first place that is followed, and not its score.
EXPORTED float expert_rollout(network *net, const ist_state *root, int action, int rounds,
                              uint64_t seed, bool is_chance) {
    const style own = {2, true};
    int seat = root->to_move, last_round = root->round + rounds;
    ist_state s = *root;
    use_board(net, &s.board);
    seed = scramble(seed);
    ist_redeal(&s, seat, seed);
    if (!take_action(&s, action))
        finish_turn(net, &s, seat, seed + 1);
    float gain = -worth(static_value(net, &s, seat, own), seat, is_chance);
    while (!ist_is_over(&s)) {
        uint64_t search_seed = seed_turn(&s, seed);
        if (s.active == seat && s.round >= last_round) {
            value v = {.score = NAN};
            while (!take_action(&s, best_action(net, &s, own, search_seed, &v)) && isnan(v.score))
                continue;
            if (!isnan(v.score))
                return gain + worth(v, seat, is_chance);
            break;
        }
        value expected = finish_turn(net, &s, seat, search_seed);
        if (!isnan(expected.score))
            gain += worth(expected, seat, is_chance) -
                    worth(static_value(net, &s, seat, own), seat, is_chance);
    }
    return gain + worth(static_value(net, &s, seat, own), seat, is_chance);
}
