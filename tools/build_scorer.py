"""Fit the bundled scorer of the default method, and save it. The same data gives the same file.

    python tools/build_scorer.py DATA

DATA is a folder that holds the files named in `CORPORA`, which docs/mmr.md credits.
"""

from collections.abc import Mapping, Sequence
from pathlib import Path

import click
import msgspec
import numpy as np
from msgspec.structs import replace

import bassui
from bassui.methods.learned.training import as_examples
from bassui.methods.mmr.fitting import Lesson, fit_stage, lessons_of, rounded
from bassui.methods.mmr.scorer import BUNDLED_PATH, Expert, Scorer, in_order
from bassui.methods.mmr.signals import WEIGHT_NAMES
from bassui.text.document import MAX_CHARS

CORPORA = {
    "news": "abstracts.jsonl.gz",
    "encyclopedia": "encyclopedia.jsonl.gz",
    "papers": "papers.jsonl.gz",
    "speeches": "assembly.jsonl.gz",
    "blog": "blog.jsonl.gz",
    "arabic": "votes-easc.jsonl",
    "e-mail": "votes-bc3.jsonl",
}
GROUPS = {"speeches": "group"}  # the passages of one speech
THRESHOLD = 2

# For a Japanese text of no known genre. What the words show carries over from the known genres.
# Where the point stands, and in what style, does not, so a usual order of writing is set instead.
CARRIED_OVER = (
    *WEIGHT_NAMES[WEIGHT_NAMES.index("phrases") : WEIGHT_NAMES.index("title_phrases") + 1],
    *("length", "brevity", "substance", "ends", "wording"),
)
USUAL_WRITING = {
    "opening": 0.9,
    "event": 0.7,
    "lateness": 0.2,
    "opens_paragraph": 0.1,
    "first_section": 0.35,
    "phrases": 0.7,
    "far": 0.7,
    "centrality": 0.3,
    "theme": 0.5,
    "topic": 0.3,
    "introduces": 0.3,
    "title": 0.8,
    "sums_up": 0.4,
    "decision": 0.25,
    "request": 0.25,
    "change": 0.25,
}
# An average over genres is flatter than any one of them.
SHARPENING = 1.3
SUMMARY_SIZE = 2.5

# News is the commonest genre, and its weights do least harm to a text that only resembles it.
NEWS_REACH = 1.15

# No corpus teaches these two, so they are set from knowledge of such texts.
WORKPLACE = {
    "request": 1.2,
    "decision": 1.4,
    "change": 0.7,
    "trouble": 0.7,
    "verdict": 1.0,
    "deadline": 0.6,
    "turn": 0.6,
    "sums_up": 0.5,
    "outcome": 3.0,
    "sundries": -1.2,
    "minor": -0.9,
    "question": -0.2,
    "courtesy": -4.0,
    "aside": -3.0,
    "quotation": -4.0,
    "points_on": 0.4,
    "substance": 0.9,
    "framed": -0.8,
    "brevity": -0.3,
    "closing": -0.7,
    "middle": 1.5,
    "centrality": 0.6,
    "title": 1.0,
    "digits": 1.0,
}
FOREIGN_PROSE = {
    "earliness": 2.2,
    "brevity": -0.7,
    "centrality": 0.4,
    "phrases": 1.0,
    "title": 0.5,
    "theme": 1.0,
}


def read_corpus(folder: Path, genre: str) -> list[bassui.Record]:
    records = bassui.read(folder / CORPORA[genre], group_field=GROUPS.get(genre))
    return [replace(record, genre=genre) for record in records]


def learn_from(records: Sequence[bassui.Record]) -> list[Lesson]:
    return lessons_of(as_examples(records, THRESHOLD, 1, MAX_CHARS), bassui.MMR(), None)


def build(lessons: Sequence[Lesson]) -> Scorer:
    stage = fit_stage(lessons)
    fitted = {(expert.name, expert.is_japanese): expert for expert in stage.experts}
    genres = [one.weights for one in stage.experts if one.is_japanese and one.role == "genre"]
    carried = np.mean(genres, axis=0) * np.isin(WEIGHT_NAMES, CARRIED_OVER)
    weights = rounded(SHARPENING * (carried + in_order(USUAL_WRITING, WEIGHT_NAMES)))
    fitted["general", True] = Expert("general", "general", True, SUMMARY_SIZE, weights)
    if news := fitted.get(("news", True)):
        fitted["news", True] = replace(news, spread=rounded(NEWS_REACH * np.array(news.spread)))
    fitted["general", False] = set_expert("general", False, FOREIGN_PROSE)
    fitted["workplace", True] = set_expert("workplace", True, WORKPLACE)
    if mail := fitted.get(("e-mail", False)):
        fitted["e-mail", False] = replace(mail, role="workplace")
    return Scorer(WEIGHT_NAMES, (replace(stage, experts=tuple(fitted.values())),))


def set_expert(role: str, is_japanese: bool, weights: Mapping[str, float]) -> Expert:
    return Expert(role, role, is_japanese, 0.0, rounded(in_order(weights, WEIGHT_NAMES)))


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("-o", "--output", type=Path, default=BUNDLED_PATH, help="[default: the package's]")
def main(data: Path, output: Path) -> None:
    records = [record for genre in CORPORA for record in read_corpus(data, genre)]
    output.write_bytes(msgspec.json.encode(build(learn_from(records))) + b"\n")


if __name__ == "__main__":
    main()
