import os
import subprocess
import sys

import pytest

from support import EXAMPLES

# Every call brings a new word, so that a cache which only grows would show too.
SCRIPT = """
import sys
from concurrent.futures import ThreadPoolExecutor

import psutil

import bassui
from bassui.methods.registry import METHODS, method_class

methods = [
    kind.fit(bassui.read(sys.argv[1])) if hasattr(kind, "fit") else kind()
    for kind in map(method_class, METHODS)
]
lengths = [{"sentences": 2}, {"ratio": 0.5}, {"chars": 12}]

def call(numbers):
    for n in numbers:
        text = f"犬が{n}匹。猫が来た。雨だ。"
        assert methods[n % len(methods)].summarize(text, **lengths[n % 3]).sentences

def held_after(start, end):
    list(pool.map(call, [range(start + thread, end, 4) for thread in range(4)]))
    usage = psutil.Process().memory_info()
    return usage.rss - getattr(usage, "shared", 0)  # the dictionary is mapped in as it is read

with ThreadPoolExecutor(4) as pool:
    print(held_after(0, 10_000), held_after(10_000, 100_000))
"""


@pytest.mark.skipif("ASAN_OPTIONS" in os.environ, reason="ASan holds on to freed memory")
def test_100_000_calls_across_threads_keep_memory_flat():
    output = subprocess.check_output([sys.executable, "-c", SCRIPT, EXAMPLES / "votes.jsonl"])
    early, late = map(int, output.split())
    assert late - early < 1_000_000  # 11 bytes a call, less than any allocation
