"""Fit the native segmenter to MeCab's cuts, and save its weights.

    python tools/train_segmenter.py articles.jsonl.gz papers.jsonl.gz ...

The files hold records with a `text`. One document in ten is held out, and
tests/words/test_segmenter.py scores the weights on those. The model is in words/_boundaries.pyx.

Every n-gram first has weights of its own. One that the dictionary lists also shares the weights of
its kind of entry, which is how words that the texts lack are learnt. The n-grams that matter most
then get the slots, and their weights are clustered into codes, with more fitting after each step.
"""

import re
import struct
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import click
import numpy as np
from numpy.typing import NDArray
from scipy.cluster.vq import kmeans2, vq
from scipy.special import expit

import bassui
from bassui.text.spelling import respell
from bassui.words import mecab
from bassui.words._boundaries import (
    FIRST_BUCKETS,
    FIRST_CHAR_ROW,
    FIRST_CODE_ROW,
    N_CODES,
    WEIGHTS_PATH,
    features_of,
)

Integers = NDArray[np.integer]

SEED = 0
SENTENCES_PER_BATCH = 150
LEARNING_RATE = 0.2
UNSEEN_USE = 0.1  # the squared error that an n-gram is taken to meet, over what the texts show

N_VOTES = 4
LENGTHS = (2, 3, 4)
N_ADDRESSES = FIRST_BUCKETS[-1] << 8
N_SAVED_ROWS = FIRST_CODE_ROW + len(LENGTHS) * N_CODES
NO_VOTES = N_SAVED_ROWS - 1  # a row that stays zero
STEPS_PER_LOGIT = 32
# In logits. One rule outvotes all other weights, and no sum overflows 16 bits.
MAX_WEIGHT, RULE = 12, 500
# Not the splitter, so that a change to that leaves the weights as they are.
SENTENCE = re.compile(r"[^。．！？\n]+[。．！？]*")
GAP = "\0\0\0"  # between sentences, this reads as what lies beyond their ends


class Batch(NamedTuple):
    text: str
    starts_word: NDArray[np.bool_]


def is_held_out(text: str) -> bool:
    return zlib.crc32(text.encode()) % 10 == 0


def read_sentences(paths: list[Path]) -> list[str]:
    """The distinct sentences that are in no held-out document."""
    seen: dict[str, None] = {}
    held_out: dict[str, None] = {}
    for path in paths:
        for record in bassui.read(path):
            part = held_out if is_held_out(record.text) else seen
            part.update(dict.fromkeys(SENTENCE.findall(record.text)))
    return [sentence for sentence in seen if sentence not in held_out]


def label(sentences: list[str]) -> Batch:
    def find_spaces(text: str) -> NDArray[np.bool_]:
        return np.strings.isspace(np.frombuffer(text.encode("utf-32-le"), "<U1"))

    pieces = [piece for text in sentences for piece in mecab.safe_pieces(respell(text))]
    text = GAP.join([*pieces, ""])
    is_cut = find_spaces(GAP.join([*map(mecab.parser("-Owakati"), pieces), ""]))
    starts_word = np.zeros(len(text), bool)
    starts_word[~find_spaces(text)] = np.roll(is_cut, 1)[~is_cut]
    return Batch(text, starts_word)


def read_dictionary() -> Iterator[tuple[int, str, str]]:
    """Each entry's cost, spelling and part of speech, from MeCab's compiled dictionary."""
    content = (mecab.dictionary_folder() / "sys.dic").read_bytes()
    header = struct.Struct("<24x2I40x")
    trie_size, entries_size = header.unpack_from(content)
    entries = header.size + trie_size
    features = entries + entries_size
    for cost, offset in struct.iter_unpack("<6xhI4x", content[entries:features]):
        start = features + offset
        fields = content[start : content.index(0, start)].decode().split(",")
        yield cost, fields[8], fields[2] if fields[1] == "固有名詞" else fields[0]


def kinds_of_ngrams() -> dict[int, tuple[object, ...]]:
    """What the dictionary says of the n-gram at each address: it is a word, or part of one."""
    parts: dict[int, set[str]] = {}
    words: dict[int, tuple[object, ...]] = {}
    for cost, word, part_of_speech in sorted(read_dictionary()):
        if len(word) < LENGTHS[0] or not word.isalpha():
            continue
        script_rows, _, *addresses = features_of(word).tolist()
        if len(word) in LENGTHS:
            rarity = min(max(cost, 2000), 12500) // 1500
            scripts = script_rows[0], script_rows[-1] & 7
            kind = len(word), rarity, part_of_speech, scripts
            words.setdefault(addresses[LENGTHS.index(len(word))][-1], kind)
        elif part_of_speech not in ("動詞", "形容詞"):  # their many forms add little to the stem
            first, *inner, last = addresses[-1][LENGTHS[-1] - 1 :]
            for address, place in [(first, "first"), (last, "last"), *((a, "in") for a in inner)]:
                parts.setdefault(address, set()).add(place)
    return {address: tuple(sorted(places)) for address, places in parts.items()} | words


def rules() -> NDArray[np.float32]:
    """By script row: a symbol always stands alone, and a number or Latin word is never cut."""
    symbol, numeral, alphabet = features_of("。1a")[0] & 7
    before, after = np.arange(FIRST_CHAR_ROW) >> 9, np.arange(FIRST_CHAR_ROW) >> 6 & 7
    cuts = (before == symbol) | (after == symbol)
    joins = (before == after) & np.isin(after, [numeral, alphabet])
    return RULE * (cuts.astype(np.float32) - joins)


class Model:
    """Logistic regression by AdaGrad. An n-gram's votes are the sum of its two `rows`."""

    def __init__(self, batches: list[Batch], random: np.random.Generator) -> None:
        self.batches, self.random = batches, random
        counts = np.zeros(N_ADDRESSES, np.int32)
        for batch in batches:
            np.add.at(counts, features_of(batch.text)[2:].ravel(), np.int32(1))
        kinds = kinds_of_ngrams()
        self.addresses = np.union1d(np.flatnonzero(counts > 1), list(kinds))
        n_ngrams = len(self.addresses)
        self.ngram_at = np.full(N_ADDRESSES, n_ngrams, np.int32)
        self.ngram_at[self.addresses] = np.arange(n_ngrams)

        numbers = {kind: n for n, kind in enumerate(dict.fromkeys(kinds.values()), N_SAVED_ROWS)}
        first_own_row = N_SAVED_ROWS + len(numbers)
        self.rows = np.full((n_ngrams + 1, 2), NO_VOTES, np.int32)
        self.rows[:-1, 0] = first_own_row + np.arange(n_ngrams)
        self.rows[self.ngram_at[list(kinds)], 1] = [numbers[kind] for kind in kinds.values()]
        self.weights = np.empty((first_own_row + n_ngrams, N_VOTES), np.float32)
        self.squares = np.empty_like(self.weights)
        self.forget()

    def forget(self) -> None:
        self.weights[:] = 0
        self.weights[:FIRST_CHAR_ROW, 0] = rules()
        self.squares[:] = UNSEEN_USE
        self.squares[NO_VOTES] = np.inf

    def fit(self, n_passes: int) -> None:
        for _ in range(n_passes):
            for index in self.random.permutation(len(self.batches)):
                self.learn(self.batches[index])

    def learn(self, batch: Batch) -> None:
        features = features_of(batch.text).view(np.int32)
        ngram_rows = self.rows.take(self.ngram_at.take(features[2:]), axis=0)
        rows = np.concatenate([features[:2], ngram_rows[..., 0], ngram_rows[..., 1]])
        votes = self.weights.take(rows, axis=0).sum(axis=0)
        # Character i casts its vote k on the boundary before character i - 2 + k.
        sums = sum(np.roll(votes[:, k], k) for k in range(N_VOTES))
        errors = expit(sums) - np.roll(batch.starts_word, 2)
        wrong = np.flatnonzero((abs(errors) > 0.01) & (abs(sums) < RULE / 2))
        cells = np.stack([rows[:, wrong - k] * N_VOTES + k for k in range(N_VOTES)]).ravel()
        errors = np.tile(errors[wrong], N_VOTES * len(rows))
        weights, squares = self.weights.ravel(), self.squares.ravel()
        np.add.at(squares, cells, errors * errors)
        np.subtract.at(weights, cells, LEARNING_RATE * errors / np.sqrt(squares[cells]))

    def votes(self, ngrams: Integers) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        """The votes of these n-grams, and how much each would be missed."""
        votes = self.weights[self.rows[ngrams]].sum(axis=1)
        return votes, (votes**2 * self.squares[self.rows[ngrams, 0]]).sum(axis=1)

    def keep_the_best(self) -> tuple[Integers, Integers]:
        """Drop all but two n-grams of each bucket. Returns those kept, and their slots."""
        _, worth = self.votes(np.arange(len(self.addresses)))
        buckets = self.addresses >> 8  # these are sorted
        order = np.lexsort((-worth, buckets))
        rank = np.arange(len(order)) - np.searchsorted(buckets, buckets)
        self.rows[order[rank >= 2]] = NO_VOTES
        return order[rank < 2], (2 * buckets + rank)[rank < 2]

    def encode(self, ngrams: Integers, first_row: int) -> Integers:
        """Make these n-grams share the rows from `first_row` on, and return the code of each."""
        votes, worth = self.votes(ngrams)
        odds = np.sqrt(worth, dtype=np.float64)
        sample = self.random.choice(votes, 100_000, p=odds / odds.sum())
        centres, _ = kmeans2(sample, N_CODES - 1, iter=20, minit="++", seed=self.random)
        block = slice(first_row, first_row + N_CODES)
        self.weights[block] = np.vstack([centres, np.zeros(N_VOTES)])
        self.squares[block] = 1000  # the centres are nearly right already
        self.squares[block][-1] = np.inf
        codes, _ = vq(votes, self.weights[block])
        self.rows[ngrams, 0], self.rows[ngrams, 1] = first_row + codes, NO_VOTES
        return codes


def train(batches: list[Batch], random: np.random.Generator) -> bytes:
    """The content of the file of weights."""
    model = Model(batches, random)
    model.fit(1)
    kept, slots = model.keep_the_best()
    model.forget()
    model.fit(2)
    table = np.full(2 * FIRST_BUCKETS[-1], N_CODES - 1, "<u2")
    for k in reversed(range(len(LENGTHS))):  # the shorter n-grams make up for what codes lose
        chosen = (FIRST_BUCKETS[k] <= slots // 2) & (slots // 2 < FIRST_BUCKETS[k + 1])
        codes = model.encode(kept[chosen], FIRST_CODE_ROW + k * N_CODES)
        table[slots[chosen]] = (model.addresses[kept[chosen]] & 0xFF) << 8 | codes
        model.fit(1)
    rows = model.weights[:N_SAVED_ROWS]
    rows = np.where(abs(rows) == RULE, rows, rows.clip(-MAX_WEIGHT, MAX_WEIGHT))
    return np.rint(rows * STEPS_PER_LOGIT).astype("<i2").tobytes() + table.tobytes()


@click.command(help=__doc__)
@click.argument("files", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
def main(files: tuple[Path, ...]) -> None:
    random = np.random.default_rng(SEED)
    sentences = read_sentences(sorted(files, key=lambda path: path.name))
    random.shuffle(sentences)
    firsts = range(0, len(sentences), SENTENCES_PER_BATCH)
    batches = [label(sentences[first : first + SENTENCES_PER_BATCH]) for first in firsts]
    WEIGHTS_PATH.write_bytes(train(batches, random))


if __name__ == "__main__":
    main()
