"""Taking the article out of real web pages, against trafilatura."""

import gzip
import os
from pathlib import Path

import pytest

import bassui
from workloads import Yardstick, best_of

SHARED = Path(os.environ.get("BASSUI_SHARED", Path(__file__).parents[2] / "shared"))


@pytest.mark.peer
def test_pages(timed, tmp_path):
    """Articles from web pages"""
    trafilatura = pytest.importorskip("trafilatura")
    for page in (SHARED / "data/pages").glob("*.html.gz"):
        (tmp_path / page.stem).write_bytes(gzip.decompress(page.read_bytes()))
    if not (paths := sorted(tmp_path.iterdir())):
        pytest.skip("the reference data is absent; set BASSUI_SHARED to its folder")

    def retake():
        return [trafilatura.extract(path.read_bytes(), include_comments=False) for path in paths]

    peer = Yardstick("trafilatura", best_of(1, retake), retake)
    timed(lambda: list(bassui.read(*paths)), peer, at_most=1 / 3)
