"""Strength against each tuned option, as an image."""

import math
from pathlib import Path

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from arena.escaping import plain
from arena.terminal import wording
from arena.tune.effects import Effect
from arena.tune.result import Result

COLUMNS = 4
PANEL_INCHES = 2.8
CLEAR, UNCLEAR, TUNED = "#1f6f8b", "#8a8a8a", "#b3261e"


def save_plot(result: Result, path: Path) -> None:
    columns = min(len(result.effects), COLUMNS)
    rows = math.ceil(len(result.effects) / columns)
    with matplotlib.rc_context({"text.parse_math": False, "axes.formatter.use_mathtext": False}):
        size = (PANEL_INCHES * max(columns, 2), PANEL_INCHES * rows + 0.6)
        figure = Figure(size, layout="constrained")
        panels = list(figure.subplots(rows, columns, sharey=True, squeeze=False).flat)
        for effect, axes in zip(result.effects, panels, strict=False):
            _draw(axes, effect, result)
        for axes in panels[len(result.effects) :]:
            axes.remove()
        gain = result.gain
        figure.suptitle(f"{plain(result.bot)}: {wording.gain(gain.elo, gain.low, gain.high)}")
        figure.supylabel("Elo, from the tuned value", fontsize="medium")
        figure.legend(*panels[0].get_legend_handles_labels(), loc="outside lower center", ncols=3)
        figure.savefig(path, format=path.suffix.lower()[1:])


def _draw(axes: Axes, effect: Effect, result: Result) -> None:
    parameter, curve = effect.parameter, effect.curve
    values = [point.value for point in curve]
    lows, highs = [point.low for point in curve], [point.high for point in curve]
    colour = CLEAR if effect.is_clear else UNCLEAR
    axes.fill_between(values, lows, highs, color=colour, alpha=0.2, lw=0, label="95% interval")
    axes.plot(values, [point.elo for point in curve], color=colour)
    axes.axvline(result.start[parameter.name], color=UNCLEAR, linestyle=":", label="start")
    axes.axvline(result.options[parameter.name], color=TUNED, label="tuned")
    if parameter.log:
        axes.set_xscale("log")
        axes.minorticks_off()
        ticks = [parameter.value(position) for position in (0, 1 / 3, 2 / 3, 1)]
        axes.set_xticks(ticks, map(str, ticks))
    elif parameter.is_whole:
        axes.locator_params("x", integer=True, nbins=4)
    axes.set_xlim(parameter.low, parameter.high)
    axes.set_xlabel(plain(parameter.name))
    axes.spines[["top", "right"]].set_visible(False)
