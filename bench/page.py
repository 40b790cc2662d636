"""Rewrite the tables of docs/speed.md from the newest saved run of the benchmarks."""

import json
import re
from pathlib import Path

from results import Row

ROOT = Path(__file__).resolve().parents[1]
PAGE = ROOT / "docs/speed.md"
ROWS = {
    "test_summarize[mmr]": "The corpus from file to file, with the default method",
    "test_two_workers": "The same on two cores",
    "test_summarize[dbs]": "The corpus with `dbs`",
    "test_dbs[df input]": "The same with `--df input`",
    "test_dbs[mecab]": "The same with `--segmenter mecab`",
    "test_summarize[lead]": "The corpus with `lead`",
    "test_loop[mmr]": "`bassui.summarize` in a Python loop",
    "test_query": "The same with a query",
    "test_keywords": "The corpus with `--keywords 5`",
    "test_groups[1]": "One summary of 100,000 posts",
    "test_small_files": "A folder of 10,000 small files",
    "test_folder[docx]": "A folder of 1,000 Word files",
    "test_folder[pdf]": "The same as PDF",
    "test_book[dbs-prose]": "One text of 20,000 sentences with `dbs`",
    "test_cold_start": "One short article, from a cold command",
    "test_bulk[input-10 times]": "Memory of a process on ten times the corpus, with `--df input`",
}
PEERS = {
    "litsea, one matrix": "litsea's words and scikit-learn's tf.idf",
    "scikit-learn, one matrix": "MeCab's words and scikit-learn's tf.idf",
    "scikit-learn, by document": "The same, an article at a time",
    "sumy LexRank": "sumy's LexRank",
}


def peers(entries):
    ours = entries["test_summarize[articles-bassui mmr]"]["value"]
    lines = ["| Peer | Measured | The default method is |", "|---|--:|--:|"]
    lines.append(f"| bassui itself, on the same job | {ours:.2f} F | |")
    for tool, name in PEERS.items():
        cost = entries[f"test_summarize[articles-{tool}]"]["value"]
        lines.append(f"| {name} | {cost:.2f} F | {cost / ours:.1f} times as fast |")
    return "\n".join(lines)


def table(entries):
    lines = ["| Work | Measured | Target |", "|---|--:|--:|"]
    for name, work in ROWS.items():
        row = Row(*(entries[name][field] for field in Row._fields))
        target = row.show(row.at_most) + " **missed**" * row.is_missed if row.at_most else ""
        lines.append(f"| {work} | {row.show(row.value)} | {target} |")
    return "\n".join(lines)


def setting(run):
    machine = run["machine_info"]
    return (
        f"Measured on {machine['cpu']['count']} cores of an {machine['cpu']['brand_raw']} "
        f"({machine['system']} {machine['machine']}), with Python {machine['python_version']}."
    )


def main():
    newest = max((ROOT / ".benchmarks").glob("*/*.json"), key=lambda path: path.stat().st_mtime)
    run = json.loads(newest.read_text(encoding="utf-8"))
    entries = {entry["name"]: entry["extra_info"] for entry in run["benchmarks"]}
    parts = "\n\n".join([setting(run), table(entries), peers(entries)])
    figures = f"<!-- figures -->\n{parts}\n<!-- end -->"
    page = PAGE.read_text(encoding="utf-8")
    page = re.sub(r"<!-- figures -->.*<!-- end -->", lambda _: figures, page, flags=re.S)
    PAGE.write_text(page, encoding="utf-8")


if __name__ == "__main__":
    main()
