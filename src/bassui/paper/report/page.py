"""Filling the template."""

from collections import defaultdict
from collections.abc import Iterable
from operator import attrgetter
from pathlib import Path
from typing import Any

import jinja2
from markupsafe import Markup

from bassui.evaluation.bootstrap import MIN_FOR_INTERVAL, direction
from bassui.evaluation.compared import AS_PRINTED, DBS_AS_PRINTED
from bassui.evaluation.scores import Score
from bassui.methods.registry import METHODS, method_class
from bassui.paper.advice import MIN_FOR_VERDICT
from bassui.paper.findings import Findings
from bassui.paper.report.charts import Charts, drawing
from bassui.text._language import contains_japanese

MOST_GENRES_DRAWN = 23


def render(study: Findings) -> str:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {
        "by": grouped,
        "direction": direction,
        "fixed": _fixed,
        "signed": _signed,
        "own": _own_text,
    }
    headline = study.advice[0].threshold
    averages = grouped(study.averages, "threshold", "genre")
    ranked = sorted(averages[headline, None], key=lambda score: -score.mean)
    best_first = dict.fromkeys([*(score.method for score in ranked), *study.setup.methods])
    genres = list(grouped(study.averages, "genre"))
    if len(genres) <= 2:  # with one genre, its rows would only repeat the overall ones
        genres = [None]
    return environment.get_template("page.html").render(
        study=study,
        setup=study.setup,
        headline=headline,
        methods=list(best_first),
        genres=genres,
        ratios=list(grouped(study.scores, "ratio")),
        picks=[{name: set(rows) for name, rows in one.picks.items()} for one in study.samples],
        commands={advice.use: _commands(study, advice.use) for advice in study.advice},
        min_for_interval=MIN_FOR_INTERVAL,
        min_for_verdict=MIN_FOR_VERDICT,
        **_charts(study, ranked, genres[: MOST_GENRES_DRAWN + 1]),
    )


def grouped[Item](rows: Iterable[Item], *fields: str) -> dict[Any, list[Item]]:
    """The rows under the values of these fields, in their order."""
    key, groups = attrgetter(*fields), defaultdict(list)
    for row in rows:
        groups[key(row)].append(row)
    return dict(groups)


def _charts(study: Findings, ranked: list[Score], genres: list[str | None]) -> dict[str, Any]:
    scores = grouped((score for score in study.scores if score.genre is None), "threshold")
    by_ratio = {
        f"K = {threshold}": _lines(rows, "ratio", "mean") for threshold, rows in scores.items()
    }
    averages = [score for score in study.averages if score.genre is None]
    by_threshold = {
        "F1": _lines(averages, "threshold", "mean"),
        "F1 minus that of lead": _lines(averages, "threshold", "difference"),
    }
    # At a high K, the line of a document or two would be noise, and flatten all the others.
    shares = {
        genre: rows[:1] + [row for row in rows[1:] if row.documents >= MIN_FOR_INTERVAL]
        for genre, rows in grouped(study.vote_shares, "genre").items()
    }
    top = max(max(row.shares) for genre in genres for row in shares[genre])
    with drawing():
        charts = Charts(study.setup.methods, list(scores))
        return {
            "differences": charts.differences(ranked, "Each method's F1 minus that of LEAD"),
            "by_ratio": charts.by_method(
                by_ratio, "ratio", "F1 by ratio and threshold", one_scale=True
            ),
            "by_threshold": len(scores) > 1
            and charts.by_method(
                by_threshold, "K, the votes needed", "F1 by threshold", one_scale=False
            ),
            "share_charts": {
                genre: charts.vote_shares({row.threshold: row.shares for row in shares[genre]}, top)
                for genre in genres
            },
            "colours": {method: style["color"] for method, style in charts.styles.items()},
            "threshold_colours": charts.threshold_colours,
        }


def _lines(scores: list[Score], x: str, y: str) -> dict[str, dict[Any, float]]:
    point = attrgetter(x, y)
    return {method: dict(map(point, rows)) for method, rows in grouped(scores, "method").items()}


def _commands(study: Findings, method: str) -> list[str]:
    """How to run a method as it ran here; nothing for one of the caller's own."""
    table = {"input": " --df input", "given": " --df FILE"}.get(study.setup.frequencies, "")
    summarize = "bassui summarize INPUT"
    if method == DBS_AS_PRINTED:
        options = " ".join(f"--{name} {value}" for name, value in AS_PRINTED.items())
        return [f"{summarize} --method dbs {options}{table}"]
    if method not in METHODS:
        return []
    if "frequencies" not in method_class(method).option_names():
        table = ""
    if method not in study.setup.cross_validated:
        return [f"{summarize} --method {method}{table}"]
    threshold = study.advice[0].threshold
    return [
        f"bassui train VOTES --method {method} --threshold {threshold} -o model.json",
        f"{summarize} --model model.json{table}",
    ]


def _fixed(number: float | None) -> str:
    return "n/a" if number is None else f"{number:z.3f}".replace("-", "−")


def _signed(number: float) -> str:
    return f"{number:+.3f}".replace("-", "−")


def _own_text(value: object) -> Markup:
    """The user's text, kept from reordering what surrounds it, and in Japanese letter forms."""
    tag = '<bdi lang="ja">{}</bdi>' if contains_japanese(str(value)) else "<bdi>{}</bdi>"
    return Markup(tag).format(str(value))
