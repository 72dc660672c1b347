// Plays training games, and writes what the two networks learn from.

#include <string.h>

#include "turn.h"

enum { MOST_ROUNDS = 40, MOST_SAMPLES = 1024, NO_TARGET = UINT8_MAX };

typedef struct {
    uint8_t inputs[INPUTS];
    float targets[PACE_OUTPUTS];
} pace_sample;

typedef struct {
    float inputs[IST_MAX_PLAYERS][RACE_INPUTS];
    float win[IST_MAX_PLAYERS]; // -1 where there is no seat
} race_sample;

typedef struct {
    int players, expansions;
    int head_start; // up to this many random gifts for each player
    int is_racing;
    float lambda;
    int pace_samples, race_samples, rounds; // results
} lesson;

// A pace sample, whose target is found when the game has ended.
typedef struct {
    int seat;
    int next_round; // the next in which it plays
    float finish;   // as estimated after the seat's own turn; 0 at other moments
} moment;

typedef struct {
    network *net;
    lesson *plan;
    ist_state s;
    uint64_t random;
    int finished_in[IST_MAX_PLAYERS];
    moment moments[MOST_SAMPLES];
    pace_sample *paces;
    race_sample *races;
} game;

static int below(game *g, int limit) { return scramble(++g->random) % limit; }

// Random gifts let an untrained network reach the target, and show a trained one the worth of
// things that it would not choose.
static void give_gift(game *g, ist_player *player) {
    int colour = below(g, IST_COLOURS);
    switch (below(g, 8)) {
    case 0: player->lira += below(g, 16); break;
    case 1: player->goods[colour] = player->capacity; break;
    case 2: player->capacity += player->capacity < IST_MAX_CAPACITY - 1; break;
    case 3: player->rubies += player->rubies < ruby_target(&g->s) - 1; break;
    case 4:
        if (!has(player->mosque_tiles, colour) && !has(player->mosque_tiles, colour ^ 1)) {
            player->mosque_tiles |= only(colour);
            player->stack += colour == IST_BLUE;
        }
        break;
    case 5:
        if (g->s.expansions & IST_MOCHA)
            player->coffee += below(g, 6);
        break;
    case 6:
        if (g->s.expansions & IST_MOCHA && player != g->s.players + IST_MAX_PLAYERS - 1)
            player->tavern_tiles |= only(colour % IST_TAVERN_TILES);
        break;
    default:
        if (g->s.expansions & IST_LETTERS)
            player->companion = IST_IN_SUPPLY;
    }
}

static void record_pace(game *g, int seat, int viewer, bool ends_own_turn) {
    if (g->finished_in[seat] || g->plan->pace_samples == MOST_SAMPLES)
        return;
    situation situations[IST_MAX_PLAYERS];
    int index = g->plan->pace_samples++;
    find_situations(&g->s, viewer, only(seat), situations);
    encode(&g->net->map, &situations[seat], g->paces[index].inputs);
    g->moments[index] = (moment){seat, g->s.round + has_played(&g->s, seat),
                                 ends_own_turn ? finishing_round(g->net, &g->s, seat) : 0};
}

// TD(lambda), on the round in which each seat finishes.
static void set_pace_targets(game *g) {
    float returns[IST_MAX_PLAYERS], lambda = g->plan->lambda;
    for (int seat = 0; seat < g->s.player_count; seat++)
        returns[seat] =
            g->finished_in[seat] ? g->finished_in[seat] : finishing_round(g->net, &g->s, seat);
    for (int index = g->plan->pace_samples - 1; index >= 0; index--) {
        const moment *at = &g->moments[index];
        float *targets = g->paces[index].targets;
        int finished_in = g->finished_in[at->seat];
        targets[0] = returns[at->seat] - at->next_round + 1;
        for (int turns = 1; turns < PACE_OUTPUTS; turns++)
            targets[turns] = finished_in && finished_in < at->next_round + turns;
        if (at->finish)
            returns[at->seat] = lambda * returns[at->seat] + (1 - lambda) * at->finish;
    }
}

static void play_turn(game *g, bool is_racing) {
    ist_state *s = &g->s;
    int seat = s->active, round = s->round;
    style how = {.draws = 2, .is_racing = is_racing};
    value unused;
    while (!take_action(s, best_action(g->net, s, how, ++g->random, &unused)))
        continue;
    if (!g->finished_in[seat] && s->players[seat].rubies >= ruby_target(s))
        g->finished_in[seat] = round;
    record_pace(g, seat, seat, true);
    if (below(g, 2)) { // also as rivals see a player, and at other points of the round
        int other = (seat + 1 + below(g, s->player_count - 1)) % s->player_count;
        record_pace(g, other, below(g, 4) ? seat : other, false);
    }
}

static void play_race(game *g) {
    ist_state *s = &g->s;
    lesson *plan = g->plan;
    while (!ist_is_over(s)) {
        int viewer = below(g, 2) ? s->active : below(g, s->player_count);
        play_turn(g, plan->is_racing);
        if (!ist_is_over(s) && plan->race_samples < MOST_SAMPLES) {
            race_sample *sample = memset(&g->races[plan->race_samples++], 0, sizeof *sample);
            encode_race(g->net, s, viewer, sample->inputs);
        }
    }
    plan->rounds = s->round;
    float win[IST_MAX_PLAYERS];
    find_winners(s, win);
    for (int seat = s->player_count; seat < IST_MAX_PLAYERS; seat++)
        win[seat] = -1;
    for (int index = 0; index < plan->race_samples; index++)
        memcpy(g->races[index].win, win, sizeof win);
}

// The losers play on for a while, since their pace is learnt too.
static void play_on(game *g) {
    ist_state *s = &g->s;
    s->ruby_target = NO_TARGET;
    s->max_rounds = s->round + 4;
    s->phase = IST_PHASE_END;
    ist_skip_turn(s);
    while (!ist_is_over(s)) {
        if (g->finished_in[s->active])
            ist_skip_turn(s);
        else
            play_turn(g, false);
    }
}

// Plays one game. Each array must have room for MOST_SAMPLES.
EXPORTED void expert_self_play(network *net, lesson *plan, uint64_t seed, pace_sample *paces,
                               race_sample *races) {
    game g = {.net = net, .plan = plan, .random = scramble(seed), .paces = paces, .races = races};
    plan->pace_samples = plan->race_samples = 0;
    if (ist_new(&g.s, plan->players, plan->expansions, seed) != IST_OK)
        return;
    g.s.max_rounds = MOST_ROUNDS;
    use_board(net, &g.s.board);
    for (int seat = 0; seat < plan->players; seat++) {
        for (int gifts = below(&g, plan->head_start + 1); gifts > 0; gifts--)
            give_gift(&g, &g.s.players[seat]);
        if (!below(&g, 2))
            record_pace(&g, seat, below(&g, plan->players), false);
    }
    play_race(&g);
    play_on(&g);
    set_pace_targets(&g);
}
