// The grid of Places and the distances on it.

#ifndef IST_CORE_BOARD_H
#define IST_CORE_BOARD_H

#include "core/packed.h"

enum { DIAGONALS = 2 * IST_MAX_SIDE - 1 }; // in each of the two directions

// Fills in the rest of a board that has its rows, columns and cells.
void ist_measure_board(ist_board *board);

// The other Places of the same row or column.
ist_set ist_in_line(const ist_board *board, int origin);

// The Places whose straight line from `origin` crosses the edge between two Places.
ist_set ist_behind(const ist_board *board, int origin, ist_set edge);

ist_set ist_corners(const ist_board *board);

static inline int gap(int one, int other) { return one > other ? one - other : other - one; }

static inline int distance(const ist_board *board, int one, int other) {
    return gap(board->row[one], board->row[other]) + gap(board->column[one], board->column[other]);
}

static inline int diagonal(const ist_board *board, int direction, int place) {
    int column = board->column[place];
    return board->row[place] + (direction ? IST_MAX_SIDE - 1 - column : column);
}

// The Places within some steps form a diamond, which is where two diagonal bands cross.
static inline ist_set band(const ist_board *board, int direction, int origin, int steps) {
    const ist_set *before = board->before_diagonal[direction];
    int middle = diagonal(board, direction, origin);
    return before[min(middle + steps + 1, DIAGONALS)] & ~before[max(middle - steps, 0)];
}

static inline ist_set within(const ist_board *board, int origin, int steps) {
    if (steps <= 0)
        return steps == 0 ? only(origin) : 0;
    return band(board, 0, origin, steps) & band(board, 1, origin, steps);
}

static inline ist_set ring(const ist_board *board, int origin, int nearest, int farthest) {
    return within(board, origin, farthest) & ~within(board, origin, nearest - 1);
}

#endif
