"""The command when fugashi, its shared library or its dictionary is missing."""

import os
from pathlib import Path

import pytest

from support import EXAMPLES, bassui_command, generate_articles, write_jsonl

VOTES = EXAMPLES / "votes.jsonl"
TREE_MODEL = Path(__file__).parents[1] / "released" / "0.2.0" / "dt.json"
IMPORT_FAILURES = {
    "no fugashi": ("fugashi", "ModuleNotFoundError(\"No module named 'fugashi'\")"),
    "no libmecab": ("fugashi", "ImportError('libmecab.so.2: cannot open shared object file')"),
    "no dictionary": ("unidic_lite", "ModuleNotFoundError(\"No module named 'unidic_lite'\")"),
}


def build_environment(directory, failure):
    """Return environment variables under which importing a MeCab dependency fails."""
    module, error = IMPORT_FAILURES[failure]
    (directory / f"{module}.py").write_text(f"raise {error}", encoding="utf-8")
    search_path = filter(None, [str(directory), os.environ.get("PYTHONPATH")])
    return os.environ | {"PYTHONPATH": os.pathsep.join(search_path)}


def assert_install_hint(result):
    (message,) = result.stderr.splitlines()
    assert result.returncode == 2
    assert "pip install '.[mecab]'" in message
    assert "memory" not in message


@pytest.mark.parametrize(
    "arguments",
    [
        ["summarize", VOTES, "--keywords", 3],
        ["summarize", VOTES, "--segmenter", "mecab"],
        ["summarize", VOTES, "--model", TREE_MODEL],
        ["train", VOTES, "-o", "model.json"],
        ["evaluate", VOTES],
        ["experiment", VOTES, "-o", "study"],
    ],
    ids=["keywords", "segmenter", "tree", "train", "evaluate", "experiment"],
)
def test_mecab_feature_prints_install_hint(tmp_path, arguments):
    environment = build_environment(tmp_path, "no fugashi")
    assert_install_hint(bassui_command(*arguments, env=environment, cwd=tmp_path))


@pytest.mark.parametrize("failure", IMPORT_FAILURES)
def test_parallel_run_prints_one_install_hint(tmp_path, failure):
    corpus = write_jsonl(tmp_path / "corpus.jsonl", generate_articles(20) * 100)
    arguments = "summarize", corpus, "--segmenter", "mecab", "--workers", 2
    assert_install_hint(bassui_command(*arguments, env=build_environment(tmp_path, failure)))


@pytest.mark.parametrize("options", ["", "--method dbs", "--query 図書館", "--together"])
def test_other_features_give_the_same_output(tmp_path, options):
    arguments = "summarize", VOTES, *options.split()
    result = bassui_command(*arguments, env=build_environment(tmp_path, "no fugashi"))
    assert result.returncode == 0
    assert result.stdout == bassui_command(*arguments).stdout != b""
