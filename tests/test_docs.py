"""Every ```python and ```sh block of the manual runs, page by page, and every link works."""

import re
from pathlib import Path

import pytest

from support import EXAMPLE, page_param, run_examples

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
TEXTS = [(page.name, page.read_text(encoding="utf-8")) for page in PAGES]
WITH_EXAMPLES = [page_param(text, name) for name, text in TEXTS if EXAMPLE.search(text)]


@pytest.mark.parametrize("page", WITH_EXAMPLES)
def test_examples_run_and_print_what_is_shown(page, tmp_path):
    assert run_examples(page, tmp_path)


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.M)
    return [re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors_of(target), f"{path}#{anchor}"
