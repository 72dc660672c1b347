// Fills the engine's lists past their ends. The sanitizers catch a write outside them.

#include <stdio.h>

#include "core/state.h"

int main(void) {
    uint16_t actions[IST_MAX_LEGAL];
    action_list legal = {actions, 0};
    add_run(&legal, 0, IST_MAX_LEGAL + 1);
    add(&legal, 1);
    add_if(&legal, false, 1);
    add_if(&legal, true, 1);
    printf("%d actions, to %d\n", legal.count, actions[legal.count - 1]);

    ist_state s = {0};
    push_times(&s, 1, IST_MAX_PENDING);
    push(&s, 2);
    printf("%d steps, to %d\n", s.pending_count, current_step(&s));
}
