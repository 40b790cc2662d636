"""Made-up documents whose right answers are known."""

import random

WORDS = [f"w{number}" for number in range(300)]


def document(number, choose, n_sentences=10, **fields):
    """A record of nonsense. `choose(draw, sentences)` gives its judges."""
    draw = random.Random(number)
    sentences = [
        " ".join(draw.choices(WORDS, k=draw.randint(3, 25))) + "." for _ in range(n_sentences)
    ]
    record = {"id": f"d{number}", "paragraphs": [sentences], "judges": choose(draw, sentences)}
    return record | fields


def corpus(n_documents, choose, start=0, **fields):
    return [document(number, choose, **fields) for number in range(start, start + n_documents)]


def opening(draw, sentences):
    return [[0, 1], [0, 1], [0, draw.randrange(2, len(sentences))]]


def ending(draw, sentences):
    last = len(sentences) - 1
    return [[last, last - 1], [last, last - 1], [last, draw.randrange(last - 1)]]


def anywhere(draw, sentences):
    return [draw.sample(range(len(sentences)), 3)] * 2
