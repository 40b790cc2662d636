"""Fit the weights that rank keywords, print how they do on unseen documents, and save them.

    python tools/fit_keywords.py keywords-papers.jsonl.gz keywords-blog.jsonl.gz

Each file holds records with a `text`, a `title` and their author's `keywords`. The first record
and every second one after it are fitted to, and the others are scored.
"""

import gzip
import json
from pathlib import Path

import click
import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import log_softmax

import bassui
from bassui.methods.keywords._compounds import SIGNALS
from bassui.methods.keywords.extract import WEIGHTS_PATH, CompoundNouns
from bassui.words._letters import fold

Floats = NDArray[np.float64]
Case = tuple[CompoundNouns, set[str]]

N_KEYWORDS = 5


def read_cases(path: Path) -> list[Case]:
    with gzip.open(path) as file:
        records = list(map(json.loads, file))
    return [(CompoundNouns(bassui.split(one)), set(map(fold, one["keywords"]))) for one in records]


def fit(cases: list[Case]) -> Floats:
    """The likeliest weights, with a ridge, if authors draw keywords by a softmax of the scores."""
    labelled = [
        (found.signals, [fold(found.spelling(id)) in wanted for id in range(len(found.signals))])
        for found, wanted in cases
    ]

    def loss(weights: Floats) -> tuple[float, Floats]:
        value, gradient = weights @ weights / 2, weights.copy()
        for signals, is_keyword in labelled:
            log_chances = log_softmax(signals @ weights)
            value -= log_chances[is_keyword].sum()
            gradient += (sum(is_keyword) * np.exp(log_chances) - is_keyword) @ signals
        return float(value), gradient

    weights: Floats = minimize(loss, np.zeros(len(SIGNALS)), jac=True).x
    return weights.round(3)


def f1(case: Case, weights: Floats) -> float:
    candidates, wanted = case
    found = set(map(fold, candidates.best(weights, N_KEYWORDS)))
    return 2 * len(found & wanted) / (len(found) + len(wanted))


@click.command(help=__doc__)
@click.argument("paths", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
def main(paths: tuple[Path, ...]) -> None:
    sets = {path.name: read_cases(path) for path in paths}
    weights = fit([case for cases in sets.values() for case in cases[::2]])
    for name, cases in sets.items():
        scores = [f1(case, weights) for case in cases[1::2]]
        error = np.std(scores) / len(scores) ** 0.5
        click.echo(f"{name}: F1 {np.mean(scores):.3f} ± {error:.3f} on {len(scores)} unseen")
    content = json.dumps(dict(zip(SIGNALS, weights.tolist(), strict=True)), indent=2)
    WEIGHTS_PATH.write_text(f"{content}\n", encoding="utf-8")


if __name__ == "__main__":
    main()
