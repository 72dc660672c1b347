"""What a tuning run found: in a terminal, as JSON and as a plot."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from rich.text import Text

from arena.config.bot_options import as_toml
from arena.errors import BadInputError
from arena.escaping import ascii_json, plain
from arena.terminal import wording
from arena.terminal.faults import fault_lines
from arena.terminal.report_files import require_writable
from arena.terminal.tables import Cell, Sheet, console, fact_list
from arena.terminal.wording import count
from arena.tune.effects import POINTS, Effect
from arena.tune.result import Faulty, Result
from arena.tune.setup import START, TUNED

HEADLINES = {
    "better": ("BETTER", "green", "The tuned options beat {}."),
    "unproven": ("NO GAIN FOUND", "yellow", "The tuned options may be no better than {}."),
    "worse": ("NO GAIN FOUND", "red", "The tuned options did worse. Keep {}."),
}
BARS, ASCII_BARS = "▁▂▃▄▅▆▇█", "_.:-=+*#"
LEAST_PLOTTED_ELO = 100  # from the lowest bar to the highest
PLOT_SUFFIXES = (".png", ".svg")


def print_result(result: Result) -> None:
    screen = console()
    label, colour, sentence = HEADLINES[result.outcome]
    screen.print(_headline(label, colour, sentence.format(_other_side(result))))
    screen.print(fact_list(_facts(result)))
    screen.print()
    screen.print(_effects(result, ASCII_BARS if screen.options.ascii_only else BARS))
    if result.faults:
        screen.print("\n" + "\n".join(_fault_lines(result.faults)), soft_wrap=True)
    screen.print(f"\noptions = {as_toml(result.options)}", soft_wrap=True)


def print_best_so_far(status: str, options: dict[str, Any]) -> None:
    screen = console()
    screen.print(_headline("UNFINISHED", "yellow", "No final match has confirmed these options."))
    screen.print(f"{plain(status)}\n\noptions = {as_toml(options)}", soft_wrap=True)


def check_report_path(path: Path) -> None:
    if path.suffix.lower() not in (".json", *PLOT_SUFFIXES):
        raise BadInputError(f"--report {path}: end its name in .json, .png or .svg.")
    require_writable(path)


def write_reports(result: Result, paths: Sequence[Path]) -> None:
    for path in paths:
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.suffix.lower() in PLOT_SUFFIXES:
            from arena.tune.plot import save_plot  # Matplotlib is slow to import

            save_plot(result, path)
        else:
            path.write_text(ascii_json(result, indent=2) + "\n", encoding="utf-8")


def _headline(label: str, colour: str, sentence: str) -> Text:
    return Text.assemble((label, f"bold {colour}"), "  ", (plain(sentence), "bold"), "\n")


def _other_side(result: Result) -> str:
    unset = [name for name in result.start if name not in result.baseline]
    return f"{result.bot} with {wording.some(unset)} unset" if unset else "the starting ones"


def _facts(result: Result) -> Iterator[tuple[str, str]]:
    gain = result.gain
    new_games = count(result.confirming_games, "game")
    yield "Gain", f"{wording.gain(gain.elo, gain.low, gain.high)}, in {new_games} on new deals"
    yield (
        "Played",
        f"{count(result.games, 'game')} in all, with seed {result.seed}, kept in {result.folder}",
    )


def _effects(result: Result, bars: str) -> Sheet:
    """All curves share one scale, on which noise looks flat."""
    doubt = max(point.high - point.low for effect in result.effects for point in effect.curve)
    height = max(LEAST_PLOTTED_ELO, doubt, *(effect.span for effect in result.effects))
    rows: list[list[str | Cell]] = []
    for effect in sorted(result.effects, key=lambda effect: (not effect.is_clear, -effect.span)):
        parameter = effect.parameter
        tuned = result.options[parameter.name]
        edge = " (at a bound)" if tuned in (parameter.low, parameter.high) else ""
        rows.append(
            [
                parameter.name,
                str(result.start[parameter.name]),
                Cell(str(tuned), "bold"),
                str(parameter.low),
                Cell(_sparkline(effect, height, bars), "cyan" if effect.is_clear else "dim"),
                str(parameter.high),
                f"{effect.span:.0f} Elo{edge}" if effect.is_clear else "unclear",
            ]
        )
    headers = ["Option", "Start", "Tuned", "Low", "Strength", "High", "Effect"]
    return Sheet(headers, rows, words=[0, 4, 6])


def _sparkline(effect: Effect, height: float, bars: str) -> str:
    """Each cell shows the nearest value on the curve, and is blank beyond the values tried."""
    parameter, curve = effect.parameter, effect.curve
    peak = max(point.elo for point in curve)
    cells = []
    for cell in range(POINTS):
        value = parameter.value(cell / (POINTS - 1))
        if curve[0].value <= value <= curve[-1].value:
            elo = min((abs(point.value - value), point.elo) for point in curve)[1]
            cells.append(bars[round((len(bars) - 1) * (1 - (peak - elo) / height))])
        else:
            cells.append(" ")
    return "".join(cells)


def _fault_lines(faults: Sequence[Faulty]) -> Iterator[str]:
    kinds: Counter[str] = Counter(faulty.first_fault.kind for faulty in faults)
    total = count(sum(faulty.games for faulty in faults), "fault")
    yield f"{total} ({', '.join(kinds)}), each counted as a loss."
    if trials := [faulty.values for faulty in faults if faulty.values]:
        spans = []
        for name in max(trials, key=len):  # the bot as it was given may lack some
            tried = [values[name] for values in trials if name in values]
            low, high = min(tried), max(tried)
            spans.append(f"{name}={low}" if low == high else f"{name}={low}..{high}")
        yield plain(f"The bot faulted with {', '.join(spans)}.")
    titles = {START: "The bot as it was given", TUNED: "The tuned options"}
    for faulty in faults:
        if faulty.bot in titles or not faulty.values:
            who = titles.get(faulty.bot, f"The opponent {faulty.bot}")
            yield plain(f"{who} faulted in {count(faulty.games, 'game')}.")
    first = faults[0]
    yield f"The first was in game {first.first_game}" + (
        f", with {as_toml(first.values)}:" if first.values else ":"
    )
    yield from fault_lines(first.first_fault, first.bot)
