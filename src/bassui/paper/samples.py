"""A few documents to read, with the judges' votes beside each method's picks."""

from collections.abc import Iterator

import msgspec

from bassui.evaluation.cases import by_genre
from bassui.evaluation.comparison import Scoring
from bassui.evaluation.evaluate import DEFAULT_RATIO
from bassui.text._language import contains_japanese

READABLE_SENTENCES = 14


class Sample(msgspec.Struct, frozen=True):
    id: str | int | float | None
    genre: str | None
    title: str | None
    is_japanese: bool
    sentences: list[str]
    votes: list[int]
    n_judges: int | None
    threshold: int | None
    ratio: float | None
    picks: dict[str, list[int]]
    f1: dict[str, float]


def samples(scoring: Scoring, count: int) -> Iterator[Sample]:
    """Documents from each genre in turn, chosen for their length and never for their scores."""
    turns = []
    for order, rows in enumerate(by_genre(scoring.cases).values()):
        rows.sort(key=lambda row: abs(scoring.cases[row].n_sentences - READABLE_SENTENCES))
        turns += [(turn, order, row) for turn, row in enumerate(rows)]
    length = min(scoring.lengths, key=lambda length: abs((length.ratio or 0) - DEFAULT_RATIO))
    for *_, row in sorted(turns)[:count]:
        case = scoring.cases[row]
        assert case.votes is not None
        f1 = scoring.values[row, :, scoring.lengths.index(length), 0].tolist()
        yield Sample(
            id=case.analysis.document.id,
            genre=case.genre,
            title=case.analysis.document.title,
            is_japanese=contains_japanese(case.analysis.document.text),
            sentences=case.analysis.document.texts,
            votes=case.votes.counts.tolist(),
            n_judges=case.votes.n_judges,
            threshold=scoring.threshold,
            ratio=length.ratio,
            picks={
                name: sorted(made[row].picks[length]) for name, made in scoring.extracts.items()
            },
            f1=dict(zip(scoring.methods, f1, strict=True)),
        )
