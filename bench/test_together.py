"""Summaries of many texts, and keywords, as whole processes."""

import random

import pytest

from workloads import Workload, run

N_POSTS = 100_000


@pytest.fixture(scope="module")
def posts(corpus):
    """One to three of the corpus's shorter sentences each."""
    rng = random.Random(0)
    sentences = [text for one in corpus.documents for text in one.texts if len(text) < 70]
    texts = ["".join(rng.choices(sentences, k=rng.randint(1, 3))) for _ in range(N_POSTS)]
    return Workload(texts, corpus.folder / "posts")


@pytest.mark.parametrize("n_groups", [1, 100, 10_000])
def test_groups(timed, posts, tmp_path, n_groups):
    """`summarize --together` or `--group-by` on 100,000 posts, groups"""
    records = [{"text": text, "shop": n % n_groups} for n, text in enumerate(posts.texts)]
    flags = ["--together"] if n_groups == 1 else ["--group-by", "shop"]
    arguments = "summarize", posts.save("posts.jsonl", records), *flags
    timed(lambda: run(*arguments, "-o", tmp_path / "out.jsonl"), posts, at_most=0.8)


def test_long_summary(timed, posts, tmp_path):
    """`summarize --together --ratio 0.3` on 100,000 posts"""
    arguments = "summarize", posts.jsonl, "--together", "--ratio", 0.3
    timed(lambda: run(*arguments, "-o", tmp_path / "out.jsonl"), posts)


def test_keywords(timed, corpus, tmp_path):
    """`summarize --keywords 5`"""
    arguments = "summarize", corpus.jsonl, "--keywords", 5, "--workers", 1
    timed(lambda: run(*arguments, "-o", tmp_path / "out.jsonl"), corpus, at_most=1.5)
