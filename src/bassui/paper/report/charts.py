"""The report's charts, as SVG elements. Their text stays text, for the browser to set."""

import io
import re
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import cycle
from typing import Any

import matplotlib
from markupsafe import Markup
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from bassui.evaluation.compared import LEAD, RANDOM
from bassui.evaluation.scores import Score
from bassui.terminal import printable

Curve = Mapping[Any, float]
"""Heights by their place on the horizontal axis."""

INK, MUTED, RULE = "#1f2328", "#6a737d", "#e4e7eb"
# After Okabe and Ito, whose colours stay apart for colour-blind readers; so do the markers.
_COLOURS = ["#0072b2", "#e69f00", "#d55e00", "#009e73", "#56b4e9", "#cc79a7", "#7a4fb5", "#8c6d31"]
_MARKERS = "osD^vPX*h"
_LONGEST_LABEL, _LEGEND_KEY, _LEGEND_WIDTH = 18, 7, 115  # in characters
_STYLE: dict[Any, Any] = {
    "svg.fonttype": "none",
    "text.parse_math": False,
    "font.size": 9,
    "text.color": INK,
    "axes.edgecolor": MUTED,
    "axes.labelcolor": MUTED,
    "axes.titlesize": 9.5,
    "axes.titley": 1.02,  # a fixed place spares a layout pass
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.spines.left": False,
    "axes.axisbelow": True,
    "grid.color": RULE,
    "xtick.color": MUTED,
    "ytick.color": MUTED,
    "ytick.major.size": 0,
    "lines.linewidth": 1.5,
    "lines.markersize": 4,
    "legend.frameon": False,
}


@contextmanager
def drawing() -> Iterator[None]:
    """The settings that the charts are drawn under, in place of the user's own."""
    with matplotlib.rc_context(), warnings.catch_warnings():
        matplotlib.rcParams.update(
            {name: value for name, value in matplotlib.rcParamsDefault.items() if name != "backend"}
            | _STYLE
        )
        warnings.filterwarnings("ignore", r"Glyph \d+ .*missing")  # the browser has its own fonts
        yield


class Charts:
    """Draws each method in the same style throughout. Use it within `drawing`."""

    def __init__(self, methods: Sequence[str], thresholds: Sequence[int]) -> None:
        others = [method for method in methods if method not in (LEAD, RANDOM)]
        self.styles: dict[str, dict[str, Any]] = {
            RANDOM: {"color": "#8b949e", "linestyle": ":"},
            LEAD: {"color": INK, "linestyle": "--", "zorder": 3},
        }
        for method, colour, marker in zip(others, cycle(_COLOURS), cycle(_MARKERS)):
            self.styles[method] = {"color": colour, "marker": marker}
        shades, last = matplotlib.colormaps["viridis"], max(len(thresholds) - 1, 1)
        self.threshold_colours = {
            threshold: matplotlib.colors.to_hex(shades(0.1 + 0.75 * step / last))
            for step, threshold in enumerate(thresholds)
        }
        self.n_drawn = 0

    def differences(self, scores: Sequence[Score], description: str) -> Markup:
        """Each method's distance from LEAD, with its interval."""
        ranked = sorted(scores, key=lambda score: score.mean)
        height = 0.75 + 0.25 * len(ranked)
        figure = Figure(figsize=(9, height))
        axes = figure.add_axes((0.15, 0.48 / height, 0.77, 1 - 0.72 / height))
        axes.axvline(0, color=INK, linewidth=0.8)
        beside = axes.get_yaxis_transform()
        for row, score in enumerate(ranked):
            colour = self.styles[score.method]["color"]
            axes.plot(score.interval or (), [row] * len(score.interval or ()), color=colour, lw=2)
            axes.plot(score.difference, row, "o", color=colour, markersize=6)
            axes.text(1.075, row, f"{score.mean:.3f}", transform=beside, ha="right", va="center")
        axes.text(1.075, len(ranked) - 0.2, "F1", transform=beside, ha="right", color=MUTED)
        axes.set_yticks(range(len(ranked)), [_label(score.method) for score in ranked], color=INK)
        axes.set(ylim=(-0.6, len(ranked) - 0.4), xlabel=f"F1 minus that of {LEAD}")
        axes.grid(axis="y")
        return self._svg(figure, description)

    def by_method(
        self,
        panels: Mapping[str, Mapping[str, Curve]],
        x_label: str,
        description: str,
        *,
        one_scale: bool,
    ) -> Markup:
        """Titled panels, each with a line for each method."""
        n_columns = min(len(panels), 5)
        n_rows = -(-len(panels) // n_columns)
        entries = [len(_label(method)) + _LEGEND_KEY for method in self.styles]
        n_legend_rows = -(-sum(entries) // _LEGEND_WIDTH)
        legend_height = 0.1 + 0.2 * n_legend_rows
        height = 2.9 * n_rows + legend_height
        figure = Figure(figsize=(9, height))
        figure.subplots_adjust(
            0.05, (legend_height + 0.45) / height, 0.99, 1 - 0.3 / height, wspace=0.14, hspace=0.35
        )
        heights = [y for lines in panels.values() for line in lines.values() for y in line.values()]
        margin = 0.05 * (max(heights) - min(heights)) or 0.05
        handles = {}
        for number, (title, lines) in enumerate(panels.items()):
            axes = figure.add_subplot(n_rows, n_columns, number + 1)
            for method, line in lines.items():
                # A line of one point would not show.
                style: dict[str, Any] = {"marker": "_" * (len(line) == 1), **self.styles[method]}
                (handles[method],) = axes.plot(list(line), list(line.values()), **style)
            places = sorted({x for line in lines.values() for x in line})
            axes.set_xticks(places[:: 1 + len(places) // 8])
            axes.set(title=title, xlabel=x_label)
            if one_scale:
                axes.set_ylim(min(heights) - margin, max(heights) + margin)
            axes.margins(x=0.08)
            _rule(axes, n_lines=8, labelled=not one_scale or number % n_columns == 0)
        labels = list(map(_label, handles))
        across = -(-len(labels) // n_legend_rows)
        figure.legend(handles.values(), labels, loc="lower center", ncols=across, columnspacing=1.4)
        return self._svg(figure, description)

    def vote_shares(self, shares: Mapping[int, Sequence[float]], top: float) -> Markup:
        """A line for each threshold, over the tenths of the text."""
        figure = Figure(figsize=(2.3, 1.65))
        axes = figure.add_axes((0.17, 0.15, 0.79, 0.8))
        blocks = range(1, 11)
        axes.axhline(0.1, color=MUTED, linewidth=0.8, linestyle=":")
        for threshold, line in reversed(list(shares.items())):
            axes.plot(blocks, line, color=self.threshold_colours[threshold], clip_on=False)
        axes.set(xticks=[1, 4, 7, 10], ylim=(0, top * 1.03))
        axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
        _rule(axes, n_lines=5, labelled=True)
        return self._svg(figure, "Share of the votes in each tenth of the text")

    def _svg(self, figure: Figure, description: str) -> Markup:
        # The salt makes ids the same in every run, and distinct within the page.
        self.n_drawn += 1
        matplotlib.rcParams["svg.hashsalt"] = str(self.n_drawn)
        file = io.StringIO()
        no_metadata = dict.fromkeys(["Creator", "Date", "Format", "Type"])
        figure.savefig(file, format="svg", metadata=no_metadata, transparent=True)
        body = file.getvalue().partition("<svg")[2].partition(">")[2]
        body = re.sub(r'(?<=<g) id="\w+?(\.\w+)?_\d+"|<style.*?</style>', "", body)
        width, height = figure.get_size_inches() * 72
        opening = Markup('<svg viewBox="0 0 {:g} {:g}" role="img" aria-label="{}">')
        return opening.format(width, height, description) + Markup(body)


def _rule(axes: Axes, n_lines: int, labelled: bool) -> None:
    axes.yaxis.set_major_locator(MaxNLocator(n_lines, steps=[1, 2, 5, 10]))
    axes.tick_params(labelleft=labelled)
    axes.grid(axis="y")


def _label(method: str) -> str:
    text = printable(method)
    return text if len(text) <= _LONGEST_LABEL else "…" + text[1 - _LONGEST_LABEL :]
