#include "core/board.h"

void ist_measure_board(ist_board *board) {
    for (int cell = 0; cell < board->rows * board->columns; cell++) {
        int place = board->cells[cell];
        board->places |= only(place);
        board->row[place] = cell / board->columns;
        board->column[place] = cell % board->columns;
        for (int direction = 0; direction < 2; direction++)
            for (int later = diagonal(board, direction, place) + 1; later <= DIAGONALS; later++)
                board->before_diagonal[direction][later] |= only(place);
    }
}

ist_set ist_in_line(const ist_board *board, int origin) {
    ist_set places = 0;
    for (int column = 0; column < board->columns; column++)
        places |= only(board->cells[board->row[origin] * board->columns + column]);
    for (int row = 0; row < board->rows; row++)
        places |= only(board->cells[row * board->columns + board->column[origin]]);
    return places & ~only(origin);
}

static bool passes(const ist_board *board, int origin, int target, ist_set places) {
    int direct = distance(board, origin, target);
    while (places) {
        int via = pop_lowest(&places);
        if (distance(board, origin, via) + distance(board, via, target) > direct)
            return false;
    }
    return true;
}

ist_set ist_behind(const ist_board *board, int origin, ist_set edge) {
    ist_set line = ist_in_line(board, origin), places = 0;
    if (edge & ~(line | only(origin)))
        return 0;
    while (line) {
        int target = pop_lowest(&line);
        if (passes(board, origin, target, edge))
            places |= only(target);
    }
    return places;
}

ist_set ist_corners(const ist_board *board) {
    const uint8_t *top = board->cells, *bottom = top + (board->rows - 1) * board->columns;
    int right = board->columns - 1;
    return only(top[0]) | only(top[right]) | only(bottom[0]) | only(bottom[right]);
}
