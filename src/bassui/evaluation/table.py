"""An evaluation as plain text."""

import sys
from collections import defaultdict
from collections.abc import Iterator

from bassui.evaluation.bootstrap import MIN_FOR_INTERVAL, direction
from bassui.evaluation.compared import LEAD
from bassui.evaluation.scores import Score, Setup
from bassui.terminal import printable

METRICS = {"f1": "F1", "rouge1": "ROUGE-1", "rouge2": "ROUGE-2", "rougeL": "ROUGE-L"}
_COMPARED = ("f1", "rouge2")  # the metrics whose intervals and genres are shown
_MARKS = {1: " +", 0: "  ", -1: " -"}


def as_text(setup: Setup, notes: list[str], scores: list[Score]) -> str:
    blocks = defaultdict(list)
    for score in scores:
        blocks[score.threshold, score.ratio, score.sentences, score.chars].append(score)
    parts = [part for block in blocks.values() for part in _block(block, setup.documents)]
    legend = [
        f"+ or -: better or worse than {LEAD}, by a {setup.level:.0%} paired bootstrap interval "
        f"({MIN_FOR_INTERVAL} documents or more)."
    ]
    if setup.cross_validated:
        legend.append(
            f"Cross-validated by document: {printable(', '.join(setup.cross_validated))}."
        )
    legend += [f"Note: {printable(note)}." for note in notes]
    return "\n\n".join([*parts, "\n".join(legend)])


def _block(scores: list[Score], n_documents: int) -> Iterator[str]:
    """The tables of one threshold and length."""
    yield _heading(scores[0], n_documents)
    overall = {(score.method, score.metric): score for score in scores if score.genre is None}
    metrics = list(dict.fromkeys(metric for _, metric in overall))
    compared = [score for score in overall.values() if score.metric in _COMPARED]
    compared.sort(key=lambda score: -score.mean)
    name = METRICS[compared[0].metric]
    rows = [["method", *map(METRICS.__getitem__, metrics), f"{name} - {LEAD}", "interval  "]]
    for score in compared:
        means = [f"{overall[score.method, metric].mean:.3f}" for metric in metrics]
        rows.append([score.method, *means, *_comparison(score)])
    yield _aligned(rows)

    genres: dict[str, dict[str, Score]] = defaultdict(dict)
    for score in scores:
        if score.genre is not None and score.metric in _COMPARED:
            genres[score.genre][score.method] = score
    if len(genres) > 1:
        rows = [[f"{name} by genre", "documents", *(f"{score.method}  " for score in compared)]]
        for genre, by_method in genres.items():
            cells = [by_method[score.method] for score in compared]
            means = [f"{cell.mean:.3f}{_MARKS[direction(cell.interval)]}" for cell in cells]
            rows.append([genre, f"{cells[0].documents:,}", *means])
        yield _aligned(rows)


def _heading(score: Score, n_documents: int) -> str:
    against = "summaries" if score.threshold is None else f"votes at K = {score.threshold}"
    if score.ratio is not None:
        length = f"ratio {score.ratio:g}"
    elif score.sentences is not None:
        length = _counted(score.sentences, "sentence")
    else:
        length = _counted(score.chars or 0, "character")
    heading = f"Against {against}, {length}: {_counted(score.documents, 'document')}"
    if n_left_out := n_documents - score.documents:
        lacking = "summary" if score.threshold is None else "sentence that reaches K"
        heading += f" ({n_left_out:,} more with no {lacking})"
    return heading


def _comparison(score: Score) -> list[str]:
    if score.method == LEAD:
        return ["", ""]
    if score.interval is None:
        return [f"{score.difference:+.3f}", "n/a  "]
    low, high = score.interval
    mark = _MARKS[direction(score.interval)]
    return [f"{score.difference:+.3f}", f"{low:+.3f} to {high:+.3f}{mark}"]


def _counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def _aligned(rows: list[list[str]]) -> str:
    from rich.console import Console  # slow to load, and most results are never printed
    from rich.padding import Padding
    from rich.table import Table
    from rich.text import Text

    table = Table(box=None, show_header=False, pad_edge=False)
    for column in range(len(rows[0])):
        table.add_column(justify="right" if column else "left")
    for row in rows:
        # Closing spaces stand for a mark, and rich would strip them.
        padding = [(0, len(cell) - len(cell.rstrip(" ")), 0, 0) for cell in row]
        table.add_row(
            *map(Padding, (Text(printable(cell).rstrip(" ")) for cell in row), padding, strict=True)
        )
    console = Console(width=sys.maxsize, color_system=None, force_jupyter=False)
    lines = console.render_lines(table, pad=False)
    return "\n".join("".join(s.text for s in line).rstrip() for line in lines)
