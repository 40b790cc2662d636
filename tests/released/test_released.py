"""Files saved by each release still load and score the same, and its manual's examples run."""

import gzip
import json
import re
from pathlib import Path

import pytest

import bassui
from support import json_lines, page_param, run_examples

RELEASES = sorted(Path(__file__).parent.glob("[0-9]*"))
MODELS = [path for release in RELEASES for path in sorted(release.glob("*.json"))]
SECTION = re.compile(r"^## (\w+)\n(.*?)(?=^## |\Z)", re.M | re.S)
PAGES = [
    page_param(page, f"{release.name}-{name}")
    for release in RELEASES
    for name, page in SECTION.findall((release / "examples.md").read_text("utf-8"))
]


def assert_recorded_scores(release, name, method):
    options = {"frequencies": release / "table.df.gz"} if "dbs" in name else {}
    if options and release.name == "0.1.0":
        options["segmenter"] = "mecab"  # the only segmenter of that release
    rows = json_lines((release / "summaries.jsonl").read_bytes())
    assert rows
    for row in rows:
        summary = bassui.summarize({"paragraphs": row["paragraphs"]}, method, **options)
        assert summary.picks == row[name]["picks"]
        assert summary.scores.tolist() == pytest.approx(row[name]["scores"], rel=1e-12)


@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
def test_saved_table_loads_completely_and_scores_the_same(release):
    saved = json.loads(gzip.decompress((release / "table.df.gz").read_bytes()))
    table = bassui.DocumentFrequencies.load(release / "table.df.gz")
    assert table.n_documents == saved["documents"] == 15
    assert table.most_common() == list(zip(saved["words"], saved["counts"], strict=True))
    assert_recorded_scores(release, "dbs", "dbs")


@pytest.mark.parametrize("path", MODELS, ids=lambda path: f"{path.parent.name}-{path.stem}")
def test_saved_model_scores_the_same(path):
    assert_recorded_scores(path.parent, path.stem, path)


@pytest.mark.parametrize("page", PAGES)
def test_released_examples_run(page, tmp_path):
    assert run_examples(page, tmp_path)
