// Random layouts, within the rulebooks' limits.

#include "core/state.h"
#include "setup.h"

static int random_cell(ist_state *s) {
    return ist_below(&s->chance, IST_DICE_STREAM, s->board.rows * s->board.columns);
}

static bool is_central(const ist_board *board, int cell) {
    int margin = board->rows == 5 ? 2 : 1; // on 5 x 5 that leaves only the centre
    int row = cell / board->columns, column = cell % board->columns;
    return margin <= row && row < board->rows - margin && margin <= column &&
           column < board->columns - margin;
}

static bool are_apart(const ist_board *board, int one, int other) {
    int down = gap(one / board->columns, other / board->columns);
    int across = gap(one % board->columns, other % board->columns);
    bool may_share_a_line = board->columns == 4; // the larger boards forbid it
    return down + across >= IST_MIN_GAMBLING_DISTANCE && (may_share_a_line || down * across > 0);
}

// Three Places have limits. They are drawn again until all fit, so that every legal layout is
// equally likely.
void ist_lay_out(ist_state *s) {
    ist_board *board = &s->board;
    int fountain, market, tea;
    do {
        fountain = random_cell(s);
        market = random_cell(s);
        tea = random_cell(s);
    } while (!is_central(board, fountain) || !are_apart(board, market, tea) || fountain == market ||
             fountain == tea);
    board->cells[fountain] = IST_FOUNTAIN;
    board->cells[market] = IST_BLACK_MARKET;
    board->cells[tea] = IST_TEA_HOUSE;

    ist_set placed = only(IST_FOUNTAIN) | only(IST_BLACK_MARKET) | only(IST_TEA_HOUSE);
    for (ist_set others = variant(s)->places & ~placed; others;) {
        int cell = random_cell(s);
        if (!board->cells[cell])
            board->cells[cell] = pop_lowest(&others);
    }
    ist_measure_board(board);
}
