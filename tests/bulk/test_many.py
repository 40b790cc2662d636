import itertools
import os
import signal
import subprocess
import sys
from contextlib import closing

import psutil
import pytest

import bassui
from bassui import BassuiError, DocumentFrequencies, InputError, WorkerError
from bassui.bulk.pool import Pool
from support import generate_articles, posix_only

TEXTS = generate_articles(700)


def workers():
    return [child for child in psutil.Process().children() if "serve()" in str(child.cmdline())]


def test_workers_and_order_change_nothing():
    method = bassui.DBS(DocumentFrequencies.count(TEXTS[:50]))
    expected = [method.summarize(text, ratio=0.3) for text in TEXTS]
    assert list(bassui.summarize_many(TEXTS, method, ratio=0.3, workers=1)) == expected
    assert list(bassui.summarize_many(TEXTS[::-1], method, ratio=0.3, workers=2)) == expected[::-1]


def test_an_endless_input_is_read_lazily_and_workers_end_with_it():
    pulled = itertools.count()
    endless = (TEXTS[number % len(TEXTS)] for number in pulled)
    summaries = bassui.summarize_many(endless, "dbs", workers=3)
    next(summaries)
    assert not workers()
    assert len(list(itertools.islice(summaries, 1200))) == 1200
    assert len(workers()) == 2
    summaries.close()
    assert not workers()
    assert next(pulled) < 6000


def failing_source():
    yield from TEXTS
    raise InputError("text 700 is unreadable")


@pytest.mark.parametrize(
    "source", [lambda: [*TEXTS, None, "後。"], lambda: [*TEXTS, (x for x in "")], failing_source]
)
def test_an_error_is_raised_in_its_turn(source):
    summaries = bassui.summarize_many(source(), "lead", workers=2)
    assert len(list(itertools.islice(summaries, 700))) == 700
    with pytest.raises(InputError, match="text 700"):
        next(summaries)


@pytest.mark.parametrize(
    "arguments", [{"texts": "文。"}, {"texts": 3}, {"ratio": 7}, {"workers": 0}, {"method": "x"}]
)
def test_a_bad_call_fails_at_once(arguments):
    with pytest.raises(BassuiError):
        bassui.summarize_many(**{"texts": [], **arguments})


def test_a_script_needs_no_main_guard(tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        "import bassui\n"
        "class Last(bassui.DBS):\n"
        "    def score(self, analysis): return -bassui.Lead().score(analysis)\n"
        "texts = ['雨が降る。風が吹く。'] * 20_000\n"
        "summaries = bassui.summarize_many(texts, Last(), sentences=1, workers=2)\n"
        "print(sum(summary.picks == [1] for summary in summaries))\n"
        "unfinished = bassui.summarize_many(texts, workers=2)\n"
        "[next(unfinished) for _ in range(12_000)]\n",
        encoding="utf-8",
    )
    result = subprocess.run([sys.executable, script], capture_output=True, text=True, timeout=120)
    assert (result.stdout, result.stderr) == ("20000\n", "")


@posix_only
@pytest.mark.parametrize("while_replying", [False, True])
def test_a_killed_worker_is_an_error(while_replying):
    def die(task):
        if while_replying:
            sys._getframe(1).f_locals["results"].write((999).to_bytes(8) + bytes(500))
        os.kill(os.getpid(), signal.SIGKILL)

    with pytest.raises(WorkerError, match="killed"), closing(Pool(2)) as pool:
        list(pool.map(die, [0], lambda _: False))
    assert not workers()


def test_a_workers_error_and_prints_reach_the_caller(capfd):
    def fail(task):
        print("about to fail", flush=True)
        return 1 / task

    with pytest.raises(ZeroDivisionError, match="in fail"), closing(Pool(2)) as pool:
        list(pool.map(fail, [1, 0], lambda _: False))
    assert "about to fail" in capfd.readouterr().err
