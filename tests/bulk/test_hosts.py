"""Workers inside programs that fork, outlive their main thread, or start oddly."""

import os
import subprocess
import sys

import pytest

import bassui
from support import EXAMPLES, posix_only

PRELUDE = "import bassui, os, sys, threading, time\ntexts = ['雨が降る。風が吹く。' * 100] * 3000\n"


def output_of(script, **options):
    command = [sys.executable, "-W", "ignore", "-c", PRELUDE + script]
    result = subprocess.run(command, capture_output=True, text=True, timeout=120, **options)
    assert result.returncode == 0, result.stderr
    assert "Traceback" not in result.stderr
    return result.stdout


@posix_only
def test_a_forked_child_exits_and_leaves_the_workers_alone():
    script = """
summaries = bassui.summarize_many(texts, "lead", workers=2)
done = [next(summaries) for _ in range(1500)]
if not os.fork():
    sys.exit()
print(os.wait()[1], len(done + list(summaries)))
"""
    assert output_of(script) == "0 3000\n"


def test_a_thread_may_outlive_the_main_one():
    script = """
def work():
    threading.main_thread().join()
    print(*(len(list(bassui.summarize_many(texts, workers=n))) for n in (None, 2)))
threading.Thread(target=work).start()
"""
    assert output_of(script) == "3000 3000\n"


@pytest.mark.parametrize("flush", [True, False])
def test_sitecustomize_may_print(tmp_path, flush):
    (tmp_path / "sitecustomize.py").write_text(f"print('hello', end='', flush={flush})")
    path = os.pathsep.join([str(tmp_path), *sys.path])
    script = "print(len(list(bassui.summarize_many(texts, 'lead', workers=2))))"
    assert output_of(script, env=os.environ | {"PYTHONPATH": path}) == "hello3000\n"


@pytest.mark.parametrize("executable", ["/bin/false", "/no/such/python", None])
def test_a_worker_that_cannot_start_says_so(monkeypatch, executable):
    monkeypatch.setattr(sys, "executable", executable)
    with pytest.raises(bassui.WorkerError, match="could not start"):
        list(bassui.summarize_many(["雨だ。" * 1000] * 1000, "lead", workers=2))


@pytest.mark.parametrize(
    "use",
    [
        lambda records, **options: bassui.DocumentFrequencies.count(records, **options),
        lambda records, **options: bassui.DT.fit(records, **options).to_bytes(),
        lambda records, **options: bassui.evaluate(records, "lead", **options).scores,
    ],
    ids=["count", "fit", "evaluate"],
)
def test_python_callers_get_workers_and_the_same_results(use, monkeypatch):
    records = list(bassui.read(EXAMPLES / "votes.jsonl")) * 300
    assert use(records, workers=2) == use(records, workers=1)
    monkeypatch.setattr(sys, "executable", "/no/such/python")
    with pytest.raises(bassui.WorkerError):
        use(records, workers=2)
