"""The texts that are timed, and the yardsticks that they are timed against."""

import json
import random
import subprocess
import sys
import time
from collections.abc import Callable
from functools import cache, cached_property
from typing import NamedTuple

import fugashi

import bassui
from bassui.words.words import Words
from support import COMMAND, generate_articles


class Yardstick(NamedTuple):
    name: str
    seconds: float
    retake: Callable[[], object] | None = None


def best_of(rounds, function):
    times = []
    for _ in range(rounds):
        start = time.perf_counter()
        function()
        times.append(time.perf_counter() - start)
    return min(times)


def run(*arguments):
    """Run the command as a whole process."""
    subprocess.run([*COMMAND, *map(str, arguments)], check=True, capture_output=True)


def import_numpy():
    subprocess.run([sys.executable, "-c", "import numpy"], check=True)


@cache
def tagger():
    return fugashi.Tagger("-Owakati")


class Workload:
    """Some texts, and the forms that each stage takes them in.

    As a yardstick it stands for F: the time that one core needs merely to tokenize them.
    """

    name = "F"

    def __init__(self, texts, folder, titles=None):
        self.texts, self.folder = texts, folder
        self.titles = titles or [None] * len(texts)
        folder.mkdir(exist_ok=True)

    def retake(self):
        parse = tagger().parse
        for text in self.texts:
            # Whole, unless so long that MeCab would crash; see words/mecab.py.
            for part in text.splitlines() if len(text) > 30_000 else (text,):
                parse(part)

    @cached_property
    def seconds(self):
        return best_of(3, self.retake)

    def sample(self, size):
        chosen = sorted(random.Random(0).sample(range(len(self.texts)), min(size, len(self.texts))))
        texts, titles = ([items[i] for i in chosen] for items in (self.texts, self.titles))
        return Workload(texts, self.folder / f"sample-{size}", titles)

    @cached_property
    def records(self):
        pairs = enumerate(zip(self.titles, self.texts, strict=True))
        return [{"id": f"a{n}", "title": title, "text": text} for n, (title, text) in pairs]

    def save(self, name, records):
        with (self.folder / name).open("w", encoding="utf-8") as file:
            file.writelines(json.dumps(record, ensure_ascii=False) + "\n" for record in records)
        return self.folder / name

    @cached_property
    def jsonl(self):
        return self.save("texts.jsonl", self.records)

    @cached_property
    def documents(self):
        return list(map(bassui.split, self.texts, self.titles, strict=True))

    @cached_property
    def words(self):
        return list(map(Words.of_document, self.documents))

    @cached_property
    def with_votes(self):
        """A file in which three made-up judges favour early and long sentences."""
        rng = random.Random(0)

        def judge(texts):
            merit = [len(text) ** 0.5 - i**0.5 + rng.gauss(0, 2) for i, text in enumerate(texts)]
            return sorted(range(len(texts)), key=lambda i: -merit[i])[: 1 + len(texts) // 5]

        judges = [[judge(document.texts) for _ in range(3)] for document in self.documents]
        pairs = zip(self.records, judges, strict=True)
        return self.save("votes.jsonl", [record | {"judges": picks} for record, picks in pairs])

    @cached_property
    def with_summaries(self):
        """A file whose reference summaries are the first halves of three sentences."""
        summaries = ["。".join(t[: len(t) // 2] for t in d.texts[:6:2]) for d in self.documents]
        pairs = zip(self.records, summaries, strict=True)
        return self.save("summaries.jsonl", [record | {"summary": text} for record, text in pairs])

    def prose(self, n_sentences):
        """So many of the corpus's sentences, in order, made up with generated ones if need be."""
        sentences = []
        for text in self.texts:
            sentences += [s for s in bassui.split(text).texts if s.endswith("。")]
            if len(sentences) >= n_sentences:
                return sentences[:n_sentences]
        return (
            sentences + bassui.split(generate_articles(1, n_sentences - len(sentences), 1)[0]).texts
        )


def as_book(sentences):
    return "\n".join("".join(sentences[i : i + 4]) for i in range(0, len(sentences), 4))


def unrelated_sentences(n_sentences):
    """No two share a word."""
    letters = str.maketrans("0123456789", "bcdfghjklm")
    words = [f"q{number}".translate(letters) for number in range(8 * n_sentences)]
    sentences = [" ".join(words[i : i + 8]) + "。" for i in range(0, len(words), 8)]
    return ["犬 " + sentences[0], *sentences[1:]]  # one kanji makes it Japanese


def repetitive_sentences(n_sentences):
    """A log: a few templates, with changing numbers."""
    rng = random.Random(0)
    templates = ["第{}倉庫の在庫は{}個である。", "装置{}の温度は{}度だった。", "異常はない。"]
    return [rng.choice(templates).format(rng.randrange(50), i) for i in range(n_sentences)]


def english_articles(n_articles):
    rng = random.Random(0)
    syllables = [consonant + vowel for consonant in "bcdfghlmnprst" for vowel in "aeiou"]
    words = [
        "".join(rng.choices(syllables, k=1 + rank.bit_length() // 5)) for rank in range(20_000)
    ]

    def sentence():
        ranks = [int(len(words) ** rng.random()) - 1 for _ in range(rng.randint(8, 30))]
        return " ".join(words[rank] for rank in ranks).capitalize() + "."

    paragraphs = [" ".join(sentence() for _ in range(4)) for _ in range(6 * n_articles)]
    return ["\n\n".join(paragraphs[i : i + 6]) for i in range(0, len(paragraphs), 6)]
