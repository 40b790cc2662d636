"""The bundled model on the data that it was fitted to. docs/choosing.md has held-out figures."""

import subprocess
import sys
from itertools import islice
from pathlib import Path

import msgspec
import numpy as np
import pytest

import bassui
from bassui.methods.mmr.scorer import Scorer

TOOL = Path(__file__).parents[2] / "tools/build_scorer.py"


def test_the_command_gives_the_model_that_ships(shared, tmp_path):
    subprocess.check_call([sys.executable, TOOL, shared / "data", "-o", tmp_path / "scorer.json"])
    built = msgspec.json.decode((tmp_path / "scorer.json").read_bytes(), type=Scorer)
    for made, shipped in zip(
        built.stages[0].experts, Scorer.bundled().stages[0].experts, strict=True
    ):
        assert made.name == shipped.name
        np.testing.assert_allclose(
            made.reliance or made.weights, shipped.reliance or shipped.weights, atol=0.1
        )


@pytest.mark.parametrize(
    ("name", "least"),
    [
        ("abstracts.jsonl.gz", 1.05),
        ("encyclopedia.jsonl.gz", 1.3),
        ("papers.jsonl.gz", 2.3),
        ("assembly.jsonl.gz", 2.0),
        ("blog.jsonl.gz", 1.25),
        ("votes-easc.jsonl", 1.0),
        ("votes-bc3.jsonl", 1.6),
    ],
)
def test_it_is_ahead_of_lead(shared, name, least):
    records = islice(bassui.read(shared / "data" / name), 700)
    result = bassui.evaluate(records, "mmr", threshold=2, frequencies="bundled")
    metric = "f1" if name.startswith("votes") else "rouge2"
    assert (
        result.score("mmr", metric=metric).mean >= least * result.score("lead", metric=metric).mean
    )
