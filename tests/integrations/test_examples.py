import os
import subprocess
import sys

import pytest

import bassui
from support import EXAMPLES

BUS = (EXAMPLES / "articles" / "bus.txt").read_text(encoding="utf-8")


@pytest.mark.parametrize("script", sorted(EXAMPLES.glob("*.py")), ids=lambda path: path.stem)
def test_an_example_prints_the_summary(script, tmp_path):
    result = subprocess.run(
        [sys.executable, script],
        cwd=tmp_path,
        env=os.environ | {"PYTHONUTF8": "1"},
        capture_output=True,
        encoding="utf-8",
        timeout=300,
    )
    assert result.returncode == 0, result.stderr
    options = {}
    if script.stem == "with_dask":
        corpus = [*bassui.read(EXAMPLES / "votes.jsonl"), *bassui.read(EXAMPLES / "articles")]
        options["frequencies"] = bassui.DocumentFrequencies.count(corpus)
    first, second = bassui.summarize(BUS, sentences=2, **options).sentences
    assert first.text in result.stdout
    assert second.text in result.stdout
