"""A column of summaries in pandas. Needs the `pandas` extra."""

from pathlib import Path

import pandas as pd

import bassui

paths = sorted((Path(__file__).parent / "articles").glob("*.txt"))
texts = {path.stem: path.read_text(encoding="utf-8") for path in paths}
articles = pd.DataFrame({"text": pd.Series(texts | {"lost": None})})

articles["summary"] = bassui.summarize_column(articles["text"], sentences=2)
for name, summary in articles["summary"].items():
    print(name, summary)
