"""Print the figures of docs/choosing.md, from documents that no model was fitted on.

    python tools/compare_methods.py DATA

DATA is as for build_scorer.py, and also holds questions.jsonl.gz. Three documents in ten of each
corpus are held out, by a hash of their group or id. Choose signals and settings on the others.
"""

import sys
import zlib
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import numpy as np
from build_scorer import CORPORA, THRESHOLD, build, learn_from, read_corpus
from sumy.models.dom import ObjectDocumentModel, Paragraph, Sentence
from sumy.summarizers.lex_rank import LexRankSummarizer

import bassui
from bassui.methods.base import ProseSummarizer


@dataclass(frozen=True)
class LexRank(ProseSummarizer):
    """sumy's ratings, given bassui's sentences and words and its rule for headings."""

    name = "LexRank"

    def score(self, analysis):
        texts = analysis.document.texts
        words = KnownWords(zip(texts, analysis.words.to_lists(), strict=True))
        document = ObjectDocumentModel([Paragraph([Sentence(text, words) for text in texts])])
        scores = np.zeros(len(texts))

        def keep_ratings(rated):
            for sentence in rated:
                scores[sentence.order] = sentence.rating
            return []

        with np.errstate(invalid="ignore"):
            LexRankSummarizer()(document, keep_ratings)
        return np.nan_to_num(scores)


class KnownWords(dict):
    def to_words(self, sentence):
        return self.get(sentence, ())


def is_held_out(record):
    return zlib.crc32(str(record.group or record.id).encode()) % 10 < 3


def means(records, methods, **length):
    result = bassui.evaluate(
        records, methods, threshold=THRESHOLD, frequencies="bundled", workers=1, **length
    )
    wanted = [one for one in result.scores if one.metric in ("rouge2", "f1") and not one.genre]
    return {score.method: score.mean for score in wanted}


def by_bm25(texts, query, k1=1.5, b=0.75):
    """The best sentence by BM25 over pairs of characters."""
    bags = [Counter(pairwise(text)) for text in texts]
    sizes = np.array([bag.total() for bag in bags])
    scores = np.zeros(len(texts))
    for term in sorted(set(pairwise(query))):
        counts = np.array([bag[term] for bag in bags])
        idf = np.log((len(texts) + 1) / (np.count_nonzero(counts) + 0.5))
        scores += idf * counts / (counts + k1 * (1 - b + b * sizes / sizes.mean()))
    return texts[scores.argmax()]


def print_queries(path, mmr):
    found = []
    for record in filter(is_held_out, bassui.read(path, query_field="query", group_field="group")):
        summary = mmr.summarize(record, sentences=1)
        picks = str(summary), by_bm25(summary.document.texts, record.query)
        found.append([pick in record.summary or record.summary in pick for pick in picks])
    print("{:,} questions: mmr {:.3f}, BM25 {:.3f}".format(len(found), *np.mean(found, axis=0)))


def main(folder):
    corpora = {genre: read_corpus(folder, genre) for genre in CORPORA}
    seen = {g: [one for one in corpus if not is_held_out(one)] for g, corpus in corpora.items()}
    lessons = learn_from([record for records in seen.values() for record in records])
    mmr = bassui.MMR(scorer=build(lessons))

    columns = {}
    for genre, corpus in corpora.items():
        held = list(filter(is_held_out, corpus))
        others = [lesson for lesson in lessons if lesson.genre != genre]
        methods = {"mmr": mmr, "mmr, genre left out": bassui.MMR(scorer=build(others))}
        methods |= {"lead": "lead", "LexRank": LexRank(), "dbs": "dbs", "spectral": "spectral"}
        for kind in (bassui.DT, bassui.DBSDT, bassui.ADTree):
            methods[kind.name] = kind.fit(seen[genre], THRESHOLD, workers=1)
        columns[f"{genre} ({len(held)})"] = means(held, methods)
        if genre == "news":
            columns["news, 150 chars"] = means(held, methods, chars=150)

    print("| Method |", " | ".join(columns), "|")
    for name in [*methods, "random"]:
        print(f"| {name} |", " | ".join(f"{column[name]:.3f}" for column in columns.values()), "|")
    print_queries(folder / "questions.jsonl.gz", mmr)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
