import io

from rich.console import Console

from arena.terminal.tables import Sheet


def lines(sheet, width):
    screen = Console(file=io.StringIO(), width=width, color_system=None)
    screen.print(sheet)
    return screen.file.getvalue().splitlines()


def test_columns_line_up_under_wide_characters():
    sheet = Sheet(["Bot", "Wins", "Why"], [["商人", "7", ""], ["bo", "1,000", "gone"]], [0, 2])
    assert lines(sheet, 80) == [
        "Bot    Wins  Why",
        "─────────────────",
        "商人      7",
        "bo    1,000  gone",
    ]


def test_a_narrow_terminal_folds_words_and_keeps_figures_whole():
    sheet = Sheet(["Bot", "Games"], [["the merchant of Galata", "100,000"]], [0])
    assert lines(sheet, 21)[2:] == ["the merchant  100,000", "of Galata"]
