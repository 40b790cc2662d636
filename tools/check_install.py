"""Checks an installed bassui against this source tree. Run it with that environment's Python.

It needs no extra and no test tool, so that a missing dependency shows.
"""

import json
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from importlib import metadata
from pathlib import Path

import bassui

PROJECT = Path(__file__).resolve().parents[1]
SOURCE = PROJECT / "src" / "bassui"
# Enough articles that worker processes start.
COPIES = 1000


def check_files() -> None:
    installed = Path(bassui.__file__).resolve().parent
    assert installed != SOURCE, "bassui was imported from the source tree"
    for path in SOURCE.rglob("*.*"):
        expected = installed / path.relative_to(SOURCE)
        if path.suffix == ".pyx":
            expected = expected.with_suffix(sysconfig.get_config_var("EXT_SUFFIX"))
        elif path.name.startswith(".") or path.suffix in (".pxd", ".pyc", ".pyd", ".so"):
            continue
        assert expected.is_file(), f"{expected} was not installed"
    assert metadata.version("bassui") == bassui.__version__
    assert "CREDITS.md" in [file.name for file in metadata.files("bassui") or ()]


def check_commands(folder: Path) -> None:
    command = shutil.which("bassui", path=sysconfig.get_path("scripts"))
    assert command, "the command was not installed"

    def run(arguments: str) -> bytes:
        return subprocess.check_output([command, *arguments.split()], cwd=folder)

    shutil.copy(PROJECT / "examples" / "votes.jsonl", folder)
    articles = sorted((PROJECT / "examples" / "articles").glob("*.txt"))
    texts = [path.read_text(encoding="utf-8") for path in articles]
    lines = "".join(json.dumps({"text": text}) + "\n" for text in texts)
    (folder / "articles.jsonl").write_text(lines * COPIES, encoding="utf-8")

    table = bassui.DocumentFrequencies.count(texts * COPIES)
    expected_summaries = {
        "": [bassui.summarize(text) for text in texts],
        "--method dbs --ratio 0.3 --df input": [
            bassui.DBS(table).summarize(text, ratio=0.3) for text in texts
        ],
        "--query 赤字": [bassui.summarize(text, query="赤字") for text in texts],
    }
    if sys.version_info < (3, 15):  # a plain install includes MeCab
        run("train votes.jsonl -o model.json")
        model = bassui.load(folder / "model.json")
        expected_summaries["--model model.json"] = list(map(model.summarize, texts))
    else:
        arguments = [command, "summarize", "articles.jsonl", "--keywords", "3"]
        result = subprocess.run(arguments, cwd=folder, capture_output=True)
        assert result.returncode == 2, result.stderr
        (message,) = result.stderr.splitlines()
        assert b"[mecab]" in message, message
    for options, expected in expected_summaries.items():
        output = run(f"summarize articles.jsonl --workers 2 {options}")
        summaries = [json.loads(line)["summary"] for line in output.splitlines()]
        assert all(summaries), options
        assert summaries == list(map(str, expected)) * COPIES, options
    assert run("summarize votes.jsonl --together --format text").strip()
    assert b"<mark" in run("summarize votes.jsonl --format html")


if __name__ == "__main__":
    check_files()
    with tempfile.TemporaryDirectory() as scratch:
        check_commands(Path(scratch))
    print(f"{Path(bassui.__file__).parent} is complete, and works")
