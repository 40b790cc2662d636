"""A column of summaries in Polars. Needs the `polars` extra."""

from pathlib import Path

import polars as pl

import bassui

paths = sorted((Path(__file__).parent / "articles").glob("*.txt"))
articles = pl.DataFrame({"text": [path.read_text(encoding="utf-8") for path in paths] + [None]})

articles = articles.with_columns(summary=bassui.summarize_column(articles["text"], sentences=2))
for summary in articles["summary"]:
    print(summary)
