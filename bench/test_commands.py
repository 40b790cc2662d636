"""Whole processes, from a file to a file, start-up included."""

import csv
import gzip
import json
import os

import pytest

from support import EXAMPLES
from workloads import Yardstick, best_of, run

TARGETS = {
    "mmr": 0.33,
    "dbs": 0.33,
    "dbs-dt": 0.7,
    "spectral": 0.6,
    "dt": 0.4,
    "adtree": 0.4,
    "lead": 0.09,
}
ROUNDS = 7  # where there is a target: in fewer, a busy machine may not be quiet once
MAIN_JOB = ["--method", "dbs", "--ratio", 0.3]


@pytest.fixture
def output(tmp_path):
    return ["-o", tmp_path / "out.jsonl"]


@pytest.mark.parametrize("method", TARGETS)
def test_summarize(timed, corpus, models, output, method):
    """`summarize --ratio 0.3`"""
    choice = ["--model", models[method]] if method in models else ["--method", method]
    arguments = "summarize", corpus.jsonl, *choice, "--ratio", 0.3, "--workers", 1, *output
    timed(lambda: run(*arguments), corpus, at_most=TARGETS[method], rounds=ROUNDS)


def test_two_workers(timed, corpus, output):
    """The default method on two cores"""
    arguments = "summarize", corpus.jsonl, "--ratio", 0.3, "--workers", 2, *output
    timed(lambda: run(*arguments), corpus, at_most=0.21, rounds=ROUNDS)


VARIANTS = {
    "df input": (["--df", "input", "--workers", 1], 0.4),
    "2 workers": (["--workers", 2], 0.21),
    "df input, 2 workers": (["--df", "input", "--workers", 2], 0.26),
    "mecab": (["--segmenter", "mecab", "--workers", 1], 1.35),
}


@pytest.mark.parametrize("variant", VARIANTS)
def test_dbs(timed, corpus, output, variant):
    """`summarize --method dbs --ratio 0.3`"""
    options, target = VARIANTS[variant]
    arguments = "summarize", corpus.jsonl, *MAIN_JOB, *options, *output
    timed(lambda: run(*arguments), corpus, at_most=target, rounds=ROUNDS)


@pytest.mark.parametrize("option", ["--by-section", "--keep-columns", "--chars=100 --truncate"])
def test_option(timed, corpus, output, option):
    """The default method with"""
    timed(lambda: run("summarize", corpus.jsonl, *option.split(), "--workers", 1, *output), corpus)


@pytest.mark.peer
def test_ten_times(timed, corpus):
    """Ten times the corpus, against ten runs over it"""

    def summarize(times):
        run("summarize", *[corpus.jsonl] * times, "--workers", 1, "-o", os.devnull)

    ten_runs = Yardstick("ten runs", 10 * best_of(3, lambda: summarize(1)))
    timed(lambda: summarize(10), ten_runs, at_most=1, rounds=1)


def test_split(timed, corpus, output):
    """`split`"""
    arguments = "split", corpus.jsonl, "--workers", 1, *output
    timed(lambda: run(*arguments), corpus, at_most=0.09, rounds=ROUNDS)


def test_df(timed, corpus, output):
    """`df`"""
    timed(lambda: run("df", corpus.jsonl, "--workers", 1, *output), corpus)


@pytest.mark.parametrize("labels", ["votes", "summaries"])
def test_train(timed, corpus, output, labels):
    """`train`, from"""
    path = getattr(corpus, f"with_{labels}")
    timed(lambda: run("train", path, "--workers", 1, *output), corpus)


def test_cold_start(timed, numpy_import):
    """One short article, from a cold start"""
    timed(
        lambda: run("summarize", EXAMPLES / "articles/bus.txt"), numpy_import, at_most=3, rounds=15
    )


def save_as(name, records, folder):
    path = folder / f"texts.{name}"
    if name == "jsonl.gz":
        lines = "\n".join(json.dumps(record, ensure_ascii=False) for record in records)
        path.write_bytes(gzip.compress(lines.encode(), 1))
    elif name == "json":
        path.write_text(json.dumps(records, ensure_ascii=False), encoding="utf-8")
    elif name.endswith("csv"):
        encoding = "cp932" if name == "cp932.csv" else "utf-8-sig"
        with path.open("w", encoding=encoding, errors="replace", newline="") as file:
            csv.writer(file).writerows([records[0].keys(), *(r.values() for r in records)])
    elif name in ("parquet", "xlsx"):
        import pandas

        frame = pandas.DataFrame(records).replace(r"[\x00-\x08\x0b-\x1f]", "", regex=True)
        frame.to_parquet(path) if name == "parquet" else frame.to_excel(path, index=False)
    else:
        path.mkdir()
        paragraph = {"html": "<p>{}</p>\n", "md": "{}\n\n", "txt": "{}\n"}[name]
        for record in records:
            content = "".join(map(paragraph.format, record["text"].splitlines()))
            (path / f"{record['id']}.{name}").write_text(content, encoding="utf-8")
    return path


@pytest.mark.parametrize(
    "name", ["jsonl.gz", "json", "csv", "cp932.csv", "xlsx", "parquet", "txt", "md", "html"]
)
def test_lead_from(timed, corpus, tmp_path, output, name):
    """`lead`, which shows the cost of reading"""
    path = save_as(name, corpus.records, tmp_path)
    timed(lambda: run("summarize", path, "--method", "lead", "--workers", 1, *output), corpus)


@pytest.mark.parametrize("name", ["text", "csv", "html"])
def test_lead_to(timed, corpus, name):
    """`lead`, which shows the cost of writing"""
    arguments = corpus.jsonl, "--method", "lead", "--format", name, "--workers", 1, "-o", os.devnull
    timed(lambda: run("summarize", *arguments), corpus)
