// Reads a view's values, and checks each. After an error they return harmless ones, so that the
// caller need only look at `error` in the end.

#ifndef IST_CORE_READER_H
#define IST_CORE_READER_H

#include "core/json.h"
#include "core/state.h"

enum { MOST_HELD = 1000000 }; // of Lira or coffee

typedef struct {
    ist_state *s;
    int error;        // the first
    int seat;         // whose view it is
    bool shows_hands; // each player has a `hand` and a `guild_hand`, as in a test vector
} reader;

static inline json get(json object, const char *key) { return ist_json_get(object, key); }

static inline bool is_null(json value) { return value && *value == 'n'; }

static inline void expect(reader *r, bool holds, int error) {
    if (!holds && !r->error)
        r->error = error;
}

int ist_read_int(reader *r, json value, int least, int most);
bool ist_read_bool(reader *r, json value);
int ist_read_seat(reader *r, json value);
int ist_read_place(reader *r, json value);
int ist_read_trader(reader *r, json value);
int ist_read_card(reader *r, json value, int pile);

// Its index among the names.
int ist_read_name(reader *r, json value, const char *const *names, int count);

// The first item of what must be an array, or NULL.
json ist_read_array(reader *r, json value);

ist_set ist_read_names(reader *r, json array, const char *const *names, int count);
ist_set ist_read_numbers(reader *r, json array, ist_set allowed);

// Reads cards into a hand, and takes them out of the pile's face-down ones.
void ist_read_hand(reader *r, json array, int pile, ist_hand *hand);

// Takes a pile's discards out of the face-down cards. Call it last: it also checks the size.
void ist_read_pile(reader *r, json view, int pile, int hidden_in_hands);

void ist_read_track(reader *r, json view, int track);

#endif
