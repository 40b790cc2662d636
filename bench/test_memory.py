"""The peak memory of the largest process, leaving out mapped files such as the dictionary."""

import os
import subprocess
import time
from contextlib import suppress

import psutil
import pytest

from support import COMMAND
from workloads import as_book

pytestmark = [pytest.mark.memory, pytest.mark.skipif(not psutil.LINUX, reason="reads /proc")]


def peak_megabytes(*arguments):
    process = psutil.Popen([*COMMAND, "summarize", *map(str, arguments), "-o", os.devnull])
    peak = 0
    while process.poll() is None:
        with suppress(psutil.Error):
            for member in (process, *process.children()):
                usage = member.memory_info()
                peak = max(peak, usage.rss - usage.shared)
        time.sleep(0.01)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, arguments)
    return peak / 1e6


@pytest.mark.parametrize("times", [1, 10], ids=["corpus", "10 times"])
@pytest.mark.parametrize("df", ["bundled", "input"])
def test_bulk(benchmark, report, corpus, df, times):
    """`dbs`, the largest process"""
    arguments = *[corpus.jsonl] * times, "--method", "dbs", "--ratio", 0.3, "--df", df
    report(benchmark.pedantic(peak_megabytes, arguments), "MB", 150)


def test_book_memory(benchmark, report, corpus, tmp_path):
    """20,000 sentences"""
    (tmp_path / "book.txt").write_text(as_book(corpus.prose(20_000)), encoding="utf-8")
    arguments = tmp_path / "book.txt", "--method", "dbs", "--ratio", 0.1
    report(benchmark.pedantic(peak_megabytes, arguments), "MB", 500)
