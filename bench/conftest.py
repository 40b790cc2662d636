"""Benchmarks: `pytest bench [--corpus FILE] [--articles N]`. See docs/speed.md."""

import os
from pathlib import Path

import pytest

import bassui
from results import Row, as_text
from support import generate_articles
from workloads import Workload, Yardstick, best_of, import_numpy

GENERATED_ARTICLES = 2_000
ROWS = pytest.StashKey[list]()


def pytest_addoption(parser):
    parser.addoption("--corpus", help="a file of articles [default: generated text]")
    parser.addoption("--articles", type=int, help="how many to use [default: all, or 2,000]")
    parser.addoption("--judged", help="a file with human votes, for the study [default: generated]")
    parser.addoption("--no-yardsticks", action="store_true", help="time bassui alone")


def pytest_configure(config):
    config.addinivalue_line("markers", "peer: times another tool")
    config.addinivalue_line("markers", "memory: measures memory, not time")
    config.stash[ROWS] = []
    if (source := os.environ.get("BASSUI_BENCH_SOURCE")) and not Path(
        bassui.__file__
    ).is_relative_to(source):
        raise pytest.UsageError(f"bassui was imported from {bassui.__file__}, not from {source}")


def pytest_terminal_summary(terminalreporter, config):
    if config.stash[ROWS]:
        terminalreporter.section("against the yardsticks")
        terminalreporter.line(as_text(config.stash[ROWS]))


@pytest.fixture(scope="session")
def corpus(request, tmp_path_factory):
    path, size = request.config.getoption("corpus"), request.config.getoption("articles")
    folder = tmp_path_factory.mktemp("corpus")
    if path is None:
        return Workload(generate_articles(size or GENERATED_ARTICLES), folder)
    records = list(bassui.read(path))
    texts = [bassui.split(record).text for record in records]
    whole = Workload(texts, folder, [record.title for record in records])
    return whole.sample(size) if size else whole


@pytest.fixture(scope="session")
def sample(corpus):
    """Part of the corpus, for what is slow and has no start-up to spread."""
    return corpus.sample(max(1, len(corpus.texts) // 5))


@pytest.fixture(scope="session")
def models(sample):
    """The path of a model for each method that needs one."""
    paths = {}
    for kind in (bassui.DT, bassui.DBSDT, bassui.ADTree):
        paths[kind.name] = sample.folder / f"{kind.name}.json"
        kind.fit(bassui.read(sample.with_votes), threshold=2).save(paths[kind.name])
    return paths


@pytest.fixture(scope="session")
def method_named(models):
    return lambda name: bassui.load(models[name]) if name in models else name


@pytest.fixture(scope="session")
def numpy_import():
    return Yardstick("import numpy", best_of(15, import_numpy), import_numpy)


@pytest.fixture
def report(request, benchmark):
    """Put a figure in the closing table and the saved run, named by the benchmark's docstring."""

    def report(value, unit, target=None, **details):
        case = request.node.callspec.id if hasattr(request.node, "callspec") else None
        name = ": ".join(filter(None, [request.function.__doc__, case]))
        row = Row(name, value, unit, target)
        request.config.stash[ROWS].append(row)
        benchmark.extra_info.update(row._asdict(), **details)

    return report


@pytest.fixture
def timed(request, benchmark, report):
    """Time `function` against a workload, for its F, or another yardstick, with a target `at_most`.

    A yardstick that is costly to take may be given as a function that takes it.
    """

    def timed(function, against, *, at_most=None, rounds=3, **details):
        is_compared = not request.config.getoption("no_yardsticks")
        # A machine's speed drifts, so where a target or a peer is at stake, the two take turns.
        turns = []
        retake = getattr(against, "retake", None) if is_compared and (at_most or details) else None
        setup = (lambda: turns.append(best_of(1, retake))) if retake else None
        benchmark.pedantic(function, setup=setup, rounds=rounds)
        if is_compared and benchmark.stats is not None:
            yardstick = against() if callable(against) else against
            seconds = min(turns) if turns else yardstick.seconds
            report(benchmark.stats.stats.min / seconds, yardstick.name, at_most, **details)

    return timed
